// What contacts between particles remember from one tick to the next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/solver/colouring.hpp"
#include "traer/store/handle.hpp"

namespace traer::detail {

/// The loads on the pairs of particles that pressed on each other in some substep.
struct ContactLoads {
    struct Pair {
        std::uint32_t a,
            b;  ///< Slots. A particle of a liquid keeps its pressure as a pair with itself.
        std::uint8_t colour;  ///< A heap that is solved in another order would shift.
        float load;           ///< An acceleration, so that it holds for a step of any length.

        template <class A>
        void describeState(A& archive) {
            archive("a", a)("b", b)("colour", colour)("load", load);
        }
    };
    std::vector<Pair> pairs;
    /// Who had each slot then.
    std::vector<Handle<Owned>> particles;

    /// The loads over the pairs' sizes, for each particle. Times a substep squared, it tells how
    /// far a heap is squashed.
    double squash = 0;
    /// Whether the tick took more substeps than its stepper asked for.
    bool wasSplit = false;

    void clear() noexcept;
    /// Call when `pairs` is complete.
    void noteParticles(Records all);

    template <class A>
    void describeState(A& archive) {
        archive("pairs", pairs)("particles", particles)("squash", squash)("wasSplit", wasSplit);
        archive.require(noneIsNull(particles), "each contact is between particles");
        for (const Pair& pair : pairs) {
            archive.require(pair.a < particles.size() && pair.b < particles.size() &&
                                pair.colour <= serialColour,
                            "each contact is between particles");
        }
    }
};

/// This is the only state of a scene that is not in its records or its rules.
class ContactHistory {
public:
    /// The loads that go with the records. A snapshot saves them.
    ContactLoads kept;

    [[nodiscard]] const ContactLoads& latest() const { return hasNewer_ ? newer_ : kept; }
    /// The substeps for a tick of `h`: those that were `asked` for, or more under a deep heap.
    [[nodiscard]] int substepsFor(double h, int asked);
    /// Where each stage adds its loads, in the last substep before rules join again.
    [[nodiscard]] ContactLoads& next() { return isWritten_ = true, next_; }
    /// Makes what was added the latest.
    void endSubstep() noexcept;
    /// Keeps the latest, or if nothing has collided forgets all.
    void commit() noexcept;
    /// Goes back to what was kept.
    void rollBack() noexcept { hasNewer_ = isWritten_ = false, next_.clear(); }

private:
    ContactLoads newer_, next_;
    bool hasNewer_ = false, isWritten_ = false, splits_ = false;
};

}  // namespace traer::detail
