// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/seepage.hpp"

#include <algorithm>
#include <cmath>

#include "traer/collision/shell.hpp"

namespace traer::detail {
namespace {

/// Calls `visit(share)` for points about a spacing apart, between the ends of a line.
template <class Visit>
void forEachPointWithin(const Xyz& from, const Xyz& to, double spacing, const Visit& visit) {
    const int steps = static_cast<int>(std::min(length(to - from) / spacing, 15.0)) + 1;
    for (int step = 1; step < steps; ++step) visit(1.0 * step / steps);
}

}  // namespace

template <class T>
struct Seepage<T>::Wall : Backing<T> {
    /// The share of the tick that is to come, and the liquid's spacing.
    double toCome, spacing;

    /// It may be infinite beyond three spacings.
    [[nodiscard]] Gap gapAt(const Xyz& centre, double radius) const {
        if (this->body != nullptr) {
            const Gap gap = this->body->gapAt(centre + this->shift);
            return {gap.distance - radius, gap.normal};
        }
        const Solid& solid = this->obstacle->solid();
        if (solid.shell == nullptr) return solid.gap(centre + solid.lagAt(toCome), radius);
        const auto nearest = solid.shell->nearest(
            solid.shell->at(toCome), centre, solid.shell->halfThickness() + radius + 3 * spacing);
        return nearest ? Gap{nearest->gap.distance - radius, nearest->gap.normal}
                       : Gap{HUGE_VAL, {}};
    }
    [[nodiscard]] bool isEndless() const {
        return this->obstacle != nullptr && this->obstacle->solid().isHalfSpace();
    }
    [[nodiscard]] double inverseMass() const {
        return this->body != nullptr ? this->body->inverseMass : 0;
    }
    [[nodiscard]] Xyz flight(const MovingRows<T>& rows) const {
        return this->body != nullptr ? rows.flight(this->body->rows[0])
                                     : this->obstacle->solid().velocity * rows.h();
    }
};

/// The drops on its sides are half way up to the level, on average.
template <class T>
double Seepage<T>::displacedMass(const Xyz& up, const Solver<T>& solver, const MovingRows<T>& rows,
                                 const Drops<T>& drops) const {
    double sum = 0, height = 0, density = 0, lowest = HUGE_VAL;
    for (const Wetting& each : wettings) {
        const std::uint32_t row = drops.rows[each.member];
        const double weight = length(cross(each.slope, up)),
                     spacing = solver.liquidIn(row)->spacing;
        sum += weight;
        height += weight * dot(each.place, up);
        density +=
            weight / (rows.inverseMass(row) * spacing * spacing * (drops.isFlat ? 1 : spacing));
    }
    if (!(sum > 0)) return 0;
    for (const auto& corner : outline.corners)
        lowest = std::min(lowest, dot(corner.place, up) - corner.radius);
    return density / sum * outline.measureBelow(2 * height / sum - lowest, up, drops.isFlat);
}

/// A wall that ends may be under the middle of a face, and far from its corners.
template <class T>
auto Seepage<T>::sideOn(const Wall& wall) -> Side {
    const auto& corners = outline.corners;
    Side side;
    closeness_.assign(corners.size(), 0);
    const auto tryPoint = [&](std::size_t from, std::size_t to, double share) {
        const Xyz place = mix(corners[from].place, corners[to].place, share);
        const Gap gap = wall.gapAt(place, corners[from].radius);
        const double closeness = std::min(3 - gap.distance / wall.spacing, 1.0);
        if (!(closeness > 0)) return;
        closeness_[from] += closeness * (1 - share);
        closeness_[to] += closeness * share;
        side.normal += gap.normal * closeness;
        side.closeness = std::max(side.closeness, closeness);
        if (gap.distance >= side.gap) return;
        side.gap = gap.distance;
        side.foot = place - gap.normal * (gap.distance + corners[from].radius);
    };
    outline.forEachFace([&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            tryPoint(i, i, 0);
            if (wall.isEndless()) continue;
            forEachPointWithin(corners[begin].place, corners[i].place, wall.spacing,
                               [&](double share) { tryPoint(begin, i, share); });
        }
    });
    side.normal = unit(side.normal);
    return side;
}

