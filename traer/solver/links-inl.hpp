// Springs, rods and ropes as XPBD constraints on a distance.

namespace traer::detail::TRAER_TARGET {

// One link's implicit step is λ = −(k·h²·stretch + c·h·growth), solved for where λ itself leaves
// the ends. A rod is the limit of that as k grows: its compliance 1/k is 0.
template <class T>
struct ReadLinks {
    LinkSpan span;
    const Record* const* links;
    const T* base;
    T h;
    LinkTerms<T> terms;
    LinkFindings found{};

    template <class E>
    void run(std::size_t begin, std::size_t end) {
        using R = typename E::Rows;
        using V = typename E::V;
        const V zero(0), one(1), huge(std::numeric_limits<T>::max() / 32);
        V probes = zero, extras = zero;
        for (std::size_t i = begin; i < end; i += R::count) {
            const auto [s, bytes] = E::settings(links + i);
            const auto on = byteIsTrue<0>(bytes), rigid = byteIsTrue<2>(bytes);
            const V probe = select(on, s.x * zero + s.y * zero + s.z * zero, one);
            probes = probes + probe;
            const auto acts = probe == zero;
            const E ends(span, i);
            const V w = select(
                acts, (ends.template load<0>(base) + ends.template load<1>(base)).columns().fourth,
                zero);

            // Every term is divided by the greatest, so that no strength overflows.
            V stiffness = select(rigid, one, lesser(s.x * V(h * h), huge));
            V damping = select(rigid, zero, lesser(s.y * V(h), huge));
            const V scale = one / greater(stiffness + damping, one);
            stiffness = stiffness * scale, damping = damping * scale;
            const V compliance = select(rigid, zero, scale);
            const V gain = one / (compliance + (stiffness + damping) * w);

            const V shortest = select(acts, select(rigid, s.x, s.z), zero),
                    longest = select(acts, select(rigid, s.y, s.z), zero);
            extras = select(longest == shortest,
                            select(select(acts, damping, zero) == zero, extras, one), one);
            R::storeColumn(shortest, terms.shortest + i);
            R::storeColumn(longest, terms.longest + i);
            R::storeColumn(select(w == zero, zero, gain * stiffness), terms.byStretch + i);
            R::storeColumn(select(w == zero, zero, gain * damping), terms.byGrowth + i);
            if (terms.turnedPull != nullptr) {
                R::storeColumn(select(w == zero, zero, select(rigid, gain * V(T(0.1)), zero)),
                               terms.turnedPull + i);
            }
            if (terms.byLambda != nullptr)
                R::storeColumn(select(w == zero, zero, gain * compliance), terms.byLambda + i);
        }
        found.anyNonFinite = found.anyNonFinite || lanesBelow(probes, huge) != (1U << R::count) - 1;
        found.anyDampedOrRanged = found.anyDampedOrRanged || anyBelow(zero, extras);
    }
};

template <class T>
LinkFindings readLinks(LinkSpan span, const Record* const* links, const T* base, T h,
                       const LinkTerms<T>& terms) {
    ReadLinks<T> loop{span, links, base, h, terms};
    overSpan<T>(span, loop);
    return loop.found;
}

/// How much of the law some links need.
enum class LinkLaw {
    simple,  ///< They have one length each and no damping, and this is their only sweep.
    full,
    turned,  ///< See `turnToStart`.
};

template <class T, LinkLaw law>
struct SolveLinks {
    static constexpr bool simple = law == LinkLaw::simple;

    LinkSpan span;
    SolverRows<T> rows;
    LinkTerms<T> terms;
    T* shifts;

    /// What is known of a vector of links between the stages of its solving.
    template <std::size_t n>
    struct Measured {
        T x[n], y[n], z[n];  ///< From end b to end a.
        T length[n], inverseLength[n];
        T growth[n];  ///< In this substep, times the length.
        T shift[3][n];
    };

