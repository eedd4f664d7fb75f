// What triangles hide from a viewpoint. Only compiled files include this.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "traer/collision/box_tree.hpp"
#include "traer/files/drawing.hpp"

namespace traer::detail {

/// A part of a line, in shares of the way along it.
struct LineSpan {
    double from = 0, to = 1;
};

/// The spaces behind some triangles. Lines are cut in the scene's own space, so it does not matter
/// how they are then projected.
class Shadows {
public:
    /// Of all the triangles of some parts.
    Shadows(const std::vector<FigurePart>& parts, const Viewpoint& viewpoint);

    /// The pieces of a line that nothing hides, in order, until the next call. Its ends may be the
    /// same point.
    [[nodiscard]] const std::vector<LineSpan>& seen(const Xyz& from, const Xyz& to);

private:
    /// A plane that bounds a shadow. What is within `slack` of it lies in it.
    struct Face {
        Xyz origin, inwards;
        double slack = 0;

        [[nodiscard]] double depthOf(const Xyz& point) const;
    };
    /// The triangle's own plane, and then one through each of its edges.
    using Faces = std::array<Face, 4>;

    [[nodiscard]] static std::optional<LineSpan> within(const Faces& faces, const Xyz& from,
                                                        const Xyz& to);
    [[nodiscard]] std::optional<Faces> facesOf(const std::array<Xyz, 3>& corners) const;
    [[nodiscard]] Xyz inSky(const Xyz& point) const;
    [[nodiscard]] Aabb skyBox(const std::array<Xyz, 3>& corners) const;
    void hide(const LineSpan& span);

    double scale_;  // Brings the scene to about 1, so that products neither overflow nor vanish.
    Viewpoint viewpoint_;
    std::vector<Faces> shadows_;
    BoxTree tree_;
    double usualSize_ = 0;  // Of a triangle in the sky.
    // Working memory.
    std::vector<LineSpan> seen_;
    std::vector<std::uint64_t> lastLine_;  // That each shadow was tried on.
    std::uint64_t lines_ = 0;
};

}  // namespace traer::detail
