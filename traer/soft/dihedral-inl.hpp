// The angles across edges, a vector of them at a time.

namespace traer::detail::TRAER_TARGET {

template <class V>
TRAER_INLINE Triple<V> cross(Triple<V> a, Triple<V> b) {
    return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}

/// Twice the sine of half its turn from rest stands for the angle, and needs no maths library.
template <class L>
TRAER_INLINE void evaluateDihedral(const L& x, const DihedralColumns<typename L::T>& rest,
                                   std::size_t index) {
    using T = typename L::T;
    using V = typename L::V;
    using R = typename L::Rows;
    const Triple<V> edge = x.load(x.block.points, 1), left = x.load(x.block.points, 2),
                    right = x.load(x.block.points, 3);
    const Triple<V> a = cross(edge, left), b = cross(right, edge);
    const V size = squareRoot(dot(edge, edge)), perA = V(1) / squareRoot(dot(a, a)),
            perB = V(1) / squareRoot(dot(b, b));
    const Triple<V> normalA = a * perA, normalB = b * perB;
    const V c = dot(normalA, normalB), s = dot(cross(normalB, normalA), edge) / size;
    const V cosine = R::loadColumn(rest.cosine + index), sine = R::loadColumn(rest.sine + index),
            weight = R::loadColumn(rest.weight + index);
    const V turnCosine = c * cosine + s * sine, turnSine = s * cosine - c * sine;

    const Triple<V> byLeft = normalA * (weight * size * perA),
                    byRight = normalB * (weight * size * perB);
    const Triple<V> byEnd =
        (byLeft * dot(left, edge) + byRight * dot(right, edge)) / -(size * size);
    x.store((byLeft + byRight + byEnd) * V(-1), x.block.gradient, 0);
    x.store(byEnd, x.block.gradient, 1);
    x.store(byLeft, x.block.gradient, 2);
    x.store(byRight, x.block.gradient, 3);
    const V halfCosine = squareRoot(greater((V(1) + turnCosine) * V(T(0.5)), V(T(1e-4))));
    R::storeColumn(weight * turnSine / halfCosine, x.block.value + x.first);
}

template <class T>
void evaluateDihedrals(const void* laws, std::size_t first, const ConstraintBlock<T>& block) {
    const auto& rest = *static_cast<const DihedralColumns<T>*>(laws);
    std::size_t i = 0;
    for (; i + LinkRows<T>::count <= block.count; i += LinkRows<T>::count)
        evaluateDihedral(Lanes<LinkRows<T>>{block, {}, i}, rest, first + i);
    for (; i < block.count; ++i) evaluateDihedral(Lanes<Row<T>>{block, {}, i}, rest, first + i);
}

/// All three steps at once and with known sizes, so that the numbers between them stay at hand.
template <class R>
TRAER_INLINE void solveDihedral(const DihedralColumns<typename R::Number>& rest, std::size_t first,
                                const ConstraintBlock<typename R::Number>& block, std::size_t lane,
                                SolverRows<typename R::Number> rows,
                                const LawStep<typename R::Number>& step) {
    alignas(64) typename R::Number points[12 * blockSize], gradients[12 * blockSize],
        values[blockSize];
    const Lanes<R, 4> own = {{block.rows + lane, R::count, 4, blockSize, points, values, gradients,
                              block.impulse + lane},
                             rows,
                             0};
    own.gather();
    evaluateDihedral(own, rest, first + lane);
    own.solve(step);
}

template <class T>
void solveDihedrals(const void* laws, std::size_t first, const ConstraintBlock<T>& block,
                    SolverRows<T> rows, LawStep<T> step) {
    const auto rest = *static_cast<const DihedralColumns<T>*>(laws);
    std::size_t i = 0;
    for (; i + LinkRows<T>::count <= block.count; i += LinkRows<T>::count)
        solveDihedral<LinkRows<T>>(rest, first, block, i, rows, step);
    for (; i < block.count; ++i) solveDihedral<Row<T>>(rest, first, block, i, rows, step);
}

}  // namespace traer::detail::TRAER_TARGET
