// The GPU behind the current OpenGL context, and what can go wrong with it.
#pragma once

#include <stdexcept>
#include <string>

namespace traer::gpu {

/// The device cannot do what was asked. A sketch can catch this, and use the CPU's class instead.
class Error : public std::runtime_error {
public:
    /// Why not.
    enum class Cause {
        noContext,    ///< No OpenGL context is current on this thread, or none could be made.
        unsupported,  ///< The context is too old, cannot run the shaders, or is only software.
        tooLarge,     ///< The grid is wider or taller than the device's textures.
        contextLost,  ///< The context that the fluid was made in is gone, or another is current.
        outOfMemory,  ///< The device has no room for another texture.
    };

    /// `what()` is the problem, after "traer: gpu: ".
    Error(Cause why, const std::string& problem)
        : std::runtime_error("traer: gpu: " + problem), cause_(why) {}

    /// Why not.
    [[nodiscard]] Cause cause() const noexcept { return cause_; }

private:
    Cause cause_;
};

/// The kind of shader that the fluids run as.
enum class Shaders {
    fastest,   ///< Whichever wins a short trial, which each device has once.
    fragment,  ///< Every context has these.
    compute,   ///< From OpenGL 4.3 on, if they work. Elsewhere it means `fragment`.
};

/// Chooses that for all fluids, from their next call on. The default is `fastest`.
void setShaders(Shaders kind);

/// Lets fluids be made on a software renderer, such as llvmpipe or SwiftShader. The CPU's fluids
/// are far faster, so by default that is `unsupported`, unless the environment has
/// TRAER_GPU_SOFTWARE=1.
void allowSoftware(bool allow = true);

/// What `currentDevice` tells.
struct Device {
    /// As its driver gives it.
    std::string name;
    /// Likewise, of OpenGL.
    std::string version;
    /// The most columns, and the most rows, that a grid can have on it.
    int sizeLimit = 0;
    /// What the fluids run as: `fragment` or `compute`.
    Shaders shaders = Shaders::fragment;
};

/// The device of this thread's context. Throws `Error` if the fluids cannot run there.
[[nodiscard]] Device currentDevice();

/// Waits until the device has done all that was asked of it, as a timing must. Every texture
/// is then final.
void finish();

}  // namespace traer::gpu
