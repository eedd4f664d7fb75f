// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/shell_catches.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace traer::detail {
namespace {

/// Where two planes meet under a link.
struct Ridge {
    /// How far along the link that is, and how far under it.
    double share, gap;
    Xyz normal;
    /// The first plane's part in the normal.
    double weight;
    /// How far each plane falls away along the whole link, or the lesser of them.
    double sharpness;
};

/// The planes go through `first` and `second`. There is none unless the link runs down to one and
/// up from the other.
std::optional<Ridge> ridgeUnder(const Xyz& from, const Xyz& way, const Xyz& first,
                                const Xyz& firstNormal, const Xyz& second,
                                const Xyz& secondNormal) {
    const double down = -dot(firstNormal, way), up = dot(secondNormal, way);
    if (!(down > 0 && up > 0)) return std::nullopt;
    const double height = dot(from - first, firstNormal), weight = up / (down + up);
    const double share = (height - dot(from - second, secondNormal)) / (down + up);
    const Xyz normal = firstNormal * weight + secondNormal * (1 - weight);
    // Planes that are back to back are those of a wall that the link goes through.
    if (!(share > 0 && share < 1 && dot(normal, normal) > 1e-6)) return std::nullopt;
    const double scale = 1 / length(normal);
    return Ridge{share, (height - down * share) * scale, normal * scale, weight,
                 std::min(down, up)};
}

}  // namespace

template <class T>
bool ShellCatches<T>::find(const ObstacleContacts<T>& obstacle, Solver<T>& solver) {
    obstacle_ = &obstacle;
    ends_.clear();
    links_.clear();
    if (solver.h() == 0 || solver.bodies.all().empty()) return false;
    const MovingRows<T> rows(solver);
    const Solid& solid = obstacle.solid();
    const double left = solver.substepsLeft(), time = left * rows.h();
    const double leeway = length(solver.gravity()) * time * time + solid.sweep;
    endOf_.assign(solver.particles.size(), noRow);
    guesses_.resize(solver.particles.size());
    const auto endAt = [&](std::uint32_t row, double size) {
        if (endOf_[row] == noRow) {
            endOf_[row] = static_cast<std::uint32_t>(ends_.size());
            ends_.push_back({row});
        }
        ends_[endOf_[row]].longest = std::max(ends_[endOf_[row]].longest, size);
        return endOf_[row];
    };
    forEachSolidLink(solver.particles, rows, [&](std::uint32_t a, std::uint32_t b) {
        const double size = 1.2 * length(rows.position(b) - rows.position(a));
        const double reach = size + leeway + 2 * left * length(rows.flight(a));
        if (solid.gap(rows.position(a), rows.ballRadius(a)).distance < reach &&
            obstacle.hasRow(a) && obstacle.hasRow(b) &&
            rows.inverseMass(a) + rows.inverseMass(b) > 0)
            links_.push_back({endAt(a, size), endAt(b, size), size});
    });
    return !links_.empty();
}

template <class T>
auto ShellCatches<T>::tangentOf(const Shell::Nearest& nearest, const Xyz& point) const -> Tangent {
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
    end.isMeasured = end.isNear = end.isNear && (end.swept += sweep) < 0.5 * end.longest;
    if (!end.isNear) return;
    end.tangent.place += end.tangent.travel;
    end.place += end.tangent.travel;
    const double drift = length(rows.startPosition(end.row) - end.place);
    end.isMeasured = end.isNear = drift < 0.05 * end.longest;
    end.clearance = end.gap - drift - (end.isNear ? 0 : end.swept);
}

template <class T>
void ShellCatches<T>::measure(End& end, const MovingRows<T>& rows) {
    if (std::exchange(end.isMeasured, true)) return;
    const Shell& shell = *obstacle_->solid().shell;
    const Xyz place = rows.startPosition(end.row);
    const double skin = rows.ballRadius(end.row) + shell.halfThickness();
    const double within = skin + end.longest + 2 * end.closing;
    const auto nearest = shell.nearest(from_, place, within, guesses_[end.row]);
    end.isNear = nearest.has_value();
    end.clearance = within - skin;
    if (!nearest) return;
    guesses_[end.row] = nearest->piece.index;
    end.clearance = end.gap = nearest->gap.distance - rows.ballRadius(end.row);
    end.place = place;
    end.swept = 0;
    end.tangent = tangentOf(*nearest, place);
}

/// A ridge stands well off a shell that turns sharply under it. A third plane, which touches the
/// shell under the ridge, then takes the place of one of the two.
template <class T>
void ShellCatches<T>::meet(const End& a, const End& b, MovingRows<T>& rows) const {
    const Xyz from = rows.startPosition(a.row), way = rows.startPosition(b.row) - from;
    const double size = length(way),
                 radius = std::min(rows.ballRadius(a.row), rows.ballRadius(b.row));
    Tangent first = a.tangent, second = b.tangent;
    for (int cuts = 0;; ++cuts) {
        const auto ridge =
            ridgeUnder(from, way, first.place, first.normal, second.place, second.normal);
        if (!ridge) return;
        // A link needs some thickness at an edge, to know which side it is on.
        const double skin =
            first.halfThickness + std::max(radius, std::min(0.1 * ridge->sharpness, 0.03 * size));
        const Xyz surface = mix(second.travel, first.travel, ridge->weight);
        const Xyz move = mix(rows.move(a.row), rows.move(b.row), ridge->share) - surface;
        const double depth = skin - ridge->gap - dot(move, ridge->normal);
        if (depth < -partingShare * size || ridge->gap < -0.5 * size) return;
        const Xyz point = from + way * ridge->share;
        const auto third =
            cuts < 3 && depth > 0 && ridge->sharpness > 0.25 * size
                ? obstacle_->solid().shell->nearest(from_, point, size + skin, guesses_[a.row])
                : std::nullopt;
        if (!third || dot(third->gap.normal, ridge->normal) < 0 ||
            third->gap.distance + first.halfThickness - ridge->gap < 0.02 * size)
            return respondAlongLink({a.row, b.row, ridge->share, ridge->normal, depth, surface},
                                    *obstacle_, rows);
        (dot(third->gap.normal, way) < 0 ? first : second) = tangentOf(*third, point);
    }
}

template <class T>
void ShellCatches<T>::run(Solver<T>& solver) {
    if (!obstacle_->stage.isInSystem()) return;
    MovingRows<T> rows(solver);
    const Solid& solid = obstacle_->solid();
    from_ = solid.shell->at(solver.share.begun());
    to_ = solid.shell->at(solver.share.toCome);
    for (End& end : ends_) follow(end, rows, solid.sweep * solver.share.own);
    for (const auto& [first, second, size] : links_) {
        End &a = ends_[first], &b = ends_[second];
        const auto mayTouch = [&, reach = size + a.closing + b.closing] {
            return a.clearance + b.clearance < reach;
        };
        if (!mayTouch() || !rows.isPresent(a.row) || !rows.isPresent(b.row)) continue;
        measure(a, rows);
        if (mayTouch()) measure(b, rows);
        if (mayTouch() && a.isNear && b.isNear) meet(a, b, rows);
    }
}

template class ShellCatches<float>;
template class ShellCatches<double>;

}  // namespace traer::detail
