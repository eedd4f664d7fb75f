// A rigid surface of any shape, which has two sides and no inside.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "traer/collision/solid.hpp"

namespace traer::detail {

/// A turn about the origin, as a unit quaternion, and then a move.
struct Pose {
    Xyz position;
    Xyz turnAxis;  ///< Times the sine of half the angle.
    double turnCosine = 1;

    template <class A>
    void describeState(A& archive) {
        archive("position", position)("turnAxis", turnAxis)("turnCosine", turnCosine);
    }
};

[[nodiscard]] bool operator==(const Pose& a, const Pose& b);
/// The pose that is a share of the shorter way from one to another.
[[nodiscard]] Pose mix(const Pose& from, const Pose& to, double share);

/// Its triangles or segments, sorted for searching. It never changes, so copies share it.
class ShellPieces;

/// `indices` has three to a triangle. If `isFlat`, it has two to a segment in the xy plane, which
/// reaches for ever along z. Throws `std::invalid_argument` unless they are finite and have a size.
[[nodiscard]] std::shared_ptr<const ShellPieces> makeShellPieces(
    const char* call, const std::vector<Xyz>& vertices, const std::vector<std::uint32_t>& indices,
    bool isFlat);
/// Three for each triangle, or two for each segment.
[[nodiscard]] std::vector<Xyz> cornersOf(const ShellPieces& pieces);

/// A place in the pieces' own frame, and a distance within which there is none. That holds for as
/// long as they are the same pieces.
struct Clearing {
    float centre[3] = {}, radius = -1;
};

/// Pieces that go from one pose to another in the course of a tick. Each is convex, and a particle
/// meets those near it as it would as many obstacles.
class Shell final : public Solid {
public:
    void place(const std::shared_ptr<const ShellPieces>& pieces, double thickness, const Pose& from,
               const Pose& to);

    /// Its pose when a share of the tick is still to come.
    [[nodiscard]] Pose poseAt(double toCome) const;
    /// Where a point that it carries from one pose to another ends up.
    [[nodiscard]] static Xyz carry(const Xyz& point, const Pose& from, const Pose& to);
    /// Adds to `found` the pieces within `reach` of a ball. Returns the ball's clearance, or if
    /// that is over `horizon`, that.
    double findPieces(const Pose& pose, const Xyz& centre, double radius, double reach,
                      double horizon, std::vector<Piece>& found) const;

    /// Whether `findPieces` would give the horizon, as far as a clearing tells. It is renewed once
    /// the ball has left it.
    [[nodiscard]] bool isBeyond(const Pose& pose, const Xyz& centre, double radius, double horizon,
                                Clearing& clearing) const;
    [[nodiscard]] const std::shared_ptr<const ShellPieces>& pieces() const { return pieces_; }

    /// At most the distance from it, where the tick will leave it. It gives no normal.
    [[nodiscard]] Gap gap(const Xyz& centre, double radius) const override;
    [[nodiscard]] Xyz settle(const Xyz& centre, double /*radius*/) const override { return centre; }

private:
    std::shared_ptr<const ShellPieces> pieces_;
    double halfThickness_ = 0;
    Pose from_, to_;
};

}  // namespace traer::detail
