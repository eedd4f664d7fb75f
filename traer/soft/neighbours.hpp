// Every pair of particles within a radius, for flocks, species and forces of your own.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "traer/base/transient.hpp"
#include "traer/collision/images.hpp"
#include "traer/constraints/wrap.hpp"

namespace traer {

namespace detail {

/// Some of the pairs that a search has found, for code that pays for each call, as JavaScript does.
struct PairBatch {
    /// They are places among the members.
    const BallPair* pairs;
    std::size_t count;
    Records members;
    /// The members are the same until the next that is the first of its search.
    bool isFirst;
};

/// The base of a `PairForce`'s law that is `law(batch, values)`. Of the two values for each pair,
/// the first is its distance. The law replaces them with the pulls on its two particles.
struct BatchLaw {};

/// `forEachPair` for JavaScript.
struct NeighbourScripts;

}  // namespace detail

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
        forEachBatch(physics, [&](const detail::PairBatch& batch) {
            for (std::size_t i = 0; i < batch.count; ++i) {
                const auto [first, second] = batch.pairs[i];
                auto &a = memberAt<T>(first), &b = memberAt<T>(second);
                if (a.isRemoved() || b.isRemoved()) continue;
                BasicVec3<T> offset = b.position - a.position;
                if (const detail::Images::Image* const image = imageAt(second))
                    offset += BasicVec3<T>(image->shift.as<Vec3>());
                visit(a, b, std::as_const(offset));
            }
        });
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("radius", radius);
    }

protected:
    /// Sorts the members, and calls `begin()`, `visit(pairs, count, isFirst)` on lists of their
    /// places, and `end()`.
    template <class System, class Begin, class Visit, class End>
    void search(System& physics, const Begin& begin, const Visit& visit, const End& end) {
        const detail::NotReentrant once(work_.isBusy,
                                        "a Neighbours cannot be used inside its own forEachPair");
        // Only a sketch that can change the system needs it held, so that it may remove in a visit.
        std::optional<detail::Graph::Hold> hold;
        if constexpr (!std::is_const_v<System>) hold.emplace(detail::Access::engine(physics).graph);
        sort(physics);
        begin();
        bool isFirst = true;
        auto visitAll = [&](detail::BallPair* pairs, std::size_t count) {
            std::size_t kept = work_.images.all().empty() ? count : 0;
            for (std::size_t i = kept; i < count; ++i) {
                if (counts(pairs[i])) pairs[kept++] = pairs[i];
            }
            visit(pairs, kept, std::exchange(isFirst, false));
        };
        work_.grid.listPairsWithin(radius, &visitAll,
                                   [](void* use, detail::BallPair* pairs, std::size_t count) {
                                       (*static_cast<decltype(visitAll)*>(use))(pairs, count);
                                   });
        end();
    }
    /// The second of each pair comes later in the group, or is an image.
    template <class System, class Visit>
    void forEachBatch(System& physics, const Visit& visit) {
        const auto inOrder = [&](detail::BallPair* pairs, std::size_t count, bool isFirst) {
            for (std::size_t i = 0; i < count; ++i) {
                auto& [first, second] = pairs[i];
                if (work_.grid.indexAt(second) < work_.grid.indexAt(first))
                    std::swap(first, second);
            }
            visit(detail::PairBatch{pairs, count, members(), isFirst});
        };
        search(
            physics, [] {}, inOrder, [] {});
    }
    /// By place. An image has its particle's record.
    [[nodiscard]] detail::Records members() const {
        return {work_.sorted.data(), work_.sorted.size()};
    }
    [[nodiscard]] const detail::PointGrid& grid() const { return work_.grid; }
    /// The particle that is at a place in that, or whose image is.
    template <class T>
    [[nodiscard]] BasicParticle<T>& memberAt(std::size_t place) const {
        return detail::Access::object<BasicParticle<T>>(work_.sorted[place]);
    }

