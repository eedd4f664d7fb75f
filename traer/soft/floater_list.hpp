// The solids that a liquid can move: balls, links, rigid bodies and soft ones. Only compiled files
// include this.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "traer/base/matrix.hpp"
#include "traer/bodies/solid_stage.hpp"
#include "traer/soft/drops.hpp"
#include "traer/soft/feature_contact.hpp"

namespace traer::detail {

/// A point of a solid, as a weighted sum of its particles.
struct SolidPoint {
    std::array<std::uint32_t, 4> rows;
    std::array<double, 4> weights;
    /// How many times as heavy as its particles the solid counts as.
    double heaviness = 1;

    /// Where it began this substep. `T` is float or double.
    template <class T>
    [[nodiscard]] Xyz startPosition(const MovingRows<T>& all) const {
        Xyz place;
        for (std::size_t k = 0; k < 4; ++k) {
            if (weights[k] != 0) place += all.startPosition(rows[k]) * weights[k];
        }
        return place;
    }
    /// Gives it a flight times a mass. `T` is float or double.
    template <class T>
    void push(const Xyz& impulse, MovingRows<T>& all) const {
        const Xyz own = impulse * (1 / heaviness);
        for (std::size_t k = 0; k < 4; ++k) {
            if (weights[k] == 0) continue;
            const Xyz gain = own * (weights[k] * all.inverseMass(rows[k]));
            all.push(rows[k], gain, gain);
            all.bear(rows[k], own * weights[k], all.position(rows[k]));
        }
    }
};

/// A ball, or one of a row of them that stands for a link.
struct Bead {
    std::uint32_t a, b;
    double along, radius;
    /// How many such balls it stands for: in volume, and in surface to cling to.
    double bulk, cover;

    [[nodiscard]] SolidPoint centre() const { return {{a, b, b, b}, {1 - along, along, 0, 0}}; }
};

/// Some particles that span a rigid body.
struct RigidFrame {
    const RigidShape* shape;
    std::array<std::uint32_t, 4> rows;
    /// As it was made: the first, and what gives the others' weights for a way from there.
    Xyz origin;
    Matrix dual;
    /// It is 0 for a fixed one.
    double inverseMass;
    double heaviness = 1;
    /// As this substep began: where the first was, and how the body had turned.
    Xyz start{};
    Matrix rotation{};

    /// Sets those two. `T` is float or double.
    template <class T>
    void place(const MovingRows<T>& all);
    /// The way to a place from the first, as the body was made.
    [[nodiscard]] Xyz restWayTo(const Xyz& place) const {
        return transposedTimes(rotation, place - start);
    }
    [[nodiscard]] SolidPoint pointAt(const Xyz& restWay) const;
    /// How a place stands to the nearest part.
    [[nodiscard]] Gap gapAt(const Xyz& place) const;
};

/// To a liquid, a soft solid is samples of its volume, which count as drops do. So their push is
/// the slope of an energy however it bends, and a light corner takes only its share.
struct SoftFloater {
    const SoftSolid* solid;
    const std::vector<VolumeSample>* samples;
    /// The mass of the heaviest drop that they count in full for. A heavier one would shake them,
    /// so it feels less of them, and its contacts do the rest.
    double heaviestDrop;
};

/// `T` is float or double.
template <class T>
class FloaterList {
public:
    std::vector<Bead> beads;
    std::vector<RigidFrame> frames;
    std::vector<SoftFloater> soft;

    /// `balls` is as `LiquidSolids` lists them.
    void list(const Solver<T>& solver, const MovingRows<T>& rows,
              const std::vector<FeaturePair>& balls, const Drops<T>& drops);

    [[nodiscard]] bool isEmpty() const { return beads.empty() && frames.empty() && soft.empty(); }
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (const Bead& bead : beads) visit(bead);
        for (const RigidFrame& frame : frames) visit(frame);
        for (const SoftFloater& floater : soft) visit(floater);
    }

private:
    /// Of the links that hold a ball in another.
    struct Crowding {
        double links = 0;
        /// Of their lengths, each as a share of that at which the balls would have all their room.
        double sum = 0;
    };

    void measureCrowding(const Packed<T>& particles, const MovingRows<T>& rows);
    void listBeads(const MovingRows<T>& rows, const std::vector<FeaturePair>& balls,
                   const Solver<T>& solver, const Drops<T>& drops);
    void listFrame(const MovingRows<T>& rows, const RigidShape& shape);
    void listSoft(const MovingRows<T>& rows, const Drops<T>& drops, SoftSolid& solid);

    std::vector<Crowding> crowding_;  // By row.
};

}  // namespace traer::detail
