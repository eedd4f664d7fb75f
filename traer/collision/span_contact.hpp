// What an obstacle does to a link or a triangle that has met it between its particles. Only
// compiled files include this.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "traer/collision/moving_rows.hpp"
#include "traer/collision/obstacle_contacts.hpp"

namespace traer::detail {

/// A link that slopes by less than this to a face lies flat on it. It then touches at both of the
/// face's edges, or it would rock from one to the other.
inline constexpr double flatSlope = 0.02;

struct SpanContact {
    /// The point that touches is a weighted sum of these.
    std::array<std::uint32_t, 3> rows;
    std::array<double, 3> weights;
    Xyz normal;
    /// It is negative if they do not quite touch.
    double depth;
    /// The way that the surface goes in a substep.
    Xyz surface;

    /// One that is a share of the way along a link.
    [[nodiscard]] static SpanContact onLink(std::uint32_t a, std::uint32_t b, double share,
                                            const Xyz& normal, double depth, const Xyz& surface) {
        return {{a, b, b}, {1 - share, share, 0}, normal, depth, surface};
    }
};

/// How much thinner a span is at a corner that has some gap. A pin that overlaps an obstacle stays
/// there, so what hangs from it tapers to it. Otherwise the two would fight for ever.
template <class T>
[[nodiscard]] double taperAt(std::uint32_t row, double gap, const MovingRows<T>& rows) {
    return rows.inverseMass(row) == 0 ? std::max(-gap, 0.0) : 0;
}

/// Those of one obstacle, a substep at a time. `T` is float or double.
template <class T>
class SpanContacts {
public:
    /// Forgets those of a tick that threw.
    void clear() { contacts_.clear(); }
    /// Parts the two at once, so that the next is found where this has left the particles.
    void add(const SpanContact& found, const ObstacleContacts<T>& obstacle, MovingRows<T>& rows);
    /// Solves together those that were added, and reports them.
    void solve(const ObstacleContacts<T>& obstacle, MovingRows<T>& rows);

private:
    /// All of it is about the point that touches.
    struct Contact {
        SpanContact found;
        /// Along the normal, where it would just touch.
        double level;
        /// The most depth that it acts on. Contacts that disagree would push harder and harder.
        double deepest;
        double friction;
        std::array<double, 3> parts;
        /// Its flight past the surface without this contact, and what this has added to its place
        /// and to its flight.
        Xyz flight{}, correction{}, impulse{};
        /// Where `respond` left it.
        Xyz solvedAt{};

        /// Takes back what it did, and does that afresh.
        void respond(const Xyz& place, MovingRows<T>& rows);
        [[nodiscard]] bool isSolvedAt(const Xyz& place) const;
    };

    std::vector<Contact> contacts_;
};

/// Calls `visit(a, b, isSolid)` with the rows of each link that is on and present.
template <class T, class Visit>
void forEachLiveLink(const Packed<T>& particles, const MovingRows<T>& rows, const Visit& visit) {
    for (const Links* const list : {&particles.graph().springs, &particles.graph().constraints}) {
        for (const Record* const record : list->registry.records()) {
            const LinkData<T>& link = linkData<T>(record);
            if (!link.on || record->slot == Record::removed) continue;
            const std::uint32_t a = particles.rowOf(link.ends.a), b = particles.rowOf(link.ends.b);
            if (rows.isPresent(a) && rows.isPresent(b)) visit(a, b, link.solid);
        }
    }
}

/// Calls `visit(a, b)` with the rows of those that are solid.
template <class T, class Visit>
void forEachSolidLink(const Packed<T>& particles, const MovingRows<T>& rows, const Visit& visit) {
    forEachLiveLink(particles, rows, [&](std::uint32_t a, std::uint32_t b, bool isSolid) {
        if (isSolid) visit(a, b);
    });
}

}  // namespace traer::detail
