// Passes over a packed copy's rows. Its arrays have room for whole blocks, so there are no tails.

namespace traer::detail::TRAER_TARGET {

template <class T>
bool gatherRows(Records particles, const PackedRows<T>& given) {
    using R = OneRow<T>;
    const PackedRows<T> rows = given;  // A copy cannot alias the stores.
    R sum = R::all(0);
    for (std::size_t i = 0; i < particles.size; ++i) {
        const ParticleData<T>& p = particleData<T>(particles.first[i]);
        const R x = R::load(p.position), v = R::load(p.velocity), force = R::load(p.force);
        const bool free = !p.fixed && p.mass > 0;
        const bool removed = p.record.slot == Record::removed;
        rows.inverseMass[i] = free ? 1 / p.mass : 0;
        rows.radius[i] = p.radius;
        rows.flags[i] = (p.fixed ? RowFlags::pinned : 0) | (removed ? RowFlags::removed : 0);
        rows.touching[i] = p.touching ? 1 : 0;
        x.store(rows.position + 4 * i);
        v.store(rows.velocity + 4 * i);
        force.store(rows.force + 4 * i);
        sum = sum + (x + v + force);
    }
    return sum.isFinite();
}

template <class T>
Motion scatterRows(Records particles, const PackedRows<T>& given, T rate, bool withForces) {
    using R = OneRow<T>;
    const PackedRows<T> rows = given;
    Motion motion;
    for (std::size_t i = 0; i < particles.size; ++i) {
        ParticleData<T>& p = particleData<T>(particles.first[i]);
        p.touching = rows.touching[i] != 0;
        if (withForces) R::load(rows.force + 4 * i).store(p.force);
        if ((rows.flags[i] & (RowFlags::pinned | RowFlags::carried)) == RowFlags::pinned) continue;
        const R x = R::load(rows.position + 4 * i), stored = R::load(rows.velocity + 4 * i);
        const R v = (stored * R::all(rate)).withFourthOf(stored);
        if (TRAER_LIKELY((x * R::all(0) + v).isFinite())) {
            x.withFourthOf(R::load(p.position)).store(p.position);
            v.store(p.velocity);
        } else {
            motion.noteHeld(i);
        }
    }
    return motion;
}

template <class T>
void toSubsteps(const PackedRows<T>& given, T h, T drag) {
    using R = ParticleRows<T>;
    const PackedRows<T> rows = given;
    for (std::size_t i = 0; i < 4 * rows.size; i += 4 * R::count) {
        const R x = R::load(rows.position + i), v = R::load(rows.velocity + i);
        // Drag is implicit, which makes it a share of the mass.
        const R mass = x.fourth();
        const R inverseMass = R::all(1) / (mass + R::all(h * drag));
        const R push = R::load(rows.force + i) * (R::all(h * h) / mass);
        x.withFourthOf(inverseMass).store(rows.position + i);
        (v * R::all(h)).withFourthOf(v).store(rows.velocity + i);
        push.withFourthOf(drag == 0 ? R::all(1) : mass * inverseMass).store(rows.force + i);
    }
}

template <class T>
void predict(const PackedRows<T>& given, T* before) {
    using R = ParticleRows<T>;
    const PackedRows<T> rows = given;
    for (std::size_t i = 0; i < 4 * rows.size; i += 4 * R::count) {
        const R shift = R::load(rows.velocity + i), push = R::load(rows.force + i);
        if (before != nullptr) shift.store(before + i);
        ((shift + push) * push.fourth()).withFourthOf(shift).store(rows.velocity + i);
    }
}

/// Folds a vector's worth of rows into the three numbers at `into`.
template <class R, class T, class Pick>
TRAER_INLINE void foldRows(R rows, T* into, Pick pick) {
    T numbers[4 * R::count];
    rows.store(numbers);
    for (std::size_t i = 0; i < R::count; ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            into[axis] = pick(numbers[4 * i + axis], into[axis]);
    }
}

template <class T>
void commit(const PackedRows<T>& given, T* start, T* furthest) {
    using R = ParticleRows<T>;
    const PackedRows<T> rows = given;
    R longest = R::all(0);
    for (std::size_t i = 0; i < 4 * rows.size; i += 4 * R::count) {
        const R from = R::load(rows.position + i);
        const R to = (from + R::load(rows.velocity + i)).withFourthOf(from);
        from.store(start + i);
        to.store(rows.position + i);
        longest = (to - from).absolute().higher(longest);
    }
    foldRows(longest, furthest, greater<T>);
}

// These two leave out the spare rows, which a history need not have set.
template <class T>
void measure(const T* from, const T* to, std::size_t size, T* furthest) {
    const auto over = [&](auto longest, std::size_t& i) {
        using R = decltype(longest);
        for (; i + 4 * R::count <= 4 * size; i += 4 * R::count)
            longest = (R::load(to + i) - R::load(from + i)).absolute().higher(longest);
        foldRows(longest, furthest, greater<T>);
    };
    std::size_t i = 0;
    over(ParticleRows<T>::all(0), i);
    over(OneRow<T>::all(0), i);
}

template <class T>
void enclose(const T* from, const T* to, std::size_t size, T* low, T* high) {
    const auto over = [&](auto least, std::size_t& i) {
        using R = decltype(least);
        R greatest = R::all(0) - least;
        for (; i + 4 * R::count <= 4 * size; i += 4 * R::count) {
            const R a = R::load(from + i), b = R::load(to + i);
            least = a.lower(b).lower(least);
            greatest = a.higher(b).higher(greatest);
        }
        foldRows(least, low, lesser<T>);
        foldRows(greatest, high, greater<T>);
    };
    std::size_t i = 0;
    over(ParticleRows<T>::all(std::numeric_limits<T>::infinity()), i);
    over(OneRow<T>::all(std::numeric_limits<T>::infinity()), i);
}

}  // namespace traer::detail::TRAER_TARGET