    /// −Δλ.
    template <class R, class V>
    [[nodiscard]] TRAER_INLINE V fullPull(std::size_t i, V length, V growth) const {
        const V stretch = length - within(length, R::loadColumn(terms.shortest + i),
                                          R::loadColumn(terms.longest + i));
        V pull = stretch * R::loadColumn(terms.byStretch + i) +
                 growth * R::loadColumn(terms.byGrowth + i);
        if (terms.byLambda != nullptr) {
            const V lambda = R::loadColumn(terms.lambda + i);
            pull = pull + lambda * R::loadColumn(terms.byLambda + i);
            R::storeColumn(lambda - pull, terms.lambda + i);
        } else if (terms.lambda != nullptr) {
            R::storeColumn(-pull, terms.lambda + i);
        }
        return pull;
    }

    /// What turns an impulse from the line that a link ends on to the one that it began on, as in
    /// SHAKE (Ryckaert, Ciccotti and Berendsen, 1977). Along the first, a pull brakes each swing,
    /// and a push feeds it until a sheet flutters. Along the second a taut chain would zigzag, so
    /// only a rod's pull is turned, and only so much of it.
    template <class E, class V>
    [[nodiscard]] TRAER_INLINE Triple<V> turnToStart(std::size_t i,
                                                     const Measured<E::Rows::count>& link,
                                                     Triple<V> d, V pull) const {
        using R = typename E::Rows;
        const V length = R::loadColumn(link.length),
                inverseLength = R::loadColumn(link.inverseLength);
        const V least = -(R::loadColumn(terms.turnedPull + i) * length),
                most = R::loadColumn(terms.byStretch + i) * length;
        const V lambda = terms.lambda != nullptr ? R::loadColumn(terms.lambda + i) : -pull;
        const V change = within(lambda, least, most) - within(lambda + pull, least, most);
        const Triple<V> shift = {R::loadColumn(link.shift[0]), R::loadColumn(link.shift[1]),
                                 R::loadColumn(link.shift[2])};
        const V grown = R::loadColumn(link.growth) * inverseLength * inverseLength;
        // The last factor divides by 1 − `grown`, to first order.
        return (d * grown - shift) * (change * inverseLength * within(V(1) + grown, V(0), V(2)));
    }

    template <class E>
    TRAER_INLINE void correct(std::size_t i, const Measured<E::Rows::count>& link) const {
        using R = typename E::Rows;
        using V = typename E::V;
        const V shortest = R::loadColumn(terms.shortest + i), length = R::loadColumn(link.length);
        const V inverseLength = R::loadColumn(link.inverseLength);
        const V pull = simple ? (length - shortest) * R::loadColumn(terms.byStretch + i)
                              : fullPull<R>(i, length, R::loadColumn(link.growth) * inverseLength);
        const Triple<V> d = {R::loadColumn(link.x), R::loadColumn(link.y), R::loadColumn(link.z)};
        Triple<V> impulse = d * -(pull * inverseLength);
        if constexpr (law == LinkLaw::turned) impulse = impulse + turnToStart<E>(i, link, d, pull);
        // A link crushed to under half its length pushes a hair off its line. Otherwise a shape
        // that has been pressed flat on a wall would have no direction in which to rise again.
        if (!TRAER_LIKELY(!anyBelow(length + length, shortest))) {
            const Triple<V> tilted = {impulse.x - pull * V(T(1e-4)),
                                      impulse.y - pull * V(T(0.7e-4)), impulse.z};
            impulse = selectAll(length + length < shortest, tilted, impulse);
        }
        E(span, i).push(R::fromColumns(impulse), rows.base, shifts);
    }

    template <class E>
    TRAER_INLINE void measure(std::size_t i, Measured<E::Rows::count>& link) const {
        using R = typename E::Rows;
        const E ends(span, i);
        const R shift = ends.difference(rows.shift);
        const auto d = (ends.difference(rows.base) + shift).columns().vector;
        R::storeColumn(d.x, link.x);
        R::storeColumn(d.y, link.y);
        R::storeColumn(d.z, link.z);
        R::storeColumn(dot(d, d), link.length);
        if constexpr (!simple) {
            const auto moved = shift.columns().vector;
            R::storeColumn(dot(d, moved), link.growth);
            if constexpr (law == LinkLaw::turned) {
                R::storeColumn(moved.x, link.shift[0]), R::storeColumn(moved.y, link.shift[1]);
                R::storeColumn(moved.z, link.shift[2]);
            }
        }
    }
    template <class E>
    static TRAER_INLINE void takeRoots(Measured<E::Rows::count>& link) {
        using R = typename E::Rows;
        const auto length = squareRoot(R::loadColumn(link.length));
        R::storeColumn(length, link.length);
        R::storeColumn(typename E::V(1) / divisorOf<T>(length), link.inverseLength);
    }

