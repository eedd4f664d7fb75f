// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/shell_catches.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace traer::detail {
namespace {

/// The middle of a square cell is further from a side's ends than any point of that side is.
constexpr double spanShare = 1.25;

/// Where two planes meet under a link.
struct Ridge {
    /// How far along the link that is, and how far under it.
    double share, gap;
    Xyz normal;
    /// The first plane's part in the normal.
    double weight;
    /// How far each plane falls away along the whole link, or the lesser of them.
    double sharpness;
    /// How far it stands above the line between the planes at the link's ends.
    double bulge;
};

/// The planes go through `first` and `second`. There is none unless the link runs down to one and
/// up from the other, or lies flat on it.
std::optional<Ridge> ridgeUnder(const Xyz& from, const Xyz& way, const Xyz& first,
                                const Xyz& firstNormal, const Xyz& second,
                                const Xyz& secondNormal) {
    const double down = -dot(firstNormal, way), up = dot(secondNormal, way);
    // Planes that are all but one have no edge to lie flat beside.
    if (!(std::min(down, up) > -std::min(flatSlope * length(way), down + up))) return std::nullopt;
    const double height = dot(from - first, firstNormal), weight = up / (down + up);
    const double share = (height - dot(from - second, secondNormal)) / (down + up);
    const Xyz normal = firstNormal * weight + secondNormal * (1 - weight);
    // Planes that are back to back are those of a wall that the link goes through.
    if (!(share > 0 && share < 1 && dot(normal, normal) > 1e-6)) return std::nullopt;
    const double scale = 1 / length(normal);
    return Ridge{share,
                 (height - down * share) * scale,
                 normal * scale,
                 weight,
                 std::min(down, up),
                 share * (1 - share) * (down + up) * scale};
}

/// Calls `visit(row)` for each, on threads that keep to whole tiles.
template <class T, class Visit>
void forEachRow(const Packed<T>& particles, const Visit& visit) {
    particles.forEachTile([&](std::size_t tile) {
        for (std::size_t row = tileSize * tile;
             row < std::min(tileSize * (tile + 1), particles.size()); ++row)
            visit(row);
    });
}

}  // namespace

/// A link or a triangle beside it can touch only if an end comes within half its span.
template <class T>
void ShellCatches<T>::findNearRows(const Solver<T>& solver, const MovingRows<T>& rows) {
    const Solid& solid = obstacle_->solid();
    const Shell::Moment now = solid.shell->at(solver.share.begun());
    const double left = solver.substepsLeft(), time = left * rows.h();
    const double leeway = length(solver.gravity()) * time * time + solid.sweep;
    isNear_.assign(longest_.size(), 0);
    forEachRow(solver.particles, [&](std::size_t row) {
        if (!(longest_[row] > 0)) return;
        const double reach = spanShare * longest_[row] / 2 + leeway +
                             2 * left * length(rows.flight(row)) + rows.ballRadius(row);
        isNear_[row] =
            obstacle_->shellMemory().isWithin(row, now, rows.position(row), reach) ? 1 : 0;
    });
}

template <class T>
bool ShellCatches<T>::find(const ObstacleContacts<T>& obstacle, Solver<T>& solver) {
    obstacle_ = &obstacle;
    ends_.clear();
    links_.clear();
    triangles_.forgetLinks();
    contacts_.clear();
    if (solver.h() == 0 || solver.bodies.all().empty()) return false;
    const MovingRows<T> rows(solver);
    const Solid& solid = obstacle.solid();
    const double left = solver.substepsLeft();
    isFirst_ = true;
    longest_.assign(solver.particles.size(), 0);
    forEachSolidLink(solver.particles, rows, [&](std::uint32_t a, std::uint32_t b) {
        const double size = 1.2 * length(rows.position(b) - rows.position(a));
        longest_[a] = std::max(longest_[a], size);
        longest_[b] = std::max(longest_[b], size);
        links_.push_back({a, b, size});
    });
    findNearRows(solver, rows);
    endOf_.assign(longest_.size(), noRow);
    const auto endAt = [&](std::uint32_t row) {
        if (endOf_[row] == noRow) {
            endOf_[row] = static_cast<std::uint32_t>(ends_.size());
            ends_.push_back(
                {row, longest_[row],
                 solid.sweep + left * length(rows.flight(row)) < rows.ballRadius(row) / 2});
        }
        ++ends_[endOf_[row]].links;
        return endOf_[row];
    };
    std::size_t kept = 0;
    for (const auto [a, b, size] : links_) {
        if ((isNear_[a] | isNear_[b]) != 0 && obstacle.hasRow(a) && obstacle.hasRow(b) &&
            rows.inverseMass(a) + rows.inverseMass(b) > 0)
            links_[kept++] = {endAt(isNear_[a] != 0 ? a : b), endAt(isNear_[a] != 0 ? b : a), size};
    }
    links_.resize(kept);
    return !links_.empty();
}

