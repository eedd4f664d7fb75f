// Contacts that a whole body must answer. Only compiled files include this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/matrix.hpp"
#include "traer/solver/sweeps.hpp"

namespace traer::detail {

/// What a new contact of one particle with another, or with an obstacle, is to the bodies that
/// they are in. `T` is float or double.
///
/// A contact moves only its own particles, and the constraints would turn that dent into speed.
/// That is wrong in two cases. An overlap that was there before the substep is ended on positions
/// alone. And a rigid body that hits something meets it with all its mass and inertia.
template <class T>
class BodyContacts {
public:
    enum class Case { ordinary, overlap, impact };

    /// Tells the case from what the contact would do to a particle, as seen from the other side.
    /// `duration` turns a velocity into a move, and `fall` is the velocity that gravity adds.
    [[nodiscard]] static Case caseOf(const Bodies& bodies, const BodyContact& contact,
                                     double duration, double fall);
    /// What is left of a contact of the first case.
    [[nodiscard]] static BodyContact overlapOf(BodyContact contact, double duration);

    /// Moves the bodies. It may change the contacts.
    void solve(std::vector<BodyContact>& contacts, const Bodies& bodies, Packed<T>& particles);
    /// Tells a ledger what that did.
    void report(const std::vector<BodyContact>& contacts, const Packed<T>& particles,
                Ledger& ledger) const;
    /// The overlaps that only bending the bodies can end.
    [[nodiscard]] const std::vector<BodyContact>& left() const { return left_; }
    /// In order, the bodies that were too deep in each other for their contacts to show a way out.
    [[nodiscard]] const std::vector<std::uint32_t>& locked() const { return locked_; }

private:
    /// A body, or one particle.
    struct Mover {
        const Body* body = nullptr;
        std::uint32_t row = 0;
        double inverseMass = 0;
        Xyz centre{};
        Matrix inverseInertia{};
        Xyz meanVelocity{}, meanSpin{};  // Of a rigid body.
        Xyz move{}, velocity{}, spin{};  // The changes.
    };
    struct Side {
        std::uint32_t mover;
        Xyz arm;
    };
    struct Solved {
        Side a, b;
        double pushed = 0, kicked = 0;
    };

    [[nodiscard]] Side sideOf(std::uint32_t row, bool isOverlap, const Bodies& bodies,
                              const Packed<T>& particles);
    static void weigh(Mover& mover, const Bodies& bodies, const Packed<T>& particles);
    /// How a row's velocity differs from that of its place in a rigid body.
    [[nodiscard]] Xyz wobbleOf(std::uint32_t row, const Side& side,
                               const Packed<T>& particles) const;
    void push(const BodyContact& contact, Solved& solved);
    void kick(const BodyContact& contact, Solved& solved);
    void sweep(const std::vector<BodyContact>& contacts);
    /// How much of a push is still to be made, if that is enough to matter.
    [[nodiscard]] double missingOf(const BodyContact& contact, const Solved& solved,
                                   const Bodies& bodies) const;
    void unlock(std::vector<BodyContact>& contacts, const Bodies& bodies);
    void apply(const Bodies& bodies, Packed<T>& particles);

    std::vector<Mover> movers_;  // The first is the obstacles.
    std::vector<Solved> solved_;
    std::vector<std::uint32_t> moverOfBody_, moverOfRow_;  // Right only if `movers_` agrees.
    std::vector<BodyContact> left_;
    std::vector<std::uint32_t> locked_;
};

}  // namespace traer::detail
