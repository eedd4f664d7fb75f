// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/obstacle_contacts.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/checks.hpp"
#include "traer/base/finite.hpp"
#include "traer/collision/obstacle_broad_phase.hpp"
#include "traer/collision/obstacle_shell.hpp"
#include "traer/collision/shell.hpp"
#include "traer/collision/touch.hpp"

namespace traer::detail {
namespace {

/// A kernel refuses no radius, and in float it would lose digits on a ball far larger than the
/// scene.
template <class T>
bool suitsKernel(const Primitive& shape, const TileBounds& box) {
    if (!isFiniteNumber(box.radius)) return false;
    if (sizeof(T) > sizeof(float) || shape.kind == Primitive::Kind::halfSpace) return true;
    double scene = 0, own = shape.size;
    for (int axis = 0; axis < 3; ++axis) {
        scene = std::max({scene, -box.low[axis], box.high[axis]});
        own = std::max({own, std::abs(shape.a[axis]), std::abs(shape.b[axis])});
    }
    return own <= 16 * scene;
}

Primitive movedBack(Primitive shape, const Xyz& by) {
    if (shape.kind == Primitive::Kind::halfSpace) {
        shape.size -= dot(Xyz::of(shape.a), by);
    } else {
        (Xyz::of(shape.a) - by).store(shape.a);
        (Xyz::of(shape.b) - by).store(shape.b);
    }
    return shape;
}

template <class T>
ContactRows<T> rowsOf(const Tile<T>& tile, const Response<T>& response) {
    const bool ownCount = response.friction == 0 && tile.ownFrictions != nullptr;
    return {tile.rows.position, tile.rows.velocity,
            tile.start,         tile.startVelocity,
            tile.warmImpulses,  ownCount ? tile.ownFrictions->from(tile.firstRow) : nullptr};
}

}  // namespace

template <class T>
struct ObstacleContacts<T>::Found {
    std::uint32_t offsets[tileSize];
    T normal[3][tileSize], depth[tileSize];
    std::size_t size = 0;
    double deepest = 0;