template <class T>
Tangent ShellCatches<T>::tangentOf(const Shell::Nearest& nearest, const Xyz& point) const {
    const auto& [piece, gap] = nearest;
    const Solid& solid = obstacle_->solid();
    const Xyz place = point - gap.normal * (gap.distance + piece.halfThickness);
    const Xyz travel = solid.sweep > 0 ? solid.shell->travelOf(piece, place, to_) : Xyz{};
    return {place, gap.normal, travel, piece.halfThickness};
}

/// Searching is most of the cost. So an end keeps its plane until it has gone some way along that,
/// or any of the shell has come far.
template <class T>
void ShellCatches<T>::follow(End& end, const MovingRows<T>& rows, double sweep) {
    // Contacts moved it further after the last look, by about as much again.
    end.clearance -= 2 * end.closing;
    end.closing = length(rows.move(end.row)) + sweep;
    if (end.isNear) end.swept += sweep;
    end.isMeasured = end.isNear = end.isNear && end.swept < 0.5 * end.longest;
    if (!end.isNear) return;
    end.tangent.place += end.tangent.travel;
    end.place += end.tangent.travel;
    const double drift = length(rows.startPosition(end.row) - end.place);
    end.isMeasured = end.isNear = drift < 0.05 * end.longest;
    end.clearance = end.gap - drift - (end.isNear ? 0 : end.swept);
}

template <class T>
void ShellCatches<T>::measure(End& end, const MovingRows<T>& rows) {
    end.isMeasured = true;
    const Shell& shell = *obstacle_->solid().shell;
    const Xyz place = rows.startPosition(end.row);
    const double skin = rows.ballRadius(end.row) + shell.halfThickness();
    const double within = skin + end.longest + 2 * end.closing;
    const auto nearest = obstacle_->shellMemory().nearestTo(end.row, from_, place, within);
    end.isNear = nearest.has_value();
    end.clearance = within - skin;
    if (!nearest) return;
    end.radius = rows.ballRadius(end.row);
    end.clearance = end.gap = nearest->gap.distance - rows.ballRadius(end.row);
    end.place = place;
    end.swept = 0;
    end.tangent = tangentOf(*nearest, place);
}

/// A ridge lies on the plane of each end, so a link that stays clear of one is clear of it.
template <class T>
bool ShellCatches<T>::isAbove(const End& end, const End& known, const MovingRows<T>& rows) {
    if (!known.isNear) return true;
    const Tangent& plane = known.tangent;
    const double height = dot(rows.startPosition(end.row) - plane.place, plane.normal);
    return height >= dot(rows.startPosition(known.row) - plane.place, plane.normal) ||
           height > plane.halfThickness + known.radius + (0.03 + partingShare) * known.longest +
                        end.closing + known.closing;
}

/// On a gentle curve a link may sink by a part of its radius, as on any round obstacle. Its ends
/// then hold it up.
template <class T>
bool ShellCatches<T>::isGentle(const End& a, const End& b) {
    return 0.75 * dot(b.tangent.normal - a.tangent.normal, b.place - a.place) <
           std::min(a.radius, b.radius);
}

/// The first end's plane may show that the other need not be searched for.
template <class T>
bool ShellCatches<T>::approach(const Link& link, const MovingRows<T>& rows) {
    End &a = ends_[link.a], &b = ends_[link.b];
    const auto mayTouch = [&] {
        return a.clearance + b.clearance < spanShare * link.length + a.closing + b.closing;
    };
    if (!mayTouch() || !rows.isPresent(a.row) || !rows.isPresent(b.row)) return false;
    End &known = a.isMeasured || !b.isMeasured ? a : b, &other = &known == &a ? b : a;
    if (!known.isMeasured) measure(known, rows);
    if (!other.isMeasured && mayTouch() && !isAbove(other, known, rows)) measure(other, rows);
    return a.isNear && b.isNear && mayTouch() && !isGentle(a, b);
}

/// Whether a line goes from one side of the shell to the other. One that clips an edge comes back.
template <class T>
bool ShellCatches<T>::crosses(const Xyz& from, const Xyz& to) {
    constexpr double rounding = 1e-4;
    const Xyz way = to - from;
    const double size = length(way);
    pieces_.clear();
    obstacle_->solid().shell->findPieces(from_, from + way * 0.5, 0, size / 2, size / 2, pieces_);
    double first = 1, last = 0;
    for (const Piece& piece : pieces_) {
        const double share = dot(piece.corners[0] - from, piece.front()) / dot(way, piece.front());
        if (!(share > 0 && share < 1 && length(piece.wayTo(from + way * share)) < rounding * size))
            continue;
        first = std::min(first, share);
        last = std::max(last, share);
    }
    return first <= last && last - first < rounding;
}

