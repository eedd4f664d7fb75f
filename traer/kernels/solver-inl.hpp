// The position solver's loops: extended position-based dynamics (XPBD) with small steps.

namespace traer::detail::TRAER_TARGET {

template <class R, class T>
TRAER_INLINE void predictRows(const SolverRows<T>& rows, std::size_t offset, bool shiftTaken) {
    const R base = R::load(rows.base + offset);
    const R shift = R::load(rows.shift + offset);
    const R push = R::load(rows.push + offset);
    if (!shiftTaken) (base + shift * shift.fourth()).withFourthOf(base).store(rows.base + offset);
    ((shift + push) * push.fourth()).withFourthOf(shift).store(rows.shift + offset);
}

template <class T>
void predict(const SolverRows<T>& given, bool shiftTaken) {
    using Wide = ParticleRows<T>;
    const SolverRows<T> rows = given;  // A copy cannot alias the stores.
    std::size_t i = 0;
    for (; i + Wide::count <= rows.size; i += Wide::count)
        predictRows<Wide>(rows, 4 * i, shiftTaken);
    for (; i < rows.size; ++i) predictRows<OneRow<T>>(rows, 4 * i, shiftTaken);
}

/// The rows of an array at some offsets.
template <class T>
struct RowsAt {
    T* array;
    const std::uint32_t* offsets;

    TRAER_INLINE T* operator()(std::size_t i) const { return array + offsets[i]; }
};

/// Finds the impulses of `R::count` links, as rows.
template <class R, class T>
TRAER_INLINE void findImpulses(const SolverRows<T>& rows, const SolverLinks<T>& links,
                               std::size_t i, T* out) {
    const R bases =
        R::gather(RowsAt<T>{rows.base, links.a + i}) - R::gather(RowsAt<T>{rows.base, links.b + i});
    const R shifts = R::gather(RowsAt<T>{rows.shift, links.a + i}) -
                     R::gather(RowsAt<T>{rows.shift, links.b + i});
    const auto d = (bases + shifts).columns().vector;
    using V = decltype(d.x);

    const V length = squareRoot(dot(d, d));
    const V shortest = R::loadColumn(links.shortest + i);
    // A link crushed to under half its length pushes a hair askew. Otherwise a shape that has been
    // pressed flat on a wall would have no direction in which to rise again.
    const V askew = select(length + length < shortest, V(T(1e-4)), V(0));
    auto n = d * (V(1) / divisorOf<T>(length));
    n = {n.x + askew, n.y + askew * V(T(0.7)), n.z};
    const V longest = R::loadColumn(links.longest + i);
    const V stretch =
        length - select(length < shortest, shortest, select(longest < length, longest, length));
    const V growth = dot(n, shifts.columns().vector);

    V pull =
        stretch * R::loadColumn(links.byStretch + i) + growth * R::loadColumn(links.byGrowth + i);
    if (links.byImpulse != nullptr) {
        const V sofar = R::loadColumn(links.impulse + i);
        pull = pull + sofar * R::loadColumn(links.byImpulse + i);
        R::storeColumn(sofar - pull, links.impulse + i);
    } else if (links.impulse != nullptr) {
        R::storeColumn(-pull, links.impulse + i);
    }
    R::storeColumns(n * -pull, out);
}

/// Moves each link's ends by its impulse over their masses.
template <class Source, class T>
TRAER_INLINE void applyImpulses(const SolverRows<T>& rows, const SolverLinks<T>& links,
                                std::size_t first, const T* impulses, T* shifts) {
    using R = OneRow<T>;
    TRAER_EACH(i, Source::count) {
        const std::uint32_t a = links.a[first + i];
        const std::uint32_t b = links.b[first + i];
        const R impulse = R::load(impulses + 4 * Source::placeOf(i));
        (R::load(shifts + a) + impulse * R::all(rows.base[a + 3])).store(shifts + a);
        (R::load(shifts + b) - impulse * R::all(rows.base[b + 3])).store(shifts + b);
    }
}

template <class T>
void relax(const SolverRows<T>& givenRows, const SolverLinks<T>& givenLinks, Batch batch,
           T* shifts) {
    using Wide = LinkRows<T>;
    constexpr std::size_t n = Wide::count;
    const SolverRows<T> rows = givenRows;
    const SolverLinks<T> links = givenLinks;
    const std::size_t groups = batch.independent ? (batch.end - batch.begin) / n : 0;

    // As in addLinks, each group is applied a turn late.
    alignas(64) T impulses[2][4 * n];
    for (std::size_t g = 0; g <= groups; ++g) {
        const std::size_t i = batch.begin + g * n;
        if (g < groups) findImpulses<Wide>(rows, links, i, impulses[g % 2]);
        if (g > 0) applyImpulses<Wide>(rows, links, i - n, impulses[(g - 1) % 2], shifts);
    }
    const std::size_t rest = batch.begin + groups * n;
    for (std::size_t k = rest; k < batch.end; ++k) {
        const std::size_t i = batch.backwards ? batch.end - 1 - (k - rest) : k;
        findImpulses<Row<T>>(rows, links, i, impulses[0]);
        applyImpulses<Row<T>>(rows, links, i, impulses[0], shifts);
    }
}

}  // namespace traer::detail::TRAER_TARGET
