// What is to be exported, as compiled code sees it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/files/place.hpp"

namespace traer::detail {

/// An object of an OBJ file, or a layer of an SVG.
struct FigurePart {
    struct Dot {
        std::uint32_t vertex;
        double radius;
    };

    std::string name;
    std::vector<Xyz> vertices;
    std::vector<Xyz> textureCoordinates;          ///< One for each vertex, if it is a surface.
    std::vector<std::uint32_t> triangles, links;  ///< Three indices each, and two.
    std::vector<Dot> dots;
    bool isSurface = false;  ///< It is one even if all its triangles have torn.
    bool hasLinks = false;   ///< Likewise. If not, an SVG has its triangles' edges.
    bool isFloat = false;    ///< Then nine digits tell all.

    /// Throws `std::invalid_argument` for an index that is not a vertex's, or a number that is not
    /// finite.
    void check() const;
    /// What a pen draws of it, as two indices each: its links, or else its triangles' edges.
    [[nodiscard]] std::vector<std::uint32_t> lines() const;
    /// Returns its index.
    std::uint32_t addVertex(const Xyz& position);
};

struct ObjLayout {
    double scale;
    bool isUpright;
    /// Then it is all one object, as a point cache moves only one, and has no frame's normals.
    bool isAnimated;

    /// A position or a normal, stood upright if it is to be.
    [[nodiscard]] Xyz turned(const Xyz& v) const;
};

/// Rays spread from the eye. With none, they all run along `sight`.
struct Viewpoint {
    std::optional<Xyz> eye;
    Xyz sight;

    /// The way that one goes at a point. It has length 1 if `sight` has.
    [[nodiscard]] Xyz rayThrough(const Xyz& point) const;
};

struct SvgLayout {
    double width, height, margin, penWidth;
    std::optional<std::array<Xyz, 2>> view;
    std::function<Xyz(const Xyz&)> projected;
    bool hidesLines;
    Viewpoint viewpoint;

    /// Where a position is seen: x and y in the scene's units.
    [[nodiscard]] Xyz placeOf(const Xyz& position) const;
};

void writeObj(const std::string& title, const std::vector<FigurePart>& parts,
              const ObjLayout& layout, const Output& output);
void writeSvg(const std::string& title, const std::vector<FigurePart>& parts,
              const SvgLayout& layout, const Output& output);

/// The largest size of its three numbers.
[[nodiscard]] double largestOf(const Xyz& v);

using VertexPair = std::pair<std::uint32_t, std::uint32_t>;

/// Each of some links once, in order, with its lower end first. None joins a vertex to itself.
[[nodiscard]] std::vector<VertexPair> distinctLines(const std::vector<std::uint32_t>& links);

/// Covers each of some links once, with the fewest paths that can.
[[nodiscard]] std::vector<std::vector<std::uint32_t>> joinIntoPaths(
    const std::vector<std::uint32_t>& links, std::size_t vertexCount);

}  // namespace traer::detail
