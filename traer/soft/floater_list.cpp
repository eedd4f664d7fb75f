// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/floater_list.hpp"

#include <algorithm>
#include <cmath>

#include "traer/collision/span_contact.hpp"

namespace traer::detail {
namespace {

/// The rows of the result give a way's weights on the rows of `edges`.
Matrix dualOf(const Matrix& edges) {
    const Matrix normals = {cross(edges[1], edges[2]), cross(edges[2], edges[0]),
                            cross(edges[0], edges[1])};
    return normals * (1 / dot(edges[0], normals[0]));
}

template <class T>
double inverseMassOf(const MovingRows<T>& rows, const RigidShape& shape) {
    double mass = 0;
    for (const auto& particle : shape.particles) {
        const std::uint32_t row = rows.rowOf(particle);
        if (row != noRow && rows.inverseMass(row) > 0) mass += 1 / rows.inverseMass(row);
    }
    return mass > 0 ? 1 / mass : 0;
}

}  // namespace

template <class T>
void RigidFrame::place(const MovingRows<T>& all) {
    start = all.startPosition(rows[0]);
    Matrix edges = diagonal(1);
    for (std::size_t k = 0; k < (shape->isFlat ? 2 : 3); ++k)
        edges[k] = all.startPosition(rows[k + 1]) - start;
    rotation = transposed(edges) * dual;
}

SolidPoint RigidFrame::pointAt(const Xyz& restWay) const {
    Xyz shares = dual * restWay;
    if (shape->isFlat) shares.z = 0;
    return {rows, {1 - shares.x - shares.y - shares.z, shares.x, shares.y, shares.z}, heaviness};
}

Gap RigidFrame::gapAt(const Xyz& place) const {
    const Xyz rest = origin + restWayTo(place);
    Gap nearest = {HUGE_VAL, {}};
    for (const Hull& hull : *shape->hulls) {
        const Gap gap = hull.gapAt(rest);
        if (gap.distance < nearest.distance) nearest = gap;
    }
    return {nearest.distance, rotation * nearest.normal};
}

/// Balls that links hold in each other have less volume than their sum.
template <class T>
void FloaterList<T>::measureCrowding(const Packed<T>& particles, const MovingRows<T>& rows) {
    crowding_.assign(particles.size(), {});
    forEachLiveLink(particles, rows, [&](std::uint32_t a, std::uint32_t b, bool /*isSolid*/) {
        const double reach = rows.radius(a) + rows.radius(b),
                     apart = 1.25 * length(rows.position(a) - rows.position(b));
        if (!(apart < reach)) return;
        for (const std::uint32_t row : {a, b}) {
            crowding_[row].links += 1;
            crowding_[row].sum += apart / reach;
        }
    });
}

template <class T>
void FloaterList<T>::listBeads(const MovingRows<T>& rows, const std::vector<FeaturePair>& balls,
                               const Solver<T>& solver, const Drops<T>& drops) {
    const auto* const solids = static_cast<const SolidStage<T>*>(solver.solids);
    constexpr double mostBeads = 256;
    // No drop fits between small ones that are joined, so each stands for the box round it.
    const auto fillOf = [&](double radius) {
        return 1 + (drops.isFlat ? 0.27 : 0.9) *
                       std::clamp(2 - 1.5 * radius / drops.spacing(), 0.0, 1.0);
    };
    for (const FeaturePair& pair : balls) {
        const std::uint32_t a = pair.rows[1], b = pair.rows[2];
        if (solids != nullptr && solids->isSolid(a) && solids->isSolid(b)) continue;
        if (a == b) {
            const auto [links, sum] = crowding_[a];
            const double kept = links > 0 ? sum / links : 1, bulk = links > 2 ? kept * kept : kept;
            const double fill = solver.bodies.of(a) != nullptr ? fillOf(pair.reach) : 1;
            beads.push_back({a, b, 0, pair.reach, bulk * fill, bulk * fill});
            continue;
        }
        const double whole = length(rows.position(a) - rows.position(b)),
                     bare = whole - rows.radius(a) - rows.radius(b);
        const double step = std::max(2 * pair.reach, drops.spacing()),
                     count = std::min(std::ceil(bare / step), mostBeads);
        for (int i = 0; i < count; ++i) {
            beads.push_back({a, b, (rows.radius(a) + bare * (i + 0.5) / count) / whole, pair.reach,
                             fillOf(pair.reach) * bare / (2 * pair.reach * count),
                             fillOf(pair.reach) * bare / (step * count)});
        }
    }
}

/// Each particle that it takes is the furthest from the line or the plane of those before.
template <class T>
void FloaterList<T>::listFrame(const MovingRows<T>& rows, const RigidShape& shape) {
    const std::uint32_t middle = rows.rowOf(shape.particles.back());
    if (middle == noRow) return;
    const Xyz origin = shape.places.back();
    std::array<std::uint32_t, 4> chosen = {middle, middle, middle, middle};
    Matrix edges = {Xyz{}, Xyz{}, Xyz{0, 0, 1}};
    for (std::size_t k = 0; k < (shape.isFlat ? 2 : 3); ++k) {
        double most = 0;
        for (std::size_t i = 0; i < shape.particles.size(); ++i) {
            const std::uint32_t row = rows.rowOf(shape.particles[i]);
            if (row == noRow) continue;
            const Xyz way = shape.places[i] - origin, normal = cross(edges[0], way);
            const double size = k == 0   ? length(way)
                                : k == 1 ? length(normal)
                                         : std::abs(dot(normal, edges[1]));
            if (!(size > most)) continue;
            most = size;
            chosen[k + 1] = row;
            edges[k] = way;
        }
        if (most == 0) return;
    }
    frames.push_back({&shape, chosen, origin, dualOf(edges), inverseMassOf(rows, shape)});
}

template <class T>
void FloaterList<T>::listSoft(const MovingRows<T>& rows, const Drops<T>& drops, SoftSolid& solid) {
    // Samples that are further apart than this many drops would make the surface bumpy.
    constexpr double widestGap = 1.3, mostParts = 8;
    const double parts =
        std::clamp(std::ceil(solid.spacing / (widestGap * drops.spacing())), 1.0, mostParts);
    const std::vector<VolumeSample>& samples = solid.sampledIn(static_cast<int>(parts));
    double volume = 0, mass = 0, free = 0;
    for (const VolumeSample& sample : samples) volume += sample.volume;
    for (const std::uint32_t row : solid.rows) {
        if (rows.inverseMass(row) == 0) continue;
        mass += 1 / rows.inverseMass(row);
        free += 1 / static_cast<double>(solid.rows.size());
    }
    const double inDrops = volume / measureOfCube(drops.spacing(), solid.isFlat);
    // The least density that is stable, as a share of the liquid's.
    constexpr double lightest = 0.3;
    soft.push_back({&solid, &samples, free > 0 ? mass / (lightest * free * inDrops) : HUGE_VAL});
}

template <class T>
void FloaterList<T>::list(const Solver<T>& solver, const MovingRows<T>& rows,
                          const std::vector<FeaturePair>& balls, const Drops<T>& drops) {
    beads.clear();
    frames.clear();
    soft.clear();
    if (!balls.empty()) measureCrowding(solver.particles, rows);
    listBeads(rows, balls, solver, drops);
    const auto* const solids = static_cast<const SolidStage<T>*>(solver.solids);
    if (solids == nullptr) return;
    for (const RigidShape* const shape : solids->rigidShapes()) listFrame(rows, *shape);
    for (std::vector<SoftSolid>* const pieces : solids->softSolids()) {
        for (SoftSolid& piece : *pieces) listSoft(rows, drops, piece);
    }
}

template void RigidFrame::place(const MovingRows<float>&);
template void RigidFrame::place(const MovingRows<double>&);
template class FloaterList<float>;
template class FloaterList<double>;

}  // namespace traer::detail
