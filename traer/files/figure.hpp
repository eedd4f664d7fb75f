// Taking a frame elsewhere: OBJ for a renderer, and SVG for a pen plotter.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "traer/base/file_error.hpp"
#include "traer/files/drawing.hpp"
#include "traer/rigid.hpp"
#include "traer/sketch/shape.hpp"

namespace traer {

namespace detail {

/// From a GLM vector of two or three numbers.
template <class Vector>
[[nodiscard]] std::vector<Xyz> pointsOf(const std::vector<Vector>& vectors) {
    std::vector<Xyz> points;
    points.reserve(vectors.size());
    for (const Vector& v : vectors) {
        points.push_back({static_cast<double>(v.x), static_cast<double>(v.y)});
        if constexpr (Vector::length() > 2) points.back().z = static_cast<double>(v.z);
    }
    return points;
}

/// Stretches a picture over the box around some points, as seen along z.
[[nodiscard]] inline std::vector<Vec2> flatCoordinates(const std::vector<Xyz>& points) {
    std::vector<Vec2> flat;
    flat.reserve(points.size());
    for (const Xyz& point : points) flat.emplace_back(point.x, point.y);
    for (int axis = 0; axis < 2 && !flat.empty(); ++axis) {
        double low = flat[0][axis], high = low;
        for (const Vec2& p : flat) {
            low = smaller(low, p[axis]);
            high = larger(high, p[axis]);
        }
        for (Vec2& p : flat) p[axis] = high > low ? (p[axis] - low) / (high - low) : 0;
    }
    return flat;
}

}  // namespace detail

/// A place in a picture for each particle, from (0, 0) at its top left to (1, 1). A cloth or a grid
/// has them by column and row. Any other shape has them by x and y as it is now, so for a sequence
/// take them once, at the start.
template <class T>
[[nodiscard]] std::vector<Vec2> textureCoordinates(const BasicShape<T>& shape) {
    std::vector<detail::Xyz> places;
    for (std::size_t i = 0; i < shape.particles.size(); ++i) {
        const std::size_t row = shape.columns > 0 ? i / shape.columns : 0;
        places.push_back(shape.columns > 0 ? detail::Xyz{static_cast<double>(i % shape.columns),
                                                         static_cast<double>(row)}
                                           : detail::Xyz::of(shape.particles[i]->position));
    }
    return detail::flatCoordinates(places);
}

/// Meshes, lines and dots to export, copied as they are now. Each addition is an object of an OBJ
/// file and a layer of an SVG. A `Vector` is any GLM vector of two or three numbers.
///
/// A bad index or a number that is not finite throws `std::invalid_argument`, and adds nothing.
class Figure {
public:
    /// The title of an SVG, and a comment in an OBJ file. Like the names, it is in UTF-8.
    std::string title;

    /// An empty one.
    Figure() = default;
    /// One shape.
    template <class T>
    Figure(const BasicShape<T>& shape) {
        add(shape);
    }
    /// One rigid body.
    template <class T>
    Figure(const BasicRigidBody<T>& body) {
        add(body);
    }
    /// One system.
    template <class T>
    Figure(const BasicParticleSystem<T>& physics) {
        add(physics);
    }

    /// Adds a shape, without what is torn or turned off. Its vertices are its particles, in order.
    template <class T>
    Figure& add(const BasicShape<T>& shape, std::string name = "",
                const std::vector<Vec2>& texture = {}) {
        detail::FigurePart part = partOf(shape, texture);
        if (part.isSurface) part.dots.clear();
        return keep(std::move(part), std::move(name));
    }
    /// Adds a rigid body: its faces, or if it is flat its outlines. A round part is a dot.
    template <class T>
    Figure& add(const BasicRigidBody<T>& body, std::string name = "",
                const std::vector<Vec2>& texture = {}) {
        if (!body.rigid)
            return add(static_cast<const BasicShape<T>&>(body), std::move(name), texture);
        detail::FigurePart part = partOf(body, texture);
        const auto isCorner = [](const auto& dot) { return dot.radius == 0; };
        part.dots.erase(std::remove_if(part.dots.begin(), part.dots.end(), isCorner),
                        part.dots.end());
        for (const std::vector<std::uint32_t>& loop : body.outlines) {
            for (std::size_t i = 0; i < loop.size() && !part.isSurface; ++i)
                part.links.insert(part.links.end(), {loop[i], loop[(i + 1) % loop.size()]});
        }
        return keep(std::move(part), std::move(name));
    }
    /// Adds a system's springs, rods and ropes as lines, and each particle that has none as a dot.
    template <class T>
    Figure& add(const BasicParticleSystem<T>& physics, const std::string& name = "") {
        return keep(
            linked<T>(physics.particles(), physics.springs(), physics.distanceConstraints()), name);
    }

