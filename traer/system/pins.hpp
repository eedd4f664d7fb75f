// How a fixed particle that a sketch moves gets to its new place.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "traer/solver/solver.hpp"

namespace traer::detail {

/// Where the solver last had the fixed particles. `T` is float or double.
class Pins {
public:
    /// One on its way through this tick.
    struct Travel {
        Record* particle;
        Xyz from, to;
        /// What its record has from the sketch.
        Xyz position, velocity;

        [[nodiscard]] Xyz at(double toCome) const {
            return toCome > 0 ? mix(to, from, toCome) : to;
        }
    };

    void clear() noexcept;
    /// Says that a clock is about to take several ticks, which share the moves made so far.
    template <class T>
    void beginFrame();
    /// Lists those that have been moved. Returns the most that one's speed has changed by, as a
    /// move in a tick over the spacing of its body.
    template <class T>
    double plan(int ticksLeft, std::vector<Travel>& travels) const;
    /// Notes where a tick has left those that are awake. It reorders the travels.
    template <class T>
    void remember(const Solver<T>& solver, std::vector<Travel>& travels);

    template <class A>
    void describeState(A& archive) {
        archive("pins", pins_);
        for (const Pin& pin : pins_)
            archive.require(pin.particle != nullptr, "each pin is a particle");
    }

private:
    struct Pin {
        Handle<Owned> particle;
        Xyz place, way;
        double spacing = 0;
        /// A free particle of its body. If the sketch has moved that too, it has moved the whole.
        Handle<Owned> witness;
        Xyz witnessPlace;
        std::optional<Xyz> goal;

        template <class A>
        void describeState(A& archive) {
            archive("particle", particle)("place", place)("way", way)("spacing", spacing);
            archive("witness", witness)("witnessPlace", witnessPlace);
        }
    };

    /// Moves those that sleep to the front, and returns how many they are.
    std::size_t keepSleepers(const RowOrder& order);

    std::vector<Pin> pins_;
};

}  // namespace traer::detail
