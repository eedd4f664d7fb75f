#ifdef TRAER_GPU

#include "traer/gpu/gl/gpu.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

#include "traer/gpu/device.hpp"
#include "traer/gpu/gl/formats.hpp"

namespace traer::detail::gl {
namespace {

std::atomic<gpu::Shaders> wantedShaders{gpu::Shaders::fastest};

/// Like most passes, it reads a few neighbours and does little with them.
constexpr Pass trialPass{"trial", {Format::rg32f}, {R"(
uniform sampler2D field;
void run(ivec2 at) {
    out0 = vec4(0);
    for (int i = 0; i < 9; ++i)
        out0 += texelFetch(field, clamp(at + ivec2(i % 3, i / 3) - 1, ivec2(0), size - 1), 0) / 9.0;
}
)"}};

std::string uniqueText() {
    static std::atomic<unsigned long long> made{0};
    return "// traer " + std::to_string(++made);
}

}  // namespace

Gpu::Scope::Scope(Gpu& gpu) : gpu_(gpu) {
    if (gpu.inScope_) return;
    gpu.requireCurrent();
    host_.emplace(gpu.features_);
    gpu.chooseShaders();
    gpu.textures_.age();
    gpu.inScope_ = true;
}

Gpu::Scope::~Scope() {
    if (host_) gpu_.inScope_ = false;
}

std::shared_ptr<Gpu> Gpu::current() {
    thread_local std::vector<std::weak_ptr<Gpu>> known;
    const auto expired = [](const std::weak_ptr<Gpu>& each) { return each.expired(); };
    known.erase(std::remove_if(known.begin(), known.end(), expired), known.end());
    for (const std::weak_ptr<Gpu>& each : known) {
        if (auto gpu = each.lock(); gpu && gpu->isCurrent()) return gpu;
    }
    auto fresh = std::make_shared<Gpu>();
    known.push_back(fresh);
    return fresh;
}

Gpu::Gpu()
    : features_(currentFeatures()),
      markerText_(uniqueText()),
      marker_(glCreateShader(GL_VERTEX_SHADER)) {
    const char* const text = markerText_.c_str();
    glShaderSource(marker_, 1, &text, nullptr);
}

// If the context has gone, so has all this. If it is only not current, this goes when it does.
Gpu::~Gpu() {
    if (!isCurrent()) return;
    textures_.deleteAll();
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

void Gpu::chooseShaders() {
    const gpu::Shaders wanted = wantedShaders;
    computes_ = features_.compute && wanted == gpu::Shaders::compute;
    if (!features_.compute || wanted != gpu::Shaders::fastest) return;
    // Kept for the whole run, so that a fluid that is made again takes the same steps.
    static std::mutex lock;
    static std::map<std::string, bool> computeWon;
    const std::lock_guard guard(lock);
    if (computeWon.count(features_.renderer) == 0) {
        const double fragment = secondsOfTrial(false), compute = secondsOfTrial(true);
        computeWon[features_.renderer] = compute < 0.9 * fragment;
    }
    computes_ = computeWon[features_.renderer];
}

double Gpu::secondsOfTrial(bool compute) {
    using Clock = std::chrono::steady_clock;
    constexpr Size size{512, 512};
    computes_ = compute;
    Texture field = upload(size, Format::rg32f, std::vector<float>(2 * size.count(), 1).data());
    std::chrono::duration<double> best = std::chrono::hours(1);
    for (int round = 0; round < 3; ++round) {  // The first pays for compiling.
        const auto start = Clock::now();
        for (int i = 0; i < 3; ++i) field = run(trialPass, size, {{"field", field}});
        glFinish();
        best = std::min<std::chrono::duration<double>>(best, Clock::now() - start);
    }
    return best.count();
}

Texture Gpu::upload(Size size, Format format, const void* texels) {
    Texture texture = textures_.take(size, format, features_);
    const FormatNames& names = namesOf(format);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.columns, size.rows, names.channels, names.type,
                    texels);
    return texture;
}

// WebGL reads channels only four at a time, so this goes in bands, and drops the spare ones.
std::vector<float> Gpu::download(const Texture& texture) {
    const auto [columns, rows] = texture->size;
    const std::size_t channels = namesOf(texture->format).channelCount;
    for (GLenum i = 0; i < outputLimit; ++i) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_TEXTURE_2D,
                               i == 0 ? texture->name : 0, 0);
    }
    const GLenum target = GL_COLOR_ATTACHMENT0;
    glDrawBuffers(1, &target);
    glFinish();  // A read should wait by itself, but after a change of context llvmpipe's may not.
    std::vector<float> all(texture->size.count() * channels), band;
    const int bandRows = std::max(1, (1 << 20) / columns);
    float* next = all.data();
    for (int row = 0; row < rows; row += bandRows) {
        const Size part{columns, std::min(bandRows, rows - row)};
        band.resize(4 * part.count());
        if (namesOf(texture->format).type == GL_FLOAT) {
            glReadPixels(0, row, part.columns, part.rows, GL_RGBA, GL_FLOAT, band.data());
        } else {
            std::vector<GLubyte> bytes(band.size());
            glReadPixels(0, row, part.columns, part.rows, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
            std::copy(bytes.begin(), bytes.end(), band.begin());
        }
        for (std::size_t i = 0; i < part.count(); ++i)
            next = std::copy_n(&band[4 * i], channels, next);
    }
    requireCurrent();  // A context that was lost meanwhile has read nothing.
    return all;
}

Outputs Gpu::runAll(const Pass& pass, Size size, std::initializer_list<Input> inputs,
                    const std::vector<Input>& shared) {
    const Program& program =
        programs_.try_emplace({&pass, computes_}, pass, features_, computes_).first->second;
    Outputs outputs;
    for (std::size_t i = 0; i < outputLimit && pass.outputs[i] != Format::none; ++i)
        outputs[i] = textures_.take(size, pass.outputs[i], features_);
    glUseProgram(program.name());
    for (const Input& input : shared) program.set(input);
    for (const Input& input : inputs) program.set(input);
    program.launch(outputs);
    return outputs;
}

}  // namespace traer::detail::gl

namespace traer::gpu {

void setShaders(Shaders kind) { detail::gl::wantedShaders = kind; }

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
    glFinish();
}

}  // namespace traer::gpu

#endif