    /// Adds a surface, with three indices into `positions` for each triangle.
    template <class Vector = Vec3>
    Figure& addMesh(const std::vector<Vector>& positions, std::vector<std::uint32_t> indices,
                    std::string name = "", const std::vector<Vec2>& texture = {}) {
        detail::FigurePart part = placed(positions);
        part.isSurface = true;
        part.triangles = std::move(indices);
        part.textureCoordinates =
            detail::pointsOf(texture.empty() ? detail::flatCoordinates(part.vertices) : texture);
        return keep(std::move(part), std::move(name));
    }
    /// Adds lines, with two indices into `positions` for each. An SVG joins ends that coincide.
    template <class Vector = Vec3>
    Figure& addLines(const std::vector<Vector>& positions, std::vector<std::uint32_t> indices,
                     std::string name = "") {
        detail::FigurePart part = placed(positions);
        part.links = std::move(indices);
        return keep(std::move(part), std::move(name));
    }
    /// Adds a line through some points, such as a trail.
    template <class Vector = Vec3>
    Figure& addPath(const std::vector<Vector>& points, std::string name = "") {
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 1; i < points.size(); ++i) indices.insert(indices.end(), {i - 1, i});
        return addLines(points, std::move(indices), std::move(name));
    }
    /// The same, closed from the last point back to the first, as a liquid's outline is.
    template <class Vector = Vec3>
    Figure& addLoop(const std::vector<Vector>& points, std::string name = "") {
        std::vector<std::uint32_t> indices;
        const auto count = static_cast<std::uint32_t>(points.size());
        for (std::uint32_t i = 0; i < count; ++i)
            indices.insert(indices.end(), {i, (i + 1) % count});
        return addLines(points, std::move(indices), std::move(name));
    }
    /// Adds points, which an SVG draws as circles. `radii` has one for each, or one for all.
    template <class Vector = Vec3>
    Figure& addDots(const std::vector<Vector>& centres, const std::vector<double>& radii = {0},
                    std::string name = "") {
        if (radii.size() != 1 && radii.size() != centres.size())
            detail::refuse("Figure", "radii needs one number, or one for each centre");
        detail::FigurePart part = placed(centres);
        for (std::uint32_t i = 0; i < centres.size(); ++i)
            part.dots.push_back({i, radii[radii.size() == 1 ? 0 : i]});
        return keep(std::move(part), std::move(name));
    }

private:
    friend struct detail::Access;

    template <class Vector>
    [[nodiscard]] static detail::FigurePart placed(const std::vector<Vector>& positions) {
        detail::FigurePart part;
        part.vertices = detail::pointsOf(positions);
        part.isFloat = std::is_same_v<typename Vector::value_type, float>;
        return part;
    }

    template <class T>
    [[nodiscard]] static detail::FigurePart partOf(const BasicShape<T>& shape,
                                                   const std::vector<Vec2>& texture) {
        detail::FigurePart part = linked<T>(shape.particles, shape.springs, shape.rods);
        if (shape.triangles.empty()) return part;
        part.isSurface = true;
        part.hasLinks = !shape.springs.empty() || !shape.rods.empty();
        part.triangles = shape.triangleIndices();
        part.textureCoordinates =
            detail::pointsOf(texture.empty() ? textureCoordinates(shape) : texture);
        part.textureCoordinates.resize(part.textureCoordinates.size() + part.vertices.size() -
                                       shape.particles.size());
        return part;
    }

    /// An end that is not among the particles comes after them.
    template <class T, class Particles, class Springs, class Rods>
    [[nodiscard]] static detail::FigurePart linked(const Particles& particles,
                                                   const Springs& springs, const Rods& rods) {
        detail::FigurePart part = placed(std::vector<BasicVec3<T>>());
        std::unordered_map<const BasicParticle<T>*, std::uint32_t> indices;
        const auto addVertex = [&](const BasicParticle<T>& p) {
            indices.emplace(&p, static_cast<std::uint32_t>(part.vertices.size()));
            part.vertices.push_back(detail::Xyz::of(p.position));
        };
        for (auto& p : particles) addVertex(*p);
        std::vector<bool> isLinked(part.vertices.size());
        const auto addEnd = [&](const BasicParticle<T>& p) {
            if (indices.count(&p) == 0) {
                addVertex(p);
                isLinked.push_back(true);
            }
            isLinked[part.links.emplace_back(indices[&p])] = true;
        };
        const auto addAll = [&](const auto& links) {
            for (auto& link : links) {
                if (link->on && !link->isRemoved()) {
                    addEnd(*link->a);
                    addEnd(*link->b);
                }
            }
        };
        addAll(springs);
        addAll(rods);
        for (auto& p : particles) {
            const std::uint32_t index = indices[p.get()];
            if (!isLinked[index] && !p->isRemoved()) part.dots.push_back({index, p->radius});
        }
        return part;
    }

