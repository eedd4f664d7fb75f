// What walls and obstacles do to a liquid, besides keeping it out. Only compiled files include
// this.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/collision/obstacle_contacts.hpp"
#include "traer/soft/liquid_boundary.hpp"

namespace traer::detail {

/// A drop that is within so many spacings of a solid lies on it.
inline constexpr double touchingSpacings = 0.8;

/// `T` is float or double.
template <class T>
class LiquidWalls {
public:
    /// Lists the members that may come near each obstacle before rules next join.
    void list(Solver<T>& solver, const MovingRows<T>& rows, const Drops<T>& drops);
    /// Call before the first kernel.
    void measure(const Solver<T>& solver, const MovingRows<T>& rows, Drops<T>& drops);
    /// Call after the second.
    void push(const Solver<T>& solver, Drops<T>& drops) const;
    /// Tells a ledger that weighs loads what that did to each obstacle.
    void report(Solver<T>& solver, const MovingRows<T>& rows, const Drops<T>& drops) const;
    /// The wall that a member lay on when it was measured, or null.
    [[nodiscard]] const ObstacleContacts<T>* touchedBy(std::uint32_t member) const {
        return touched_[member];
    }

private:
    /// A member, and where its obstacles end in `beside_`.
    struct Near {
        std::uint32_t member, end;
    };
    /// A piece of wall, and the radius that it curves with.
    struct Facet {
        double distance;
        Xyz normal, flight;
        const ObstacleContacts<T>* wall;
        double radius = HUGE_VAL;
    };
    /// The nearest few, and what each adds to a member's sums.
    struct Shares {
        static constexpr std::size_t most = 4;
        std::size_t count = 0;
        Facet facets[most]{};
        BoundarySums sums[most]{};

        /// The last hides a share of the others.
        void add(const Facet& facet, const BoundarySums& own, double share);
    };

    /// A task's working memory.
    struct Scratch {
        std::vector<Piece> pieces;
        std::vector<Facet> facets;
    };

    void findFacets(const Solver<T>& solver, std::size_t near, const Xyz& place, double reach,
                    std::vector<Piece>& pieces, std::vector<Facet>& facets) const;
    void sumFacets(const Solver<T>& solver, std::vector<Facet>& facets, std::size_t near,
                   Drops<T>& drops);

    std::vector<const ObstacleContacts<T>*> obstacles_;
    std::vector<Near> near_;
    std::vector<const ObstacleContacts<T>*> beside_;
    std::vector<const ObstacleContacts<T>*> touched_;  // By member.
    std::vector<BoundarySums> sums_;                   // Beside `near_`.
    std::vector<Shares> shares_;                       // Likewise, while a `Gauge` listens.
    std::vector<Scratch> scratch_;
};

}  // namespace traer::detail
