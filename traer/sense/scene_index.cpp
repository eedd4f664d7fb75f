// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// Asking a `SceneIndex`.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "traer/collision/shell.hpp"
#include "traer/sense/convex.hpp"
#include "traer/sense/scene_parts.hpp"

namespace traer::detail {
namespace {

/// A thing, and how it stands to a question. The part is null for an obstacle.
struct Candidate {
    std::uint32_t thing;
    const SceneIndex::Part* part;
    Xyz place, normal;
    double distance;
};

/// What counts as no distance at all, beside numbers of this size.
double roundingBeside(const Xyz& place) { return 1e-10 * length(place) + 1e-30; }

Aabb widened(const Aabb& box, double by) {
    return {box.low - Xyz{by, by, by}, box.high + Xyz{by, by, by}};
}

/// Calls `visit(thing, part, gapAt)` for each convex part that may be in a box for which
/// `enters(box)`. A filled shell that holds `sample` is visited as the half-space that does.
template <class Enters, class Visit>
void forEachConvex(const SceneIndex& index, const Xyz& sample, const Enters& enters,
                   const Visit& visit) {
    for (const auto& obstacle : index.obstacles) {
        const Shell* const shell = obstacle.solid->shell;
        const auto visitWith = [&](const GapAt& gapAt) { visit(obstacle.thing, nullptr, gapAt); };
        if (shell == nullptr) {
            visitWith([&](const Xyz& point) { return obstacle.solid->gap(point, 0); });
        } else if (shell->holds(shell->at(0), sample)) {
            const auto nearest = shell->nearest(shell->at(0), sample, HUGE_VAL);
            const Gap out =
                nearest ? Gap{-std::abs(nearest->gap.distance), nearest->gap.normal * -1} : Gap{};
            visitWith([&](const Xyz& point) {
                return Gap{out.distance + dot(point - sample, out.normal), out.normal};
            });
        } else {
            shell->walk(enters, [&](const Piece& piece) {
                visitWith([&](const Xyz& point) { return piece.gap(point, 0); });
            });
        }
    }
    index.tree.walk([&](std::uint32_t node) { return enters(index.tree.boxOf(node)); },
                    [&](std::uint32_t i) {
                        const SceneIndex::Part& part = index.parts[i];
                        visit(part.thing, &part,
                              [&](const Xyz& point) { return index.gapOf(part, point); });
                    });
}

Finding findingOf(const SceneIndex& index, const Candidate& found) {
    const SceneIndex::Thing& thing = index.things[found.thing];
    Finding finding = {thing.kind, {}, {}, {}, {}, found.place, found.normal, found.distance};
    if (found.part == nullptr) {
        finding.obstacle = Access::handle<Force>(Access::record(thing.owner));
        return finding;
    }
    finding.link = thing.owner;
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < found.part->count; ++i) {
        const SceneIndex::Point& corner = index.points[found.part->points[i]];
        if (thing.kind == FoundKind::triangle) finding.corners[i] = corner.particle;
        if (i == 0 || length(corner.place - found.place) < least)
            finding.particle = corner.particle;
        least = std::min(least, length(corner.place - found.place));
    }
    return finding;
}

/// Each thing once, by its nearest part: kind by kind, and then in the order of their making.
std::vector<Finding> findingsOf(const SceneIndex& index, std::vector<Candidate> all) {
    const auto keyOf = [&](const Candidate& each) {
        return std::tuple(index.things[each.thing].kind, each.thing, each.distance);
    };
    std::stable_sort(all.begin(), all.end(),
                     [&](const Candidate& a, const Candidate& b) { return keyOf(a) < keyOf(b); });
    std::vector<Finding> findings;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (i == 0 || all[i].thing != all[i - 1].thing)
            findings.push_back(findingOf(index, all[i]));
    }
    return findings;
}

Candidate candidateNear(std::uint32_t thing, const SceneIndex::Part* part, const Xyz& point,
                        const Gap& gap) {
    const double distance = gap.distance > 0 ? gap.distance : 0.0;  // Never -0.
    return {thing, part, point - gap.normal * distance, gap.normal, distance};
}

std::vector<Candidate> candidatesNear(const SceneIndex& index, const Xyz& point, double radius) {
    const double reach = radius + roundingBeside(point);
    std::vector<Candidate> all;
    forEachConvex(
        index, point, [&](const Aabb& box) { return box.squaredDistance(point) <= reach * reach; },
        [&](std::uint32_t thing, const SceneIndex::Part* part, const GapAt& gapAt) {
            if (const Gap gap = gapAt(point); gap.distance <= reach)
                all.push_back(candidateNear(thing, part, point, gap));
        });
    return all;
}

