// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/system/stop_at_walls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "traer/system/aside.hpp"
#include "traer/system/rules.hpp"

namespace traer::detail {
namespace {

/// Tries moves in the xy plane on a particle, and puts it back at the end, however that comes.
template <class T>
class TrialMoves {
public:
    using Place = std::array<T, 3>;

    TrialMoves(Engine<T>& engine, void* system, Record* particle, T h, int axes)
        : engine_(engine),
          system_(system),
          particle_(particleData<T>(particle)),
          was_(particle_),
          h_(h),
          axes_(axes) {}
    TrialMoves(const TrialMoves&) = delete;
    TrialMoves& operator=(const TrialMoves&) = delete;
    ~TrialMoves() {
        std::copy_n(was_.position, 3, particle_.position);
        std::copy_n(was_.velocity, 3, particle_.velocity);
    }

    [[nodiscard]] Place start() const {
        return {was_.position[0], was_.position[1], was_.position[2]};
    }

    /// A place on the way that all the walls allow. In a narrow corner it tries shorter moves.
    [[nodiscard]] Place towards(const Place& from, Place to) {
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
    [[nodiscard]] std::optional<Place> allowed(const Place& from, Place to) {
        const T rounding = T(1e-6) * (distance(from, {}) + distance(to, {}));
        for (int turn = 0; turn < 16; ++turn) {
            const Place end = confined(from, to);
            if (distance(end, to) <= rounding) return end;
            to = end;
        }
        return std::nullopt;
    }

    [[nodiscard]] Place confined(const Place& from, const Place& to) {
        const T start[4] = {from[0], from[1], from[2], 0};
        std::copy(to.begin(), to.end(), particle_.position);
        const std::shared_ptr<const Slots> alive = engine_.graph.forces.share();
        const std::size_t slot = particle_.record.slot;
        if (slot == Record::removed) return to;  // A rule has removed it, as it joined.
        Aside<T> aside(engine_, {h_, start, nullptr, 1, slot}, slot, 1);
        aside.solver().confinesOnly = aside.solver().isSlippery = true;
        joinRules(engine_.graph, system_, aside.solver(), false);
        aside.solve();
        return {particle_.position[0], particle_.position[1],
                axes_ == 3 ? particle_.position[2] : to[2]};
    }

    Engine<T>& engine_;
    void* system_;
    ParticleData<T>& particle_;
    ParticleData<T> was_;
    T h_;
    int axes_;
};

}  // namespace

// The first leg ends where it meets a wall, and the second slides on from there.
template <class T>
void stopAtWalls(Engine<T>& engine, void* system, Record* particle, T h, T* to, int axes) {
    TrialMoves<T> trial(engine, system, particle, h, axes);
    const std::array<T, 3> goal{to[0], to[1], to[2]};
    std::array<T, 3> place = trial.towards(trial.start(), goal);
    if (place != goal) place = trial.towards(place, goal);
    std::copy(place.begin(), place.end(), to);
}

template void stopAtWalls(Engine<float>&, void*, Record*, float, float*, int);
template void stopAtWalls(Engine<double>&, void*, Record*, double, double*, int);

}  // namespace traer::detail
