// XPBD for any constraint, given its value and its gradient. docs/architecture.md has the step.

namespace traer::detail::TRAER_TARGET {

/// `R::count` lanes of a block. Its constraints are known to have `arity` particles, unless that is
/// 0.
template <class R, std::size_t arity = 0>
struct Lanes {
    using Rows = R;
    using T = typename R::Number;
    using V = decltype(R::loadColumn(nullptr));

    ConstraintBlock<T> block;
    SolverRows<T> rows;
    std::size_t first;

    [[nodiscard]] TRAER_INLINE std::size_t particles() const {
        return arity != 0 ? arity : block.particles;
    }
    [[nodiscard]] TRAER_INLINE const std::uint32_t* rowsOf(std::size_t particle) const {
        return block.rows + particle * block.stride + first;
    }
    [[nodiscard]] TRAER_INLINE Triple<V> load(const T* columns, std::size_t particle) const {
        const T* const x = columns + 3 * particle * block.stride + first;
        return {R::loadColumn(x), R::loadColumn(x + block.stride),
                R::loadColumn(x + 2 * block.stride)};
    }
    TRAER_INLINE void store(Triple<V> v, T* columns, std::size_t particle) const {
        T* const x = columns + 3 * particle * block.stride + first;
        R::storeColumn(v.x, x);
        R::storeColumn(v.y, x + block.stride);
        R::storeColumn(v.z, x + 2 * block.stride);
    }

    TRAER_INLINE void gather() const {
        const R base = rowsAt<R>(rows.base, rowsOf(0)), shift = rowsAt<R>(rows.shift, rowsOf(0));
        store((base + shift).columns().vector, block.points, 0);
        for (std::size_t k = 1; k < particles(); ++k) {
            const R offset = (rowsAt<R>(rows.base, rowsOf(k)) - base) +
                             (rowsAt<R>(rows.shift, rowsOf(k)) - shift);
            store(offset.columns().vector, block.points, k);
        }
    }

    [[nodiscard]] TRAER_INLINE LawSums<V> sums(bool withImpulses, bool withSizes) const {
        V weight(0), squared(0), along(0), size(0), furthest(0);
        for (std::size_t k = 0; k < particles(); ++k) {
            const Triple<V> gradient = load(block.gradient, k);
            const V own = dot(gradient, gradient);
            const V w = rowsAt<R>(rows.base, rowsOf(k)).columns().fourth;
            weight = weight + w * own;
            squared = squared + own;
            if (withImpulses) along = along + dot(gradient, load(block.impulse, k));
            if (!withSizes) continue;
            furthest = greater(w * w * own, furthest);
            if (k > 0) size = greater(dot(load(block.points, k), load(block.points, k)), size);
        }
        return {weight, squared, along, size, furthest};
    }
    TRAER_INLINE void storeSums(BlockSums<T>& to) const {
        const LawSums<V> own = sums(true, true);
        R::storeColumn(own.weight, to.weight + first);
        R::storeColumn(own.squared, to.squared + first);
        R::storeColumn(own.along, to.along + first);
        R::storeColumn(own.size, to.size + first);
        R::storeColumn(own.furthest, to.furthest + first);
    }

    // λ is kept as the impulse along the gradient that it had. Taken along the gradient of now, it
    // stays right where that has turned since the last sweep, as a straight joint's does.
    [[nodiscard]] TRAER_INLINE V changeInLambda(const LawStep<T>& step) const {
        const bool isCurved = step.linearWithin != 0;
        const auto [weight, squared, along, size, furthest] = sums(!step.isFirst, isCurved);
        const V compliance(step.compliance);
        const V change = -(R::loadColumn(block.value + first) + compliance * (along / squared)) /
                         (weight * V(1 / step.firmness) + compliance);
        const V most =
            isCurved ? squareRoot(size / furthest) * V(step.linearWithin) : V(infinityOf<T>);
        return select(change * V(0) == V(0), lesser(most, greater(-most, change)), V(0));
    }

    TRAER_INLINE void solve(const LawStep<T>& step) const {
        using One = OneRow<T>;
        const V change = changeInLambda(step);
        const unsigned acting = lanesBelow(V(0), change) | lanesBelow(change, V(0));
        for (std::size_t k = 0; k < particles(); ++k) {
            const Triple<V> impulse = selectAll(change == V(0), Triple<V>{V(0), V(0), V(0)},
                                                load(block.gradient, k) * change);
            store(step.isFirst ? impulse : load(block.impulse, k) + impulse, block.impulse, k);
            alignas(64) T impulses[4 * R::count];
            R::storeColumns(impulse, impulses);
            TRAER_EACH(i, R::count) {
                // Without a known arity, those that are left out may share a spare row.
                if (arity == 0 && (acting >> i & 1U) == 0) continue;
                const std::size_t at = rowsOf(k)[i];
                const One move =
                    One::load(impulses + 4 * R::placeOf(i)) * One::all(rows.base[at + 3]);
                (One::load(rows.shift + at) + move).store(rows.shift + at);
            }
        }
    }
};

template <class T>
void gatherBlock(const ConstraintBlock<T>& block, SolverRows<T> rows) {
    std::size_t i = 0;
    for (; i + LinkRows<T>::count <= block.count; i += LinkRows<T>::count)
        Lanes<LinkRows<T>>{block, rows, i}.gather();
    for (; i < block.count; ++i) Lanes<Row<T>>{block, rows, i}.gather();
}

template <class T>
void solveBlock(const ConstraintBlock<T>& block, SolverRows<T> rows, LawStep<T> step) {
    std::size_t i = 0;
    for (; i + LinkRows<T>::count <= block.count; i += LinkRows<T>::count)
        Lanes<LinkRows<T>>{block, rows, i}.solve(step);
    for (; i < block.count; ++i) Lanes<Row<T>>{block, rows, i}.solve(step);
}

template <class T>
void sumBlock(const ConstraintBlock<T>& block, SolverRows<T> rows, BlockSums<T>& sums) {
    std::size_t i = 0;
    for (; i + LinkRows<T>::count <= block.count; i += LinkRows<T>::count)
        Lanes<LinkRows<T>>{block, rows, i}.storeSums(sums);
    for (; i < block.count; ++i) Lanes<Row<T>>{block, rows, i}.storeSums(sums);
}

}  // namespace traer::detail::TRAER_TARGET