/// Where it only juts out over an edge, there are drops under it.
template <class T>
bool Seepage<T>::isOverAHole(const Wall& wall, const Side& side, bool isFlat) const {
    const auto isWetUnder = [&](const Xyz& place) {
        return std::any_of(wettings.begin(), wettings.end(), [&](const Wetting& each) {
            const Xyz way = each.place - place;
            return dot(way, side.normal) < 0 && length(way) < 3 * wall.spacing;
        });
    };
    bool isFound = false;
    const auto tryPoint = [&](const Xyz& place) {
        const double height = std::max(dot(place - side.foot, side.normal), 0.0);
        isFound = isFound ||
                  (height < 2 * wall.spacing &&
                   wall.gapAt(place, 0).distance > height + wall.spacing / 2 && !isWetUnder(place));
    };
    const auto tryLine = [&](const Xyz& from, const Xyz& to) {
        tryPoint(from);
        tryPoint(to);
        forEachPointWithin(from, to, wall.spacing,
                           [&](double share) { tryPoint(mix(from, to, share)); });
    };
    const bool isSteep = isFlat || std::abs(side.normal.z) < 0.7;
    const Xyz across = unit(cross(side.normal, isSteep ? Xyz{0, 0, 1} : Xyz{1, 0, 0}));
    outline.forEachFace([&](std::size_t begin, std::size_t end) {
        const auto& first = outline.corners[begin];
        for (std::size_t i = begin + 1; i < end; ++i)
            tryLine(first.place, outline.corners[i].place);
        if (end != begin + 1) return;
        const Xyz lowest = first.place - side.normal * first.radius;
        const double halfChord = std::min(first.radius, std::sqrt(2 * first.radius * wall.spacing));
        for (const Xyz& way : {across, isFlat ? across : cross(across, side.normal)})
            tryLine(lowest - way * halfChord, lowest + way * halfChord);
    });
    return isFound;
}

/// The liquid in a cup may press harder than that round its foot, and what seeps under it is no
/// match for that.
template <class T>
auto Seepage<T>::pressedAsAtRim(const Backing<T>& backing, const Xyz& normal, const Xyz& byContacts,
                                const Solver<T>& solver, const MovingRows<T>& rows,
                                const Drops<T>& drops) const -> Pressing {
    double atRim = 0;
    for (const Wetting& each : wettings) {
        if (each.backing == backing)
            atRim = std::max(atRim, gainsOf(0, each.member, solver, drops).pressure);
    }
    Xyz sum;
    double onTop = 0, matched = 0;
    for (const auto& [member, place, on, slope] : wettings) {
        const BoundaryGains gains = gainsOf(0, member, solver, drops);
        const Xyz push = slope * (-gains.pressure * gains.mobility * drops.reach /
                                  rows.inverseMass(drops.rows[member]));
        sum += push;
        const double down = std::max(-dot(push, normal), 0.0);
        onTop += down;
        matched += gains.pressure > 2 * atRim ? down * atRim / gains.pressure : down;
    }
    return {sum + normal * (onTop - matched) + byContacts * (onTop > 0 ? matched / onTop : 1),
            matched};
}

/// Liquid seeps in about as fast as it falls by a spacing, however light the solid is, and out more
/// slowly. Contacts will take some of a push back, but they may not, and that must not throw it.
template <class T>
double Seepage<T>::limited(double impulse, const Wall& wall, const Side& side,
                           const Xyz& byContacts, double fall, const MovingRows<T>& rows) const {
    double mass = 0, leaving = 0;
    for (const std::uint32_t row : outline.rows) {
        if (rows.inverseMass(row) == 0) continue;
        const double own = outline.corners[0].point.heaviness / rows.inverseMass(row);
        mass += own;
        leaving += own * dot(rows.flight(row) - wall.flight(rows), side.normal);
    }
    const double takenBack = std::min(-dot(byContacts, side.normal), mass * wall.spacing / 2);
    const double momentum = mass * std::sqrt(fall * wall.spacing),
                 share = 1 / (1 + mass * wall.inverseMass());
    return std::min(std::max(impulse, std::min(-share * (momentum / 4 + leaving), 0.0)),
                    std::max(share * (momentum - leaving + takenBack), 0.0));
}

