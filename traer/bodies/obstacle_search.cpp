// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/obstacle_search.hpp"

#include <algorithm>
#include <cmath>

#include "traer/bodies/bisection.hpp"
#include "traer/collision/shell.hpp"
#include "traer/collision/touch.hpp"
#include "traer/solver/own_frictions.hpp"

namespace traer::detail {

Gap ObstacleSearch::gapAt(const Xyz& centre, double radius) const {
    const auto& [solid, index, share, h, rule] = *obstacle_;
    return solid.gap(centre + solid.behind + solid.moved * share.begun(), radius);
}

void ObstacleSearch::add(const Xyz& centre, double radius, const Gap& gap, std::size_t feature) {
    const auto& [solid, index, share, h, rule] = *obstacle_;
    const std::uint32_t row = body_->row;
    Touching touching = {Touching::Kind::plane,
                         body_->mover,
                         {},
                         world_->movers[body_->mover].restOf(centre),
                         centre - gap.normal * (gap.distance + radius),
                         radius + body_->skin,
                         radius + body_->skin};
    touching.obstacle = rule;
    touching.travel = solid.moved * share.own;
    // One with a skin is a soft body that is held rigid, and it meets walls as it would if it were
    // not.
    touching.restitution = std::max(solid.restitution, body_->skin > 0 ? 0 : body_->restitution);
    touching.tolerance = slopShare * body_->girth;
    touching.key = {{row, row, row, row}, featureOf(featureOf(index, part_), feature)};
    SolidContact contact;
    contact.normal = gap.normal;
    contact.slide = solid.velocity * h;
    if (const Shell* const shell = solid.shell; shell != nullptr && solid.sweep > 0) {
        contact.slide = touching.travel =
            shell->carry(piece_, touching.onB, shell->at(share.begun()), shell->at(share.toCome)) -
            touching.onB;
    }
    contact.friction = frictionOn(solid.friction, body_->friction);
    contact.pushLimit = 2 * body_->pushLimit;  // It outdoes a lock.
    world_->touchings.push_back(touching);
    world_->contacts.push_back(contact);
}

/// One that is on its way in is measured where it will hit. If it will only graze the obstacle, it
/// is measured further on, so that it slides over a seam.
void ObstacleSearch::meetCorner(const Hull& hull, std::size_t corner) {
    const Xyz& centre = hull.corners[corner];
    Gap gap = gapAt(centre, hull.radius);
    if (!(gap.distance <= reach_)) return;
    const double slop = slopShare * body_->girth;
    if (gap.distance > -slop && -2 * dot(way_, gap.normal) > std::max(gap.distance, slop)) {
        const auto inside = [&](const Xyz& place) {
            const Gap found = gapAt(place, hull.radius);
            return Gap{found.distance + slop, found.normal};
        };
        const std::optional<Touch> hit = firstHit(inside, {centre, centre + way_ * 2, 0});
        const Xyz way = way_ * (hit ? 2 * hit->share : 2);
        Gap there = gapAt(centre + way, hull.radius);
        there.distance -= dot(way, there.normal);
        // A plane that it is already behind is that of a corner which it will go round.
        if (there.distance > std::min(gap.distance, 0.0) - slop) gap = there;
    }
    add(centre, hull.radius, gap, corner);
}

/// What stands out most towards a face is what is nearest to a point far behind that.
void ObstacleSearch::meetFaces(const Hull& hull) {
    const auto peakFrom = [&](Xyz point, const Hull::Face& face) {
        for (int i = 0; i < 2; ++i) {
            point = point - face.normal * (30 * hull.reach);
            const Gap gap = gapAt(point, 0);
            point = point - gap.normal * gap.distance;
        }
        return point;
    };
    const Hull::Face* best = nullptr;
    double widest = -HUGE_VAL;
    for (const Hull::Face& face : hull.faces) {
        const double gap = dot(peakFrom(hull.centre, face), face.normal) - face.offset;
        if (!face.isInner && gap > widest) {
            best = &face;
            widest = gap;
        }
    }
    if (best == nullptr || !(widest <= reach_)) return;
    const std::size_t first = world_->touchings.size();
    for (std::size_t i = 0; i < best->end - best->begin; ++i) {
        const Xyz peak = peakFrom(hull.cornerOf(*best, i), *best);
        const double gap = dot(peak, best->normal) - best->offset, slop = slopShare * body_->girth;
        const bool isNew = std::none_of(
            world_->touchings.begin() + static_cast<std::ptrdiff_t>(first), world_->touchings.end(),
            [&](const Touching& other) { return length(other.onB - peak) < slop; });
        if (isNew && gap <= reach_ && hull.isOver(*best, peak, slop))
            add(peak - best->normal * gap, 0, {gap, best->normal * -1}, 1000 + best->begin + i);
    }
}

/// Finds each end of the stretch along which an edge is nearest to the obstacle.
void ObstacleSearch::meetEdge(const Hull& hull, std::size_t index) {
    const Hull::Edge& edge = hull.edges[index];
    const Xyz left = hull.faces[edge.left].normal, right = hull.faces[edge.right].normal;
    for (std::size_t side = 0; side < 2; ++side) {
        const Xyz from = hull.corners[side == 0 ? edge.from : edge.to],
                  way = hull.corners[side == 0 ? edge.to : edge.from] - from, along = unit(way);
        const auto hasPassed = [&](double share) {
            return dot(gapAt(from + way * share, 0).normal, along) > 0.05;
        };
        if (hasPassed(0) || !hasPassed(1)) continue;
        const double before = lastShareWhere(11, [&](double share) { return !hasPassed(share); });
        Gap gap = gapAt(from + way * before, 0);
        gap.normal = unit(gap.normal - along * dot(gap.normal, along));
        if (gap.distance <= reach_ && dot(gap.normal, left + right) < 0)
            add(from + way * before, 0, gap, 2000 + 2 * index + side);
    }
}

void ObstacleSearch::run(const Collider& body, const SeenObstacle& obstacle,
                         const Colliders& colliders, SolidWorld& world) {
    body_ = &body;
    obstacle_ = &obstacle;
    world_ = &world;
    const Solid& solid = obstacle.solid;
    way_ = body.way - solid.moved * (obstacle.share.own * colliders.substeps);
    reach_ = body.margin + length(way_) + solid.sweep;
    const bool isPlane = solid.isHalfSpace();
    for (part_ = 0; part_ < body.rigid->hulls->size(); ++part_) {
        const Hull& hull = colliders.hulls[body.firstHull + part_];
        if (!(gapAt(hull.centre, 0).distance <= hull.reach + reach_)) continue;
        if (solid.shell != nullptr) {
            meetPieces(hull);
            continue;
        }
        for (std::size_t i = 0; i < hull.corners.size(); ++i) meetCorner(hull, i);
        if (isPlane) continue;
        meetFaces(hull);
        for (std::size_t i = 0; i < hull.edges.size(); ++i) meetEdge(hull, i);
    }
}

}  // namespace traer::detail
