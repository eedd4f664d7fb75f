// Dragging particles with a pointer.
#pragma once

#include <algorithm>
#include <array>
#include <cfloat>
#include <cstddef>
#include <optional>
#include <utility>

#include "traer/constraints/solver.hpp"
#include "traer/sketch/body_hold.hpp"
#include "traer/sketch/pointer_ray.hpp"
#include "traer/system/walls.hpp"

namespace traer {

/// A hand that picks up the nearest particle, drags it, and throws it when it lets go. It holds a
/// rigid body wherever the pointer is on it, or else by the nearest corner.
///
/// With a place for a pointer it picks by x and y, and leaves z alone. With a `PointerRay` it
/// favours the particle in front, and keeps that as far from the ray's origin as it was.
class Grab : public OnGroup, public SolverRule, detail::BuiltIn<Grab> {
public:
    /// How near the pointer must be to a particle's edge to pick it.
    double reach;
    /// The most force that it pulls with. With none, the particle follows the pointer whatever
    /// holds it, and only walls and obstacles stop it.
    std::optional<double> maximumForce;
    /// Whether it also picks up fixed particles, which then stay where they are put.
    bool takesFixed = false;
    /// With a `maximumForce`, the time in which it aims to close all but 1/e of its gap. By default
    /// that is 1/12 for ticks of up to 1/20, as when time is in seconds, and otherwise five ticks.
    /// With none, a rigid body lags by three.
    std::optional<double> lag;

    /// The reach must be positive.
    explicit Grab(double distance, Group chosen = {})
        : OnGroup{std::move(chosen)}, reach(distance) {
        check();
    }

    /// Call once a frame with the pointer and its button. The next tick acts on it.
    void update(double x, double y, bool down) { update(Vec2(x, y), down); }
    /// The same with a vector.
    void update(const Vec2& pointer, bool down) {
        detail::requireFinite("Grab", "the pointer", pointer);
        pointer_ = Vec3(pointer, 0);
        ray_.reset();
        setButton(down);
    }
    /// The same in 3D.
    void update(const PointerRay& pointer, bool down) {
        ray_ = PointerRay(pointer.origin, pointer.direction);
        setButton(down);
    }

    /// The particle in hand, or the middle of the rigid body, or null.
    template <class T>
    [[nodiscard]] Handle<BasicParticle<T>> held(const BasicParticleSystem<T>& physics) const {
        if (!held_ || held_->isRemoved()) return nullptr;
        return handleOf(detail::ownParticle("Grab", physics, held_));
    }

    /// Picks a particle if the button has just gone down, and pins it for this tick.
    template <class T>
    void beforeStep(BasicParticleSystem<T>& physics, const BasicStep<T>& step) {
        check();
        const Vec3 aim = ray_ ? ray_->origin : pointer_;
        for (const double x : {aim.x, aim.y, aim.z})
            detail::requireFits<T>("Grab", "the pointer", x);
        const bool picking = std::exchange(pressed_, false);
        if (picking) pick(physics);
        pendingMove_.reset();
        const auto p = held(physics);
        if (!p || step.h == 0) return;
        from_ = body_ ? body_->place<T>() : Vec3(p->position);
        to_ = ray_ ? ray_->at(depth_) : Vec3(pointer_.x, pointer_.y, from_.z);
        followAcrossSides(physics);
        length_ = step.h;
        elapsed_ = 0;
        wasFixed_ = p->fixed;
        isOnRod_ = !pins() && isOnRod(physics, *p);
        if (wasFixed_) carryFixedBody(physics);
        if (!pins() || wasFixed_) return noteMove(picking);
        pendingMove_ = {picking};
        detail::Access::engine(physics).pin(held_);
    }

    /// Has the solver carry the particle along, a substep at a time.
    template <class T>
    void join(BasicSolver<T>& solver) {
        const auto particle = held(solver.system());
        if (!particle) return;
        if (body_) {
            return solver.correct([this, &physics = solver.system()](BasicSolverParticles<T>& all) {
                body_->pull(physics, all, {to_, closingTime(), maximumForce});
            });
        }
        solver.onScene(detail::Stage<T>::Phase::joined,
                       [this](detail::Solver<T>& joined) { stopAtWalls(joined); });
        solver.carry(particle, [this](BasicSolverParticle<T>& p) {
            if (p.h() == 0) return;
            if (pins()) {
                carry(p);
            } else {
                pull(p);
            }
        });
    }

