// Obstacles of any shape.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "traer/base/elementary.hpp"
#include "traer/collision/shell.hpp"
#include "traer/collision/track.hpp"
#include "traer/constraints/solver.hpp"
#include "traer/sketch/builders.hpp"

namespace traer {

/// What obstacles of any shape have in common. Each is a thin wall with two sides, so a particle
/// stays inside a closed one or outside it, as it began.
///
/// If you move or turn one, it travels there through the next tick, or all the ticks of a clock's
/// frame, and pushes what is in its way.
class ShellObstacle : public OnGroup, public SolverRule {
public:
    /// The most triangles or segments that one may have.
    static constexpr double pieceLimit = 5'000'000;

    /// Where the origin of its vertices is.
    Vec3 position{0};
    /// How far it is turned about that, in radians.
    double angle = 0;
    /// The thickness of its wall.
    double thickness = 0;
    /// How it feels.
    Surface surface;

    /// Makes the next tick find it at its new place, without having travelled there.
    void jump() { track_ = {}; }

private:
    friend class PolylineObstacle;
    friend class MeshObstacle;

    ShellObstacle(const char* name, Surface feel, Group chosen)
        : OnGroup{std::move(chosen)}, surface(detail::checked(name, feel)), name_(name) {}

    template <class A>
    void describeShell(A& archive, bool isFlat) {
        OnGroup::describeState(archive);
        archive("position", position)("angle", angle)("thickness", thickness)("surface", surface);
        track_.describeState(archive);
        std::vector<detail::Xyz> corners;
        if (!archive.isLoading()) corners = detail::cornersOf(*pieces_);
        archive("corners", corners);
        if (!archive.isLoading()) return;
        const std::size_t each = isFlat ? 2 : 3;
        archive.require(corners.size() % each == 0 &&
                            corners.size() <= each * static_cast<std::size_t>(pieceLimit),
                        "its corners make whole pieces");
        std::vector<std::uint32_t> indices(corners.size());
        std::iota(indices.begin(), indices.end(), 0U);
        setPieces(corners, indices, isFlat);
    }

    void setPieces(const std::vector<detail::Xyz>& vertices,
                   const std::vector<std::uint32_t>& indices, bool isFlat) {
        pieces_ = detail::makeShellPieces(name_, vertices, indices, isFlat);
    }

    [[nodiscard]] detail::Pose poseAbout(const Vec3& axis) const {
        detail::requireFinite(name_, "position", position);
        detail::requireFinite(name_, "angle", angle);
        detail::requirePositive(name_, "the length of axis", glm::length(axis));
        return {detail::Xyz::of(position),
                detail::Xyz::of(glm::normalize(axis) * detail::sine(angle / 2)),
                detail::cosine(angle / 2)};
    }

    template <class T>
    void joinTurnedAbout(BasicSolver<T>& solver, const Vec3& axis) const {
        detail::requireNotNegative(name_, "thickness", thickness);
        const detail::Pose pose = poseAbout(axis);
        const auto& engine = detail::Access::engine(solver.system());
        const bool isTick = engine.h != 0;
        if (isTick) track_.update(pose, engine.time, engine.ticksLeft);
        detail::Access::keepOut(solver, group, detail::checked(name_, surface),
                                [&](auto& stage) -> detail::Solid& {
                                    auto& shell = stage.template keep<detail::Shell>();
                                    shell.place(pieces_, thickness, isTick ? track_.from : pose,
                                                isTick ? track_.to : pose);
                                    return shell;
                                });
    }

    const char* name_;
    std::shared_ptr<const detail::ShellPieces> pieces_;
    mutable detail::Track<detail::Pose> track_;
};

/// A line through points in the xy plane, which reaches for ever along z: a cup, a funnel or a
/// hill.
class PolylineObstacle : public ShellObstacle, detail::BuiltIn<PolylineObstacle> {
public:
    /// `points` holds at least two GLM vectors. To close it, end with the first again.
    template <class Points = std::vector<Vec2>, class = typename Points::iterator>
    explicit PolylineObstacle(const Points& points, Surface feel = {}, Group chosen = {})
        : ShellObstacle("PolylineObstacle", feel, std::move(chosen)) {
        detail::requireBetween("PolylineObstacle", "the number of points",
                               static_cast<double>(points.size()), 2, pieceLimit);
        std::vector<detail::Xyz> vertices;
        std::vector<std::uint32_t> indices;
        for (const auto& point : points) {
            const auto index = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back({point.x, point.y, 0});
            if (index > 0) indices.insert(indices.end(), {index - 1, index});
        }
        setPieces(vertices, indices, true);
    }

    /// Hands it to the solver.
    template <class T>
    void join(BasicSolver<T>& solver) const {
        joinTurnedAbout(solver, {0, 0, 1});
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::PolylineObstacle";
    /// For `load` to fill.
    explicit PolylineObstacle(detail::Blank /*blank*/)
        : ShellObstacle("PolylineObstacle", {}, {}) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        describeShell(archive, true);
    }

private:
    friend struct detail::Access;
    void beginFrame() const { track_.goal = poseAbout({0, 0, 1}); }
};

/// A surface of triangles. It need not be closed or welded, and its triangles may face either way.
class MeshObstacle : public ShellObstacle, detail::BuiltIn<MeshObstacle> {
public:
    /// What `angle` turns it about.
    Vec3 axis{0, 1, 0};

    /// `vertices` holds GLM vectors, and `indices` has three to a triangle.
    template <class Vertices = std::vector<Vec3>, class Indices = std::vector<int>>
    MeshObstacle(const Vertices& vertices, const Indices& indices, Surface feel = {},
                 Group chosen = {})
        : ShellObstacle("MeshObstacle", feel, std::move(chosen)) {
        const char* const name = "MeshObstacle";
        detail::requireBetween(name, "the number of triangles",
                               std::ceil(static_cast<double>(indices.size()) / 3), 1, pieceLimit);
        std::vector<detail::Xyz> places;
        places.reserve(vertices.size());
        for (const auto& vertex : vertices) places.push_back({vertex.x, vertex.y, vertex.z});
        std::vector<std::uint32_t> corners;
        for (const detail::Corners& three : detail::trianglesOf(name, indices, places.size()))
            corners.insert(corners.end(), three.begin(), three.end());
        setPieces(places, corners, false);
    }

    /// Hands it to the solver.
    template <class T>
    void join(BasicSolver<T>& solver) const {
        joinTurnedAbout(solver, axis);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::MeshObstacle";
    /// For `load` to fill.
    explicit MeshObstacle(detail::Blank /*blank*/) : ShellObstacle("MeshObstacle", {}, {}) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        describeShell(archive, false);
        archive("axis", axis);
    }

private:
    friend struct detail::Access;
    void beginFrame() const { track_.goal = poseAbout(axis); }
};

}  // namespace traer
