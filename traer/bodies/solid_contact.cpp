// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/solid_contact.hpp"

#include <algorithm>
#include <cmath>

#include "traer/collision/closest.hpp"

namespace traer::detail {

void SolidContact::measure(const Touching& touching, const std::vector<Mover>& movers) {
    a_ = touching.a;
    b_ = touching.b;
    isFace_ = touching.kind == Touching::Kind::face;
    const Mover &a = movers[a_], &b = movers[b_[0]];
    const Xyz centre = a.centre + touching.shift;
    const Xyz arm = a.armOf(touching.onA), point = centre + arm;
    if (isFace_) {
        measureFace(touching, movers, point);
    } else if (touching.kind == Touching::Kind::hull) {
        const Gap found = touching.hull->gapAt(b.restOf(point));
        gap = found.distance;
        if (gap < HUGE_VAL) normal = b.rotation * found.normal;
    } else {
        gap = dot(point - b.centre - b.armOf(touching.onB), normal);
    }
    gap -= touching.reach;
    // Both sides take the impulse at one point, which keeps their angular momentum.
    armA_ = arm - normal * touching.radius;
    if (!isFace_) armB_ = centre + armA_ - b.centre;
}

void SolidContact::measureFace(const Touching& touching, const std::vector<Mover>& movers,
                               const Xyz& point) {
    const bool isFlat = b_[1] == b_[2];
    Xyz corners[3];
    for (std::size_t k = 0; k < 3; ++k) {
        corners[k] = movers[b_[k]].centre - point;
        if (isFlat) corners[k].z = 0;
    }
    const double share = isFlat ? nearestOnSegment({}, corners[0], corners[1]) : 0;
    armB_ = isFlat ? Xyz{1 - share, share, 0} : Xyz::of(nearestOnTriangle({}, corners));
    const Xyz way = (corners[0] * armB_.x + corners[1] * armB_.y + corners[2] * armB_.z) * -1;
    const Xyz out = cross(corners[1] - corners[0], isFlat ? Xyz{0, 0, 1} : corners[2] - corners[0]);
    if (dot(way, out) > 0) {
        gap = length(way);
        normal = way * (1 / gap);
        return;
    }
    // One that is behind the face's plane but beside the face is round a corner, and outside.
    const bool isOver = armB_.x > 0 && armB_.y > 0 && (isFlat || armB_.z > 0);
    normal = unit(out);
    gap = isOver || touching.isInside ? dot(way, normal) : HUGE_VAL;
}

void SolidContact::findMasses(const std::vector<Mover>& movers) {
    const auto responseTo = [&](const Xyz& way) {
        const Xyz ofA = movers[a_].responseTo(way, armA_);
        if (!isFace_) return ofA + movers[b_[0]].responseTo(way, armB_);
        double inverseMass = 0;
        for (std::size_t k = 0; k < 3; ++k)
            inverseMass += armB_[k] * armB_[k] * movers[b_[k]].inverseMass;
        return ofA + way * inverseMass;
    };
    const auto inverseOf = [](double x) { return x > 0 ? 1 / x : 0; };
    const Xyz frictionImpulse =
        tangents_[0] * tangentImpulses_[0] + tangents_[1] * tangentImpulses_[1];
    tangents_[0] = unit(cross(normal, std::abs(normal.z) < 0.8 ? Xyz{0, 0, 1} : Xyz{1, 0, 0}));
    tangents_[1] = cross(normal, tangents_[0]);
    const Xyz response = responseTo(normal);
    normalMass_ = inverseOf(dot(response, normal));
    for (std::size_t k = 0; k < 2; ++k) {
        tangentMasses_[k] = inverseOf(dot(responseTo(tangents_[k]), tangents_[k]));
        couplings_[k] = dot(response, tangents_[k]);
        tangentImpulses_[k] = dot(frictionImpulse, tangents_[k]);
    }
}

void SolidContact::setImpulse(const Xyz& impulse) {
    normalImpulse = std::max(dot(impulse, normal), 0.0);
    tangentImpulses_ = {dot(impulse, tangents_[0]), dot(impulse, tangents_[1])};
}

double SolidContact::overlapUnder(double impulse, const Softness& softness) const {
    return normalMass_ > 0 ? impulse / (normalMass_ * softness.phase * softness.phase) : 0;
}

void SolidContact::solve(std::vector<Mover>& movers, const Softness* mending) {
    const Xyz flight = relativeFlight(movers);
    double wanted = normalImpulse - normalMass_ * (dot(flight, normal) + std::max(gap, 0.0));
    if (mending != nullptr && gap < 0)
        wanted = std::min((1 - mending->give) * (wanted - normalMass_ * mending->rate * gap),
                          wanted + normalMass_ * pushLimit);
    wanted = wanted > 0 ? wanted : 0;
    if (wanted == 0 && normalImpulse == 0) return;
    const double change = wanted - normalImpulse;
    std::array<double, 2> next{};  // The tangent impulses.
    for (std::size_t k = 0; k < 2; ++k)
        next[k] = tangentImpulses_[k] -
                  tangentMasses_[k] * (dot(flight, tangents_[k]) + couplings_[k] * change);
    const double squared = next[0] * next[0] + next[1] * next[1], most = friction * wanted;
    if (squared > most * most) {
        const double share = most / std::sqrt(squared);
        next = {next[0] * share, next[1] * share};
    }
    apply(normal * change + tangents_[0] * (next[0] - tangentImpulses_[0]) +
              tangents_[1] * (next[1] - tangentImpulses_[1]),
          movers);
    normalImpulse = wanted;
    tangentImpulses_ = next;
}

void SolidContact::bounce(std::vector<Mover>& movers, double speed) {
    const double change = std::max(normalMass_ * (speed - parting(movers)), -normalImpulse);
    normalImpulse += change;
    apply(normal * change, movers);
}

}  // namespace traer::detail
