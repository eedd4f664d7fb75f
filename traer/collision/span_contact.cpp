// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/span_contact.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace traer::detail {
namespace {

/// What `of(row)` is at the point that touches.
template <class Of>
Xyz blend(const SpanContact& found, const Of& of) {
    return of(found.rows[0]) * found.weights[0] + of(found.rows[1]) * found.weights[1] +
           of(found.rows[2]) * found.weights[2];
}

template <class T>
Xyz placeOf(const SpanContact& found, const MovingRows<T>& rows) {
    return blend(found, [&](std::uint32_t row) { return rows.position(row); });
}

/// How far it has come past the surface in this substep.
template <class T>
Xyz moveOf(const SpanContact& found, const MovingRows<T>& rows) {
    return blend(found, [&](std::uint32_t row) { return rows.move(row); }) - found.surface;
}

/// How far each corner goes when the point is pushed by 1, or nothing if it is all but pinned.
template <class T>
std::optional<std::array<double, 3>> partsOf(const SpanContact& found, const MovingRows<T>& rows) {
    std::array<double, 3> parts{};
    double inverseMass = 0;
    for (std::size_t k = 0; k < 3; ++k) {
        parts[k] = found.weights[k] * rows.inverseMass(found.rows[k]);
        inverseMass += found.weights[k] * parts[k];
    }
    if (!(std::max({parts[0], parts[1], parts[2]}) < 32 * inverseMass)) return std::nullopt;
    for (double& part : parts) part /= inverseMass;
    return parts;
}

template <class T>
double sizeOf(const SpanContact& found, const MovingRows<T>& rows) {
    return length(rows.position(found.rows[1]) - rows.position(found.rows[0]));
}

/// A span goes by the particle that is nearest to where it touches.
std::uint32_t nearestRowOf(const SpanContact& found) {
    const auto& weights = found.weights;
    return found.rows[static_cast<std::size_t>(std::max_element(weights.begin(), weights.end()) -
                                               weights.begin())];
}

/// `change` is in the flight of the point that touches.
template <class T>
void report(const SpanContact& found, Record* rule, const MovingRows<T>& rows, const Xyz& flight,
            const Xyz& change) {
    if (change == Xyz{} && !(-found.depth < partingShare * sizeOf(found, rows))) return;
    double mobility = 0, radius = HUGE_VAL;
    for (std::size_t k = 0; k < 3; ++k) {
        mobility += found.weights[k] * found.weights[k] * rows.mobility(found.rows[k]);
        radius = std::min(radius, rows.ballRadius(found.rows[k]));
    }
    const Xyz amount = change * (mobility > 0 ? 1 / mobility : 0);
    const Xyz place = placeOf(found, rows) - found.normal * radius;
    Encounter own = {nearestRowOf(found),    noRow, rule, place, found.normal,
                     amount * (1 / rows.h())};
    own.setSpeeds(flight * (1 / rows.h()));
    rows.ledger().add(own);
    for (std::size_t k = 0; k < 3; ++k) {
        const std::uint32_t row = found.rows[k];
        rows.bear(row, amount * found.weights[k], rows.position(row));
        // If it went by another corner a moment ago, that one has not parted.
        if (row != own.a) rows.ledger().add({row, noRow, rule, place, found.normal});
    }
}

}  // namespace

template <class T>
void SpanContacts<T>::Contact::respond(const Xyz& place, MovingRows<T>& rows) {
    const Xyz without = place - correction;
    OneContact<double> contact{};
    contact.depth = std::min(level - dot(without, found.normal), deepest);
    if (contact.depth > 0) {
        const Xyz move = moveOf(found, rows) - correction;
        flight = blend(found, [&](std::uint32_t row) { return rows.flight(row); }) - impulse -
                 found.surface;
        found.normal.store(contact.normal);
        move.store(contact.move);
        // What took it as far as the obstacle is left, or at rest its velocity would belie its
        // move.
        const double gap = std::max(-dot(move, found.normal) - contact.depth, 0.0);
        (flight + found.normal * gap).store(contact.velocity);
        contactKernels<double>().respond(contact, {0, friction, 1, {}, {}});
    }
    const Xyz further = Xyz::of(contact.correction) - correction,
              faster = Xyz::of(contact.impulse) - impulse;
    for (std::size_t k = 0; k < 3; ++k) {
        if (parts[k] != 0) rows.push(found.rows[k], further * parts[k], faster * parts[k]);
    }
    correction = Xyz::of(contact.correction);
    impulse = Xyz::of(contact.impulse);
    solvedAt = without + correction;
}

/// To a thousandth of its own push.
template <class T>
bool SpanContacts<T>::Contact::isSolvedAt(const Xyz& place) const {
    if (correction == Xyz{} && !(dot(place, found.normal) < level)) return true;
    return !(dot(place - solvedAt, place - solvedAt) > 1e-6 * dot(correction, correction));
}

/// Next to a pinned corner, the free ones move many times as far as the point that touches. To end
/// an old overlap there would fling them, so it is mostly just kept from growing.
template <class T>
void SpanContacts<T>::add(const SpanContact& found, const ObstacleContacts<T>& obstacle,
                          MovingRows<T>& rows) {
    const auto movable = partsOf(found, rows);
    if (!movable) return;
    const std::array<double, 3>& parts = *movable;
    const double lever = std::max({parts[0], parts[1], parts[2], 2.0}) / 2;
    const double overlap = found.depth + dot(moveOf(found, rows), found.normal);
    const double depth =
        found.depth - std::max(overlap, 0.0) * (1 - 1 / (lever * lever * lever * lever));
    const Xyz place = placeOf(found, rows);
    Contact& contact = contacts_.emplace_back(
        Contact{found, dot(place, found.normal) + depth,
                std::max(depth, 0.0) + 0.02 * sizeOf(found, rows) / lever,
                rows.frictionOn(obstacle.solid().friction, nearestRowOf(found)), parts});
    if (depth > 0) contact.respond(place, rows);
}

/// After one sweep, each one's friction has met a slip that the next then takes back. That is the
/// same in every substep, and would drive a cloth round a pole for ever.
template <class T>
void SpanContacts<T>::solve(const ObstacleContacts<T>& obstacle, MovingRows<T>& rows) {
    constexpr int mostSweeps = 64;
    bool anyMoved = true;
    for (int sweep = 0; sweep < mostSweeps && std::exchange(anyMoved, false); ++sweep) {
        for (Contact& contact : contacts_) {
            const Xyz place = placeOf(contact.found, rows);
            if (contact.isSolvedAt(place)) continue;
            contact.respond(place, rows);
            anyMoved = true;
        }
    }
    for (const Contact& contact : contacts_) {
        if (rows.ledger().isOn())
            report(contact.found, obstacle.stage.rule, rows, contact.flight, contact.impulse);
    }
    contacts_.clear();
}

template class SpanContacts<float>;
template class SpanContacts<double>;

}  // namespace traer::detail
