// Water seen from above, as the sum of the rings that drips make.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "traer/base/noise.hpp"
#include "traer/base/vector.hpp"
#include "traer/dynamics/stiffness.hpp"
#include "traer/grid/grid.hpp"
#include "traer/grid/threaded.hpp"
#include "traer/system/step.hpp"
#include "traer/water/pond_kernels.hpp"

namespace traer {

/// Any number of drips, which interfere. All its fields are free to write between steps. On its
/// own, call `advance`. Added to a system, it advances with it.
///
/// With δ = distance / waveSpeed and τ = age − δ, a drip of strength A adds nothing while τ < 0,
/// and then A·sin(ω·τ) / ((1 + δ)·(1 + fade·τ)).
class Pond : public detail::Threaded {
public:
    /// The most drips that a pond keeps at once.
    static constexpr std::size_t dripLimit = 100'000;

    /// The centre of some rings.
    struct Drip {
        /// Where it is now.
        Vec2 position;
        /// The height of its first wave at the centre.
        double strength;
        /// How long ago it fell.
        double age;

        /// Tells an `Archive` its state.
        template <class A>
        void describeState(A& archive) {
            archive("position", position)("strength", strength)("age", age);
        }
    };
    /// Drips at random places and times.
    struct Rain {
        /// Drips per unit of time, on average.
        double rate = 0;
        /// The least corner of where it falls.
        Vec2 low{0};
        /// The opposite corner.
        Vec2 high{1};
        /// The strongest drip. The weakest is half of it.
        double strength = 1;
        /// The state of its random numbers.
        std::uint64_t seed = 0;

        /// Tells an `Archive` its state.
        template <class A>
        void describeState(A& archive) {
            archive("rate", rate)("low", low)("high", high)("strength", strength)("seed", seed);
        }
    };
    /// A moving source of drips. Faster than the waves, its wake has a half-angle of
    /// asin(waveSpeed / its speed).
    struct Boat {
        /// Drips per unit of time. At 0 there is no boat.
        double rate = 0;
        /// `advance` moves it.
        Vec2 position{0};
        /// How fast it moves.
        Vec2 velocity{0};
        /// The strength of each drip.
        double strength = 1;

        /// Tells an `Archive` its state.
        template <class A>
        void describeState(A& archive) {
            archive("rate", rate)("position", position)("velocity", velocity)("strength", strength);
        }
    };

    /// How fast rings spread.
    double waveSpeed;
    /// How fast a place swings, in radians per unit of time.
    double omega;
    /// How fast that dies away.
    double fade;
    /// A drip is dropped once it can add no more than this share of its strength anywhere.
    double spentBelow = 0.02;
    /// The velocity at which every centre drifts.
    Vec2 current{0};
    /// There is none until you set its rate.
    Rain rain;
    /// There is none until you set its rate.
    Boat boat;

    /// The speed and omega must be positive, and the fade not negative.
    Pond(double ringSpeed, double swing, double decay)
        : waveSpeed(ringSpeed), omega(swing), fade(decay) {
        check();
    }

    /// Lets a drip fall now. Throws `std::invalid_argument` past `dripLimit`.
    void drip(const Vec2& position, double strength = 1) {
        detail::requireFinite("drip", "position", position);
        detail::requireFinite("drip", "strength", strength);
        requireCount(static_cast<double>(drips_.size() + 1));
        drips_.push_back({position, strength, 0});
    }
    /// The drips that are not yet spent.
    [[nodiscard]] const std::vector<Drip>& drips() const { return drips_; }

    /// Ages and drifts the drips, drops the spent ones, and adds the rain's and the boat's, as
    /// far as there is room. Throws `std::invalid_argument` if those alone could pass `dripLimit`.
    void advance(double dt) {
        check();
        detail::requireNotNegative("Pond", "dt", dt);
        // Only what would still be there at the end is made, so a long step does no harm.
        const double recent = detail::smaller(dt, lifetime());
        checkSources();
        requireCount(std::ceil((2 * rain.rate + boat.rate) * recent));
        for (Drip& each : drips_)
            each = {each.position + current * dt, each.strength, each.age + dt};
        const auto spent = [this](const Drip& each) { return each.age > lifetime(); };
        drips_.erase(std::remove_if(drips_.begin(), drips_.end(), spent), drips_.end());

        const auto share = [this] { return (detail::nextRandom(rain.seed) + 1) / 2; };
        rainDue_ += rain.rate * recent;
        while (rain.rate > 0 && rainDue_ > 0) {
            const Vec2 place{share(), share()};
            addLate(glm::mix(rain.low, rain.high, place), rain.strength * (1 + share()) / 2,
                    rainDue_ / rain.rate);
            rainDue_ -= 2 * share();
        }
        boat.position += boat.velocity * dt;
        boatDue_ += boat.rate * recent;
        while (boat.rate > 0 && boatDue_ > 0) {
            addLate(boat.position - boat.velocity * (boatDue_ / boat.rate), boat.strength,
                    boatDue_ / boat.rate);
            boatDue_ -= 1;
        }
    }

