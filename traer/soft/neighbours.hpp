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
    /// It must be positive, and under half of each side of a `Wrap`.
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
                const std::size_t low = detail::smaller(pair->first, pair->second),
                                  high = detail::larger(pair->first, pair->second);
                auto& a = detail::Access::object<BasicParticle<T>>(work_.records[low]);
                auto& b = detail::Access::object<BasicParticle<T>>(work_.records[high]);
                if (a.isRemoved() || b.isRemoved()) continue;
                BasicVec3<T> offset = b.position - a.position;
                if (high >= work_.members) {
                    if (low >= work_.members || !work_.period.wraps(work_.records[low]->slot))
                        continue;
                    offset += BasicVec3<T>(work_.shifts[high - work_.members]);
                }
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
    using Point = detail::PointGrid::Point;

    struct Work {
        detail::PointGrid grid;
        detail::Period period;
        std::vector<detail::Record*> records;  // The members, and then those that have images.
        std::vector<Vec3> shifts;              // Of each image.
        std::size_t members = 0;
        bool isBusy = false;
    };

    template <class T>
    void sort(const BasicParticleSystem<T>& physics) {
        detail::requirePositive("Neighbours", "radius", radius);
        work_.grid.clear(), work_.records.clear(), work_.shifts.clear();
        detail::PointGrid::Extent all;
        group.forEach(physics, [&](BasicParticle<T>& p) {
            const Point at = {p.position.x, p.position.y, p.position.z};
            work_.grid.add(at), all.add(at);
            work_.records.push_back(&detail::Access::recordOf(p));
        });
        work_.members = work_.records.size();
        detail::findPeriod(physics, work_.period);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double side = work_.period.size[axis];
            if (side > 0 && !(2 * radius < side))
                detail::refuse("Neighbours",
                               "radius must be under half of each side of the Wrap, but is " +
                                   detail::show(radius));
        }
        for (std::size_t i = 0; i < work_.members && work_.period.isOn(); ++i) {
            detail::Record* const record = work_.records[i];
            if (!work_.period.wraps(record->slot)) continue;
            const Vec3 at(detail::Access::object<BasicParticle<T>>(record).position);
            work_.period.forEachImage({at.x, at.y, at.z}, all, radius, [&](const Point& image) {
                work_.grid.add(image), work_.records.push_back(record);
                work_.shifts.push_back(Vec3(image[0], image[1], image[2]) - at);
            });
        }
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