    /// Unpins the particle, so that between ticks it is as the sketch left it.
    template <class T>
    void afterStep(BasicParticleSystem<T>& physics, const BasicStep<T>& step) {
        if (!wasFixed_) detail::Access::engine(physics).unpin(held_);
        const auto p = held(physics);
        if (!p || !pins() || step.h == 0) return;
        p->position = BasicVec3<T>(to_);
        if (wasFixed_) p->velocity = BasicVec3<T>(0);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Grab";
    /// For `load` to fill.
    explicit Grab(detail::Blank /*blank*/) : Grab(1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("reach", reach)("maximumForce", maximumForce)("takesFixed", takesFixed)("lag", lag);
        archive("pointer", pointer_)("ray", ray_);
        archive("down", down_)("pressed", pressed_)("newFrame", newFrame_);
        archive("held", held_)("wasFixed", wasFixed_)("isOnRod", isOnRod_)("depth", depth_);
        archive("from", from_)("to", to_)("length", length_)("elapsed", elapsed_);
        archive("lastPlace", last_)("moves", moves_)("turn", turn_);
        if (archive.isLoading()) body_.reset();
        if (archive.isLoading() ? archive.has("body") : body_.has_value()) archive("body", body_);
    }

private:
    friend struct detail::Access;
    void tellInfluence(detail::Influences& influences) const {
        if (held_) influences.stir(held_, glm::distance(from_, to_));
    }

    /// An empty hand costs a tick nothing.
    [[nodiscard]] bool isIdle(const detail::Progress& /*progress*/) const {
        check();
        return !held_ && !pressed_;
    }

    void setButton(bool down) {
        if (down && !down_) pressed_ = true;
        if (!down) {
            pressed_ = false;
            held_ = nullptr;
            body_.reset();
        }
        down_ = down;
        newFrame_ = true;
    }
    template <class T>
    void carry(BasicSolverParticle<T>& p) {
        elapsed_ += p.h();
        p.setPosition(glm::mix(from_, to_, elapsed_ / length_));
        p.setVelocity(handVelocity());
    }
    /// What it holds may have crossed the side of a `Wrap`, so it goes to the pointer's nearest
    /// image.
    template <class T>
    void followAcrossSides(const BasicParticleSystem<T>& physics) {
        detail::Period period;
        detail::findPeriod(detail::Access::engine(physics).graph, &physics, period);
        if (!period.isOn() || !period.wraps(detail::Access::record(held_)->slot)) return;
        const Vec3 from = from_ * Vec3(1, 1, ray_ ? 1 : 0);
        to_ = from_ + period.nearest(detail::Xyz::of(to_ - from_)).as<Vec3>();
        last_ = from + period.nearest(detail::Xyz::of(last_ - from)).as<Vec3>();
    }
    /// The rest of a rigid body that is wholly fixed goes with the particle in hand.
    template <class T>
    void carryFixedBody(const BasicParticleSystem<T>& physics) const {
        const auto* const body = detail::bodyWith(detail::Access::engine(physics).graph, held_);
        if (body == nullptr || !detail::ownParticle("Grab", physics, body->particles.back()).fixed)
            return;
        for (const auto& each : body->particles) {
            if (each == held_ || each->isRemoved()) continue;
            BasicParticle<T>& p = detail::ownParticle("Grab", physics, each);
            if (p.fixed) p.position += BasicVec3<T>(to_ - from_);
        }
    }
    template <class T>
    void stopAtWalls(detail::Solver<T>& solver) {
        if (!held_ || !pendingMove_) return;
        const BasicVec3<T> wanted(to_);
        BasicVec3<T> reached = wanted;
        detail::stopAtWalls(solver, detail::Access::record(held_), static_cast<T>(length_),
                            &reached.x, ray_ ? 3 : 2);
        if (reached != wanted) to_ = Vec3(reached);
        noteMove(pendingMove_->isFirst);
        pendingMove_.reset();
    }
    template <class T>
    [[nodiscard]] static bool isOnRod(const BasicParticleSystem<T>& physics,
                                      const BasicParticle<T>& p) {
        for (const auto& rod : physics.distanceConstraints()) {
            if (&*rod->a == &p || &*rod->b == &p) return true;
        }
        return false;
    }
    void noteMove(bool isFirst) {
        const Vec3 place(to_.x, to_.y, ray_ ? to_.z : 0);
        if (isFirst) {
            last_ = place;
            moves_ = {};
        }
        if (std::exchange(newFrame_, false)) moves_[++turn_ % moves_.size()] = {};
        Move& move = moves_[turn_ % moves_.size()];
        move = {move.way + (place - std::exchange(last_, place)), move.time + length_};
    }
    /// It is at least a tick, or the hand would overshoot.
    [[nodiscard]] double closingTime() const {
        const double tick = std::abs(length_);
        const double usual = !maximumForce ? 3 * tick : tick < 0.0501 ? 1.0 / 12 : 5 * tick;
        return std::copysign(detail::larger(lag.value_or(usual), tick), length_);
    }
    template <class T>
    void pull(BasicSolverParticle<T>& p) const {
        // Over the substep that is an exponential decay, to second order.
        const Vec3 wanted = (to_ - p.startPosition()) / (closingTime() + p.h() / 2);
        const Vec3 change = wanted - p.velocity();
        const double most = maximumForce.value_or(0) * p.h() * p.inverseMass();
        if (glm::length(change) > most)
            return p.setVelocity(p.velocity() + change * (most / glm::length(change)));
        p.setVelocity(wanted);
        // What pulls the other way has moved it already, by more in a longer substep. To take that
        // back from a rod would stretch it.
        if (!isOnRod_) p.setPosition(p.startPosition() + wanted * p.h());
    }

    void check() const {
        detail::requirePositive("Grab", "reach", reach);
        detail::requireNotNegative("Grab", "maximumForce", maximumForce.value_or(0));
        detail::requirePositive("Grab", "lag", lag.value_or(1));
    }

    [[nodiscard]] bool pins() const { return !body_ && (!maximumForce || wasFixed_); }

    template <class T>
    void pick(const BasicParticleSystem<T>& physics) {
        double best = DBL_MAX;
        bool isOnParticle = false;
        group.forEach(physics, [&](BasicParticle<T>& p) {
            const Vec3 at(p.position.x, p.position.y, ray_ ? p.position.z : 0);
            const double depth = ray_ ? ray_->depthOf(at) : 0;
            const double gap = glm::distance(at, ray_ ? ray_->at(depth) : pointer_) - p.radius;
            const double score = gap + depth / 8;
            if (!(gap <= reach && score <= best && depth >= 0) || (p.fixed && !takesFixed)) return;
            best = score;
            depth_ = depth;
            held_ = detail::untyped(handleOf(p));
            isOnParticle = gap <= 0;
        });
        pickBody(physics, isOnParticle);
        const auto picked = held(physics);
        if (!picked || body_ || picked->fixed) return;
        const auto* const body = detail::bodyWith(detail::Access::engine(physics).graph, held_);
        if (body == nullptr) return;
        const Vec3 centre(picked->position);
        const Vec3 way =
            (ray_ ? ray_->at(depth_) : Vec3(pointer_.x, pointer_.y, centre.z)) - centre;
        hold<T>(*body,
                centre + (detail::unit(detail::Xyz::of(way)) * picked->radius).template as<Vec3>());
    }

    /// A body that the pointer is on comes before any particle, but for one that the pointer is on
    /// too, and that is not behind it.
    template <class T>
    void pickBody(const BasicParticleSystem<T>& physics, bool isOnParticle) {
        using detail::Xyz;
        const PointerRay line = ray_ ? *ray_ : PointerRay(pointer_, {0, 0, 1});
        for (const detail::BodyHit& hit :
             detail::bodiesAlong<T>(detail::Access::engine(physics).graph, Xyz::of(line.origin),
                                    Xyz::of(line.direction))) {
            const auto& own = hit.body->particles;
            const bool isOwn = std::find(own.begin(), own.end(), held_) != own.end();
            if (isOnParticle && !isOwn && (!ray_ || depth_ <= hit.depth)) return;
            if ((ray_ && hit.depth < 0) || !mayTake(physics, own.back())) continue;
            depth_ = hit.depth;
            return hold<T>(*hit.body, line.at(depth_));
        }
    }
    template <class T>
    void hold(const detail::RigidShape& body, const Vec3& place) {
        held_ = body.particles.back();
        body_ = {detail::gripAt<T>(body.particles, detail::Xyz::of(place)), body.radius()};
    }
    template <class T>
    [[nodiscard]] bool mayTake(const BasicParticleSystem<T>& physics,
                               const Handle<detail::Owned>& particle) const {
        const BasicParticle<T>& wanted = detail::ownParticle("Grab", physics, particle);
        bool isMember = false;
        group.forEach(physics, [&](BasicParticle<T>& p) { isMember = isMember || &p == &wanted; });
        return isMember && !wanted.fixed;
    }

    /// The mean over the last few frames, as a mouse often reports nothing in the frame of a throw.
    [[nodiscard]] Vec3 handVelocity() const {
        Move total;
        for (const Move& move : moves_) total = {total.way + move.way, total.time + move.time};
        return total.time != 0 ? total.way / total.time : Vec3(0);
    }

    struct Move {
        Vec3 way{0};
        double time = 0;

        template <class A>
        void describeState(A& archive) {
            archive("way", way)("time", time);
        }
    };

    /// A move that the walls have yet to be asked about, once they have joined the solver.
    struct PendingMove {
        bool isFirst;
    };

    std::optional<PendingMove> pendingMove_;
    Vec3 pointer_{0}, last_{0}, from_{0}, to_{0};
    std::optional<PointerRay> ray_;
    double length_ = 0, elapsed_ = 0, depth_ = 0;
    std::array<Move, 4> moves_{};
    std::size_t turn_ = 0;
    Handle<detail::Owned> held_;
    std::optional<detail::BodyHold> body_;
    bool newFrame_ = false, down_ = false, pressed_ = false, wasFixed_ = false, isOnRod_ = false;
};

}  // namespace traer
