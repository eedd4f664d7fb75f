// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// After Bridson, Fedkiw and Anderson, "Robust treatment of collisions, contact and friction for
// cloth animation", 2002.

#include "traer/soft/feature_contact.hpp"

#include <optional>

#include "traer/collision/closest.hpp"
#include "traer/collision/contact_kernels.hpp"
#include "traer/collision/touch.hpp"

namespace traer::detail {
namespace {

using FourPoints = std::array<Xyz, 4>;

std::size_t cornersOf(FeaturePair::Kind kind) {
    return std::min<std::size_t>(4, 2 + static_cast<std::size_t>(kind));
}

/// The nearest points of two features. The corners' weighted sum is the way from one to the other.
struct Nearest {
    std::array<double, 4> weights = {1, -1, 0, 0};
    Xyz normal;
    double distance;

    Nearest(FeaturePair::Kind kind, const FourPoints& x) {
        if (kind == FeaturePair::Kind::ballAndEdge) {
            const double share = nearestOnSegment(x[0], x[1], x[2]);
            weights = {1, share - 1, -share, 0};
        } else if (kind == FeaturePair::Kind::ballAndTriangle) {
            const auto [a, b, c] = nearestOnTriangle(x[0], &x[1]);
            weights = {1, -a, -b, -c};
        } else if (kind == FeaturePair::Kind::edgeAndEdge) {
            const auto [first, second] = nearestOnSegments(x[0], x[1], x[2], x[3]);
            weights = {1 - first, first, second - 1, -second};
        }
        const Xyz between = sumOf(x);
        distance = length(between);
        normal = distance > 0 ? between * (1 / distance) : Xyz{};
    }

    /// It is taken from the first, so that a flat scene stays exactly flat.
    [[nodiscard]] Xyz sumOf(const FourPoints& x) const {
        return (x[1] - x[0]) * weights[1] + (x[2] - x[0]) * weights[2] + (x[3] - x[0]) * weights[3];
    }
};

/// Where they first came within reach, by conservative advancement.
std::optional<Nearest> firstMeeting(const FeaturePair& pair, const FourPoints& ends,
                                    const FourPoints& moves) {
    double toCome = 1;
    for (int tries = 0;; ++tries) {
        FourPoints x;
        for (std::size_t i = 0; i < 4; ++i) x[i] = ends[i] - moves[i] * toCome;
        const Nearest nearest(pair.kind, x);
        const double gap = nearest.distance - pair.reach,
                     closing = -dot(nearest.normal, nearest.sumOf(moves));
        if (gap <= 0.01 * pair.reach || tries == 8) return nearest;
        if (!(closing * toCome > gap)) return std::nullopt;
        toCome -= gap / closing;
    }
}

template <class Read>
FourPoints readCorners(const FeaturePair& pair, Read read) {
    FourPoints x{};
    for (std::size_t i = 0; i < cornersOf(pair.kind); ++i) x[i] = read(pair.rows[i]);
    return x;
}

}  // namespace

template <class T>
double separationOf(const MovingRows<T>& rows, const FeaturePair& pair) {
    return Nearest(pair.kind,
                   readCorners(pair, [&](std::size_t row) { return rows.position(row); }))
        .distance;
}

template <class T>
void meetFeatures(MovingRows<T>& rows, const FeaturePair& pair, double restitution,
                  double friction) {
    const FourPoints ends = readCorners(pair, [&](std::size_t row) { return rows.position(row); }),
                     moves = readCorners(pair, [&](std::size_t row) { return rows.move(row); });
    Nearest at(pair.kind, ends);
    double moved = 0;
    for (std::size_t i = 1; i < cornersOf(pair.kind); ++i)
        moved = std::max(moved, dot(moves[i] - moves[0], moves[i] - moves[0]));
    // Only a long move can have taken one through the other.
    if (16 * moved > pair.reach * pair.reach && 4 * moved > at.distance * at.distance) {
        const std::optional<Nearest> first = firstMeeting(pair, ends, moves);
        if (first && !areAlike(first->normal, at.normal)) at = *first;
    }
    const double depth = pair.reach - dot(at.normal, at.sumOf(ends));
    double inverseMass = 0;
    for (std::size_t i = 0; i < cornersOf(pair.kind) && depth > 0; ++i)
        inverseMass += at.weights[i] * at.weights[i] * rows.inverseMass(pair.rows[i]);
    if (!(inverseMass > 0) || at.distance == 0) return;

    OneContact<double> contact{};
    contact.depth = depth;
    at.normal.store(contact.normal), at.sumOf(moves).store(contact.move);
    at.sumOf(readCorners(pair, [&](std::size_t row) { return rows.flight(row); }))
        .store(contact.velocity);
    if (restitution > 0)
        at.sumOf(readCorners(pair, [&](std::size_t row) { return rows.startFlight(row); }))
            .store(contact.startVelocity);
    contactKernels<double>().respond(contact, {restitution, friction, 1, {}, {}});
    for (std::size_t i = 0; i < cornersOf(pair.kind); ++i) {
        // Next to a pinned corner, a free one would have to move without bound.
        const double share =
            std::clamp(at.weights[i] * rows.inverseMass(pair.rows[i]) / inverseMass, -2.0, 2.0);
        rows.push(pair.rows[i], Xyz::of(contact.correction) * share,
                  Xyz::of(contact.impulse) * share);
    }
}

template double separationOf(const MovingRows<float>&, const FeaturePair&);
template double separationOf(const MovingRows<double>&, const FeaturePair&);
template void meetFeatures(MovingRows<float>&, const FeaturePair&, double, double);
template void meetFeatures(MovingRows<double>&, const FeaturePair&, double, double);

}  // namespace traer::detail