private:
    friend struct detail::NeighbourScripts;

    struct Work {
        detail::PointGrid grid;
        detail::Period period;
        detail::Images images;
        std::vector<detail::Record*> members, sorted;
        bool isBusy = false;
    };

    template <class T>
    [[nodiscard]] BasicParticle<T>& member(std::size_t index) const {
        return detail::Access::object<BasicParticle<T>>(work_.members[index]);
    }

    [[nodiscard]] const detail::Images::Image* imageAt(std::size_t place) const {
        return work_.images.in({0, work_.grid.indexAt(place)});
    }
    /// An image counts only beside a particle that wraps.
    [[nodiscard]] bool counts(detail::BallPair pair) const {
        const std::uint32_t a = work_.grid.indexAt(pair.first), b = work_.grid.indexAt(pair.second);
        return work_.images.in({a, b}) == nullptr || work_.images.areMetBy(detail::smaller(a, b));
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
        detail::findPeriod(detail::Access::engine(physics).graph, &physics, work_.period);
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
        work_.sorted.resize(work_.grid.size());
        for (std::size_t place = 0; place < work_.sorted.size(); ++place) {
            const detail::Images::Image* const image = imageAt(place);
            work_.sorted[place] =
                work_.members[image != nullptr ? image->of : work_.grid.indexAt(place)];
        }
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
        // The sums are kept in the grid's order, where neighbours lie together.
        auto& sums = work_.template as<std::vector<Sum<T>>>();
        const auto begin = [&] {
            sums.resize(grid().size());
            for (std::size_t i = 0; i < sums.size(); ++i) {
                const auto& [x, y, z] = grid().centreAt(i);
                sums[i] = {{static_cast<T>(x), static_cast<T>(y), static_cast<T>(z), 0}, {}};
            }
        };
        const auto end = [&] {
            for (std::size_t i = 0; i < sums.size(); ++i)
                memberAt<T>(i).force +=
                    BasicVec3<T>(sums[i].force[0], sums[i].force[1], sums[i].force[2]);
        };
        const auto visit = [&](const detail::BallPair* pairs, std::size_t count,
                               [[maybe_unused]] bool isFirst) {
            if constexpr (std::is_base_of_v<detail::BatchLaw, Law>) {
                pullAll(sums.data(), {pairs, count, members(), isFirst});
            } else {
                for (std::size_t i = 0; i < count; ++i) pull(sums.data(), pairs[i]);
            }
        };
        search(physics, begin, visit, end);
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
    /// Rows of four suit a compiler's vectors.
    template <class T>
    struct alignas(4 * sizeof(T)) Sum {
        T position[4], force[4];
    };

    /// From the first of a pair to the second.
    template <class T>
    struct Way {
        Sum<T>&first, &second;
        T offset[4];

        Way(Sum<T>* sums, detail::BallPair pair)
            : first(sums[pair.first]), second(sums[pair.second]) {
            for (std::size_t k = 0; k < 4; ++k) offset[k] = second.position[k] - first.position[k];
        }
        [[nodiscard]] T length() const {
            return std::sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]);
        }
        /// Takes each one's pull over the length.
        void pull(T onFirst, T onSecond) const {
            for (std::size_t k = 0; k < 4; ++k) first.force[k] += offset[k] * onFirst;
            for (std::size_t k = 0; k < 4; ++k) second.force[k] -= offset[k] * onSecond;
        }
    };

    template <class T>
    void pull(Sum<T>* sums, detail::BallPair pair) {
        const Way<T> way(sums, pair);
        const T distance = way.length();
        if (distance == 0) return;
        if constexpr (std::is_invocable_v<Law&, T>) {
            const T both = static_cast<T>(law_(distance)) / distance;
            way.pull(both, both);
        } else {
            const BasicParticle<T>&a = memberAt<T>(pair.first), &b = memberAt<T>(pair.second);
            if (a.isRemoved() || b.isRemoved()) return;
            const T onFirst = static_cast<T>(law_(a, b, distance)) / distance;
            way.pull(onFirst, static_cast<T>(law_(b, a, distance)) / distance);
        }
    }

    template <class T>
    void pullAll(Sum<T>* sums, const detail::PairBatch& batch) {
        auto& values = values_.template as<std::vector<double>>();
        values.resize(3 * batch.count);
        double* const distances = values.data() + 2 * batch.count;
        for (std::size_t i = 0; i < batch.count; ++i)
            values[2 * i] = distances[i] = Way<T>(sums, batch.pairs[i]).length();
        law_(batch, values.data());
        for (std::size_t i = 0; i < batch.count; ++i) {
            const auto distance = static_cast<T>(distances[i]);
            if (distance == 0) continue;
            Way<T>(sums, batch.pairs[i])
                .pull(static_cast<T>(values[2 * i]) / distance,
                      static_cast<T>(values[2 * i + 1]) / distance);
        }
    }

    Law law_;
    detail::Transient<detail::Reused> work_, values_;
};

}  // namespace traer
