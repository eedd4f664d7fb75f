// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/solid_search.hpp"

#include <algorithm>
#include <cmath>

#include "traer/solver/bodies.hpp"

namespace traer::detail {
namespace {

/// Whether two flat outlines cross. If no corner is inside, no contact would show that.
bool areHooked(const SoftSolid& a, const SoftSolid& b, const std::vector<Ball>& balls,
               const Xyz& shift) {
    const auto straddles = [&](const Corners& line, const Corners& ends, const Xyz& moved) {
        const Xyz way = balls[line[1]].place - balls[line[0]].place,
                  origin = balls[line[0]].place + moved;
        return cross(way, balls[ends[0]].place - origin).z *
                   cross(way, balls[ends[1]].place - origin).z <
               0;
    };
    bool found = false;
    for (const Corners& face : a.faces) {
        const Xyz from = balls[face[0]].place;
        b.tree.overlapping(boxOf(from + shift, balls[face[1]].place - from, 0, true),
                           [&](std::uint32_t i) {
                               found = found || (straddles(face, b.faces[i], shift) &&
                                                 straddles(b.faces[i], face, shift * -1));
                           });
    }
    return found;
}

bool isInsideOut(const SoftSolid& solid, const std::vector<Ball>& balls) {
    return std::any_of(solid.cells.begin(), solid.cells.end(), [&](const Cell& cell) {
        const auto edge = [&](std::size_t k) {
            return balls[cell[k]].place - balls[cell[0]].place;
        };
        return dot(cross(edge(1), edge(2)), solid.isFlat ? Xyz{0, 0, 1} : edge(3)) <= 0;
    });
}

/// A flat rigid body as solids with depth meet it. Its slabs are placed after its own parts.
Collider asSlab(Collider body) {
    body.firstHull += body.parts->size();
    body.parts = body.rigid->slabs.get();
    body.isFlat = false;
    return body;
}

}  // namespace

void SolidSearch::placeParts(const Collider& body) {
    const Mover& mover = world_->movers[body.mover];
    std::vector<Hull>& placed = colliders_->hulls;
    placed.resize(std::max(placed.size(), body.firstHull + body.parts->size()));
    for (std::size_t i = 0; i < body.parts->size(); ++i) {
        Hull& hull = placed[body.firstHull + i] = (*body.parts)[i];
        hull.place(mover.rotation, mover.centre - mover.rotation * mover.restCentre);
    }
}

void SolidSearch::placeRigid(Collider& body) {
    const Mover& mover = world_->movers[body.mover];
    const std::vector<Hull>& placed = colliders_->hulls;
    body.parts = body.rigid->hulls.get();
    placeParts(body);
    double lever = 0;
    for (std::size_t i = 0; i < body.parts->size(); ++i) {
        const Hull& hull = placed[body.firstHull + i];
        lever = std::max(lever, length(hull.centre - mover.centre) + hull.reach - hull.radius);
    }
    body.centre = mover.centre;
    body.way = mover.flight * colliders_->substeps;
    body.margin = std::min(length(mover.spin) * colliders_->substeps, 2.0) * lever +
                  colliders_->fall + slopShare * body.girth + body.skin;
    body.box = {};
    for (std::size_t i = 0; i < body.parts->size(); ++i) {
        const Hull& hull = placed[body.firstHull + i];
        for (const Xyz& corner : hull.corners)
            body.box.add(boxOf(corner, body.way, hull.radius + body.margin, body.isFlat));
    }
}

bool SolidSearch::mayMeet(std::uint32_t row, const Collider& other) const {
    const Ball &first = colliders_->balls[row], &second = colliders_->balls[other.row];
    if (other.needsCollisions && !colliders_->groupSets.overlap(first.groups, second.groups))
        return false;
    return (first.layers & second.collidesWith) != 0 && (second.layers & first.collidesWith) != 0;
}

auto SolidSearch::probeOf(std::uint32_t row, const Collider& like, const Xyz& shift) const
    -> Probe {
    const Ball& ball = colliders_->balls[row];
    return {row,
            nullptr,
            0,
            ball.place + shift,
            ball.flight * colliders_->substeps,
            ball.radius,
            colliders_->fall + (ball.isHeaped() ? 3 * ball.radius : 0),
            ball.isLiquid ? 0 : like.friction,
            like.pushLimit,
            shift};
}

auto SolidSearch::probeOf(const Collider& body, std::size_t feature, const Xyz& place,
                          double radius, const Xyz& shift) -> Probe {
    return {body.row, &body,       feature,       place + shift,  body.way,
            radius,   body.margin, body.friction, body.pushLimit, shift};
}

Touching& SolidSearch::add(const Probe& probe, const Collider& other, Touching::Kind kind) {
    const Collider* const body = probe.body;
    SolidContact& contact = world_->contacts.emplace_back();
    contact.friction = std::sqrt(probe.friction * other.friction);
    contact.pushLimit = std::min(probe.pushLimit, other.pushLimit);
    // A heap presses its balls in afresh in each substep, and they must come out as fast.
    const Ball& ball = colliders_->balls[probe.row];
    if (ball.isHeaped()) contact.pushLimit = std::max(contact.pushLimit, 2 * ball.radius);
    contact.isLight = body == nullptr || other.rigid == nullptr;
    const std::uint32_t mover =
        body != nullptr ? body->mover : colliders_->moverOf(probe.row, *world_);
    Touching& touching = world_->touchings.emplace_back(Touching{
        kind,
        mover,
        {other.mover},
        body != nullptr ? world_->movers[mover].restOf(probe.place - probe.shift) : Xyz{}});
    touching.shift = probe.shift;
    touching.radius = probe.radius + (body != nullptr ? body->skin : 0);
    touching.reach = touching.radius + other.skin;
    touching.restitution = std::max(other.restitution, body != nullptr ? body->restitution : 0);
    touching.tolerance = contact.isLight ? std::max(slopShare * other.girth, probe.radius / 3)
                                         : slopShare * std::min(body->girth, other.girth);
    return touching;
}

bool SolidSearch::meetPart(const Probe& probe, const Collider& body, std::size_t part) {
    const Hull& hull = colliders_->hulls[body.firstHull + part];
    const double reach = probe.radius + probe.margin + body.margin + length(probe.way - body.way);
    if (-hull.depthAt(probe.place) > reach) return false;
    Touching& touching = add(probe, body, Touching::Kind::hull);
    touching.hull = &(*body.parts)[part];
    touching.key = {{probe.row, body.row, body.row, body.row}, featureOf(probe.feature, part)};
    return hull.depthAt(probe.place) > slopShare * body.girth;
}

bool SolidSearch::meet(const Probe& probe, const Collider& other) {
    if (!other.box.overlaps(boxOf(probe.place, probe.way, probe.radius + probe.margin, false)))
        return false;
    if (other.soft != nullptr) return meetFaces(probe, other, false);
    bool isInside = false;
    for (std::size_t part = 0; part < other.parts->size(); ++part)
        isInside = meetPart(probe, other, part) || isInside;
    return isInside;
}

bool SolidSearch::meetCorners(const Collider& own, const Collider& other, const Xyz& shift) {
    bool anyInside = false;
    if (own.soft != nullptr) {
        // A press can squeeze inner particles out through the surface.
        const bool isExposed = other.rigid != nullptr || own.isFlat != other.isFlat;
        for (const std::uint32_t row : isExposed ? own.soft->rows : own.soft->surface)
            anyInside = meet(probeOf(row, own, shift), other) || anyInside;
        return anyInside;
    }
    for (std::size_t part = 0; part < own.parts->size(); ++part) {
        const Hull& hull = colliders_->hulls[own.firstHull + part];
        for (std::size_t i = 0; i < hull.corners.size(); ++i) {
            const Probe corner =
                probeOf(own, featureOf(part, i), hull.corners[i], hull.radius, shift);
            anyInside = meet(corner, other) || anyInside;
        }
    }
    return anyInside;
}

bool SolidSearch::meetHulls(const Collider& a, std::size_t ownPart, const Collider& b,
                            std::size_t part, const Xyz& shift) {
    const Hull &own = colliders_->hulls[a.firstHull + ownPart],
               &second = colliders_->hulls[b.firstHull + part];
    if (own.isBall()) return meetPart(probeOf(a, ownPart, own.centre, own.radius, shift), b, part);
    if (second.isBall())
        return meetPart(probeOf(b, part, second.centre, second.radius, shift * -1), a, ownPart);
    const bool isImage = !(shift == Xyz{});
    if (isImage) {
        image_ = own;
        image_.place(diagonal(1), shift);
    }
    const Hull& first = isImage ? image_ : own;
    const double girth = std::min(a.girth, b.girth);
    const Manifold found = manifolds_.find(
        first, second, {a.way - b.way, a.margin + b.margin, slopShare * girth, a.skin + b.skin});
    Probe probe = probeOf(a, ownPart, {}, 0, shift);
    bool isDeep = false;
    for (std::size_t i = 0; i < found.size; ++i) {
        probe.place = found.onFirst[i];
        Touching& touching = add(probe, b, Touching::Kind::plane);
        touching.onB = world_->movers[b.mover].restOf(found.onSecond[i]);
        // The corners that are nearest name it, whichever face it was clipped by.
        touching.key = {
            {a.row, b.row, b.row, b.row},
            featureOf(featureOf(featureOf(ownPart, cornerNear(first, probe.place)), part),
                      cornerNear(second, probe.place))};
        world_->contacts.back().normal = found.normal;
        isDeep = isDeep || dot(found.onSecond[i] - found.onFirst[i], found.normal) > girth / 3;
    }
    return isDeep;
}

bool SolidSearch::meetRigid(const Collider& a, const Collider& b, const Xyz& shift) {
    const double margin = a.margin + b.margin + length(a.way - b.way);
    bool isDeep = false;
    for (std::size_t i = 0; i < a.parts->size(); ++i) {
        for (std::size_t k = 0; k < b.parts->size(); ++k) {
            const Hull &first = colliders_->hulls[a.firstHull + i],
                       &second = colliders_->hulls[b.firstHull + k];
            Xyz way = first.centre + shift - second.centre;
            if (a.isFlat) way.z = 0;
            if (length(way) <= first.reach + second.reach + margin)
                isDeep = meetHulls(a, i, b, k, shift) || isDeep;
        }
    }
    return isDeep;
}

bool SolidSearch::meet(const Collider& a, const Collider& b, const Xyz& shift) {
    if (a.rigid != nullptr && b.rigid != nullptr) return meetRigid(a, b, shift);
    const bool ofA = meetCorners(a, b, shift), ofB = meetCorners(b, a, shift * -1);
    // Two that coincide have all their corners on each other's surface.
    if (ofA || ofB || length(a.centre + shift - b.centre) < a.girth)
        return holdsACell(a, b, shift * -1) || holdsACell(b, a, shift);
    return a.isFlat && a.soft != nullptr && b.soft != nullptr &&
           areHooked(*a.soft, *b.soft, colliders_->balls, shift);
}

/// A soft one has no faces towards depth, so only its particles meet it.
bool SolidSearch::meetWithDepth(const Collider& flat, const Collider& deep, const Xyz& shift) {
    if (flat.rigid != nullptr) return meet(asSlab(flat), deep, shift);
    return meetCorners(flat, deep, shift) && holdsACell(deep, flat, shift);
}

void SolidSearch::lock(const Collider& a, const Collider& b, const Xyz& shift) {
    std::vector<std::uint32_t>& locked = world_->locked;
    const auto list = [&](const Collider& own) {
        if (own.rigid != nullptr) locked.push_back(own.mover);
        for (std::size_t i = 0; own.soft != nullptr && i < own.soft->rows.size(); ++i)
            locked.push_back(colliders_->moverOf(own.soft->rows[i], *world_));
        return locked.size();
    };
    Xyz way = a.centre + shift - b.centre;
    if (a.isFlat && b.isFlat) way.z = 0;
    // Two convex bodies show their way out. The parts of others may disagree.
    if (a.rigid != nullptr && b.rigid != nullptr && a.parts->size() * b.parts->size() == 1) {
        const Touching& last = world_->touchings.back();
        if (last.kind == Touching::Kind::plane) way = world_->contacts.back().normal * a.girth;
    }
    if (length(way) < 1e-3 * a.girth) way = {1, 0, 0};
    const std::size_t begin = locked.size(), middle = list(a), end = list(b);
    world_->locks.push_back({begin, middle, end, unit(way), std::min(a.pushLimit, b.pushLimit)});
}

template <class Visit>
void SolidSearch::forEachNear(std::uint32_t row, const Aabb& box, const Visit& visit) const {
    tree_.overlapping(box, [&](std::uint32_t index) { visit(index, Xyz{}); });
    const Period& period = colliders_->period;
    if (!period.isOn() || !period.wraps(row)) return;
    period.forEachShift([&](const Xyz& shift) {
        tree_.overlapping({box.low + shift, box.high + shift}, [&](std::uint32_t index) {
            const Collider& other = colliders_->all[index];
            // What reaches for ever along z has no images there.
            if (period.wraps(other.row) && (shift.z == 0 || !other.isFlat)) visit(index, shift);
        });
    });
}

void SolidSearch::meetOthers(std::uint32_t index) {
    const Collider& a = colliders_->all[index];
    // One that is inside out must pass through itself to come right.
    if (a.soft != nullptr && a.soft->meetsItself && !isInsideOut(*a.soft, colliders_->balls)) {
        for (const std::uint32_t row : a.soft->surface) meetFaces(probeOf(row, a, {}), a, true);
    }
    forEachNear(a.row, a.box, [&](std::uint32_t other, const Xyz& shift) {
        const Collider& b = colliders_->all[other];
        // Each pair is met once, and from its flat side if it has only one.
        if (a.isFlat == b.isFlat ? other <= index : b.isFlat) return;
        if (!mayMeet(a.row, b) || !mayMeet(b.row, a)) return;
        const std::pair<std::uint32_t, std::uint32_t> movers = std::minmax(a.mover, b.mover);
        if (a.rigid != nullptr && b.rigid != nullptr &&
            std::binary_search(jointed_.begin(), jointed_.end(), movers))
            return;
        const std::size_t before = world_->contacts.size();
        if (!(a.isFlat == b.isFlat ? meet(a, b, shift) : meetWithDepth(a, b, shift))) return;
        lock(a, b, shift);
        world_->contacts.resize(before);
        world_->touchings.resize(before, Touching{});
    });
}

void SolidSearch::meetLoose(std::uint32_t row) {
    const Ball& ball = colliders_->balls[row];
    const Aabb box = boxOf(ball.place, ball.flight * colliders_->substeps,
                           (ball.isHeaped() ? 4 : 1) * ball.radius + colliders_->fall, false);
    forEachNear(row, box, [&](std::uint32_t index, const Xyz& shift) {
        // A string does not meet what it is tied to.
        const Collider& other = colliders_->all[index];
        const std::uint32_t body = colliders_->balls[other.row].body;
        if ((ball.body != body || body == Bodies::none) && mayMeet(row, other))
            meet(probeOf(row, other, shift), other);
    });
}

void SolidSearch::run(Colliders& colliders, SolidWorld& world) {
    colliders_ = &colliders;
    world_ = &world;
    std::vector<Collider>& all = colliders.all;
    centres_.clear();
    const bool anyHasDepth =
        std::any_of(all.begin(), all.end(), [](const Collider& each) { return !each.isFlat; });
    std::size_t hulls = 0;
    for (Collider& collider : all) {
        collider.firstHull = hulls;
        if (collider.rigid != nullptr) {
            placeRigid(collider);
            hulls += collider.parts->size();
            if (collider.isFlat && anyHasDepth) {
                placeParts(asSlab(collider));
                hulls += collider.parts->size();
            }
        } else {
            placeSoft(collider);
        }
        centres_.push_back(dot(collider.centre, collider.centre) < HUGE_VAL ? collider.centre
                                                                            : Xyz{});
    }
    tree_.arrange(centres_);
    tree_.fit([&](std::uint32_t i) { return all[i].box; });
    jointed_.clear();
    for (const SolidJoint& joint : world.joints)
        jointed_.emplace_back(std::minmax(joint.movers[0], joint.movers[1]));
    std::sort(jointed_.begin(), jointed_.end());
    for (std::uint32_t i = 0; i < all.size(); ++i) meetOthers(i);
    for (std::uint32_t row = 0; row < colliders.balls.size(); ++row) {
        if (colliders.balls[row].isLoose) meetLoose(row);
    }
}

}  // namespace traer::detail