/// A soft solid is pushed where the wall takes the place of drops, as the wall would push those.
/// A push on its corners would curl it up, and shake them.
template <class T>
void Seepage<T>::listBearers(const Wall& wall, const MovingRows<T>& rows, const Drops<T>& drops) {
    bearers_.clear();
    if (outline.samples == nullptr) {
        for (std::size_t i = 0; i < closeness_.size(); ++i) {
            const auto& corner = outline.corners[i];
            if (closeness_[i] > 0) bearers_.push_back({corner.point, corner.place, closeness_[i]});
        }
        return;
    }
    for (const VolumeSample& sample : *outline.samples) {
        const SolidPoint point = {sample.rows, sample.weights};
        const Xyz place = point.startPosition(rows);
        const double gap = wall.gapAt(place, rows.radius(sample.rows[0])).distance;
        const double slope = drops.kernel->beyondWall(gap / drops.reach, HUGE_VAL).slope;
        if (slope > 0) bearers_.push_back({point, place, sample.volume * slope});
    }
}

template <class T>
void Seepage<T>::apply(const Xyz& impulse, const Backing<T>& backing, MovingRows<T>& rows) const {
    double sum = 0;
    for (const Bearer& bearer : bearers_) sum += bearer.weight;
    for (const auto& [point, place, weight] : bearers_) {
        const Xyz own = impulse * (weight / sum);
        point.push(own, rows);
        if (backing.body != nullptr) {
            backing.body->pointAt(backing.body->restWayTo(place + backing.shift))
                .push(own * -1, rows);
        } else if (rows.ledger().weighs()) {
            rows.ledger().bear(backing.obstacle->stage.rule, own * (-1 / rows.h()), place);
        }
    }
}

template <class T>
void Seepage<T>::push(const Xyz& byContacts, const Solver<T>& solver, MovingRows<T>& rows,
                      const Drops<T>& drops) {
    backings_.clear();
    Xyz lift;
    for (const auto& [member, place, backing, slope] : wettings) {
        lift += rows.fall(drops.rows[member]) * (-1 / static_cast<double>(wettings.size()));
        const bool stopsIt = backing.obstacle != nullptr ? backing.obstacle->hasRow(outline.rows[0])
                                                         : backing.exists();
        if (stopsIt && std::find(backings_.begin(), backings_.end(), backing) == backings_.end())
            backings_.push_back(backing);
    }
    Xyz wanted = lift * displacedMass(unit(lift), solver, rows, drops);
    for (const Backing<T>& backing : backings_) {
        const Wall wall = {backing, solver.share.begun(), drops.spacing()};
        const Side side = sideOn(wall);
        if (side.closeness == 0) continue;
        const Pressing pressed =
            pressedAsAtRim(backing, side.normal, byContacts, solver, rows, drops);
        const bool isBall = outline.corners.size() == 1;
        // Contacts bear about as much again as the pressure on top.
        const double mostSpare =
            isBall ? 2 * pressed.onTop * std::max(dot(unit(lift), side.normal), 0.0) : 0;
        const double lacking = side.closeness * dot(wanted - pressed.whole, side.normal);
        const double impulse =
            limited(std::max(lacking, -mostSpare), wall, side, byContacts, length(lift), rows);
        if (!(std::abs(impulse) > 0) ||
            (!wall.isEndless() && isOverAHole(wall, side, drops.isFlat)))
            continue;
        listBearers(wall, rows, drops);
        apply(side.normal * impulse, backing, rows);
        wanted = wanted - side.normal * impulse;
    }
}

template class Seepage<float>;
template class Seepage<double>;

}  // namespace traer::detail
