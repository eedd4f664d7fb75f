// The pressure of a liquid in the gap between a solid and what it lies on. Only compiled files
// include this.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "traer/collision/obstacle_contacts.hpp"
#include "traer/soft/liquid_boundary.hpp"
#include "traer/soft/solid_outline.hpp"

namespace traer::detail {

/// What a solid may lie on: an obstacle, a rigid body, or neither. `T` is float or double.
template <class T>
struct Backing {
    const ObstacleContacts<T>* obstacle = nullptr;
    const RigidFrame* body = nullptr;
    /// From the solid to its image that lies on the body, across the sides of a `Wrap`.
    Xyz shift;

    [[nodiscard]] bool exists() const { return obstacle != nullptr || body != nullptr; }
    [[nodiscard]] bool operator==(const Backing& other) const {
        return obstacle == other.obstacle && body == other.body;
    }
};

/// No drop fits where a solid lies on a wall, and a layer or two cannot flow. So the rest would
/// hold it there as they would a sucker, whereas real liquid seeps in. So near a wall, this makes
/// the liquid's push away from that up to what Archimedes says. It takes one solid at a time.
///
/// For a ball it also takes away any more than that, or one that sinks would stop on those layers.
/// Any other solid may be a boat or a piston, which the liquid rightly pushes harder.
template <class T>
class Seepage {
public:
    /// A drop near the solid.
    struct Wetting {
        std::uint32_t member;
        Xyz place;
        /// What else the drop lies on.
        Backing<T> backing;
        /// What it was pushed off the solid by.
        Xyz slope;
    };

    /// The caller fills both.
    std::vector<Wetting> wettings;
    SolidOutline<T> outline;

    /// Call after the drops have pushed it. Their contacts are still to come, and last gave it
    /// `byContacts`.
    void push(const Xyz& byContacts, const Solver<T>& solver, MovingRows<T>& rows,
              const Drops<T>& drops);

private:
    struct Wall;
    /// Where the solid is nearest to a wall.
    struct Side {
        Xyz normal, foot;
        double gap = HUGE_VAL, closeness = 0;
    };
    /// What the drops give it, and how hard those on top press it to the wall.
    struct Pressing {
        Xyz whole;
        double onTop;
    };
    /// A point that takes a part of the push, by its weight.
    struct Bearer {
        SolidPoint point;
        Xyz place;
        double weight;
    };

    [[nodiscard]] double displacedMass(const Xyz& up, const Solver<T>& solver,
                                       const MovingRows<T>& rows, const Drops<T>& drops) const;
    /// It also sets `closeness_`.
    [[nodiscard]] Side sideOn(const Wall& wall);
    /// A plug has no liquid under it, and is held down by all that is on top.
    [[nodiscard]] bool isOverAHole(const Wall& wall, const Side& side, bool isFlat) const;
    /// It leaves out any push to the wall by more pressure than there is at the rim.
    [[nodiscard]] Pressing pressedAsAtRim(const Backing<T>& backing, const Xyz& normal,
                                          const Xyz& byContacts, const Solver<T>& solver,
                                          const MovingRows<T>& rows, const Drops<T>& drops) const;
    /// As much of an impulse away from the wall, or to it, as the liquid can seep for.
    [[nodiscard]] double limited(double impulse, const Wall& wall, const Side& side,
                                 const Xyz& byContacts, double fall,
                                 const MovingRows<T>& rows) const;
    void listBearers(const Wall& wall, const MovingRows<T>& rows, const Drops<T>& drops);
    void apply(const Xyz& impulse, const Backing<T>& backing, MovingRows<T>& rows) const;

    std::vector<Backing<T>> backings_;
    /// Beside the outline's corners. It falls to 0 as drops get room to flow.
    std::vector<double> closeness_;
    std::vector<Bearer> bearers_;
};

}  // namespace traer::detail