/// Whether a ray is in a box at some distance up to `furthest`.
bool passesThrough(const Aabb& box, const Xyz& origin, const Xyz& direction, double furthest) {
    double enter = 0, leave = furthest;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double low = box.low[axis] - origin[axis], high = box.high[axis] - origin[axis];
        if (direction[axis] == 0 && (low > 0 || high < 0)) return false;
        if (direction[axis] == 0) continue;
        enter = std::max(enter, std::min(low / direction[axis], high / direction[axis]));
        leave = std::min(leave, std::max(low / direction[axis], high / direction[axis]));
    }
    return enter <= leave * (1 + 1e-9);
}

}  // namespace

/// A body's surface, and a triangle's edge, is where its particles and links are too. Of those that
/// it meets at once, it takes the first kind.
std::optional<Finding> findAlong(const SceneIndex& index, const Xyz& origin, const Xyz& direction,
                                 double radius,
                                 const std::function<bool(const Finding&)>& accepts) {
    // It leaves a body or a bitmap as a whole, but only the one wall or triangle of an obstacle.
    std::vector<std::uint32_t> around;
    for (const Candidate& each : candidatesNear(index, origin, radius)) {
        if (each.part != nullptr) around.push_back(each.thing);
    }
    std::sort(around.begin(), around.end());
    const auto startsIn = [&](std::uint32_t thing, const SceneIndex::Part* part) {
        const auto isAround = [&](std::uint32_t each) {
            return std::binary_search(around.begin(), around.end(), each);
        };
        return isAround(thing) ||
               (part != nullptr && isAround(index.points[part->points[0]].body) &&
                isAround(index.points[part->points[part->count - 1]].body));
    };
    const double rounding = roundingBeside(origin);
    const auto rankOf = [&](std::uint32_t thing) {
        return std::pair(index.things[thing].kind, thing);
    };
    std::optional<Candidate> best;
    double furthest = 1e150;
    forEachConvex(
        index, origin,
        [&](const Aabb& box) {
            return passesThrough(widened(box, radius + rounding), origin, direction, furthest);
        },
        [&](std::uint32_t thing, const SceneIndex::Part* part, const GapAt& gapAt) {
            const auto ofBall = [&](const Xyz& point) {
                const Gap gap = gapAt(point);
                return Gap{gap.distance - radius, gap.normal};
            };
            const std::optional<Gap> hit = castAt(ofBall, origin, direction, furthest, rounding);
            if (!hit || startsIn(thing, part)) return;
            if (best && hit->distance > best->distance * (1 - 1e-8) &&
                rankOf(thing) > rankOf(best->thing))
                return;
            const Candidate found = {thing, part,
                                     origin + direction * hit->distance - hit->normal * radius,
                                     hit->normal, hit->distance};
            if (accepts && !accepts(findingOf(index, found))) return;
            best = found;
            furthest = hit->distance * (1 + 1e-8);
        });
    return best ? std::optional(findingOf(index, *best)) : std::nullopt;
}

std::vector<Finding> findNear(const SceneIndex& index, const Xyz& point, double radius) {
    return findingsOf(index, candidatesNear(index, point, radius));
}

std::vector<Finding> findIn(const SceneIndex& index, const Xyz& low, const Xyz& high) {
    const Xyz middle = (low + high) * 0.5;
    Aabb region = {low, high};
    if (low.z == high.z) {
        region.low.z = std::min(low.z, index.lowest);
        region.high.z = std::max(low.z, index.highest);
    }
    const double rounding = roundingBeside(region.low) + roundingBeside(region.high);
    std::vector<Candidate> all;
    forEachConvex(
        index, middle, [&](const Aabb& box) { return box.overlaps(widened(region, rounding)); },
        [&](std::uint32_t thing, const SceneIndex::Part* part, const GapAt& gapAt) {
            // Most parts are wholly inside, and the middle of their own box is then in them.
            Aabb both = region;
            if (part != nullptr) both.keepWithin(widened(index.boxOf(*part), rounding));
            if (reachesInto(gapAt, both, rounding))
                all.push_back(candidateNear(thing, part, middle, gapAt(middle)));
        });
    return findingsOf(index, std::move(all));
}

}  // namespace traer::detail