    /// The height at a place.
    [[nodiscard]] double heightAt(const Vec2& place) const {
        double height = 0;
        for (const Drip& each : drips_) {
            const double delay = glm::distance(place, each.position) / waveSpeed;
            const double since = each.age - delay;
            if (since > 0)
                height +=
                    each.strength * std::sin(omega * since) / ((1 + delay) * (1 + fade * since));
        }
        return height;
    }

    /// Sets each cell to the height at its centre, on SIMD and threads.
    /// It is within a thousandth of the highest wave, and has the same bits on any machine.
    void copyHeights(Grid<float>& heights) const {
        check();
        detail::checkDomain("copyHeights", heights);
        const Vec2 corner = heights.centre(0, 0);
        scaled_.clear();
        for (const Drip& each : drips_) {
            const glm::vec<4, float, glm::packed_highp> v((each.position - corner) / waveSpeed,
                                                          each.strength, each.age);
            scaled_.push_back({v.x, v.y, v.z, v.w});
        }
        const detail::PondRow first{heights.data(), static_cast<std::size_t>(heights.columns()),
                                    static_cast<float>(heights.cellSize / waveSpeed),
                                    static_cast<float>(omega / detail::fullTurn),
                                    static_cast<float>(fade)};
        detail::fillPond(threads(), first, static_cast<std::size_t>(heights.rows()), scaled_);
    }

    /// Advances with a system.
    template <class System, class T>
    void afterStep(System& /*physics*/, const BasicStep<T>& step) {
        advance(detail::larger<double>(step.h, 0));
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Pond";
    /// For `load` to fill.
    explicit Pond(detail::Blank /*blank*/) : Pond(1, 1, 0) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("waveSpeed", waveSpeed)("omega", omega)("fade", fade)("spentBelow", spentBelow)(
            "current", current);
        archive("rain", rain)("boat", boat)("drips", drips_)("rainDue", rainDue_)("boatDue",
                                                                                  boatDue_);
        archive.require(
            drips_.size() <= dripLimit && std::abs(rainDue_) <= 2 && std::abs(boatDue_) <= 2,
            "its drips are within the limit");
    }

private:
    void check() const {
        detail::requirePositive("Pond", "waveSpeed", waveSpeed);
        detail::requirePositive("Pond", "omega", omega);
        detail::requireNotNegative("Pond", "fade", fade);
        detail::requireBetween("Pond", "spentBelow", spentBelow, 0, 1);
        detail::requireFinite("Pond", "current", current);
        detail::requireNotNegative("Pond", "rain.rate", rain.rate);
        detail::requireNotNegative("Pond", "boat.rate", boat.rate);
    }
    void checkSources() const {
        detail::requireFinite("Pond", "rain.low", rain.low);
        detail::requireFinite("Pond", "rain.high", rain.high);
        detail::requireFinite("Pond", "rain.strength", rain.strength);
        detail::requireFinite("Pond", "boat.position", boat.position);
        detail::requireFinite("Pond", "boat.velocity", boat.velocity);
        detail::requireFinite("Pond", "boat.strength", boat.strength);
    }
    static void requireCount(double drips) {
        detail::requireBetween("Pond", "the number of drips", drips, 0, dripLimit);
    }
    /// A drip is highest either at its centre, 1/(1 + fade·age), or at its front, 1/(1 + age).
    [[nodiscard]] double lifetime() const {
        return detail::ratioOrInfinity(1 - spentBelow, spentBelow * detail::smaller(fade, 1.0));
    }
    void addLate(const Vec2& position, double strength, double age) {
        if (age <= lifetime() && drips_.size() < dripLimit)
            drips_.push_back({position + current * age, strength, age});
    }

    std::vector<Drip> drips_;
    double rainDue_ = 0, boatDue_ = 0;
    mutable std::vector<detail::DripData> scaled_;
};

}  // namespace traer
