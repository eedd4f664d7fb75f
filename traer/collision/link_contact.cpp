// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/link_contact.hpp"

#include <algorithm>

namespace traer::detail {
namespace {

/// The link goes by its nearer end. `change` is in the flight of the point that touches.
template <class T>
void reportLink(const LinkContact& found, Record* rule, const MovingRows<T>& rows,
                const Xyz& flight, const Xyz& change) {
    const auto [a, b, share, normal, depth, surface] = found;
    const double mobility =
        (1 - share) * (1 - share) * rows.mobility(a) + share * share * rows.mobility(b);
    const Xyz amount = change * (mobility > 0 ? 1 / mobility : 0);
    const Xyz place = mix(rows.position(a), rows.position(b), share) -
                      normal * std::min(rows.ballRadius(a), rows.ballRadius(b));
    Encounter own = {share < 0.5 ? a : b, noRow, rule, place, normal, amount * (1 / rows.h())};
    own.setSpeeds(flight * (1 / rows.h()));
    rows.ledger().add(own);
    rows.bear(a, amount * (1 - share), rows.position(a));
    rows.bear(b, amount * share, rows.position(b));
}

}  // namespace

template <class T>
void respondAlongLink(const LinkContact& found, const ObstacleContacts<T>& obstacle,
                      MovingRows<T>& rows) {
    const auto [a, b, share, normal, depth, surface] = found;
    const double weights[2] = {(1 - share) * rows.inverseMass(a), share * rows.inverseMass(b)};
    const double inverseMass = (1 - share) * weights[0] + share * weights[1];
    if (!(depth > 0 && inverseMass > 0)) {
        if (rows.ledger().isOn() &&
            -depth < partingShare * length(rows.position(b) - rows.position(a)))
            reportLink(found, obstacle.stage.rule, rows, {}, {});
        return;
    }
    OneContact<double> contact{};
    contact.depth = depth;
    normal.store(contact.normal);
    (mix(rows.move(a), rows.move(b), share) - surface).store(contact.move);
    (mix(rows.flight(a), rows.flight(b), share) - surface).store(contact.velocity);
    contactKernels<double>().respond(contact, {0, obstacle.solid().friction, 1, {}, {}});
    for (const auto& [row, weight] : {std::pair(a, weights[0]), {b, weights[1]}}) {
        // Next to a pinned end, the free one would have to move without bound.
        const double part = std::min(weight / inverseMass, 2.0);
        rows.push(row, Xyz::of(contact.correction) * part, Xyz::of(contact.impulse) * part);
    }
    if (rows.ledger().isOn())
        reportLink(found, obstacle.stage.rule, rows, Xyz::of(contact.velocity),
                   Xyz::of(contact.impulse));
}

template void respondAlongLink(const LinkContact&, const ObstacleContacts<float>&,
                               MovingRows<float>&);
template void respondAlongLink(const LinkContact&, const ObstacleContacts<double>&,
                               MovingRows<double>&);

}  // namespace traer::detail
