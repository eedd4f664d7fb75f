// Trying a device out: whether it gives the right numbers, and which kind of shader is faster.
#ifdef TRAER_GPU

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

#include "traer/gpu/device.hpp"
#include "traer/gpu/gl/api.hpp"
#include "traer/gpu/gl/gpu.hpp"

namespace traer::detail::gl {
namespace {

std::atomic<gpu::Shaders> wantedShaders{gpu::Shaders::fastest};

/// It writes as many bits as a lattice does. NVIDIA's driver 580 would fetch nothing at `1 - at.x`.
constexpr Pass knownPass{"known texels", {Format::rgba32f, Format::rgba32f, Format::r32f}, {R"(
uniform sampler2D given;
void run(ivec2 at) {
    out0 = texelFetch(given, ivec2(at.x ^ 1, 0), 0);
    out1 = -2.0 * out0;
    out2 = out0.wwww;
}
)"}};

/// Like most passes, it reads a few neighbours and does little with them.
constexpr Pass trialPass{"trial", {Format::rg32f}, {R"(
uniform sampler2D field;
void run(ivec2 at) {
    out0 = vec4(0);
    for (int i = 0; i < 9; ++i)
        out0 += texelFetch(field, clamp(at + ivec2(i % 3, i / 3) - 1, ivec2(0), size - 1), 0) / 9.0;
}
)"}};

}  // namespace

// A driver can draw nothing, or clamp or round what it draws, with no error.
void Gpu::tryOut() {
    const Scope scope(*this);
    if (!givesKnownTexels(false)) {
        throw gpu::Error(
            gpu::Error::Cause::unsupported,
            features_.renderer + " gave wrong numbers for a pass whose result is known");
    }
    try {
        mayCompute_ = features_.compute && givesKnownTexels(true);
    } catch (const gpu::Error& error) {
        if (error.cause() != gpu::Error::Cause::unsupported) throw;
    }
}

bool Gpu::givesKnownTexels(bool compute) {
    using Numbers = std::vector<float>;
    constexpr float fine = 1048577;  // 2²⁰ + 1, which needs a whole float.
    // They differ by kind, as the second try gets the first one's textures.
    const float a = compute ? fine : -fine;
    const float given[] = {a, 2, 3, 4 * a, -5, 0.5F, 7, -a};
    computes_ = compute;
    const Outputs found =
        runAll(knownPass, {2, 1}, {{"given", upload({2, 1}, Format::rgba32f, given)}});
    return download(found[0]) == Numbers{-5, 0.5F, 7, -a, a, 2, 3, 4 * a} &&
           download(found[1]) == Numbers{10, -1, -14, 2 * a, -2 * a, -4, -6, -8 * a} &&
           download(found[2]) == Numbers{-a, 4 * a};
}

void Gpu::chooseShaders() {
    const gpu::Shaders wanted = wantedShaders;
    computes_ = mayCompute_ && wanted == gpu::Shaders::compute;
    if (!mayCompute_ || wanted != gpu::Shaders::fastest) return;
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

}  // namespace traer::detail::gl

namespace traer::gpu {

void setShaders(Shaders kind) { detail::gl::wantedShaders = kind; }

}  // namespace traer::gpu

#endif
