// Contacts with a convex shape, as a stage of the solver.
#pragma once

#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "traer/collision/contact_kernels.hpp"
#include "traer/collision/surface.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

/// Where a path first meets a shape.
struct Hit {
    double share;  ///< Of the way.
    Vec3 place, normal;
};

/// Newton's method along the path. From outside a convex shape it cannot overshoot.
template <class Gap>
[[nodiscard]] std::optional<Hit> firstHit(const Gap& gap, const Vec3& from, const Vec3& to,
                                          double radius) {
    const Vec3 path = to - from;
    double share = 0;
    for (int tries = 0; share <= 1; ++tries) {
        const Vec3 place = from + path * share;
        const auto [distance, normal] = gap(place, radius);
        const double approach = -glm::dot(normal, path);
        if (!(approach > 0)) break;
        // The start may be a rounding away from where the last step put it on the surface.
        if (distance <= 0 || tries == 32 ||
            distance <= (tries == 0 ? 1e-6 * glm::length(from) : 1e-12 * glm::length(path)))
            return Hit{share, place - normal * distance, normal};
        share += distance / approach;
    }
    return std::nullopt;
}

/// Keeps a stage's members out of a shape. `Gap` gives the `Clearance` of a point with a radius,
/// and `Settle` has the last word on the position of each particle that has touched.
///
/// The shape is asked about a particle only once that may have used up its clearance, which it
/// tells by the odometer of the particle's tile. So a shape that is far away costs next to nothing.
template <class T, class Gap, class Settle>
class ObstacleStage {
public:
    static void join(Solver<T>& solver, Stage<T>& stage, Surface surface, const Vec3& velocity,
                     Gap gap, Settle settle) {
        auto& own = stage.template keep<ObstacleStage>();
        own.gap_.emplace(gap), own.settle_.emplace(settle);
        own.surface_ = surface;
        own.velocity_ = velocity;
        own.remembers_ = solver.substepsLeft() > 1;
        own.tiles_.resize(solver.particles.tileCount());
        if (own.remembers_) own.memos_.resize(stage.memberCount(solver.particles));
        stage.onTile = [](Stage<T>& self, Tile<T>& tile) {
            static_cast<ObstacleStage*>(self.state)->run(self, tile);
        };
    }

private:
    /// What the shape last said of a particle.
    struct Memo {
        // Left unset, so that the memory for particles that never come near is never touched.
        Memo() {}          // NOLINT(modernize-use-equals-default)
        float clearUntil;  // On the odometer.
        float normal[3];
    };
    struct TileMemo {
        std::uint64_t epoch = 0;
        double clearUntil = 0;
        bool asked = false;
    };
    struct Found {
        std::uint32_t offsets[tileSize];
        T normal[3][tileSize], depth[tileSize];
        std::size_t size = 0;
        double deepest = 0;

        void add(std::size_t offset, const Vec3& n, double by) {
            offsets[size] = static_cast<std::uint32_t>(offset);
            for (int axis = 0; axis < 3; ++axis) normal[axis][size] = static_cast<T>(n[axis]);
            depth[size++] = static_cast<T>(by);
            deepest = larger(deepest, std::abs(by));
        }
    };

    [[nodiscard]] static Vec3 vectorAt(const T* row) { return {row[0], row[1], row[2]}; }
    static void write(const Vec3& vector, T* row) {
        for (int axis = 0; axis < 3; ++axis) row[axis] = static_cast<T>(vector[axis]);
    }

    /// All of a convex shape is behind the plane that touches it nearest to the box's centre.
    [[nodiscard]] double clearUntil(const TileBounds& box) const {
        const Vec3 low(box.low[0], box.low[1], box.low[2]),
            high(box.high[0], box.high[1], box.high[2]);
        if (!isFinite(glm::dot(high - low, Vec3(1)) + box.radius)) return 0;
        const Clearance middle = (*gap_)((low + high) / 2.0, box.radius);
        return box.travelled +
               0.999 * (middle.distance - glm::dot(glm::abs(middle.normal), high - low) / 2);
    }

    /// Finds the face that a particle hit on its way, however fast it came. Returns its normal.
    Vec3 sweep(Tile<T>& tile, std::size_t i, const Vec3& from, const Clearance& end,
               Found& found) const {
        const Vec3 to = vectorAt(tile.rows.position + 4 * i);
        const std::optional<Hit> hit = firstHit(*gap_, from, to, tile.rows.radius[i]);
        if (end.distance <= 0 && (!hit || glm::dot(hit->normal, end.normal) > 0.9)) {
            found.add(4 * i, end.normal, -end.distance);
            return end.normal;
        }
        if (!hit) return end.normal;
        if (hit->share == 0) {  // It was on the surface already, so it slides on.
            found.add(4 * i, hit->normal, glm::dot(hit->place - to, hit->normal));
        } else {
            write(hit->place, tile.rows.position + 4 * i);
            found.add(4 * i, hit->normal, 0);
            found.deepest = larger(found.deepest, glm::distance(hit->place, to));
        }
        return hit->normal;
    }

