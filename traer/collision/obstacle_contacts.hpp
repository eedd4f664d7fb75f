// Contacts with a convex shape, as a stage of the solver.
#pragma once

#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "traer/base/traits.hpp"
#include "traer/collision/contact_kernels.hpp"
#include "traer/collision/first_hit.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

template <class Gap>
using PrimitiveCall = decltype(std::declval<const Gap&>().primitive());

template <class Gap>
using MovedMember = decltype(Gap::moved);
template <class Gap>
using FlushFaceCall = decltype(std::declval<const Gap&>().flushFace(Vec3(), Vec3(), 0.0, Vec3()));

template <class Gap>
using IfUnknown = std::enable_if_t<Gap::unknown>;
/// Whether a shape is one of which nothing is known: it may follow particles, or be hollow. It is
/// asked about every particle in every substep, with the records up to date.
template <class Gap>
inline constexpr bool isUnknownShape = compiles<IfUnknown, Gap>;

/// A kernel refuses no radius, and in float it would lose digits on a ball far larger than the
/// scene.
template <class T>
[[nodiscard]] bool suitsKernel(const Primitive& shape, const TileBounds& box) {
    if (!isFinite(box.radius)) return false;
    if (sizeof(T) > sizeof(float) || shape.kind == Primitive::Kind::halfSpace) return true;
    double scene = 0, own = shape.size;
    for (int axis = 0; axis < 3; ++axis) {
        scene = larger(scene, larger(-box.low[axis], box.high[axis]));
        own = larger(own, larger(std::abs(shape.a[axis]), std::abs(shape.b[axis])));
    }
    return own <= 16 * scene;
}

