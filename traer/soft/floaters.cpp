// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/floaters.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "traer/collision/closest.hpp"

namespace traer::detail {
namespace {

/// A flat solid reaches for ever along z.
Aabb prismOf(Aabb box, bool isFlat) {
    if (isFlat) box.ignoreDepth();
    return box;
}

}  // namespace

template <class T>
void Floaters<T>::list(const Solver<T>& solver, const MovingRows<T>& rows,
                       const std::vector<FeaturePair>& balls, const Drops<T>& drops) {
    isFresh_ = true;
    solids_.list(solver, rows, balls, drops);
}

/// A body cannot move in a liquid without moving some of that: its added mass. Drops bring theirs
/// only a substep later, and until then one that is next to weightless would be flung about. So
/// a wet body counts as at least a fiftieth as dense, which hardly changes how it floats.
template <class T>
void Floaters<T>::weighDown(const Solver<T>& solver, const MovingRows<T>& rows,
                            const Drops<T>& drops) {
    auto& stage = *static_cast<SolidStage<T>*>(solver.solids);
    double leastInverseMass = HUGE_VAL;
    for (const std::uint32_t row : drops.rows) {
        if (rows.inverseMass(row) > 0)
            leastInverseMass = std::min(leastInverseMass, rows.inverseMass(row));
    }
    for (RigidFrame& frame : solids_.frames) {
        const double girth = frame.shape->girth / drops.spacing();
        const double leastInDrops =
            2 * frame.shape->radius() / drops.spacing() * girth * (drops.isFlat ? 1 : girth) / 50;
        const double lightness = leastInDrops * frame.inverseMass;
        frame.heaviness = stage.heavinessOf(frame.rows[0]);
        if (lightness > frame.heaviness * leastInverseMass) {
            const double heaviness = lightness * heaviestDropOn(solver, rows, drops, frame);
            frame.heaviness = std::max(frame.heaviness, heaviness);
            stage.setHeaviness(frame.rows[0], frame.heaviness);
        }
        frame.inverseMass /= frame.heaviness;
    }
}

/// The mass of the heaviest that may touch it before rules next join, or 0.
template <class T>
double Floaters<T>::heaviestDropOn(const Solver<T>& solver, const MovingRows<T>& rows,
                                   const Drops<T>& drops, const RigidFrame& frame) {
    double mass = 0;
    firstPatch_ = 0;
    meet(rows, drops, frame);
    for (const Patch& patch : patches_) {
        lastPatch_[patch.member] = 0;
        const std::uint32_t row = drops.rows[patch.member];
        const double closing = dot(rows.flight(frame.rows[0]) - rows.flight(row), patch.normal) *
                               solver.substepsLeft();
        if (patch.distance < 1.5 * drops.spacing() + closing)
            mass = std::max(mass, 1 / rows.inverseMass(row));
    }
    patches_.clear();
    return mass;
}

/// Keeps the nearest patch of the solid in hand for each member near a box. `find(place, patch)`
/// fills one in.
template <class T>
template <class Find>
void Floaters<T>::findPatches(const MovingRows<T>& rows, const Drops<T>& drops, const Aabb& box,
                              std::uint32_t row, Find find) {
    const auto offer = [&](std::size_t member, const Xyz& shift) {
        const std::uint32_t own = drops.rows[member];
        if (rows.inverseMass(own) == 0 || drops.placeOf(member) == noRow) return;
        Patch patch{};
        patch.member = static_cast<std::uint32_t>(member);
        patch.shift = shift;
        find(rows.startPosition(own) + shift, patch);
        if (!(patch.distance < drops.reach) || !rows.layersMeet(own, row)) return;
        std::uint32_t& last = lastPatch_[member];
        if (last <= firstPatch_) {
            patches_.push_back(patch);
            last = static_cast<std::uint32_t>(patches_.size());
        } else if (patch.distance < patches_[last - 1].distance) {
            patches_[last - 1] = patch;
        }
    };
    const Xyz margin = Xyz{1, 1, 1} * drops.reach;
    const auto search = [&](const Xyz& shift) {
        drops.forEachIn({box.low - margin - shift, box.high + margin - shift},
                        [&](std::size_t member) {
                            if (shift == Xyz{} || drops.period.wraps(drops.rows[member]))
                                offer(member, shift);
                        });
    };
    search({});
    if (drops.period.isOn() && drops.period.wraps(row)) drops.period.forEachShift(search);
}

template <class T>
void Floaters<T>::meet(const MovingRows<T>& rows, const Drops<T>& drops, const Bead& bead) {
    const Xyz centre =
        rows.startPosition(bead.a) * (1 - bead.along) + rows.startPosition(bead.b) * bead.along;
    Aabb box;
    box.add(centre, bead.radius);
    findPatches(rows, drops, box, bead.a, [&](const Xyz& place, Patch& patch) {
        const double apart = length(place - centre);
        patch.point = bead.centre();
        patch.distance = apart - bead.radius;
        patch.normal = (place - centre) * (apart > 0 ? 1 / apart : 0);
        patch.radius = bead.radius;
        patch.bulk = bead.bulk;
        patch.cover = bead.cover;
    });
}

template <class T>
void Floaters<T>::meet(const MovingRows<T>& rows, const Drops<T>& drops, const RigidFrame& frame) {
    for (const Hull& hull : *frame.shape->hulls) {
        Aabb box;
        for (const Xyz& corner : hull.corners)
            box.add(frame.start + frame.rotation * (corner - frame.origin), hull.radius);
        findPatches(rows, drops, prismOf(box, hull.isFlat), frame.rows[0],
                    [&](const Xyz& place, Patch& patch) {
                        const Xyz way = frame.restWayTo(place);
                        const Gap gap = hull.gapAt(frame.origin + way);
                        patch.point = frame.pointAt(way - gap.normal * gap.distance);
                        patch.distance = gap.distance;
                        patch.normal = frame.rotation * gap.normal;
                        patch.radius = hull.isBall() ? hull.radius : 1.5 * hull.reach;
                        patch.body = &frame;
                    });
    }
}

template <class T>
void Floaters<T>::meet(const MovingRows<T>& rows, const Drops<T>& drops, const SoftSolid& solid) {
    for (const Corners& face : solid.faces) {
        const double skin = rows.radius(face[0]);
        Xyz corners[3];
        Aabb box;
        for (std::size_t k = 0; k < 3; ++k) {
            corners[k] = rows.startPosition(face[k]);
            box.add(corners[k], skin);
        }
        const Xyz out = unit(
            cross(corners[1] - corners[0], solid.isFlat ? Xyz{0, 0, 1} : corners[2] - corners[0]));
        findPatches(rows, drops, prismOf(box, solid.isFlat), face[0], [&](Xyz place, Patch& patch) {
            if (solid.isFlat) place.z = corners[0].z;
            const auto [a, b, c] = nearestOnTriangle(place, corners);
            const Xyz way = place - (corners[0] * a + corners[1] * b + corners[2] * c);
            patch.point = {{face[0], face[1], face[2], face[2]}, {a, b, c, 0}};
            patch.distance = length(way) - skin;
            patch.normal = dot(way, out) > 0 ? unit(way) : out;
            patch.radius = solid.extent;
        });
    }
}

template <class T>
void Floaters<T>::sum(const Solver<T>& solver, const MovingRows<T>& rows, const LiquidLaw<T>& law,
                      const Drops<T>& drops, Patch& patch) {
    const double scale = 1 / drops.reach, distance = patch.distance * scale;
    // A rigid body's contacts are warm started, so drops that it pinches do not rattle.
    const double ofWalls =
        patch.body == nullptr ? drops.columns.wallDensity[drops.placeOf(patch.member)] : 0;
    const LiquidKernel::Beyond beyond =
        drops.kernel->beyondFloater(distance, patch.radius * scale, ofWalls);
    // A thread holds a drop as well as one that is as thick as a drop.
    const LiquidKernel::Beyond wetted =
        2 * patch.radius < drops.spacing()
            ? drops.kernel->beyondFloater(distance, drops.spacing() / 2 * scale, ofWalls)
            : beyond;
    const double ofBody = patch.body != nullptr ? patch.body->inverseMass : 0;
    Xyz flight;
    double lightness = 0, most = -1;
    for (std::size_t k = 0; k < 4; ++k) {
        const std::uint32_t row = patch.point.rows[k];
        const double weight = patch.point.weights[k],
                     part = weight * weight * rows.inverseMass(row);
        flight += (rows.inverseMass(row) > 0 ? rows.startFlight(row) : rows.move(row)) * weight;
        lightness += part;
        if (part > most && (k == 0 || ofBody == 0)) patch.holder = row;
        most = std::max(most, part);
    }
    const double slope = patch.bulk * beyond.slope,
                 drag = dragOf(patch.cover * wetted.slope, distance, *drops.kernel);
    patch.share = patch.bulk * beyond.share;
    patch.sums = {patch.normal * slope, patch.normal * (patch.cover * wetted.pull), drag,
                  flightIn(drops, drops.placeOf(patch.member)) - flight * scale};
    const std::uint32_t own = drops.rows[patch.member];
    const double ratio = (ofBody > 0 ? 2 * ofBody : lightness) / rows.inverseMass(own);
    strains_[patch.holder][0] += ratio * law.stiffness * slope * slope;
    strains_[patch.holder][1] +=
        ratio * drag * solver.liquidIn(own)->viscosity * std::abs(rows.h()) * scale * scale;
}

template <class T>
void Floaters<T>::measure(const Solver<T>& solver, const MovingRows<T>& rows,
                          const LiquidLaw<T>& law, Drops<T>& drops) {
    patches_.clear();
    patchEnds_.clear();
    if (solids_.isEmpty()) return;
    lastPatch_.assign(drops.rows.size(), 0);
    for (RigidFrame& frame : solids_.frames) frame.place(rows);
    if (std::exchange(isFresh_, false) && !solids_.frames.empty()) weighDown(solver, rows, drops);
    solids_.forEach([&](const auto& solid) {
        firstPatch_ = patches_.size();
        meet(rows, drops, solid);
        patchEnds_.push_back(patches_.size());
    });
    strains_.assign(solver.particles.size(), {});
    for (Patch& patch : patches_) sum(solver, rows, law, drops, patch);
    for (Patch& patch : patches_) {
        // What is so light that these would shake it feels less of them, and its contacts do the
        // rest.
        const auto [stiffness, thickness] = strains_[patch.holder];
        const double give = 1 / std::sqrt(std::max(stiffness / 2, 1.0));
        BoundarySums& sums = patch.sums;
        noteBoundary(give * patch.share, -give * dot(sums.slip, sums.slope), sums.slope,
                     patch.member, solver, drops);
        const double drag = sums.drag / std::max(thickness, 1.0);
        sums = {sums.slope * give, sums.pull * give, drag, sums.slip * drag};
    }
}

template <class T>
void Floaters<T>::push(const Solver<T>& solver, MovingRows<T>& rows, Drops<T>& drops,
                       const LiquidWalls<T>& walls) {
    for (const Patch& patch : patches_) {
        const Xyz impulse = pushOff(patch.sums, patch.member, solver, drops) *
                            (-1 / rows.inverseMass(drops.rows[patch.member]));
        patch.point.push(impulse, rows);
    }
    if (!patches_.empty()) seep(solver, rows, drops, walls);
}

template <class T>
void Floaters<T>::sumContacts(const Solver<T>& solver) {
    byContacts_.assign(solver.particles.size(), {});
    const auto add = [&](std::uint32_t ball, std::uint32_t solid, const Xyz& impulse) {
        if (solver.liquidIn(ball) != nullptr) byContacts_[solid] += impulse * -1;
    };
    if (solver.solids != nullptr)
        static_cast<const SolidStage<T>*>(solver.solids)
            ->forEachPushOnABall(solver, std::cref(add));
}

/// Of two bodies that a drop lies on, the denser is as a wall to the other, unless they are joined.
template <class T>
Backing<T> Floaters<T>::backingOf(const Patch& patch, const Solver<T>& solver,
                                  const MovingRows<T>& rows, const LiquidWalls<T>& walls) const {
    if (const auto* const wall = walls.touchedBy(patch.member)) return {wall, nullptr, {}};
    const auto lightnessOf = [](const RigidFrame* body) {
        return std::pair(body->inverseMass * body->shape->measure, body->rows[0]);
    };
    for (const Patch* const other : touchedBodies_[patch.member]) {
        if (other == nullptr || other->body == patch.body) continue;
        const std::uint32_t row = patch.point.rows[0], otherRow = other->body->rows[0];
        if ((patch.body == nullptr || lightnessOf(other->body) < lightnessOf(patch.body)) &&
            solver.bodies.indexOf(row) != solver.bodies.indexOf(otherRow) &&
            rows.layersMeet(row, otherRow))
            return {nullptr, other->body, other->shift - patch.shift};
    }
    return {};
}

template <class T>
void Floaters<T>::seep(const Solver<T>& solver, MovingRows<T>& rows, const Drops<T>& drops,
                       const LiquidWalls<T>& walls) {
    byContacts_.clear();
    touchedBodies_.assign(drops.rows.size(), {});
    for (const Patch& patch : patches_) {
        auto& [first, second] = touchedBodies_[patch.member];
        if (patch.body != nullptr && patch.distance < touchingSpacings * drops.spacing())
            (first == nullptr ? first : second) = &patch;
    }
    const Patch* end = patches_.data();
    std::size_t index = 0;
    solids_.forEach([&](const auto& solid) {
        const Patch* const begin = std::exchange(end, patches_.data() + patchEnds_[index++]);
        const auto isBacked = [&](const Patch& patch) {
            return backingOf(patch, solver, rows, walls).exists();
        };
        if (std::none_of(begin, end, isBacked)) return;
        seepage_.wettings.clear();
        for (const Patch* patch = begin; patch != end; ++patch) {
            const Backing<T> backing = backingOf(*patch, solver, rows, walls);
            const Xyz place = rows.startPosition(drops.rows[patch->member]) + patch->shift;
            seepage_.wettings.push_back({patch->member, place, backing, patch->sums.slope});
        }
        seepage_.outline.trace(rows, solid);
        if (byContacts_.empty()) sumContacts(solver);
        Xyz byContacts;
        for (const std::uint32_t row : seepage_.outline.rows) byContacts += byContacts_[row];
        seepage_.push(byContacts, solver, rows, drops);
    });
}

template class Floaters<float>;
template class Floaters<double>;

}  // namespace traer::detail