    /// Notes a particle's contact, if it has one, and returns its clearance.
    double ask(Tile<T>& tile, std::size_t i, const Vec3& carried, Memo& memo, Found& found) const {
        const double radius = tile.rows.radius[i];
        if (!(radius >= 0)) requireNotNegative("Obstacle", "a particle's radius", radius);
        const Vec3 to = vectorAt(tile.rows.position + 4 * i);
        Clearance end = (*gap_)(to, radius);
        if (glm::dot(end.normal, Vec3(memo.normal[0], memo.normal[1], memo.normal[2])) > 0.9) {
            // It is on the same side as when last asked, so it has passed through nothing.
            if (end.distance <= 0) found.add(4 * i, end.normal, -end.distance);
        } else {
            // As the obstacle sees it, so that a fast obstacle cannot pass through either.
            const Vec3 from = vectorAt(tile.start + 4 * i) + carried;
            if (end.distance <= 0 || end.distance * end.distance <= glm::dot(to - from, to - from))
                end = {0, sweep(tile, i, from, end, found)};
        }
        for (int axis = 0; axis < 3; ++axis)
            memo.normal[axis] = static_cast<float>(end.normal[axis]);
        return end.distance;
    }

    void respond(Tile<T>& tile, const Found& found) const {
        const Vec3 velocity = velocity_ * static_cast<double>(tile.velocityUnit);
        contactKernels<T>().meetObstacle(
            {tile.rows.position, tile.rows.velocity, tile.start, tile.startVelocity},
            {found.offsets,
             {found.normal[0], found.normal[1], found.normal[2]},
             found.depth,
             found.size},
            {static_cast<T>(surface_.restitution),
             static_cast<T>(surface_.friction),
             tile.h / tile.velocityUnit,
             {static_cast<T>(velocity.x), static_cast<T>(velocity.y), static_cast<T>(velocity.z)}});
        tile.odometer.travelled += 1.00001 * found.deepest * (1 + surface_.friction);
        if constexpr (!std::is_same_v<Settle, std::nullptr_t>) {
            for (std::size_t i = 0; i < found.size; ++i) {
                T* const row = tile.rows.position + found.offsets[i];
                write((*settle_)(vectorAt(row), tile.rows.radius[found.offsets[i] / 4]), row);
            }
        }
    }

    void run(const Stage<T>& stage, Tile<T>& tile) {
        const auto [first, last] = stage.membersIn(tile);
        if (first == last) return;
        TileMemo& whole = tiles_[tile.index];
        if (whole.epoch != tile.epoch) whole = {tile.epoch, clearUntil(tile.bounds()), false};
        const Vec3 carried = velocity_ * static_cast<double>(tile.h);
        const double travelled = tile.travelled(), reach = travelled + glm::length(carried);
        if (reach < whole.clearUntil) return;

        Memo once[tileSize];
        Memo* const memos = remembers_ ? &memos_[first] : once;
        for (std::size_t k = 0; k < last - first && !whole.asked; ++k)
            memos[k].clearUntil = memos[k].normal[0] = memos[k].normal[1] = memos[k].normal[2] = 0;
        Found found;
        float soonest = FLT_MAX;
        for (std::size_t k = 0; k < last - first; ++k) {
            const std::size_t i = stage.rowOf(first + k) - tile.firstRow;
            if ((tile.rows.flags[i] & ~RowFlags::carried) != 0) continue;
            Memo& memo = memos[k];
            if (!(reach < memo.clearUntil))
                memo.clearUntil =
                    static_cast<float>(0.99999 * (travelled + ask(tile, i, carried, memo, found)));
            soonest = smaller(soonest, memo.clearUntil);
        }
        whole = {tile.epoch, soonest, remembers_};
        if (found.size != 0) respond(tile, found);
    }

    std::optional<Gap> gap_;
    std::optional<Settle> settle_;
    Surface surface_;
    Vec3 velocity_{0};
    bool remembers_ = false;
    std::vector<TileMemo> tiles_;
    std::vector<Memo> memos_;
};

}  // namespace traer::detail
