// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/system/walls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "traer/base/finite.hpp"
#include "traer/system/tick_context.hpp"

namespace traer::detail {
namespace {

/// A copy of up to `capacity` particles to ask about. Kernels take whole blocks of rows.
template <class T, std::size_t capacity>
struct LooseRows {
    Records particles;
    alignas(64) T position[4 * capacity]{}, velocity[4 * capacity]{}, force[4 * capacity]{};
    alignas(64) T start[4 * capacity]{}, startVelocity[4 * capacity]{};
    alignas(64) T inverseMass[capacity]{}, radius[capacity]{};
    std::uint8_t flags[capacity]{};

    /// Each begins where it is.
    explicit LooseRows(Records records) : particles(records) {
        const bool isFinite = solverKernels<T>().gather(particles, rows()).finite;
        for (std::size_t i = 0; i < 4 * particles.size && !isFinite; ++i) {
            if (i % 4 != 3 && !(isFiniteNumber(position[i]) && isFiniteNumber(velocity[i])))
                inverseMass[i / 4] = 0;
        }
        std::copy_n(position, 4 * particles.size, start);
        std::copy_n(velocity, 4 * particles.size, startVelocity);
    }
    [[nodiscard]] PackedRows<T> rows() {
        return {position, velocity, force, inverseMass, radius, flags, particles.size};
    }
    void ask(Stage<T>& obstacles, T h, bool isSlippery) {
        obstacles.onQuestion(obstacles, {particles, rows(), start, startVelocity, h, isSlippery});
    }
};

template <class T>
void meetObstacles(Stage<T>& obstacles, Records all, const StepStart<T>& start) {
    for (std::size_t first = start.first; first < all.size; first += tileSize) {
        LooseRows<T, tileSize> tile(all.slice(first, std::min(first + tileSize, all.size)));
        const std::size_t listed = first - start.first;
        for (std::size_t i = 0; i < tile.particles.size && listed + i < start.size; ++i)
            std::copy_n(start.position + 4 * (listed + i), 3, tile.start + 4 * i);
        tile.ask(obstacles, start.h, false);
        solverKernels<T>().scatter(tile.particles, tile.rows(), 1, false);
    }
}

/// Where one particle can slide to.
template <class T>
class Slide {
public:
    using Place = std::array<T, 3>;

    Slide(Solver<T>& solver, Record* particle, T h, int axes)
        : solver_(solver), particle_(particle), h_(h), axes_(axes) {}

    /// A place on the way that all the walls allow. In a narrow corner it tries shorter moves.
    [[nodiscard]] Place towards(const Place& from, Place to) const {
        for (int halvings = 0; halvings < 5; ++halvings) {
            if (const std::optional<Place> end = allowed(from, to)) return *end;
            to = {(from[0] + to[0]) / 2, (from[1] + to[1]) / 2, (from[2] + to[2]) / 2};
        }
        return from;
    }

private:
    [[nodiscard]] static T distance(const Place& a, const Place& b) {
        return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2]);
    }

    /// One wall may push it into another, so they take turns until none objects.
    [[nodiscard]] std::optional<Place> allowed(const Place& from, Place to) const {
        const T rounding = T(1e-6) * (distance(from, {}) + distance(to, {}));
        for (int turn = 0; turn < 16; ++turn) {
            const Place end = confined(from, to);
            if (distance(end, to) <= rounding) return end;
            to = end;
        }
        return std::nullopt;
    }

    [[nodiscard]] Place confined(const Place& from, const Place& to) const {
        LooseRows<T, blockSize> one({&particle_, 1});
        one.inverseMass[0] = 1;  // The hand has pinned it.
        std::copy(from.begin(), from.end(), one.start);
        std::copy(to.begin(), to.end(), one.position);
        solver_.forEachStage(Stage<T>::Phase::confine, [&](Stage<T>& stage) {
            if (stage.onQuestion != nullptr) one.ask(stage, h_, true);
        });
        const Place end = {one.position[0], one.position[1], axes_ == 3 ? one.position[2] : to[2]};
        return isFiniteNumber(distance(end, {})) ? end : to;
    }

    Solver<T>& solver_;
    Record* particle_;
    T h_;
    int axes_;
};

}  // namespace

template <class T>
void meetWalls(Engine<T>& engine, const StepStart<T>& start, Confiners which) {
    engine.solver.forEachStage(Stage<T>::Phase::confine, [&](Stage<T>& stage) {
        if (stage.onQuestion != nullptr) {
            meetObstacles(stage, engine.graph.particles.records(), start);
        } else if (which == Confiners::obstaclesAndHooks) {
            (*static_cast<const HookCall<T>*>(stage.state))(start);
        }
    });
}

// The first leg ends where it meets a wall, and the second slides on from there.
template <class T>
void stopAtWalls(Solver<T>& solver, Record* particle, T h, T* to, int axes) {
    const Slide<T> slide(solver, particle, h, axes);
    const T* const from = particleData<T>(particle).position;
    const std::array<T, 3> goal{to[0], to[1], to[2]};
    std::array<T, 3> place = slide.towards({from[0], from[1], from[2]}, goal);
    if (place != goal) place = slide.towards(place, goal);
    std::copy(place.begin(), place.end(), to);
}

template void meetWalls(Engine<float>&, const StepStart<float>&, Confiners);
template void meetWalls(Engine<double>&, const StepStart<double>&, Confiners);
template void stopAtWalls(Solver<float>&, Record*, float, float*, int);
template void stopAtWalls(Solver<double>&, Record*, double, double*, int);

}  // namespace traer::detail
