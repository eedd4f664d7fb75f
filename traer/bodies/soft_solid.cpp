// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/soft_solid.hpp"

#include <algorithm>
#include <utility>

#include "traer/bodies/slabs.hpp"

namespace traer::detail {
namespace {

void keepEachOnce(std::vector<std::uint32_t>& rows) {
    std::sort(rows.begin(), rows.end());
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
}

}  // namespace

const Xyz& SoftSolid::placeOf(std::uint32_t row) const {
    return places[static_cast<std::size_t>(std::lower_bound(rows.begin(), rows.end(), row) -
                                           rows.begin())];
}

const RigidShape* SoftSolid::asRigid() {
    if (!rigid) {
        std::vector<Side> sides;
        sides.reserve(faces.size());
        for (const Corners& face : faces) sides.push_back({placeOf(face[0]), placeOf(face[1])});
        RigidShape shape;
        shape.particles = particles;
        shape.places = places;
        shape.parts = convexPartsWithin(sides, 1e-4 * extent);
        shape.isFlat = true;
        if (!shape.prepare()) shape.hulls.reset();
        rigid = std::move(shape);
    }
    return rigid->hulls ? &*rigid : nullptr;
}

const std::vector<VolumeSample>& SoftSolid::sampledIn(int parts) {
    std::vector<VolumeSample>& found = samples[parts];
    if (found.empty()) found = volumeSamplesOf(*this, parts);
    return found;
}

std::vector<Corners> facesOf(const std::vector<Cell>& cells, bool isFlat) {
    std::vector<std::pair<Corners, Corners>> sides;
    const auto add = [&](const Corners& face) {
        Corners sorted = {face[0], face[1], isFlat ? 0 : face[2]};
        std::sort(sorted.begin(), sorted.end());
        sides.emplace_back(sorted, face);
    };
    for (const auto& [a, b, c, d] : cells) {
        if (isFlat) {
            for (const Corners& face : {Corners{a, b, b}, {b, c, c}, {c, a, a}}) add(face);
        } else {
            for (const Corners& face : {Corners{a, c, b}, {a, b, d}, {b, c, d}, {c, a, d}})
                add(face);
        }
    }
    std::sort(sides.begin(), sides.end());
    std::vector<Corners> faces;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if ((i == 0 || sides[i - 1].first != sides[i].first) &&
            (i + 1 == sides.size() || sides[i + 1].first != sides[i].first))
            faces.push_back(sides[i].second);
    }
    return faces;
}

SoftSolid softSolidOf(const ElasticShape& shape, const std::vector<Cell>& cells,
                      const std::vector<std::uint32_t>& rows) {
    SoftSolid solid = {shape.kind == Structure::Kind::flatSolid, cells};
    solid.faces = facesOf(cells, solid.isFlat);
    solid.extent = shape.extent;
    solid.friction = shape.friction;
    solid.meetsItself = shape.memory == 0;
    solid.isOfSprings = shape.isOfSprings;
    const std::vector<Xyz>& places = shape.rest->places;
    std::vector<Xyz> centres;
    for (Corners& face : solid.faces) {
        centres.push_back(places[face[0]] + places[face[1]] + places[face[2]]);
        solid.spacing +=
            length(places[face[1]] - places[face[0]]) / static_cast<double>(solid.faces.size());
        for (std::uint32_t& corner : face) {
            corner = rows[corner];
            solid.surface.push_back(corner);
        }
    }
    solid.tree.arrange(centres);
    std::vector<std::uint32_t> own;
    for (Cell& cell : solid.cells) {
        for (std::size_t k = 0; k < shape.cornerCount(); ++k)
            own.push_back(std::exchange(cell[k], rows[cell[k]]));
    }
    keepEachOnce(solid.surface);
    keepEachOnce(own);
    std::sort(own.begin(), own.end(),
              [&](std::uint32_t a, std::uint32_t b) { return rows[a] < rows[b]; });
    for (const std::uint32_t index : own) {
        solid.rows.push_back(rows[index]);
        solid.particles.push_back(shape.rest->particles[index]);
        solid.places.push_back(places[index]);
    }
    return solid;
}

}  // namespace traer::detail
