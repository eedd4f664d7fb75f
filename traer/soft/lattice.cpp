// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// The cubes that a model encloses are each split in five, and then fitted to it.

#include "traer/soft/lattice.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "traer/base/checks.hpp"
#include "traer/bodies/soft_solid.hpp"
#include "traer/collision/closest.hpp"

namespace traer::detail {
namespace {

using Index = std::array<std::size_t, 3>;

/// A model's triangles, sorted for searching.
class Skin {
public:
    Skin(const std::vector<Xyz>& vertices, const std::vector<Corners>& triangles) {
        std::vector<Xyz> centres;
        for (const auto& [a, b, c] : triangles) {
            corners.push_back({vertices[a], vertices[b], vertices[c]});
            centres.push_back(vertices[a] + vertices[b] + vertices[c]);
        }
        tree.arrange(centres);
        tree.fit([&](std::uint32_t i) {
            Aabb box;
            for (const Xyz& corner : corners[i]) box.add(corner);
            return box;
        });
    }

    [[nodiscard]] Xyz nearestTo(const Xyz& point) const {
        double reach = HUGE_VAL;
        Xyz best;
        tree.search(point, reach, [&](std::uint32_t i) {
            const auto [a, b, c] = nearestOnTriangle(point, corners[i].data());
            const Xyz nearest = corners[i][0] * a + corners[i][1] * b + corners[i][2] * c;
            if (length(nearest - point) < reach) best = nearest;
            reach = std::min(reach, length(nearest - point));
        });
        return best;
    }

    /// Where the line through a point along an axis meets it, in order, from that point.
    [[nodiscard]] std::vector<double> crossings(const Xyz& point, std::size_t axis) const {
        const Xyz way = {axis == 0 ? 1.0 : 0, axis == 1 ? 1.0 : 0, axis == 2 ? 1.0 : 0};
        const double far = 4 * length(tree.bounds().high - tree.bounds().low);
        std::vector<double> found;
        tree.overlapping({point - way * far, point + way * far}, [&](std::uint32_t i) {
            const Xyz a = corners[i][0] - point, b = corners[i][1] - point,
                      c = corners[i][2] - point;
            const Xyz weights = {cross(b, c)[axis], cross(c, a)[axis], cross(a, b)[axis]};
            const double all = weights.x + weights.y + weights.z;
            if (all != 0 && weights.x / all >= 0 && weights.y / all >= 0 && weights.z / all >= 0)
                found.push_back(dot(weights, {a[axis], b[axis], c[axis]}) / all);
        });
        std::sort(found.begin(), found.end());
        return found;
    }

    std::vector<std::array<Xyz, 3>> corners;
    BoxTree tree;
};

/// Cubes that just fill the box round a model.
struct Cubes {
    Xyz low, step;
    Index size;

    [[nodiscard]] std::size_t count() const { return size[0] * size[1] * size[2]; }
    [[nodiscard]] Index indexOf(std::size_t cube) const {
        return {cube % size[0], cube / size[0] % size[1], cube / size[0] / size[1]};
    }
    [[nodiscard]] Xyz placeOf(const Index& index, double offset) const {
        const Xyz at = Xyz::of(index) + Xyz{offset, offset, offset};
        return low + Xyz{at.x * step.x, at.y * step.y, at.z * step.z};
    }
};

/// For each cube, how many of the six ways out from its middle cross the model an odd number of
/// times, and how many cross it at all.
std::vector<std::array<int, 2>> votesOf(const Cubes& grid, const Skin& skin) {
    std::vector<std::array<int, 2>> votes(grid.count());
    const Index strides = {1, grid.size[0], grid.size[0] * grid.size[1]};
    for (std::size_t first = 0; first < grid.count(); ++first) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (grid.indexOf(first)[axis] != 0) continue;
            // It is moved off the lines on which a regular model has its edges.
            const Xyz start =
                grid.placeOf(grid.indexOf(first), 0.5) + Xyz{1.1e-4, 1.7e-4, 2.9e-4} * grid.step.x;
            const std::vector<double> all = skin.crossings(start, axis);
            for (std::size_t i = 0; i < grid.size[axis]; ++i) {
                const auto at = std::lower_bound(all.begin(), all.end(),
                                                 static_cast<double>(i) * grid.step[axis]);
                for (const std::ptrdiff_t crossed : {at - all.begin(), all.end() - at}) {
                    votes[first + i * strides[axis]][0] += crossed % 2 != 0 ? 1 : 0;
                    votes[first + i * strides[axis]][1] += crossed != 0 ? 1 : 0;
                }
            }
        }
    }
    return votes;
}