/// A ridge stands well off a shell that turns sharply under it. A third plane, which touches the
/// shell under the ridge, then makes a lower ridge with one of the two, or with each.
template <class T>
void ShellCatches<T>::meet(const End& a, const End& b, MovingRows<T>& rows) {
    const Xyz from = rows.startPosition(a.row), way = rows.startPosition(b.row) - from;
    const double size = length(way),
                 radius = std::min(rows.ballRadius(a.row), rows.ballRadius(b.row));
    wedges_.assign(1, {a.tangent, b.tangent, 0});
    while (!wedges_.empty()) {
        const auto [first, second, cuts] = wedges_.back();
        wedges_.pop_back();
        const auto ridge =
            ridgeUnder(from, way, first.place, first.normal, second.place, second.normal);
        if (!ridge) continue;
        // A link needs some thickness at an edge, to know which side it is on.
        const double skin =
            first.halfThickness + std::max(std::min(radius, 2 * ridge->bulge),
                                           std::min(0.1 * ridge->sharpness, 0.03 * size));
        const Xyz surface = mix(second.travel, first.travel, ridge->weight);
        const Xyz move = mix(rows.move(a.row), rows.move(b.row), ridge->share) - surface;
        const double taper = (1 - ridge->share) * taperAt(a.row, a.gap, rows) +
                             ridge->share * taperAt(b.row, b.gap, rows);
        const double depth = skin - taper - ridge->gap - dot(move, ridge->normal);
        if (depth < -partingShare * size) continue;
        const Xyz point = from + way * ridge->share;
        const auto third = cuts < 3 && depth > 0 && ridge->sharpness > 0.25 * size
                               ? obstacle_->solid().shell->nearest(from_, point, size + skin)
                               : std::nullopt;
        if (third && dot(third->gap.normal, ridge->normal) >= 0 &&
            third->gap.distance + first.halfThickness - ridge->gap >= 0.02 * size) {
            const Tangent between = tangentOf(*third, point);
            wedges_.push_back({between, second, cuts + 1});
            wedges_.push_back({first, between, cuts + 1});
        } else if (ridge->gap >= -0.5 * size) {  // Any deeper, and it goes through the shell.
            // So it does if it would even over the ridge, as from a pin inside a pole.
            const Xyz over = point + ridge->normal * (skin - ridge->gap);
            if ((ridge->gap < 0 || taper > 0) && crosses(from, over) != crosses(over, from + way))
                return;
            contacts_.add(
                SpanContact::onLink(a.row, b.row, ridge->share, ridge->normal, depth, surface),
                *obstacle_, rows);
        }
    }
}

template <class T>
void ShellCatches<T>::meet(const SolidTriangles::Corners& triangle, MovingRows<T>& rows) {
    const Shell& shell = *obstacle_->solid().shell;
    double within = shell.halfThickness();
    for (const std::uint32_t row : triangle) {
        if (!rows.isPresent(row) || !obstacle_->hasRow(row)) return;
        within += longest_[row] + rows.ballRadius(row) + length(rows.move(row));
    }
    const auto tangentAt = [&](const Xyz& point) -> std::optional<Tangent> {
        const auto nearest = shell.nearest(from_, point, within);
        return nearest ? std::optional(tangentOf(*nearest, point)) : std::nullopt;
    };
    std::array<Tangent, 3> tangents;
    for (std::size_t k = 0; k < 3; ++k) {
        const End* const end = endOf_[triangle[k]] != noRow ? &ends_[endOf_[triangle[k]]] : nullptr;
        const std::optional<Tangent> tangent = end != nullptr && end->links != 0 && end->isNear
                                                   ? end->tangent
                                                   : tangentAt(rows.startPosition(triangle[k]));
        if (!tangent) return;
        tangents[k] = *tangent;
    }
    const auto found = peakUnder(triangle, tangents, std::cref(tangentAt), rows);
    if (!found) return;
    for (std::size_t k = 0; k < 3; ++k) {
        if (crosses(rows.startPosition(triangle[k]), rows.startPosition(triangle[(k + 1) % 3])))
            return;
    }
    contacts_.add(*found, *obstacle_, rows);
}

template <class T>
void ShellCatches<T>::run(Solver<T>& solver) {
    if (!obstacle_->stage.isInSystem()) return;
    MovingRows<T> rows(solver);
    const Solid& solid = obstacle_->solid();
    from_ = solid.shell->at(solver.share.begun());
    to_ = solid.shell->at(solver.share.toCome);
    for (End& end : ends_) {
        if (end.links != 0) follow(end, rows, solid.sweep * solver.share.own);
    }
    if (std::exchange(isFirst_, false) && !solid.shell->flexes()) {
        // Nearly all of these will be needed, and only here can threads share them.
        forEachRow(solver.particles, [&](std::size_t row) {
            if (isNear_[row] != 0 && endOf_[row] != noRow && rows.isPresent(row))
                measure(ends_[endOf_[row]], rows);
        });
    }
    // One that is clear and slow could only graze the shell before it is listed again.
    std::size_t kept = 0;
    for (const Link link : links_) {
        End &a = ends_[link.a], &b = ends_[link.b];
        const bool mayTouch = approach(link, rows);
        if (mayTouch) {
            meet(a, b, rows);
            triangles_.addBeside(a.row, b.row, solver.particles, rows);
        }
        if (mayTouch || !a.isSlow || !b.isSlow) {
            links_[kept++] = link;
        } else {
            --a.links;
            --b.links;
        }
    }
    links_.resize(kept);
    for (const SolidTriangles::Corners& triangle : triangles_.take()) meet(triangle, rows);
    contacts_.solve(*obstacle_, rows);
}

template class ShellCatches<float>;
template class ShellCatches<double>;

}  // namespace traer::detail
