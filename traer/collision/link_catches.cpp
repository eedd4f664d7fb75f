// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/link_catches.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "traer/collision/span_contact.hpp"
#include "traer/collision/touch.hpp"

namespace traer::detail {
namespace {

/// Links that were made together lie together, so a run of them is ruled out at once.
constexpr std::size_t runLength = 32;

/// The length under which no link could straddle a solid. Shells have catches of their own.
double shortestToStraddle(const Solid& solid) {
    if (solid.shell != nullptr || solid.isHalfSpace()) return HUGE_VAL;
    if (solid.box) return 0;  // Any link may cut across an edge.
    return solid.primitive ? solid.primitive->size : solid.bulk;
}

/// Whether a link that was brought up to a solid would find it turning away by more than a
/// right angle, or at all round the edge of a box.
bool couldStraddle(const Solid& solid, const Xyz& middle, const Gap& gap, const Xyz& way,
                   double radius) {
    const Xyz touching = middle - gap.normal * gap.distance;
    return dot(solid.gap(touching - way, radius).normal, solid.gap(touching + way, radius).normal) <
           (solid.box ? 0.95 : -0.1);
}

/// Where a slope that only grows, from 0 to 1 of the way along a link, passes a level.
template <class SlopeAt>
double shareAtSlope(const SlopeAt& slopeAt, double level) {
    double share = 0.5;
    for (int halvings = 2; halvings < 14; ++halvings)
        share -= std::copysign(1.0 / (1 << halvings), slopeAt(share) - level);
    return share;
}

/// Where a link may touch a convex shape between its ends: where it is nearest, and at the far
/// edge of a face that it lies flat on.
template <class GapAt>
std::array<std::optional<double>, 2> sharesOn(const GapAt& gapAt, const Xyz& from, const Xyz& way,
                                              double reach) {
    const auto slopeAt = [&](double share) { return dot(gapAt(from + way * share).normal, way); };
    const Gap first = gapAt(from);
    const double atFirst = dot(first.normal, way);
    if (first.distance > length(way) + reach || !(atFirst < 0)) return {};
    const double atLast = slopeAt(1);
    if (!(atLast > 0)) return {};
    const double nearest = shareAtSlope(slopeAt, 0), flat = flatSlope * length(way);
    constexpr double narrowestFace = 0.03;
    if (atLast > flat && slopeAt(nearest + narrowestFace) < flat)
        return {nearest, shareAtSlope(slopeAt, flat)};
    if (atFirst < -flat && slopeAt(nearest - narrowestFace) > -flat)
        return {nearest, shareAtSlope(slopeAt, -flat)};
    return {nearest, std::nullopt};
}

template <class T, class GapAt>
std::optional<SpanContact> contactAt(const GapAt& gapAt, std::uint32_t a, std::uint32_t b,
                                     double share, const Xyz& travel, const Xyz& surface,
                                     const MovingRows<T>& rows) {
    const Xyz way = rows.position(b) - rows.position(a);
    const Xyz place = rows.position(a) + way * share, move = mix(rows.move(a), rows.move(b), share);
    const BallPath path = {place - move + travel, place, 1e-6 * length(way)};
    // One that was made across the obstacle has no side to go back to.
    if (gapAt(path.from).distance < -0.05 * length(way)) return std::nullopt;
    const Gap gap = gapAt(place);
    std::optional<Touch> touch = touchOf(gapAt, path, gap);
    // One that all but touches has not parted, and another contact may yet push it in.
    if (!touch && gap.distance < partingShare * length(way))
        touch = Touch{1, place - gap.normal * gap.distance, gap.normal};
    if (!touch) return std::nullopt;

    const Xyz along = unit(way), normal = unit(touch->normal - along * dot(touch->normal, along));
    return SpanContact::onLink(a, b, share, normal, dot(touch->place - place, normal), surface);
}

/// Whether a link's first end is a pin whose centre is inside an obstacle, by more than rounding.
/// The link then has no side to be on.
template <class T>
bool isBuried(const ObstacleContacts<T>& obstacle, std::uint32_t end, std::uint32_t other,
              const Tile<T>& scene, const MovingRows<T>& rows) {
    return rows.inverseMass(end) == 0 &&
           obstacle.gapIn(scene, rows.position(end), 0).distance <
               -1e-3 * length(rows.position(other) - rows.position(end));
}

template <class T>
void meet(const ObstacleContacts<T>& obstacle, std::uint32_t a, std::uint32_t b,
          const Tile<T>& scene, MovingRows<T>& rows, SpanContacts<T>& contacts) {
    if (isBuried(obstacle, a, b, scene, rows) || isBuried(obstacle, b, a, scene, rows)) return;
    const double radius = std::min(rows.radius(a), rows.radius(b));
    const auto gapAt = [&](const Xyz& centre) { return obstacle.gapIn(scene, centre, radius); };
    const auto taperOf = [&](std::uint32_t end) {
        return taperAt(end, gapAt(rows.position(end)).distance, rows);
    };
    const Xyz travel = obstacle.travelIn(scene), surface = obstacle.solid().velocity * rows.h();
    const Xyz from = rows.position(a), way = rows.position(b) - from;
    for (const std::optional<double> share :
         sharesOn(gapAt, from, way, length(rows.move(a) - travel))) {
        if (!share) continue;
        const double taper = (1 - *share) * taperOf(a) + *share * taperOf(b);
        const auto gapThere = [&](const Xyz& centre) {
            const Gap gap = gapAt(centre);
            return Gap{gap.distance + taper, gap.normal};
        };
        if (const auto found = contactAt(gapThere, a, b, *share, travel, surface, rows))
            contacts.add(*found, obstacle, rows);
    }
}

template <class T>
void meet(const ObstacleContacts<T>& obstacle, const SolidTriangles::Corners& triangle,
          const Tile<T>& scene, MovingRows<T>& rows, SpanContacts<T>& contacts) {
    const Xyz travel = obstacle.travelIn(scene);
    // A round obstacle is a thick point or line, and so pushes through its axis.
    const double radius = obstacle.solid().primitive ? obstacle.solid().primitive->size : 0;
    const auto tangentAt = [&](const Xyz& point) {
        const Gap gap = obstacle.gapIn(scene, point + travel, 0);
        return Tangent{point - gap.normal * (gap.distance + radius), gap.normal, travel, radius};
    };
    std::array<Tangent, 3> tangents;
    for (std::size_t k = 0; k < 3; ++k) {
        if (!rows.isPresent(triangle[k]) || !obstacle.hasRow(triangle[k])) return;
        if (isBuried(obstacle, triangle[k], triangle[(k + 1) % 3], scene, rows)) return;
        tangents[k] = tangentAt(rows.startPosition(triangle[k]));
    }
    if (const auto found = peakUnder(triangle, tangents, std::cref(tangentAt), rows))
        contacts.add(*found, obstacle, rows);
}

}  // namespace

template <class T>
void LinkCatches<T>::listLinks(Solver<T>& solver, double longerThan) {
    const MovingRows<T> rows(solver);
    const double left = solver.substepsLeft(), time = left * rows.h();
    const double fall = length(solver.gravity()) * time * time;
    forEachSolidLink(solver.particles, rows, [&](std::uint32_t a, std::uint32_t b) {
        const Xyz way = rows.position(b) - rows.position(a);
        if (!(dot(way, way) > longerThan * longerThan)) return;
        const double flight = std::max(length(rows.flight(a)), length(rows.flight(b)));
        links_.push_back({a, b, rows.position(a) + way * 0.5, length(way),
                          length(way) + rows.radius(a) + 2 * left * flight + fall});
    });
}

template <class T>
void LinkCatches<T>::findAmong(std::size_t begin, std::size_t end, const MovingRows<T>& rows) {
    const Xyz centre = links_[(begin + end) / 2].middle;
    double reach = 0, longest = 0;
    for (std::size_t i = begin; i < end; ++i) {
        reach = std::max(reach, length(links_[i].middle - centre) + links_[i].reach);
        longest = std::max(longest, links_[i].length);
    }
    for (Catches& each : all_) {
        const ObstacleContacts<T>& obstacle = *each.obstacle;
        const Solid& solid = obstacle.solid();
        const double travel = length(solid.moved) + length(solid.behind);
        if (longest <= shortestToStraddle(solid) || solid.gap(centre, 0).distance > reach + travel)
            continue;
        for (std::size_t i = begin; i < end; ++i) {
            const Link& link = links_[i];
            if (!obstacle.hasRow(link.a) || !obstacle.hasRow(link.b)) continue;
            const double radius = std::min(rows.radius(link.a), rows.radius(link.b));
            const Gap gap = solid.gap(link.middle, radius);
            if (gap.distance <= link.reach + travel &&
                couldStraddle(solid, link.middle, gap,
                              rows.position(link.b) - rows.position(link.a), radius))
                each.links.emplace_back(link.a, link.b);
        }
    }
}

template <class T>
bool LinkCatches<T>::find(const ReusedList<ObstacleContacts<T>>& obstacles, Solver<T>& solver) {
    links_.clear();
    contacts_.clear();
    all_.resize(obstacles.size());
    double shortest = HUGE_VAL;
    for (std::size_t k = 0; k < obstacles.size(); ++k) {
        all_[k].obstacle = &obstacles[k];
        all_[k].links.clear();
        all_[k].triangles.clear();
        shortest = std::min(shortest, shortestToStraddle(obstacles[k].solid()));
    }
    if (shortest == HUGE_VAL || solver.h() == 0 || solver.bodies.all().empty() ||
        (shortest > 0 && solver.linksAreWithin(0, static_cast<T>(shortest))))
        return false;
    listLinks(solver, shortest);
    const MovingRows<T> rows(solver);
    for (std::size_t begin = 0; begin < links_.size(); begin += runLength)
        findAmong(begin, std::min(begin + runLength, links_.size()), rows);
    findTriangles(solver, rows);
    return std::any_of(all_.begin(), all_.end(),
                       [](const Catches& each) { return !each.links.empty(); });
}

template <class T>
void LinkCatches<T>::findTriangles(const Solver<T>& solver, const MovingRows<T>& rows) {
    finder_.forgetLinks();
    for (Catches& each : all_) {
        for (const auto& [a, b] : each.links) finder_.addBeside(a, b, solver.particles, rows);
        each.triangles = finder_.take();
    }
}

template <class T>
void LinkCatches<T>::run(Solver<T>& solver) {
    MotionBound unused;
    const Tile<T> scene = solver.wholeScene(unused);
    MovingRows<T> rows(solver);
    for (const auto& [obstacle, links, triangles] : all_) {
        if (links.empty() || !obstacle->stage.isInSystem()) continue;
        for (const auto& [a, b] : links) {
            if (rows.isPresent(a) && rows.isPresent(b))
                meet(*obstacle, a, b, scene, rows, contacts_);
        }
        for (const auto& corners : triangles) meet(*obstacle, corners, scene, rows, contacts_);
        contacts_.solve(*obstacle, rows);
    }
}

template class LinkCatches<float>;
template class LinkCatches<double>;

}  // namespace traer::detail
