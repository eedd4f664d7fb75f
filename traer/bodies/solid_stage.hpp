// All the rigid bodies and soft solids, as one stage of the solver. Only compiled files include
// this.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "traer/bodies/obstacle_search.hpp"
#include "traer/bodies/solid_search.hpp"
#include "traer/collision/moving_rows.hpp"
#include "traer/solver/best_fit.hpp"

namespace traer::detail {

/// It runs once all else has pushed the particles. Each rigid body takes the momentum of its own,
/// meets what it touches, moves, and puts them back in their places. `T` is float or double.
template <class T>
class SolidStage {
public:
    /// The solver's own, which is added if need be.
    [[nodiscard]] static SolidStage& of(Solver<T>& solver);

    /// What these are given must last until rules next join. `pieces` is read when it first runs.
    void addSoft(Solver<T>& solver, const std::vector<Handle<Owned>>& particles,
                 std::vector<SoftSolid>& pieces);
    void addRigid(Solver<T>& solver, const RigidShape& shape);
    void addJoint(Solver<T>& solver, const std::array<JointEnd, 2>& ends,
                  const JointSettings& settings);

    /// For a liquid, which presses on them.
    [[nodiscard]] const std::vector<const RigidShape*>& rigidShapes() const { return shapes_; }
    [[nodiscard]] const std::vector<std::vector<SoftSolid>*>& softSolids() const { return soft_; }
    [[nodiscard]] bool isSolid(std::size_t row) const { return isSolid_[row] != 0; }

    /// Has a rigid body, by its middle row, count as so many times as heavy until rules next join.
    /// Call before the stage first runs.
    void setHeaviness(std::uint32_t row, double factor) {
        if (heaviness_.empty()) heaviness_.assign(isSolid_.size(), 1);
        heaviness_[row] = factor;
    }
    [[nodiscard]] double heavinessOf(std::uint32_t row) const {
        return row < heaviness_.size() ? heaviness_[row] : 1;
    }

    /// It takes the row of a ball, one of a solid, and the flight times the mass that the ball
    /// gained.
    using PushVisitor = std::function<void(std::uint32_t, std::uint32_t, const Xyz&)>;
    /// Visits the contacts of the last substep that it ran in.
    void forEachPushOnABall(const Solver<T>& solver, const PushVisitor& visit) const;

private:
    /// A particle of a rigid body.
    struct Corner {
        std::uint32_t row;
        Xyz rest;
        /// In a fit. A pin has next to none, as it is held by a joint.
        double weight;
    };
    /// Beside each of the world's rigid movers.
    struct Rigid {
        std::size_t begin, end;  // In `corners_`.
        Xyz fitCentre;
    };

    /// Past the features of any contact.
    static constexpr std::uint32_t jointFeature = featureCount;

    /// A pin goes where it is taken, whatever velocity it has.
    [[nodiscard]] static Xyz flightOf(const MovingRows<T>& rows, std::size_t row) {
        return rows.inverseMass(row) > 0 ? rows.flight(row) : rows.move(row);
    }
    [[nodiscard]] static std::uint32_t rowOf(const Solver<T>& solver,
                                             const Handle<Owned>& particle) {
        const std::uint32_t row = solver.particles.rowOf(particle);
        return row < solver.particles.size() ? row : noRow;
    }

    void takeFromBalls(Solver<T>& solver);
    void support(Solver<T>& solver);
    void takeBackSupports(Solver<T>& solver, MovingRows<T>& rows);
    void run(Solver<T>& solver);
    void list(Solver<T>& solver, const MovingRows<T>& rows);
    void recall(const Solver<T>& solver);
    void listBalls(const Solver<T>& solver, const MovingRows<T>& rows);
    /// Returns whether any of it is left.
    bool listRigid(const RigidShape& shape, Solver<T>& solver, const MovingRows<T>& rows);
    void listSoft(SoftSolid& piece, bool ifRigid, Solver<T>& solver, const MovingRows<T>& rows);
    void listJoints(const Solver<T>& solver);
    void listPins();
    void listObstacles(Solver<T>& solver);
    void sample(const Rigid& body, const MovingRows<T>& rows);
    void readRigid(const MovingRows<T>& rows);
    void readParticles(const MovingRows<T>& rows);
    void write(MovingRows<T>& rows) const;
    void report(Solver<T>& solver) const;
    void end(Solver<T>& solver);

    std::vector<std::vector<SoftSolid>*> soft_;
    std::vector<const RigidShape*> shapes_;
    std::vector<std::pair<const std::array<JointEnd, 2>*, JointSettings>> joints_;
    bool isListed_ = false;
    /// Contacts are as stiff as in substeps of this length. It is saved among the impulses, with a
    /// feature of −1.
    double stiffAs_ = 0;
    /// By row: whether it is part of a solid, whether a rule holds it rigid, and the set of the
    /// `Collisions` that it is in.
    std::vector<std::uint8_t> isSolid_, isMatched_;
    std::vector<std::uint32_t> groups_;
    std::vector<BallSurface> surfaces_;  // Of each of those.

    /// The balls that it has added to the supports of, and what those were before.
    std::vector<std::pair<std::uint32_t, Xyz>> supported_;

    std::vector<double> heaviness_;  // By row, or empty.
    std::vector<Corner> corners_;
    std::vector<Rigid> rigid_;
    std::vector<std::uint32_t> moverOfCorner_;  // By row.
    std::vector<MassPoint> samples_;
    Colliders colliders_;
    SolidWorld world_;
    SolidSearch search_;
    ObstacleSearch obstacles_;
};

}  // namespace traer::detail
