// A force between all pairs, without an attraction for each.
#pragma once

#include <utility>

#include "traer/base/reused.hpp"
#include "traer/base/transient.hpp"
#include "traer/forces/body_tree.hpp"
#include "traer/system/group.hpp"

namespace traer {

/// Acts as an attraction between every pair would, in memory linear in the particles. Points that
/// coincide do not pull on each other, even with a minimum distance of 0.
class ManyBody : public OnGroup {
public:
    /// The force between unit masses a unit apart. A negative strength repels.
    double strength;
    /// Inside this distance the force fades linearly to zero.
    double minimumDistance;
    /// 0 sums every pair exactly. Above 0 (Barnes–Hut), a clump counts as one body once its size
    /// over its distance is under this. 0.9 suits graph layouts, and 0.5 orbits.
    double theta;

    /// Throws `std::invalid_argument` unless all is finite, and only the strength is negative.
    ManyBody(double pull, double fadeDistance, double accuracy = 0, Group chosen = {})
        : OnGroup{std::move(chosen)},
          strength(pull),
          minimumDistance(fadeDistance),
          theta(accuracy) {
        check();
    }

    /// Adds the force.
    template <class T>
    void apply(BasicParticleSystem<T>& physics) {
        check();
        auto& tree = tree_.as<detail::BodyTree<T>>();
        tree.clear();
        group.forEach(physics,
                      [&](BasicParticle<T>& p) { tree.add(&detail::Access::recordOf(p)); });
        tree.pull(detail::Access::engine(physics).threads, static_cast<T>(strength),
                  static_cast<T>(minimumDistance), theta);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::ManyBody";
    /// For `load` to fill.
    explicit ManyBody(detail::Blank /*blank*/) : ManyBody(0, 0) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("strength", strength)("minimumDistance", minimumDistance)("theta", theta);
    }

private:
    void check() const {
        detail::requireFinite("ManyBody", "strength", strength);
        detail::requireNotNegative("ManyBody", "minimumDistance", minimumDistance);
        detail::requireNotNegative("ManyBody", "theta", theta);
    }

    detail::Transient<detail::Reused> tree_;
};

}  // namespace traer