    // From load to store a link is one long chain, which waits in turn for the cache, the divider
    // and the adders. Measuring the next vector of links in the middle of it keeps all of them
    // busy.
    template <class E>
    void run(std::size_t begin, std::size_t end) const {
        constexpr std::size_t n = E::Rows::count;
        const SolveLinks self = *this;  // A copy cannot alias the stores.
        alignas(64) Measured<n> measured[2];
        Measured<n>*now = &measured[0], *next = &measured[1];
        if (begin < end) self.template measure<E>(begin, *now);
        for (std::size_t i = begin; i < end; i += n) {
            takeRoots<E>(*now);
            if (i + n < end) self.template measure<E>(i + n, *next);
            self.template correct<E>(i, *now);
            std::swap(now, next);
        }
    }
};

template <class T, LinkLaw law>
void solveLinksBy(const SolveLinks<T, law>& loop, bool backwards) {
    const LinkSpan& span = loop.span;
    if (span.spacing != Spacing::serial) return overSpan<T>(span, loop);
    for (std::size_t k = span.begin; k < span.end; ++k) {
        const std::size_t i = backwards ? span.end - 1 - (k - span.begin) : k;
        loop.template run<Ends<Row<T>, Spacing::scattered>>(i, i + 1);
    }
}

template <class T>
void solveLinks(LinkSpan span, bool backwards, SolverRows<T> rows, const LinkTerms<T>& terms,
                T* shifts) {
    if (terms.turnedPull != nullptr)
        return solveLinksBy<T, LinkLaw::turned>({span, rows, terms, shifts}, backwards);
    if (!terms.simple || span.spacing == Spacing::serial)
        return solveLinksBy<T, LinkLaw::full>({span, rows, terms, shifts}, backwards);
    const SolveLinks<T, LinkLaw::simple> loop{span, rows, terms, shifts};
    overSpan<T>(span, loop);
}

template <class T>
struct WidenLinks {
    LinkSpan span;
    const T* position;
    T *shortest, *longest;

    template <class E>
    void run(std::size_t begin, std::size_t end) const {
        using R = typename E::Rows;
        for (std::size_t i = begin; i < end; i += R::count) {
            const auto d = E(span, i).difference(position).columns().vector;
            const auto length = squareRoot(dot(d, d));
            R::storeColumn(lesser(length, R::loadColumn(shortest + i)), shortest + i);
            R::storeColumn(greater(length, R::loadColumn(longest + i)), longest + i);
        }
    }
};

template <class T>
void widenLinks(LinkSpan span, const T* position, T* shortest, T* longest) {
    const WidenLinks<T> loop{span, position, shortest, longest};
    overSpan<T>(span, loop);
}

template <class T>
struct FindLonger {
    LinkSpan span;
    const T *position, *longest;
    T ratio;
    unsigned found = 0;

    template <class E>
    void run(std::size_t begin, std::size_t end) {
        using V = typename E::V;
        for (std::size_t i = begin; i < end && found == 0; i += E::Rows::count) {
            const Triple<V> d = E(span, i).difference(position).columns().vector;
            const V limit = E::Rows::loadColumn(longest + i) * V(ratio);
            found = lanesBelow(limit * limit, dot(d, d)) & lanesBelow(V(0), limit);
        }
    }
};

template <class T>
bool anyLonger(LinkSpan span, const T* position, const T* longest, T ratio) {
    FindLonger<T> loop{span, position, longest, ratio};
    overSpan<T>(span, loop);
    return loop.found != 0;
}

}  // namespace traer::detail::TRAER_TARGET
