// Every pair of particles within a radius, for flocks, species and forces of your own.
#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "traer/base/transient.hpp"
#include "traer/constraints/wrap.hpp"

namespace traer {

/// Finds the pairs that are at most a radius apart, across the sides of a `Wrap` too. Keep one from
/// frame to frame: it then allocates nothing. Its time is linear in the particles and the pairs.
class Neighbours : public OnGroup {
public:
    /// How far it reaches. It must be positive, and under half of each side of a `Wrap`.
    double radius;

    /// Looks among all particles, or a group.
    explicit Neighbours(double reach, Group chosen = {})
        : OnGroup{std::move(chosen)}, radius(reach) {
        detail::requirePositive("Neighbours", "radius", radius);
    }

    /// Calls `visit(a, b, offset)` once for each pair, with two `Particle&` and the shortest way
    /// from `a` to `b`. The pairs are those at the start of the call, less any that lose a
    /// particle.
    template <class System, class Visit>
    void forEachPair(System& physics, Visit visit) {
        using T = std::remove_cv_t<decltype(physics.drag)>;
        const detail::NotReentrant once(work_.isBusy,
                                        "a Neighbours cannot be used inside its own forEachPair");
        // Only a sketch that can change the system needs it held, so that it may remove in a visit.
        std::optional<detail::Graph::Hold> hold;
        if constexpr (!std::is_const_v<System>) hold.emplace(detail::Access::engine(physics).graph);
        sort(physics);
        auto visitAll = [&](const detail::PointGrid::Pair* pairs, std::size_t count) {
            for (const auto* pair = pairs; pair != pairs + count; ++pair) {
                const std::uint32_t low = detail::smaller(pair->first, pair->second);
                const detail::Images::Image* const image = work_.images.in(*pair);
                if (image != nullptr && !work_.images.areMetBy(low)) continue;
                auto& a = member<T>(low);
                auto& b = member<T>(image != nullptr ? image->of
                                                     : detail::larger(pair->first, pair->second));
                if (a.isRemoved() || b.isRemoved()) continue;
                BasicVec3<T> offset = b.position - a.position;
                if (image != nullptr) offset += BasicVec3<T>(image->shift.as<Vec3>());
                visit(a, b, std::as_const(offset));
            }
        };
        work_.grid.listPairsWithin(radius, &visitAll,
                                   [](void* use, const auto* pairs, std::size_t count) {
                                       (*static_cast<decltype(visitAll)*>(use))(pairs, count);
                                   });
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("radius", radius);
    }

private:
    struct Work {
        detail::PointGrid grid;
        detail::Period period;
        detail::Images images;
        std::vector<detail::Record*> members;
        bool isBusy = false;
    };

    template <class T>
    [[nodiscard]] BasicParticle<T>& member(std::size_t index) const {
        return detail::Access::object<BasicParticle<T>>(work_.members[index]);
    }

    template <class T>
    void sort(const BasicParticleSystem<T>& physics) {
        detail::requirePositive("Neighbours", "radius", radius);
        work_.grid.clear();
        work_.members.clear();
        group.forEach(physics, [&](BasicParticle<T>& p) {
            work_.grid.add({p.position.x, p.position.y, p.position.z});
            work_.members.push_back(&detail::Access::recordOf(p));
        });
        detail::findPeriod(physics, work_.period);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double side = work_.period.size[axis];
            if (side > 0 && !(2 * radius < side))
                detail::refuse("Neighbours",
                               "radius must be under half of each side of the Wrap, but is " +
                                   detail::show(radius));
        }
        work_.images.list(work_.period, work_.members.size(), [this](std::size_t i) {
            const BasicVec3<T>& at = member<T>(i).position;
            return detail::Images::Source{{at.x, at.y, at.z}, radius / 2, work_.members[i]->slot};
        });
        for (const auto& image : work_.images.all()) work_.grid.add(image.centre);
        work_.grid.build(radius);
    }

    detail::Transient<Work> work_;
};

/// A force between all pairs within a radius, by a law of your own.
///
/// `law(distance)` returns how hard each is pulled to the other, or pushed if that is negative.
/// `law(a, b, distance)` returns that for `a` alone, and is asked both ways, so one may chase
/// another.
template <class Law>
class PairForce : public Neighbours {
public:
    /// Acts among all particles, or a group.
    PairForce(double reach, Law law, Group chosen = {})
        : Neighbours(reach, std::move(chosen)), law_(std::move(law)) {}

    /// Adds the force. Two that coincide have no direction, and get none.
    template <class T>
    void apply(BasicParticleSystem<T>& physics) {
        forEachPair(physics, [this](BasicParticle<T>& a, BasicParticle<T>& b,
                                    const BasicVec3<T>& offset) {
            const T distance = glm::length(offset);
            if (distance == 0) return;
            const BasicVec3<T> direction = offset * (1 / distance);
            if constexpr (std::is_invocable_v<Law&, T>) {
                const BasicVec3<T> pull = direction * static_cast<T>(law_(distance));
                a.force += pull, b.force -= pull;
            } else {
                a.force +=
                    direction * static_cast<T>(law_(std::as_const(a), std::as_const(b), distance));
                b.force -=
                    direction * static_cast<T>(law_(std::as_const(b), std::as_const(a), distance));
            }
        });
    }

    /// For `load` to fill.
    explicit PairForce(detail::Blank /*blank*/) : PairForce(1, detail::makeBlank<Law>()) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        Neighbours::describeState(archive);
        if constexpr (detail::describesState<Law>) {
            archive("law", law_);
        } else {
            archive.leaveOut("its law");
        }
    }

private:
    Law law_;
};

}  // namespace traer
