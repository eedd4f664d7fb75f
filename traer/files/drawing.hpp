// What is to be exported, as compiled code sees it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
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
};

/// `projected` has x and y in the scene's units.
struct SvgLayout {
    double width, height, margin, penWidth;
    std::optional<std::array<Xyz, 2>> view;
    std::function<Xyz(const Xyz&)> projected;
};

void writeObj(const std::string& title, const std::vector<FigurePart>& parts, double scale,
              bool isUpright, const Output& output);
void writeSvg(const std::string& title, const std::vector<FigurePart>& parts,
              const SvgLayout& layout, const Output& output);

/// Covers each of some links once, with the fewest paths that can.
[[nodiscard]] std::vector<std::vector<std::uint32_t>> joinIntoPaths(
    const std::vector<std::uint32_t>& links, std::size_t vertexCount);

}  // namespace traer::detail
