// Listing the contacts that solids may have with each other and with particles. Only compiled files
// include this.
#pragma once

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "traer/bodies/colliders.hpp"
#include "traer/bodies/manifold.hpp"

namespace traer::detail {

/// A box round a ball's way. A flat one reaches for ever along z.
[[nodiscard]] inline Aabb boxOf(const Xyz& place, const Xyz& way, double reach, bool isFlat) {
    Aabb box;
    box.add(place, reach);
    box.add(place + way, reach);
    if (isFlat) {
        box.low.z = -HUGE_VAL;
        box.high.z = HUGE_VAL;
    }
    return box;
}

/// It holds only working memory.
class SolidSearch {
public:
    /// Finds where each collider is and may go, and then adds contacts and locks to the world. Two
    /// movers that have a joint do not meet.
    void run(Colliders& colliders, SolidWorld& world);

private:
    /// A ball that may touch a collider: a particle, or a corner of a rigid body.
    struct Probe {
        std::uint32_t row;
        /// Null for a particle.
        const Collider* body;
        std::size_t feature;
        Xyz place, way;
        double radius, margin;
        /// The other half of what the contact is like.
        double friction, pushLimit;
        /// What has been added to its place, if it is an image across the sides of a `Wrap`.
        Xyz shift;
    };

    /// Where a probe is to a soft solid. One of its own particles is neither inside nor outside.
    enum class Side { outside, inside, own };

    void placeParts(const Collider& body);
    void placeRigid(Collider& body);
    void placeSoft(Collider& solid);
    [[nodiscard]] bool mayMeet(std::uint32_t row, const Collider& other) const;
    [[nodiscard]] Probe probeOf(std::uint32_t row, const Collider& like, const Xyz& shift) const;
    [[nodiscard]] static Probe probeOf(const Collider& body, std::size_t feature, const Xyz& place,
                                       double radius, const Xyz& shift);
    /// Calls `visit(index, shift)` for each collider that a row's box, or an image of it, overlaps.
    template <class Visit>
    void forEachNear(std::uint32_t row, const Aabb& box, const Visit& visit) const;

    /// These return whether anything is deep inside. `shift` moves the first to its image.
    [[nodiscard]] bool meet(const Collider& a, const Collider& b, const Xyz& shift);
    [[nodiscard]] bool meetRigid(const Collider& a, const Collider& b, const Xyz& shift);
    [[nodiscard]] bool meetHulls(const Collider& a, std::size_t ownPart, const Collider& b,
                                 std::size_t part, const Xyz& shift);
    [[nodiscard]] bool meetWithDepth(const Collider& flat, const Collider& deep, const Xyz& shift);
    [[nodiscard]] bool meetCorners(const Collider& own, const Collider& other, const Xyz& shift);
    /// These return whether the probe is inside.
    bool meet(const Probe& probe, const Collider& other);
    bool meetPart(const Probe& probe, const Collider& body, std::size_t part);
    bool meetFaces(const Probe& probe, const Collider& solid, bool isOwn);
    void findFaces(const Probe& probe, const Collider& solid, const Xyz& from, double reach,
                   Side side);
    void meetOthers(std::uint32_t index);
    void meetLoose(std::uint32_t row);

    [[nodiscard]] bool holds(const Collider& collider, const Xyz& point) const;
    [[nodiscard]] bool holdsACell(const Collider& collider, const Collider& other,
                                  const Xyz& shift) const;
    [[nodiscard]] double distanceTo(const Corners& face, Xyz point) const;
    void lock(const Collider& a, const Collider& b, const Xyz& shift);
    Touching& add(const Probe& probe, const Collider& other, Touching::Kind kind);

    Colliders* colliders_ = nullptr;
    SolidWorld* world_ = nullptr;
    BoxTree tree_;
    ManifoldFinder manifolds_;
    Hull image_;
    std::vector<Xyz> centres_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> jointed_;
    std::vector<std::pair<double, std::uint32_t>> near_;
};

}  // namespace traer::detail
