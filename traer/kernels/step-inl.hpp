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

template <class T>
void restoreOne(Record* particle, std::size_t slot, const History<T>& history) {
    std::copy_n(history.position + 4 * slot, 3, particleData<T>(particle).position);
    std::copy_n(history.velocity + 4 * slot, 3, particleData<T>(particle).velocity);
}

/// Applies one particle's part of a batch that has a fixed particle or a non-finite result.
template <class T>
void settle(Record* particle, std::size_t slot, State<Row<T>> next, const History<T>& history,
            Speeds<T>& speeds, Motion& motion) {
    T* const position = rowOf<Field::position, T>(particle);
    T* const velocity = rowOf<Field::velocity, T>(particle);
    T* const force = rowOf<Field::force, T>(particle);
    if (!Row<T>::load(force).isFinite()) Row<T>::all(0).store(force);

    if (particleData<T>(particle).fixed) {
        const bool spoilt = history.position != nullptr && !(Row<T>::load(position).isFinite() &&
                                                             Row<T>::load(velocity).isFinite());
        if (spoilt) restoreOne(particle, slot, history);
    } else if (next.x.isFinite() && next.v.isFinite()) {
        next.x.store(position);
        next.v.store(velocity);
        speeds.add(slot, next.v);
    } else {
        if (history.position != nullptr) restoreOne(particle, slot, history);
        if (motion.held++ == 0) motion.firstHeld = slot;
    }
}

template <Move move, class R, class T>
TRAER_INLINE void moveBatch(Records particles, std::size_t slot, const Pass<T>& pass,
                            Speeds<T>& speeds, Motion& motion) {
    const ParticleBatch<R> batch(particles.first + slot);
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
        settle(particles.first[slot + i], slot + i,
               {Row<T>::load(xs + 4 * i), Row<T>::load(vs + 4 * i)}, pass.history, speeds, motion);
    }
}

// `pass` is a copy so that the compiler knows that no store to a particle changes it.
template <Move move, class T>
Motion moveChunk(Records particles, std::size_t slot, const Pass<T> pass) {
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

template <class T, std::size_t... moves>
Motion moveBy(Records particles, std::size_t first, const Pass<T>& pass,
              std::index_sequence<moves...> /*all*/) {
    static constexpr Motion (*loops[])(Records, std::size_t,
                                       Pass<T>) = {&moveChunk<Move{moves}, T>...};
    return loops[static_cast<std::size_t>(pass.move)](particles, first, pass);
}

template <class T>
Motion moveParticles(Records particles, std::size_t first, const Pass<T>& pass) {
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
        restoreOne(particles.first[slot], slot, history);
    }
}

}  // namespace traer::detail::TRAER_TARGET
