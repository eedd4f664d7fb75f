// Taking many frames to Blender, as one mesh and a point cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>

#include "traer/files/figure.hpp"
#include "traer/files/point_cache.hpp"

namespace traer {

/// The frames of a figure whose vertices move, for `exportAnimation`. It keeps 12 bytes for each
/// vertex in each frame.
class Animation {
public:
    /// The most that the point cache may come to, in memory and as a file. By default it is 1 GiB.
    std::uint64_t byteLimit = std::uint64_t{1} << 30U;

    /// Adds a figure, a shape or a system as the next frame. It must have the same parts as the
    /// first, with the same vertices in the same order.
    ///
    /// Throws `std::invalid_argument`, and adds nothing, if their numbers differ, a position is not
    /// finite as a float, or the frame would pass `byteLimit`.
    Animation& add(const Figure& frame) {
        parts_.add(frame.title, detail::Access::parts(frame), byteLimit);
        return *this;
    }
    /// How many have been added.
    [[nodiscard]] std::size_t frameCount() const noexcept { return parts_.frameCount(); }

private:
    friend struct detail::Access;

    detail::PointCache parts_;
};

namespace detail {

inline void exportAnimationTo(const Animation& animation, const Output& mesh, const Output& cache,
                              const ObjOptions& options) {
    Access::parts(animation).write({options.scale, options.upright, true}, mesh, cache);
}

}  // namespace detail

/// Writes NAME.obj with one mesh, and NAME.mdd with its positions in each frame, for Blender's Mesh
/// Cache modifier. The path is NAME or NAME.obj. The mesh has the triangles and lines of the last
/// frame. Throws `FileError` as `save` does.
inline void exportAnimation(const Animation& animation, const std::string& path,
                            const ObjOptions& options = {}) {
    const auto to = [name = detail::withoutObjEnding(path)](const char* ending) {
        return detail::outputTo("exportAnimation", name + ending, detail::Survives::kill);
    };
    detail::exportAnimationTo(animation, to(".obj"), to(".mdd"), options);
}
/// The same to two streams. The cache's must be binary.
inline void exportAnimation(const Animation& animation, std::ostream& mesh, std::ostream& cache,
                            const ObjOptions& options = {}) {
    detail::exportAnimationTo(animation, detail::outputTo("exportAnimation", mesh),
                              detail::outputTo("exportAnimation", cache), options);
}

}  // namespace traer