/// A cube is taken if its middle is inside, or is near a part that is too thin to hold any.
std::vector<std::size_t> cubesOf(const Cubes& grid, const Skin& skin) {
    const std::vector<std::array<int, 2>> votes = votesOf(grid, skin);
    std::vector<bool> isTaken(grid.count());
    for (std::size_t i = 0; i < grid.count(); ++i)
        isTaken[i] = votes[i][0] >= 4 || votes[i][1] == 6;
    const auto isBesideInside = [&](const Xyz& point) {
        for (int k = 0; k < 8; ++k) {
            std::size_t cube = 0;
            for (std::size_t axis = 3; axis-- > 0;) {
                const double at =
                    (point - grid.low)[axis] / grid.step[axis] + (k >> axis & 1) * 0.98 - 0.49;
                cube = cube * grid.size[axis] +
                       std::min(static_cast<std::size_t>(std::max(at, 0.0)), grid.size[axis] - 1);
            }
            if (isTaken[cube]) return true;
        }
        return false;
    };
    std::vector<std::size_t> cubes;
    for (std::size_t i = 0; i < grid.count(); ++i) {
        if (isTaken[i]) cubes.push_back(i);
        if (isTaken[i]) continue;
        const Xyz middle = grid.placeOf(grid.indexOf(i), 0.5), nearest = skin.nearestTo(middle);
        bool touches = true;
        for (std::size_t axis = 0; axis < 3; ++axis)
            touches = touches && std::abs((nearest - middle)[axis]) <= 0.501 * grid.step[axis];
        if (touches && !isBesideInside(nearest)) cubes.push_back(i);
    }
    return cubes;
}

double volumeOf(const std::vector<Xyz>& points, const Cell& cell) {
    const Xyz origin = points[cell[0]];
    return dot(cross(points[cell[1]] - origin, points[cell[2]] - origin),
               points[cell[3]] - origin) /
           6;
}

/// Neighbouring cubes are split as mirror images, so that their faces match and no way is favoured.
void split(const Cubes& grid, const std::vector<std::size_t>& cubes, Tetrahedra& lattice) {
    constexpr unsigned pieces[5][4] = {
        {0, 3, 5, 6}, {1, 0, 3, 5}, {2, 0, 3, 6}, {4, 0, 5, 6}, {7, 3, 5, 6}};
    std::vector<std::uint32_t> pointOf((grid.size[0] + 1) * (grid.size[1] + 1) * (grid.size[2] + 1),
                                       UINT32_MAX);
    for (const std::size_t cube : cubes) {
        const Index first = grid.indexOf(cube);
        for (const auto& piece : pieces) {
            Cell cell{};
            for (std::size_t k = 0; k < 4; ++k) {
                const std::size_t corner = piece[k] ^ ((first[0] + first[1] + first[2]) % 2);
                const Index at = {first[0] + corner % 2, first[1] + corner / 2 % 2,
                                  first[2] + corner / 4};
                std::uint32_t& point =
                    pointOf[at[0] + (grid.size[0] + 1) * (at[1] + (grid.size[1] + 1) * at[2])];
                if (point == UINT32_MAX) {
                    point = static_cast<std::uint32_t>(lattice.points.size());
                    lattice.points.push_back(grid.placeOf(at, 0));
                }
                cell[k] = point;
            }
            if (volumeOf(lattice.points, cell) < 0) std::swap(cell[2], cell[3]);
            lattice.cells.push_back(cell);
        }
    }
}

