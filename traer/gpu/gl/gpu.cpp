#ifdef TRAER_GPU

#include "traer/gpu/gl/gpu.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string_view>

#include "traer/gpu/device.hpp"
#include "traer/gpu/gl/formats.hpp"
#include "traer/gpu/gl/readback.hpp"

namespace traer::detail::gl {
namespace {

std::atomic<bool>& softwareIsAllowed() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets the environment.
    static const char* const wish = std::getenv("TRAER_GPU_SOFTWARE");
    static std::atomic<bool> allowed{wish != nullptr && std::string_view(wish) == "1"};
    return allowed;
}

const Features& allowed(const Features& features) {
    if (!features.software || softwareIsAllowed()) return features;
    throw gpu::Error(
        gpu::Error::Cause::unsupported,
        features.renderer +
            " is a software renderer. The CPU's fluids are far faster. To use it anyway, "
            "call traer::gpu::allowSoftware() or set TRAER_GPU_SOFTWARE=1");
}

std::vector<std::weak_ptr<Gpu>>& knownGpus() {
    thread_local std::vector<std::weak_ptr<Gpu>> known;
    const auto expired = [](const std::weak_ptr<Gpu>& each) { return each.expired(); };
    known.erase(std::remove_if(known.begin(), known.end(), expired), known.end());
    return known;
}

std::string uniqueText() {
    static std::atomic<unsigned long long> made{0};
    return "// traer " + std::to_string(++made);
}

}  // namespace

Gpu::Scope::Scope(Gpu& gpu) : gpu_(gpu) {
    if (gpu.inScope_) return;
    gpu.requireCurrent();
    gpu.lastWork_.holdBackContext();
    host_.emplace(gpu.features_, gpu.cover_);
    gpu.inScope_ = true;
    try {
        gpu.chooseShaders();
        gpu.journal_.age();
        gpu.textures_.age();
    } catch (...) {
        leave();
        throw;
    }
}

Gpu::Scope::~Scope() {
    if (host_) leave();
}

void Gpu::Scope::leave() {
    gpu_.inScope_ = false;
#ifndef __EMSCRIPTEN__  // WebGL's contexts share nothing.
    if (std::exchange(gpu_.hasWorked_, false)) gpu_.lastWork_.place();
#endif
}

std::shared_ptr<Gpu> Gpu::inUse() {
    for (const std::weak_ptr<Gpu>& each : knownGpus()) {
        if (auto gpu = each.lock(); gpu && gpu->isCurrent()) return gpu;
    }
    return nullptr;
}

std::shared_ptr<Gpu> Gpu::current() {
    if (auto gpu = inUse()) {
        allowed(gpu->features_);
        return gpu;
    }
    auto fresh = std::make_shared<Gpu>();
    fresh->tryOut();
    knownGpus().push_back(fresh);
    return fresh;
}

Gpu::Gpu()
    : features_(allowed(currentFeatures())),
      markerText_(uniqueText()),
      marker_(glCreateShader(GL_VERTEX_SHADER)),
      cover_(makeCover()) {
    const char* const text = markerText_.c_str();
    glShaderSource(marker_, 1, &text, nullptr);
}

// If the context has gone, so has all this. If it is only not current, this goes when it does.
Gpu::~Gpu() {
    if (!isCurrent()) return;
    journal_.discardAll();
    lastWork_.discard();
    textures_.deleteAll();
    glDeleteBuffers(1, &cover_);
    for (const auto& [key, program] : programs_) glDeleteProgram(program.name());
    glDeleteShader(marker_);
}

bool Gpu::isCurrent() const {
    if (!hasContext() || glIsShader(marker_) == GL_FALSE) return false;
    char text[40] = {};
    glGetShaderSource(marker_, sizeof text, nullptr, text);
    return markerText_ == text;
}

void Gpu::requireCurrent() const {
    if (isCurrent()) return;
    requireContext();
    throw gpu::Error(gpu::Error::Cause::contextLost,
                     "the context that this fluid was made in has been lost, or another is "
                     "current: make it current, or make the fluid again");
}

Texture Gpu::upload(Size size, Format format, const void* texels) {
    Texture texture = textures_.take(size, format, features_);
    const FormatNames& names = namesOf(format);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.columns, size.rows, names.channels, names.type,
                    texels);
    hasWorked_ = true;
    return texture;
}

std::vector<float> Gpu::download(const Texture& texture) {
    confirmAll();
    std::vector<float> all = readNow(texture, features_);
    requireCurrent();  // A context that was lost meanwhile has read nothing.
    return all;
}

Outputs Gpu::runAll(const Pass& pass, Size size, std::initializer_list<Input> inputs,
                    const std::vector<Input>& shared) {
    Outputs outputs;
    for (std::size_t i = 0; i < outputLimit && pass.outputs[i] != Format::none; ++i)
        outputs[i] = textures_.take(size, pass.outputs[i], features_);
    overwrite(pass, outputs, inputs, shared);
    const auto mayChange = [&](const Input& input) {
        return journal_.isUnconfirmed(input.texture);
    };
    if (std::none_of(inputs.begin(), inputs.end(), mayChange) &&
        std::none_of(shared.begin(), shared.end(), mayChange))
        return outputs;
    std::vector<Input> all = shared;
    all.insert(all.end(), inputs);
    journal_.record({outputs.begin(), outputs.end()},
                    withSameShaders([this, &pass, all](const std::vector<Texture>& held) {
                        overwrite(pass, {held[0], held[1], held[2]}, {}, all);
                    }));
    return outputs;
}

void Gpu::overwrite(const Pass& pass, const Outputs& outputs, std::initializer_list<Input> inputs,
                    const std::vector<Input>& shared) {
    Program& program =
        programs_.try_emplace({&pass, computes_}, pass, features_, computes_).first->second;
    glUseProgram(program.name());
    for (const Input& input : shared) program.set(input);
    for (const Input& input : inputs) program.set(input);
    hasWorked_ = true;
    program.launch(outputs);
}

void Gpu::speculate(const std::function<Journal::Guess()>& attempt) {
    journal_.speculate([&] {
        Journal::Guess guess = attempt();
        guess.redo = withSameShaders(std::move(guess.redo));
        return guess;
    });
}

// The two kinds may round differently, and `setShaders` may have been called meanwhile.
Journal::Redo Gpu::withSameShaders(Journal::Redo redo) {
    return [this, then = computes_, redo = std::move(redo)](const std::vector<Texture>& outputs) {
        computes_ = then;
        redo(outputs);
        chooseShaders();
    };
}

}  // namespace traer::detail::gl

namespace traer::gpu {

void allowSoftware(bool allow) { detail::gl::softwareIsAllowed() = allow; }

Device currentDevice() {
    const auto gpu = detail::gl::Gpu::current();
    const detail::gl::Gpu::Scope scope(*gpu);
    const detail::gl::Features& features = gpu->features();
    // A staggered grid has one more face than cells.
    return {features.renderer, features.version, features.textureLimit - 1,
            gpu->computes() ? Shaders::compute : Shaders::fragment};
}

void finish() {
    detail::gl::requireContext();
    if (const auto gpu = detail::gl::Gpu::inUse()) {
        const detail::gl::Gpu::Scope scope(*gpu);
        gpu->confirmAll();
    }
    glFinish();
}

}  // namespace traer::gpu

#endif
