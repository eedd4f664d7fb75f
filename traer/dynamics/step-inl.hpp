// A pass over the particles: applies a law of step-laws-inl.hpp, guards it and measures it.

namespace traer::detail::TRAER_TARGET {

/// Sums v·v in an order that no vector width changes: particle i goes to row i mod 4.
template <class T>
class Speeds {
public:
    template <class R>
    TRAER_INLINE void add(std::size_t slot, R velocity) {
        T* const sum = sums_ + 4 * (slot % 4);
        (R::load(sum) + velocity * velocity).store(sum);
    }
    [[nodiscard]] TRAER_INLINE double total() const {
        using R = OneRow<T>;
        T sum[4];
        ((R::load(sums_) + R::load(sums_ + 4)) + (R::load(sums_ + 8) + R::load(sums_ + 12)))
            .store(sum);
        return static_cast<double>((sum[0] + sum[1]) + sum[2]);
    }

private:
    alignas(64) T sums_[16] = {};
};

template <class T, class Particles>
void restoreOne(const Particles& particles, std::size_t slot, const History<T>& history) {
    using R = Row<T>;
    const ParticleBatch<R, Particles> one(particles, slot);
    one.template store<Field::position>(
        R::load(history.position + 4 * slot).withFourthOf(one.template load<Field::position>()));
    one.template store<Field::velocity>(
        R::load(history.velocity + 4 * slot).withFourthOf(one.template load<Field::velocity>()));
}

/// Applies one particle's part of a batch that has a fixed particle or a non-finite result. Returns
/// whether it moved.
template <class T, class Particles>
bool settle(const Particles particles, std::size_t slot, State<Row<T>> next,
            const History<T> history, Motion& motion) {
    const ParticleBatch<Row<T>, Particles> one(particles, slot);
    if (!one.template load<Field::force>().isFinite())
        one.template store<Field::force>(Row<T>::all(0));

    if (one.anyFixed()) {
        const bool finite = one.template load<Field::position>().isFinite() &&
                            one.template load<Field::velocity>().isFinite();
        if (!finite && history.position != nullptr) restoreOne(particles, slot, history);
        return false;
    }
    if (!next.x.isFinite() || !next.v.isFinite()) {
        if (history.position != nullptr) restoreOne(particles, slot, history);
        motion.noteHeld(slot);
        return false;
    }
    one.template store<Field::position>(next.x);
    one.template store<Field::velocity>(next.v);
    return true;
}

template <Move move, class R, class T, class Particles>
TRAER_INLINE void moveBatch(const Particles& particles, std::size_t slot, const Pass<T>& pass,
                            Speeds<T>& speeds, Motion& motion) {
    const ParticleBatch<R, Particles> batch(particles, slot);
    const R x = batch.template load<Field::position>();
    const R v = batch.template load<Field::velocity>();
    const R force = batch.template load<Field::force>();
    State<R> next = nextState<move>(Present<R>{x, v, force, x.fourth(), 4 * slot}, pass);
    const R age = move == Move::rungeKutta4 ? v + R::all(pass.h) : v;
    next = {next.x.withFourthOf(x), next.v.withFourthOf(age)};

    // x·0 + v is finite just when both are, and takes one test instead of two.
    if (TRAER_LIKELY(!batch.anyFixed() && (next.x * R::all(0) + next.v).isFinite())) {
        batch.template store<Field::position>(next.x);
        batch.template store<Field::velocity>(next.v);
        speeds.add(slot, next.v);
        return;
    }
    T xs[4 * R::count];
    T vs[4 * R::count];
    next.x.store(xs);
    next.v.store(vs);
    for (std::size_t i = 0; i < R::count; ++i) {
        const State<Row<T>> one = {Row<T>::load(xs + 4 * i), Row<T>::load(vs + 4 * i)};
        if (settle(particles, slot + i, one, pass.history, motion)) speeds.add(slot + i, one.v);
    }
}

// The arguments are copies so that the compiler knows that no store to a particle changes them.
template <Move move, class T, class Particles>
Motion moveChunk(const Particles particles, std::size_t slot, const Pass<T> pass) {
    using Wide = ParticleRows<T>;
    const std::size_t end = std::min(slot + chunkSize, particles.size);
    Motion motion;
    Speeds<T> speeds;
    for (; slot + Wide::count <= end; slot += Wide::count) {
        moveBatch<move, Wide>(particles, slot, pass, speeds, motion);
    }
    if constexpr (Wide::count > 1) {
        for (; slot < end; ++slot)
            moveBatch<move, OneRow<T>>(particles, slot, pass, speeds, motion);
    }
    motion.speedSquared = speeds.total();
    return motion;
}

template <class T, class Particles, std::size_t... moves>
Motion moveBy(Particles particles, std::size_t first, const Pass<T>& pass,
              std::index_sequence<moves...> /*all*/) {
    static constexpr Motion (*loops[])(Particles, std::size_t,
                                       Pass<T>) = {&moveChunk<Move{moves}, T, Particles>...};
    return loops[static_cast<std::size_t>(pass.move)](particles, first, pass);
}

template <class T, class Particles>
Motion moveParticles(Particles particles, std::size_t first, const Pass<T>& pass) {
    constexpr std::size_t count = static_cast<std::size_t>(Move::stay) + 1;
    return moveBy(particles, first, pass, std::make_index_sequence<count>());
}

template <class T>
void save(Records particles, const History<T>& history) {
    using R = OneRow<T>;
    for (std::size_t slot = 0; slot < particles.size; ++slot) {
        Record* const particle = particles.first[slot];
        R::load(rowOf<Field::position, T>(particle)).store(history.position + 4 * slot);
        R::load(rowOf<Field::velocity, T>(particle)).store(history.velocity + 4 * slot);
    }
}

template <class T>
void restore(Records particles, const History<T>& history) {
    for (std::size_t slot = 0; slot < particles.size; ++slot) {
        restoreOne(particles, slot, history);
    }
}

}  // namespace traer::detail::TRAER_TARGET