/// Moves the surface's points onto the model, and the others to the middle of their neighbours. A
/// point stops short if one of its cells would become a sliver.
void shrink(Tetrahedra& lattice, const Skin& skin, double cube) {
    std::vector<Xyz>& points = lattice.points;
    std::vector<std::vector<const Cell*>> around(points.size());
    for (const Cell& cell : lattice.cells) {
        for (const std::uint32_t corner : cell) around[corner].push_back(&cell);
    }
    std::vector<bool> isOuter(points.size());
    for (const Corners& face : lattice.faces) {
        for (const std::uint32_t corner : face) isOuter[corner] = true;
    }
    for (int pass = 0; pass < 12; ++pass) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            Xyz middle;
            for (const Cell* const cell : around[i]) {
                for (const std::uint32_t corner : *cell)
                    middle += points[corner] * (0.25 / static_cast<double>(around[i].size()));
            }
            const Xyz before = points[i];
            points[i] = mix(before, isOuter[i] ? skin.nearestTo(before) : middle, 0.3);
            if (std::any_of(around[i].begin(), around[i].end(),
                            [&](const Cell* cell) { return volumeOf(points, *cell) < cube / 16; }))
                points[i] = before;
        }
    }
}

Embedding embeddingIn(const Tetrahedra& lattice, const Cell& cell, const Xyz& vertex) {
    Embedding embedding = {cell, {}};
    for (std::size_t k = 0; k < 4; ++k) {
        std::vector<Xyz> corners;
        for (const std::uint32_t corner : cell) corners.push_back(lattice.points[corner]);
        corners[k] = vertex;
        embedding.weights[k] = volumeOf(corners, {0, 1, 2, 3}) / volumeOf(lattice.points, cell);
    }
    return embedding;
}

/// Each vertex goes with the cell that it is in, or else the one that it is least outside.
void embed(Tetrahedra& lattice, const std::vector<Xyz>& vertices, double spacing) {
    std::vector<Xyz> centres;
    for (const auto& [a, b, c, d] : lattice.cells)
        centres.push_back(
            (lattice.points[a] + lattice.points[b] + lattice.points[c] + lattice.points[d]) * 0.25);
    BoxTree tree;
    tree.arrange(centres);
    tree.fit([&](std::uint32_t i) { return Aabb{centres[i], centres[i]}; });
    for (const Xyz& vertex : vertices) {
        Embedding best{};
        double reach = HUGE_VAL, deepest = -HUGE_VAL;
        tree.search(vertex, reach, [&](std::uint32_t i) {
            reach = std::min(reach, length(centres[i] - vertex) + spacing / 2);
            const Embedding own = embeddingIn(lattice, lattice.cells[i], vertex);
            const double depth = *std::min_element(own.weights.begin(), own.weights.end());
            if (depth > deepest) best = own;
            deepest = std::max(deepest, depth);
        });
        lattice.vertices.push_back(best);
    }
}

}  // namespace

Tetrahedra fillModel(const char* call, const std::vector<Xyz>& vertices,
                     const std::vector<Corners>& triangles, double spacing) {
    requireNotNegative(call, "spacing", spacing);
    if (triangles.empty()) refuse(call, "the model has no triangles");
    const Skin skin(vertices, triangles);
    const Xyz low = skin.tree.bounds().low, sides = skin.tree.bounds().high - low;
    const double longest = std::max({sides.x, sides.y, sides.z});
    if (!(std::min({sides.x, sides.y, sides.z}) > 1e-3 * longest))
        refuse(call, "the model is flat, and encloses no volume");
    if (spacing == 0) spacing = longest / 10;
    double counts[3];
    for (std::size_t axis = 0; axis < 3; ++axis)
        counts[axis] = std::max(std::round(sides[axis] / spacing), 1.0);
    requireBetween(call, "the number of cubes of that spacing in the model's box",
                   counts[0] * counts[1] * counts[2], 1, latticeLimit);
    const Cubes grid = {low,
                        {sides.x / counts[0], sides.y / counts[1], sides.z / counts[2]},
                        {static_cast<std::size_t>(counts[0]), static_cast<std::size_t>(counts[1]),
                         static_cast<std::size_t>(counts[2])}};
    Tetrahedra lattice;
    split(grid, cubesOf(grid, skin), lattice);
    if (lattice.cells.empty()) refuse(call, "the model encloses no volume");
    lattice.faces = facesOf(lattice.cells, false);
    shrink(lattice, skin, grid.step.x * grid.step.y * grid.step.z);
    embed(lattice, vertices, std::min(spacing, longest));
    return lattice;
}

}  // namespace traer::detail
