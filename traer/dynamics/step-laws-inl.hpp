// The built-in steppers' arithmetic. The order of operations is part of each law.

namespace traer::detail::TRAER_TARGET {

/// Positions and velocities, as rows.
template <class R>
struct State {
    R x, v;
};

/// What a law starts from. `offset` is where these particles are in the arrays of a history.
template <class R>
struct Present {
    R x, v, force, mass;
    std::size_t offset;

    [[nodiscard]] TRAER_INLINE R acceleration() const { return force * (R::all(1) / mass); }
};

/// Adds one Runge–Kutta stage's value to the running sum V1 + 2·V2 + 2·V3 + V4.
template <Move stage, class R, class T>
TRAER_INLINE R addStage(R value, T* sum) {
    if constexpr (stage == Move::rungeKutta4) {
        return R::load(sum) + value;
    } else {
        if constexpr (stage != Move::rungeKutta1) value = R::load(sum) + R::all(2) * value;
        value.store(sum);
        return value;
    }
}

/// Where the next Runge–Kutta stage starts or, after the fourth, where the step ends.
template <Move stage, class R, class T>
TRAER_INLINE State<R> rungeKutta(const Present<R>& p, const Pass<T>& pass) {
    const R h = R::all(pass.h);
    const R x = R::load(pass.history.position + p.offset);
    const R v = R::load(pass.history.velocity + p.offset);
    [[maybe_unused]] const R velocities = addStage<stage>(p.v, pass.history.velocitySum + p.offset);
    [[maybe_unused]] const R forces = addStage<stage>(p.force, pass.history.forceSum + p.offset);
    if constexpr (stage == Move::rungeKutta4) {
        return {x + R::all(pass.h / 6) * velocities, v + h / (R::all(6) * p.mass) * forces};
    } else if constexpr (stage == Move::rungeKutta3) {
        return {x + p.v * h, v + p.force * h / p.mass};
    } else {
        const R half = R::all(T(0.5));
        return {x + p.v * half * h, v + p.force * half * h / p.mass};
    }
}

/// The state that a pass moves particles to.
template <Move move, class R, class T>
TRAER_INLINE State<R> nextState(const Present<R>& p, const Pass<T>& pass) {
    [[maybe_unused]] const R h = R::all(pass.h);
    if constexpr (move == Move::velocityVerlet) {
        const R a = p.acceleration();
        return {(p.x + p.v * h) + a * R::all(T(0.5) * pass.h * pass.h), p.v + a * h};
    } else if constexpr (move == Move::verlet) {
        const R x = (p.x + p.v * h) + p.acceleration() * R::all(pass.h * pass.h);
        return {x, (x - p.x) * R::all(pass.t)};
    } else if constexpr (move == Move::semiImplicitEuler) {
        const R v = p.v + p.acceleration() * h;
        return {p.x + v * h, v};
    } else if constexpr (move == Move::modifiedEuler) {
        // The original divides by its step in two terms and multiplies in the third.
        const R a = p.force / p.mass;
        return {(p.x + p.v / h) + a * R::all(T(0.5) * pass.h * pass.h), p.v + a / h};
    } else if constexpr (move == Move::halfKickAndDrift) {
        const R v = p.v + p.acceleration() * R::all(T(0.5) * pass.h);
        return {p.x + v * h, v};
    } else if constexpr (move == Move::halfKick) {
        return {p.x, p.v + p.acceleration() * R::all(T(0.5) * pass.h)};
    } else if constexpr (move == Move::stay) {
        return {p.x, p.v};
    } else {
        return rungeKutta<move>(p, pass);
    }
}

}  // namespace traer::detail::TRAER_TARGET