    Figure& keep(detail::FigurePart part, std::string name) {
        part.name = std::move(name);
        part.check();
        parts_.push_back(std::move(part));
        return *this;
    }

    std::vector<detail::FigurePart> parts_;
};

/// How `exportObj` or `exportAnimation` places a figure. By default its numbers are the scene's.
struct ObjOptions {
    /// Gives it a half turn about x, for a scene whose +y is down, so that it stands up in Blender.
    bool upright = false;
    /// Multiplies every position.
    double scale = 1;
};

/// How `exportSvg` lays out a page. Lengths are in millimetres.
struct SvgOptions {
    /// A rectangle of the scene, by its corners.
    struct View {
        /// The top left.
        Vec2 low;
        /// The bottom right.
        Vec2 high;
    };

    /// Its width and height. By default it is A4, on its side.
    Vec2 page{297, 210};
    /// Nothing is drawn nearer to an edge.
    double margin = 10;
    /// The width of every line.
    double penWidth = 0.3;
    /// What fills the page: by default, all that is drawn. Lines are cut where they leave it.
    std::optional<View> view{};
    /// Where a position is seen, as through a camera. By default z is dropped.
    std::function<Vec2(const Vec3&)> project{};
    /// Whether to leave out the lines and dots that are behind any triangle of the figure. By
    /// default the lower z is the nearer. A `project` that sees otherwise needs `eye` or `sight`.
    bool hidesLines = false;
    /// Where the camera is in the scene, if `project` has perspective. Only `hidesLines` needs it.
    std::optional<Vec3> eye{};
    /// The way from near to far, if there is no `eye`. Only `hidesLines` needs it.
    Vec3 sight{0, 0, 1};
};

namespace detail {

inline void exportObjTo(const Figure& figure, const Output& output, const ObjOptions& options) {
    writeObj(figure.title, Access::parts(figure), {options.scale, options.upright, false}, output);
}

inline void exportSvgTo(const Figure& figure, const Output& output, const SvgOptions& options) {
    const auto flat = [](const Vec2& p) { return Xyz{p.x, p.y}; };
    SvgLayout layout{options.page.x,
                     options.page.y,
                     options.margin,
                     options.penWidth,
                     {},
                     {},
                     options.hidesLines,
                     {{}, Xyz::of(options.sight)}};
    if (options.eye) layout.viewpoint.eye = Xyz::of(*options.eye);
    if (options.view) layout.view = {flat(options.view->low), flat(options.view->high)};
    if (options.project)
        layout.projected = [&](const Xyz& p) { return flat(options.project(p.as<Vec3>())); };
    writeSvg(figure.title, Access::parts(figure), layout, output);
}

}  // namespace detail

/// Writes a figure, a shape or a system as Wavefront OBJ. A surface has faces, normals and texture
/// coordinates, and anything else has lines and points. Throws `FileError` as `save` does.
inline void exportObj(const Figure& figure, const std::string& path,
                      const ObjOptions& options = {}) {
    detail::exportObjTo(figure, detail::outputTo("exportObj", path, detail::Survives::kill),
                        options);
}
/// The same to a stream.
inline void exportObj(const Figure& figure, std::ostream& stream, const ObjOptions& options = {}) {
    detail::exportObjTo(figure, detail::outputTo("exportObj", stream), options);
}

/// Writes a figure, a shape or a system as SVG for a pen plotter. Links are joined into the fewest
/// paths that draw each once. Throws `FileError` as `save` does.
inline void exportSvg(const Figure& figure, const std::string& path,
                      const SvgOptions& options = {}) {
    detail::exportSvgTo(figure, detail::outputTo("exportSvg", path, detail::Survives::kill),
                        options);
}
/// The same to a stream.
inline void exportSvg(const Figure& figure, std::ostream& stream, const SvgOptions& options = {}) {
    detail::exportSvgTo(figure, detail::outputTo("exportSvg", stream), options);
}

}  // namespace traer