/// Keeps a stage's members out of a shape. `Gap` gives the `Clearance` of a point with a radius,
/// and `Settle` has the last word on the position of each particle that has touched. If `Gap` also
/// has `primitive()`, the shape is measured on SIMD. If it has `moved`, the shape comes that far to
/// its place over the tick.
///
/// The shape is asked about a particle only once that may have used up its clearance, which it
/// tells by the odometer of the particle's tile. So a shape that is far away costs next to nothing.
template <class T, class Gap, class Settle>
class ObstacleStage {
public:
    static void join(Solver<T>& solver, Stage<T>& stage, Surface surface, const Vec3& velocity,
                     const Vec3& gravity, Gap gap, Settle settle) {
        auto& own = stage.template keep<ObstacleStage>();
        own.gap_.emplace(gap), own.settle_.emplace(settle);
        own.surface_ = surface;
        own.velocity_ = velocity;
        own.gravity_ = gravity;
        own.speed_ = glm::length(velocity);
        if constexpr (compiles<MovedMember, Gap>) own.moved_ = gap.moved;
        own.distanceMoved_ = glm::length(own.moved_);
        own.remembers_ = solver.substepsLeft() > 1 && !isUnknownShape<Gap>;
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

        void forget() { clearUntil = normal[0] = normal[1] = normal[2] = 0; }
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

    /// How far the shape has yet to come, at the end of a substep.
    [[nodiscard]] Vec3 lagIn(const Tile<T>& tile) const { return moved_ * tile.share.toCome; }
    /// The shape as it is then.
    [[nodiscard]] auto gapIn(const Tile<T>& tile) const {
        return [this, lag = lagIn(tile)](const Vec3& centre, double radius) -> Clearance {
            return (*gap_)(centre + lag, radius);
        };
    }
    /// How far it comes in a substep.
    [[nodiscard]] Vec3 travelIn(const Tile<T>& tile) const {
        return distanceMoved_ * tile.share.own > 0 ? moved_ * tile.share.own
                                                   : velocity_ * static_cast<double>(tile.h);
    }

    /// All of a convex shape is behind the plane that touches it nearest to the box's centre.
    [[nodiscard]] double clearUntil(Tile<T>& tile) const {
        const TileBounds& box = tile.bounds();
        const Vec3 low(box.low[0], box.low[1], box.low[2]),
            high(box.high[0], box.high[1], box.high[2]);
        if (!isFinite(glm::dot(high - low, Vec3(1)) + box.radius)) return 0;
        const Clearance middle = gapIn(tile)((low + high) / 2.0, box.radius);
        return box.travelled +
               0.999 * (middle.distance - glm::dot(glm::abs(middle.normal), high - low) / 2);
    }

    /// Finds the face that a particle hit on its way, however fast it came. Returns its normal.
    Vec3 sweep(Tile<T>& tile, std::size_t i, const Vec3& from, const Clearance& end,
               Found& found) const {
        const Vec3 to = vectorAt(tile.rows.position + 4 * i);
        const std::optional<Hit> hit = firstHit(gapIn(tile), from, to, tile.rows.radius[i]);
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

    /// A particle that slides from one box onto the next, flush with it, sinks a little on the way.
    /// It must then meet the face that it was level with, and not the edge or the side.
    [[nodiscard]] std::optional<Clearance> faceSlidOn([[maybe_unused]] const Tile<T>& tile,
                                                      [[maybe_unused]] std::size_t i,
                                                      [[maybe_unused]] const Vec3& from,
                                                      [[maybe_unused]] const Clearance& end) const {
        if constexpr (compiles<FlushFaceCall, Gap>) {
            const Vec3 to = vectorAt(tile.rows.position + 4 * i);
            const double radius = tile.rows.radius[i];
            const auto face = gap_->flushFace(from + lagIn(tile), to + lagIn(tile), radius,
                                              vectorAt(tile.rows.force + 4 * i));
            if (face && (end.distance <= 0 || firstHit(gapIn(tile), from, to, radius))) return face;
        }
        return std::nullopt;
    }

    /// Notes a particle's contact, if it has one, and returns its clearance.
    double ask(Tile<T>& tile, std::size_t i, Memo& memo, Found& found) const {
        const double radius = tile.rows.radius[i];
        if (!(radius >= 0)) requireNotNegative("Obstacle", "a particle's radius", radius);
        const Vec3 to = vectorAt(tile.rows.position + 4 * i);
        // As the obstacle sees it, so that a fast obstacle cannot pass through either.
        const Vec3 from = vectorAt(tile.start + 4 * i) + travelIn(tile);
        Clearance end = gapIn(tile)(to, radius);
        const bool mayTouch =
            end.distance <= 0 || end.distance * end.distance <= glm::dot(to - from, to - from);
        if (const auto face = mayTouch ? faceSlidOn(tile, i, from, end) : std::nullopt) {
            found.add(4 * i, face->normal, larger(-face->distance, 0.0));
            end = {0, face->normal};
        } else if (glm::dot(end.normal, Vec3(memo.normal[0], memo.normal[1], memo.normal[2])) >
                   0.9) {
            // It is on the same side as when last asked, so it has passed through nothing.
            if (end.distance <= 0) found.add(4 * i, end.normal, -end.distance);
        } else if (mayTouch) {
            end = {0, sweep(tile, i, from, end, found)};
        }
        for (int axis = 0; axis < 3; ++axis)
            memo.normal[axis] = static_cast<float>(end.normal[axis]);
        return end.distance;
    }

    [[nodiscard]] static ContactRows<T> rowsOf(const Tile<T>& tile) {
        return {tile.rows.position, tile.rows.velocity, tile.start, tile.startVelocity};
    }
    [[nodiscard]] Response<T> responseIn(const Tile<T>& tile) const {
        const BasicVec3<T> velocity(velocity_ * static_cast<double>(tile.velocityUnit));
        const BasicVec3<T> gravity(gravity_ * static_cast<double>(tile.h * tile.velocityUnit));
        return {static_cast<T>(surface_.restitution),
                static_cast<T>(surface_.friction),
                tile.h / tile.velocityUnit,
                {velocity.x, velocity.y, velocity.z},
                {gravity.x, gravity.y, gravity.z}};
    }
    void notePush(Tile<T>& tile, double depth) const {
        tile.odometer.travelled += 1.00001 * depth * (1 + surface_.friction);
    }
    void settle([[maybe_unused]] Tile<T>& tile, [[maybe_unused]] std::size_t i) const {
        if constexpr (settles) {
            T* const row = tile.rows.position + 4 * i;
            const Vec3 from = vectorAt(row), to = (*settle_)(from, tile.rows.radius[i]);
            write(to, row);
            if (to != from) tile.odometer.travelled += 1.00001 * glm::distance(from, to);
        }
    }

    void respond(Tile<T>& tile, const Found& found) const {
        if (found.size == 0) return;
        contactKernels<T>().meetObstacle(rowsOf(tile),
                                         {found.offsets,
                                          {found.normal[0], found.normal[1], found.normal[2]},
                                          found.depth,
                                          found.size},
                                         responseIn(tile));
        notePush(tile, found.deepest);
        for (std::size_t i = 0; i < found.size; ++i) settle(tile, found.offsets[i] / 4);
    }

    /// Asks the shape about each member that may have used up its clearance.
    void meetEach(const Stage<T>& stage, Tile<T>& tile, TileMemo& whole, double reach) {
        const auto [first, last] = stage.membersIn(tile);
        Memo once[tileSize];
        Memo* const memos = remembers_ ? &memos_[first] : once;
        for (std::size_t k = 0; k < last - first && !(remembers_ && whole.asked); ++k)
            memos[k].forget();
        Found found;
        const double travelled = tile.travelled();
        float soonest = FLT_MAX;
        for (std::size_t k = 0; k < last - first; ++k) {
            const std::size_t i = stage.rowOf(first + k) - tile.firstRow;
            if (tile.rows.inverseMass[i] == 0) continue;
            Memo& memo = memos[k];
            if (!(reach < memo.clearUntil))
                memo.clearUntil =
                    static_cast<float>(0.99999 * (travelled + ask(tile, i, memo, found)));
            soonest = smaller(soonest, memo.clearUntil);
        }
        whole = {tile.epoch, soonest, remembers_};
        respond(tile, found);
    }

    /// Has a kernel measure all the members at once, and asks only about those that came fast.
    void meetAll(const Stage<T>& stage, Tile<T>& tile, TileMemo& whole,
                 const Primitive& shape) const {
        T ofMembers[tileSize];
        if (!stage.everyRow) {
            for (T& inverseMass : ofMembers) inverseMass = 0;
            const auto [first, last] = stage.membersIn(tile);
            for (std::size_t k = first; k < last; ++k)
                ofMembers[stage.members[k] - tile.firstRow] =
                    tile.rows.inverseMass[stage.members[k] - tile.firstRow];
        }
        PrimitiveContacts<T> contacts(tile.rows.radius,
                                      stage.everyRow ? tile.rows.inverseMass : ofMembers,
                                      tile.rows.size, settles);
        contactKernels<T>().meetPrimitive(rowsOf(tile), shape, contacts, responseIn(tile));
        whole.clearUntil =
            contacts.fastCount != 0 ? 0 : tile.travelled() + 0.999 * contacts.nearest;
        notePush(tile, larger(-contacts.nearest, 0.0));
        for (std::size_t k = 0; k < contacts.touchedCount; ++k) settle(tile, contacts.touched[k]);
        Found found;
        for (std::size_t k = 0; k < contacts.fastCount; ++k) {
            Memo memo;
            memo.forget();
            ask(tile, contacts.fast[k], memo, found);
        }
        respond(tile, found);
    }

    void run(const Stage<T>& stage, Tile<T>& tile) {
        if (const auto [first, last] = stage.membersIn(tile); first == last) return;
        TileMemo& whole = tiles_[tile.index];
        if constexpr (isUnknownShape<Gap>) return meetEach(stage, tile, whole, 0);
        if (whole.epoch != tile.epoch) whole = {tile.epoch, clearUntil(tile), false};
        const double reach = tile.travelled() + speed_ * std::abs(tile.h) + distanceMoved_;
        if (reach < whole.clearUntil) return;
        if constexpr (compiles<PrimitiveCall, Gap>) {
            const Primitive shape = gap_->primitive().movedBack(lagIn(tile));
            // The kernel tells what may have passed through by the surface's velocity.
            const double unforeseen =
                glm::distance(travelIn(tile), velocity_ * static_cast<double>(tile.h));
            if (suitsKernel<T>(shape, tile.bounds()) &&
                (shape.kind == Primitive::Kind::halfSpace || unforeseen <= 0.2 * shape.size))
                return meetAll(stage, tile, whole, shape);
        }
        meetEach(stage, tile, whole, reach);
    }

    static constexpr bool settles = !std::is_same_v<Settle, std::nullptr_t>;

    std::optional<Gap> gap_;
    std::optional<Settle> settle_;
    Surface surface_;
    Vec3 velocity_{0}, moved_{0}, gravity_{0};
    double speed_ = 0, distanceMoved_ = 0;
    bool remembers_ = false;
    std::vector<TileMemo> tiles_;
    std::vector<Memo> memos_;
};

}  // namespace traer::detail