    void add(std::size_t i, const Xyz& n, double by) {
        offsets[size] = static_cast<std::uint32_t>(4 * i);
        for (std::size_t axis = 0; axis < 3; ++axis) normal[axis][size] = static_cast<T>(n[axis]);
        depth[size++] = static_cast<T>(by);
        deepest = std::max(deepest, std::abs(by));
    }
    void add(Tile<T>& tile, std::size_t i, const Touch& touch, bool slides, bool bounces) {
        const Xyz back = touch.place - Xyz::of(tile.rows.position + 4 * i);
        const double sunk = std::max(dot(back, touch.normal), 0.0);
        if (slides) return add(i, touch.normal, sunk);
        // A bounce is judged by the whole of the fall.
        const double left = bounces ? sunk : 0;
        (touch.place - touch.normal * left).store(tile.rows.position + 4 * i);
        add(i, touch.normal, left);
        deepest = std::max(deepest, length(back));
    }
};

template <class T>
void ObstacleContacts<T>::open(const Solid& solid, const Xyz& gravity, std::size_t rows) {
    solid_ = &solid;
    gravity_ = gravity;
    rows_ = rows;
    excused_.clear();
    restitution_ = solid.restitution;
    friction_ = solid.friction;
    speed_ = length(solid.velocity);
    distanceMoved_ = length(solid.moved) + solid.sweep;
    remembers_ = false;
    tiles_.resize(tilesFor(rows));
    if (solid.shell == nullptr) return;
    nearPieces_.resize(tiles_.size());
    shellMemory_.open(*solid.shell, rows);
}

template <class T>
void ObstacleContacts<T>::standIn(const ObstacleContacts& other, const Question<T>& question,
                                  const RowOrder& order) {
    stage.everyRow = other.stage.everyRow;
    stage.members.clear();
    const auto later = other.group.lock();
    for (std::uint32_t i = 0; i < question.rows.size && !stage.everyRow; ++i) {
        const Record* const particle = question.particles.first[i];
        const std::uint32_t row = order.rowOf(particle->slot);
        if (row < other.rows_ ? other.hasRow(row) : later && later->has(particle))
            stage.members.push_back(i);
    }
    open(*other.solid_, other.gravity_, question.rows.size);
    distanceMoved_ = 0;
    if (question.isSlippery) restitution_ = friction_ = 0;
}

template <class T>
void ObstacleContacts<T>::willMark(std::size_t rows) {
    remembers_ = true;
    memos_.resize(stage.everyRow ? rows : stage.members.size());
}

template <class T>
bool ObstacleContacts<T>::hasRow(std::size_t row) const {
    if (isExcused(row)) return false;
    return stage.everyRow || std::binary_search(stage.members.begin(), stage.members.end(), row);
}

template <class T>
Gap ObstacleContacts<T>::gapIn(const Tile<T>& tile, const Xyz& centre, double radius) const {
    return solid_->gap(centre + solid_->lagAt(tile.share.toCome), radius);
}

template <class T>
Xyz ObstacleContacts<T>::travelIn(const Tile<T>& tile) const {
    return distanceMoved_ * tile.share.own > 0 ? solid_->moved * tile.share.own
                                               : solid_->velocity * tile.h;
}

template <class T>
double ObstacleContacts<T>::radiusOf(const Tile<T>& tile, std::size_t i) {
    const double radius = tile.rows.radius[i];
    if (!(radius >= 0)) requireNotNegative("Obstacle", "a particle's radius", radius);
    return radius;
}

template <class T>
double ObstacleContacts<T>::reachOf(const BallPath& path) {
    return 2 * length(path.to - path.from) + 4 * path.rounding;
}

/// It is as the solid sees it, so that a fast solid cannot pass through either.
template <class T>
BallPath ObstacleContacts<T>::pathOf(const Tile<T>& tile, std::size_t i) const {
    Xyz from = Xyz::of(tile.start + 4 * i) + travelIn(tile);
    if (const Shell* const shell = solid_->shell; shell != nullptr && distanceMoved_ > 0)
        from = Shell::carry(from, shell->at(tile.share.begun()), shell->at(tile.share.toCome));
    const Xyz to = Xyz::of(tile.rows.position + 4 * i);
    const double size = std::abs(from.x) + std::abs(from.y) + std::abs(from.z) + std::abs(to.x) +
                        std::abs(to.y) + std::abs(to.z);
    return {from, to, relativeRounding * (size + tile.rows.radius[i])};
}

/// Notes a particle's contact, if it has one, and returns its clearance.
template <class T>
double ObstacleContacts<T>::ask(Tile<T>& tile, std::size_t i, Memo& memo, Found& found) const {
    const double radius = radiusOf(tile, i);
    const BallPath path = pathOf(tile, i);
    const auto gapAt = [&](const Xyz& centre) { return gapIn(tile, centre, radius); };
    Gap end = gapAt(path.to);
    const Xyz way = path.to - path.from;
    if (areAlike(end.normal, Xyz::of(memo.normal))) {
        // It is on the same side as when last asked, so it has passed through nothing.
        if (end.distance <= 0) found.add(i, end.normal, -end.distance);
    } else if (end.distance <= 0 || end.distance * end.distance <= dot(way, way)) {
        const std::optional<Touch> touch = touchOf(gapAt, path, end);
        if (touch)
            found.add(tile, i, *touch, touch->isShallow || touch->share == 0, restitution_ > 0);
        end = {0, touch ? touch->normal : end.normal};
    }
    end.normal.store(memo.normal);
    return end.distance;
}

template <class T>
Response<T> ObstacleContacts<T>::responseIn(const Tile<T>& tile, const Xyz& velocity) const {
    Response<T> response = {static_cast<T>(restitution_),
                            static_cast<T>(friction_),
                            tile.h / tile.velocityUnit,
                            {},
                            {}};
    (velocity * tile.velocityUnit).store(response.velocity);
    (gravity_ * (tile.h * tile.velocityUnit)).store(response.gravity);
    return response;
}

template <class T>
void ObstacleContacts<T>::notePush(Tile<T>& tile, double depth) const {
    const double own = tile.ownFrictions != nullptr ? tile.ownFrictions->greatest() : 0;
    tile.motionBound.travelled += 1.00001 * depth * (1 + std::max(friction_, own));
}

template <class T>
void ObstacleContacts<T>::settle(Tile<T>& tile, std::size_t i) const {
    T* const row = tile.rows.position + 4 * i;
    const Xyz from = Xyz::of(row), to = solid_->settle(from, tile.rows.radius[i]);
    to.store(row);
    if (dot(to - from, to - from) != 0) tile.motionBound.travelled += 1.00001 * length(to - from);
}

template <class T>
void ObstacleContacts<T>::respond(Tile<T>& tile, const Found& found,
                                  const Response<T>& response) const {
    if (found.size == 0) return;
    T before[4 * tileSize];
    for (std::size_t k = 0; k < found.size && tile.encounters != nullptr; ++k)
        std::copy_n(tile.rows.velocity + found.offsets[k], 3, before + 4 * k);
    contactKernels<T>().meetObstacle(rowsOf(tile, response),
                                     {found.offsets,
                                      {found.normal[0], found.normal[1], found.normal[2]},
                                      found.depth,
                                      found.size},
                                     response);
    tile.isTouched = true;
    notePush(tile, found.deepest);
    if (tile.pushes != nullptr) {
        RowSet pushed;
        for (std::size_t i = 0; i < found.size; ++i) pushed.add(found.offsets[i] / 4);
        tile.pushes->once.merge(pushed, tile.pushes->twice);
    }
    for (std::size_t i = 0; i < found.size && solid_->settles; ++i)
        settle(tile, found.offsets[i] / 4);
    for (std::size_t k = 0; k < found.size && tile.encounters != nullptr; ++k) {
        report(tile, found.offsets[k] / 4,
               {found.normal[0][k], found.normal[1][k], found.normal[2][k]},
               Xyz::of(before + 4 * k), Xyz::of(response.velocity) * (1.0 / tile.velocityUnit));
    }
}

/// A particle that falls has gained speed since it passed the surface, and that is taken off.
template <class T>
void ObstacleContacts<T>::report(Tile<T>& tile, std::size_t i, const Xyz& normal, const Xyz& before,
                                 const Xyz& ofSurface) const {
    if (tile.encounters == nullptr) return;
    const Xyz place = Xyz::of(tile.rows.position + 4 * i);
    Encounter& own = tile.encounters->emplace_back(
        Encounter{static_cast<std::uint32_t>(tile.firstRow + i), Encounter::noRow, stage.rule,
                  place - normal * tile.rows.radius[i], normal,
                  Xyz::of(tile.rows.velocity + 4 * i) - before});
    own.setSpeeds(before * (1.0 / tile.velocityUnit) - ofSurface);
    const double pull = std::max(-dot(gravity_, normal), 0.0), start = own.closing - pull * tile.h;
    const double height = dot(Xyz::of(tile.start + 4 * i) + ofSurface * tile.h - place, normal);
    own.closing =
        std::min(own.closing, std::sqrt(std::max(start * start + 2 * pull * height, 0.0)));
}

template <class T>
bool ObstacleContacts<T>::isBeside(const Xyz& centre, double radius, const Xyz& normal,
                                   TickShare share, double h) const {
    const double within = partingShare * radius + length(gravity_) * h * h +
                          16 * relativeRounding * (length(centre) + radius);
    const auto isNear = [&](const Gap& gap) {
        return gap.distance <= within && dot(gap.normal, normal) > sameSide;
    };
    const Shell* const shell = solid_->shell;
    if (shell == nullptr) return isNear(solid_->gap(centre + solid_->lagAt(share.toCome), radius));
    std::vector<Piece> pieces;
    shell->findPieces(shell->at(share.toCome), centre, radius, within, within, pieces);
    return std::any_of(pieces.begin(), pieces.end(),
                       [&](const Piece& piece) { return isNear(piece.gap(centre, radius)); });
}

template <class T>
void ObstacleContacts<T>::meetOne(Tile<T>& tile, std::size_t i, const NearObstacle<T>& one,
                                  const Touch& touch, bool slides) const {
    Response<T> response = responseIn(tile, one.velocity);
    if (one.wasMet) response.restitution = 0;
    Found found;
    found.add(tile, i, touch, slides, response.restitution > 0);
    respond(tile, found, response);
}

/// Has a kernel measure all the members at once, and asks only about those that came fast.
template <class T>
void ObstacleContacts<T>::meetAll(Tile<T>& tile, const T* inverseMass, const Primitive& shape) {
    T ofMembers[tileSize];
    if (!stage.everyRow) {
        std::fill_n(ofMembers, tileSize, T(0));
        const auto [first, last] = stage.membersIn(tile);
        for (std::size_t k = first; k < last; ++k)
            ofMembers[stage.members[k] - tile.firstRow] =
                inverseMass[stage.members[k] - tile.firstRow];
    }
    PrimitiveContacts<T> contacts = {tile.rows.radius, stage.everyRow ? inverseMass : ofMembers,
                                     tile.rows.size,
                                     static_cast<T>(std::min(1.01 * reachIn(tile), 1e38))};
    T before[4 * tileSize];
    if (tile.encounters != nullptr) std::copy_n(tile.rows.velocity, 4 * tile.rows.size, before);
    const Response<T> response = responseIn(tile, solid_->velocity);
    contactKernels<T>().meetPrimitive(rowsOf(tile, response), shape, contacts, response);
    tiles_[tile.index].clearUntil =
        inverseMass == tile.rows.inverseMass ? tile.travelled() + 0.999 * contacts.nearest : 0;
    tile.isTouched = tile.isTouched || contacts.nearest <= 0;
    notePush(tile, std::max(-contacts.nearest, 0.0));
    if (tile.pushes != nullptr) tile.pushes->once.merge(contacts.touched, tile.pushes->twice);
    if (solid_->settles) contacts.touched.forEach([&](std::size_t i) { settle(tile, i); });
    if (tile.encounters != nullptr) {
        contacts.touched.forEach([&](std::size_t i) {
            report(tile, i, gapIn(tile, Xyz::of(tile.rows.position + 4 * i), 0).normal,
                   Xyz::of(before + 4 * i), solid_->velocity);
        });
    }
    Found found;
    contacts.fast.forEach([&](std::size_t i) {
        Memo memo;  // NOLINT(clang-analyzer-optin.cplusplus.UninitializedObject): it is set next.
        memo.forget();
        static_cast<void>(ask(tile, i, memo, found));
        tiles_[tile.index].clearUntil = 0;
    });
    respond(tile, found, response);
}

template <class T>
void ObstacleContacts<T>::meet(Tile<T>& tile, const T* inverseMass) {
    if (expelsIn(tile)) expel(tile);
    if (solid_->shell != nullptr) return;  // All that are near it have met its pieces.
    if (solid_->primitive) {
        const Primitive shape = movedBack(*solid_->primitive, solid_->lagAt(tile.share.toCome));
        // The kernel tells what may have passed through by the surface's velocity.
        const double unforeseen = length(travelIn(tile) - solid_->velocity * tile.h);
        if (suitsKernel<T>(shape, tile.bounds()) &&
            (shape.kind == Primitive::Kind::halfSpace || unforeseen <= 0.2 * shape.size))
            return meetAll(tile, inverseMass, shape);
    }
    Found found;
    forEachDue(tile, inverseMass,
               [&](std::size_t i, Memo& memo) { return ask(tile, i, memo, found); });
    respond(tile, found, responseIn(tile, solid_->velocity));
}

template class ObstacleContacts<float>;
template class ObstacleContacts<double>;

}  // namespace traer::detail
