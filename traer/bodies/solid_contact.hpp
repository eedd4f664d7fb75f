// One contact of a solid. Only compiled files include this.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "traer/bodies/hull.hpp"
#include "traer/bodies/mover.hpp"
#include "traer/store/records.hpp"

namespace traer::detail {

/// A ball that is part of one mover, and what it touches on another.
struct Touching {
    enum class Kind : std::uint8_t {
        plane,  ///< Through `onB`. Its normal stays as it is.
        hull,
        face,  ///< Of a soft solid. A flat one's third corner is its second again.
    };

    Kind kind;
    std::uint32_t a;
    std::array<std::uint32_t, 3> b;
    /// As the movers were made.
    Xyz onA, onB{};
    /// The ball's, and that with the skin of the other side.
    double radius = 0, reach = 0;
    const Hull* hull = nullptr;
    /// Whether the ball began behind the face.
    bool isInside = false;
    /// How far an obstacle goes in a substep.
    Xyz travel{};
    /// From the ball to its image that touches, across the sides of a `Wrap`.
    Xyz shift{};

    double restitution = 0;
    /// The overlap that its impulse may leave.
    double tolerance = 0;
    /// How fast it closed, if it had no impulse yet.
    double approach = 0;
    ImpulseKey key{};
    /// The rule of the obstacle that the second side is, or null.
    Record* obstacle = nullptr;
};

/// What a sweep needs of a contact, by sequential impulses with Coulomb friction.
class SolidContact {
public:
    /// From the second side to the first.
    Xyz normal;
    /// The flight of an obstacle's surface.
    Xyz slide;
    double friction = 0;
    /// The most that it mends of an overlap in a substep.
    double pushLimit = 0;
    /// A particle is far lighter than what it is part of, so its contacts are made stiffer.
    bool isLight = false;
    double gap = 0;
    /// Accumulated over a substep, and the warm start of the next.
    double normalImpulse = 0;

    /// Finds its gap and its arms.
    void measure(const Touching& touching, const std::vector<Mover>& movers);
    /// Finds its effective masses, once it is measured.
    void findMasses(const std::vector<Mover>& movers);

    [[nodiscard]] Xyz impulse() const {
        return normal * normalImpulse + tangents_[0] * tangentImpulses_[0] +
               tangents_[1] * tangentImpulses_[1];
    }
    void setImpulse(const Xyz& impulse);
    /// How much of an impulse shows as overlap.
    [[nodiscard]] double overlapUnder(double impulse, const Softness& softness) const;
    /// How fast the two sides part.
    [[nodiscard]] double parting(const std::vector<Mover>& movers) const {
        return dot(relativeFlight(movers), normal);
    }

    /// That of the first, as the second sees it.
    [[nodiscard]] Xyz relativeFlight(const std::vector<Mover>& movers) const;
    [[nodiscard]] Xyz placeIn(const std::vector<Mover>& movers) const {
        return movers[a_].centre + armA_;
    }
    /// How the movers of the second side share an impulse.
    [[nodiscard]] Xyz weights() const { return isFace_ ? armB_ : Xyz{1, 0, 0}; }

    /// The flight of the side that nothing can move, if there is one.
    [[nodiscard]] Xyz frameIn(const std::vector<Mover>& movers) const {
        if (movers[a_].inverseMass == 0) return movers[a_].flightAt(armA_);
        return movers[b_[0]].inverseMass == 0 ? movers[b_[0]].flightAt(armB_) + slide : Xyz{};
    }

    void apply(const Xyz& impulse, std::vector<Mover>& movers) const;
    /// With some `mending` it pushes out of an overlap. With none it takes that speed away again.
    void solve(std::vector<Mover>& movers, const Softness* mending);
    /// Makes the sides part at a speed, as far as it can without pulling.
    void bounce(std::vector<Mover>& movers, double speed);

private:
    void measureFace(const Touching& touching, const std::vector<Mover>& movers, const Xyz& point);

    std::uint32_t a_ = 0;
    std::array<std::uint32_t, 3> b_{};
    bool isFace_ = false;
    Xyz armA_;
    Xyz armB_;  // For a face, the weights of its corners.
    std::array<Xyz, 2> tangents_{};
    double normalMass_ = 0;
    std::array<double, 2> tangentMasses_{}, tangentImpulses_{};
    std::array<double, 2> couplings_{};  // The sliding that a unit of `normalImpulse` makes.
};

inline Xyz SolidContact::relativeFlight(const std::vector<Mover>& movers) const {
    const Xyz ofA = movers[a_].flightAt(armA_) - slide;
    if (!isFace_) return ofA - movers[b_[0]].flightAt(armB_);
    return ofA - (movers[b_[0]].flight * armB_.x + movers[b_[1]].flight * armB_.y +
                  movers[b_[2]].flight * armB_.z);
}

inline void SolidContact::apply(const Xyz& impulse, std::vector<Mover>& movers) const {
    movers[a_].push(impulse, armA_);
    if (!isFace_) return movers[b_[0]].push(impulse * -1, armB_);
    for (std::size_t k = 0; k < 3; ++k)
        movers[b_[k]].flight += impulse * (-armB_[k] * movers[b_[k]].inverseMass);
}

}  // namespace traer::detail
