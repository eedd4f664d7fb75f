// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/floaters.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace traer::detail {
namespace {

/// What a patch adds to a drop's sums, along its normal.
struct PatchSums {
    double share, slope, pull, drag;
};

template <class T>
PatchSums sumsOfSide(const WetPatch& patch, const Drops<T>& drops) {
    const double scale = 1 / drops.reach, distance = patch.gap.distance * scale;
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
    return {patch.bulk * beyond.share, patch.bulk * beyond.slope, patch.cover * wetted.pull,
            dragOf(patch.cover * wetted.slope, distance, *drops.kernel)};
}

template <class T>
PatchSums sumsOfSample(const WetPatch& patch, const Drops<T>& drops) {
    // Times the drag of as much liquid. With this, a face of samples drags about as a wall does.
    constexpr double grip = 3;
    const double distance = std::max(patch.gap.distance / drops.reach, 1e-9);
    const LiquidKernel::Beyond sums = patch.sampledBy->atSample(distance);
    return {patch.bulk * sums.share, patch.bulk * sums.slope, patch.bulk * sums.pull,
            grip * patch.bulk * sums.slope / distance};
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
    patches_.add(rows, drops, frame);
    for (const WetPatch& patch : patches_.all) {
        const std::uint32_t row = drops.rows[patch.member];
        const double closing =
            dot(rows.flight(frame.rows[0]) - rows.flight(row), patch.gap.normal) *
            solver.substepsLeft();
        if (patch.gap.distance < 1.5 * drops.spacing() + closing)
            mass = std::max(mass, 1 / rows.inverseMass(row));
    }
    patches_.forget();
    return mass;
}

template <class T>
void Floaters<T>::sum(const Solver<T>& solver, const MovingRows<T>& rows, const LiquidLaw<T>& law,
                      const Drops<T>& drops, WetPatch& patch) {
    const double scale = 1 / drops.reach;
    const auto [share, slope, pull, drag] =
        patch.sampledBy != nullptr ? sumsOfSample(patch, drops) : sumsOfSide(patch, drops);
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
    patch.share = share;
    patch.sums = {patch.gap.normal * slope, patch.gap.normal * pull, drag,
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
    patches_.forget();
    patchEnds_.clear();
    if (solids_.isEmpty()) return;
    patches_.prepare(drops);
    for (RigidFrame& frame : solids_.frames) frame.place(rows);
    if (std::exchange(isFresh_, false) && !solids_.frames.empty()) weighDown(solver, rows, drops);
    solids_.forEach([&](const auto& solid) {
        patches_.add(rows, drops, solid);
        patchEnds_.push_back(patches_.all.size());
    });
    strains_.assign(solver.particles.size(), {});
    for (WetPatch& patch : patches_.all) sum(solver, rows, law, drops, patch);
    WetPatch* begin = patches_.all.data();
    for (const std::size_t end : patchEnds_) {
        reshapeSamples(begin, patches_.all.data() + end, drops);
        noteSolid(begin, patches_.all.data() + end, solver, drops);
        begin = patches_.all.data() + end;
    }
}

template <class T>
void Floaters<T>::reshapeSamples(WetPatch* begin, WetPatch* end, const Drops<T>& drops) {
    if (begin == end || begin->sampledBy == nullptr) return;
    shares_.resize(drops.rows.size());
    for (const WetPatch* patch = begin; patch != end; ++patch) shares_[patch->member] = 0;
    for (const WetPatch* patch = begin; patch != end; ++patch)
        shares_[patch->member] += patch->share;
    for (WetPatch* patch = begin; patch != end; ++patch) {
        const auto [ofShare, ofSlope] = LiquidKernel::gainsOfSamples(
            shares_[patch->member], drops.columns.wallDensity[drops.placeOf(patch->member)]);
        patch->share *= ofShare;
        patch->sums.slope = patch->sums.slope * ofSlope;
    }
}

/// What is so light that its patches would shake it feels less of them, and its contacts do the
/// rest. That is the same all over it, as far as is stable, or drops would be driven along it.
template <class T>
void Floaters<T>::noteSolid(WetPatch* begin, WetPatch* end, const Solver<T>& solver,
                            Drops<T>& drops) {
    double mean = 0;
    for (const WetPatch* patch = begin; patch != end; ++patch)
        mean += strains_[patch->holder][0] / static_cast<double>(end - begin);
    for (WetPatch* patch = begin; patch != end; ++patch) {
        const auto [stiffness, thickness] = strains_[patch->holder];
        const double give = 1 / std::sqrt(std::max({mean / 2, stiffness / 6, 1.0}));
        BoundarySums& sums = patch->sums;
        noteBoundary(give * patch->share, -give * dot(sums.slip, sums.slope), sums.slope,
                     patch->member, solver, drops);
        // Drag takes at most half of its slip, as its own damping may take as much again.
        const double drag = sums.drag / std::max(2 * thickness, 1.0);
        sums = {sums.slope * give, sums.pull * give, drag, sums.slip * drag};
    }
}

template <class T>
void Floaters<T>::push(const Solver<T>& solver, MovingRows<T>& rows, Drops<T>& drops,
                       const LiquidWalls<T>& walls) {
    for (const WetPatch& patch : patches_.all) {
        const Xyz impulse = pushOff(patch.sums, patch.member, solver, drops) *
                            (-1 / rows.inverseMass(drops.rows[patch.member]));
        patch.point.push(impulse, rows);
    }
    if (!patches_.all.empty()) seep(solver, rows, drops, walls);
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
Backing<T> Floaters<T>::backingOf(const WetPatch& patch, const Solver<T>& solver,
                                  const MovingRows<T>& rows, const LiquidWalls<T>& walls) const {
    if (const auto* const wall = walls.touchedBy(patch.member)) return {wall, nullptr, {}};
    const auto lightnessOf = [](const RigidFrame* body) {
        return std::pair(body->inverseMass * body->shape->measure, body->rows[0]);
    };
    for (const WetPatch* const other : touchedBodies_[patch.member]) {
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
void Floaters<T>::listWettings(const WetPatch* begin, const WetPatch* end, const Solver<T>& solver,
                               const MovingRows<T>& rows, const LiquidWalls<T>& walls) {
    auto& wettings = seepage_.wettings;
    wettings.clear();
    for (const WetPatch* patch = begin; patch != end; ++patch) {
        std::uint32_t& index = wettingOf_[patch->member];
        if (index == noRow) {
            index = static_cast<std::uint32_t>(wettings.size());
            wettings.push_back(
                {patch->member, patch->place, backingOf(*patch, solver, rows, walls), {}});
        }
        wettings[index].slope += patch->sums.slope;
    }
    for (const auto& wetting : wettings) wettingOf_[wetting.member] = noRow;
}

template <class T>
void Floaters<T>::seep(const Solver<T>& solver, MovingRows<T>& rows, const Drops<T>& drops,
                       const LiquidWalls<T>& walls) {
    byContacts_.clear();
    wettingOf_.resize(drops.rows.size(), noRow);
    touchedBodies_.assign(drops.rows.size(), {});
    for (const WetPatch& patch : patches_.all) {
        auto& [first, second] = touchedBodies_[patch.member];
        if (patch.body == nullptr || !(patch.gap.distance < touchingSpacings * drops.spacing()))
            continue;
        if (first == nullptr) first = &patch;
        if (first->body != patch.body) second = &patch;
    }
    const WetPatch* end = patches_.all.data();
    std::size_t index = 0;
    solids_.forEach([&](const auto& solid) {
        const WetPatch* const begin = std::exchange(end, patches_.all.data() + patchEnds_[index++]);
        listWettings(begin, end, solver, rows, walls);
        const auto isBacked = [](const auto& wetting) { return wetting.backing.exists(); };
        if (std::none_of(seepage_.wettings.begin(), seepage_.wettings.end(), isBacked)) return;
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
