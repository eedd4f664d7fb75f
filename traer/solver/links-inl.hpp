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
    bool finite = true;

    template <class E>
    void run(std::size_t begin, std::size_t end) {
        using R = typename E::Rows;
        using V = typename E::V;
        const V zero(0), one(1), huge(std::numeric_limits<T>::max() / 32);
        V probes = zero;
        for (std::size_t i = begin; i < end; i += R::count) {
            const auto [s, bytes] = E::settings(links + i);
            const auto on = byteIsTrue<0>(bytes), rigid = byteIsTrue<2>(bytes);
            const V probe = select(on, s.x * zero + s.y * zero + s.z * zero, one);
            probes = probes + probe;
            const auto acts = probe == zero;
            const BothEnds<R> ends = E(span, i).load(base);
            const V w = select(acts, (ends.a + ends.b).columns().fourth, zero);

            // Every term is divided by the greatest, so that no strength overflows.
            V stiffness = select(rigid, one, lesser(s.x * V(h * h), huge));
            V damping = select(rigid, zero, lesser(s.y * V(h), huge));
            const V scale = one / greater(stiffness + damping, one);
            stiffness = stiffness * scale, damping = damping * scale;
            const V compliance = select(rigid, zero, scale);
            const V gain = one / (compliance + (stiffness + damping) * w);

            R::storeColumn(select(acts, select(rigid, s.x, s.z), zero), terms.shortest + i);
            R::storeColumn(select(acts, select(rigid, s.y, s.z), zero), terms.longest + i);
            R::storeColumn(select(w == zero, zero, gain * stiffness), terms.byStretch + i);
            R::storeColumn(select(w == zero, zero, gain * damping), terms.byGrowth + i);
            if (terms.byLambda != nullptr)
                R::storeColumn(select(w == zero, zero, gain * compliance), terms.byLambda + i);
        }
        finite = finite && lanesBelow(probes, huge) == (1U << R::count) - 1;
    }
};

template <class T>
bool readLinks(LinkSpan span, const Record* const* links, const T* base, T h,
               const LinkTerms<T>& terms) {
    ReadLinks<T> loop{span, links, base, h, terms};
    overSpan<T>(span, loop);
    return loop.finite;
}

template <class T>
struct SolveLinks {
    LinkSpan span;
    SolverRows<T> rows;
    LinkTerms<T> terms;
    T* shifts;

    /// What is known of a vector of links between the loops of a strip.
    template <std::size_t n>
    struct Measured {
        T x[n], y[n], z[n];  ///< From end b to end a.
        T length[n], inverseLength[n];
        T growth[n];  ///< In this substep, times the length.
    };

    template <class E>
    TRAER_INLINE void correct(std::size_t i, const Measured<E::Rows::count>& link) const {
        using R = typename E::Rows;
        using V = typename E::V;
        const V shortest = R::loadColumn(terms.shortest + i), length = R::loadColumn(link.length);
        const V inverseLength = R::loadColumn(link.inverseLength);
        const V stretch =
            length - greater(shortest, lesser(R::loadColumn(terms.longest + i), length));
        V pull = stretch * R::loadColumn(terms.byStretch + i) +
                 R::loadColumn(link.growth) * inverseLength * R::loadColumn(terms.byGrowth + i);
        if (terms.byLambda != nullptr) {
            const V lambda = R::loadColumn(terms.lambda + i);
            pull = pull + lambda * R::loadColumn(terms.byLambda + i);
            R::storeColumn(lambda - pull, terms.lambda + i);
        } else if (terms.lambda != nullptr) {
            R::storeColumn(-pull, terms.lambda + i);
        }
        // A link crushed to under half its length pushes a hair off its line. Otherwise a shape
        // that has been pressed flat on a wall would have no direction in which to rise again.
        const V tilt = select(length + length < shortest, V(T(1e-4)), V(0));
        const Triple<V> n =
            Triple<V>{R::loadColumn(link.x), R::loadColumn(link.y), R::loadColumn(link.z)} *
            inverseLength;
        const Triple<V> impulse = Triple<V>{n.x + tilt, n.y + tilt * V(T(0.7)), n.z} * -pull;
        E(span, i).push(R::fromColumns(impulse), rows.base, shifts);
    }

    // From load to store a link is one long chain of operations. Three short loops over a strip of
    // links let the processor overlap them.
    template <class E>
    void run(std::size_t begin, std::size_t end) const {
        using V = typename E::V;
        using R = typename E::Rows;
        constexpr std::size_t n = R::count, strip = 8;
        const SolveLinks self = *this;  // A copy cannot alias the stores.
        alignas(64) Measured<n> measured[strip];
        for (std::size_t first = begin; first < end; first += strip * n) {
            const std::size_t count = std::min(strip, (end - first) / n);
            for (std::size_t k = 0; k < count; ++k) {
                const E ends(self.span, first + k * n);
                const auto shift = ends.difference(self.rows.shift);
                const Triple<V> d = (ends.difference(self.rows.base) + shift).columns().vector;
                R::storeColumn(d.x, measured[k].x);
                R::storeColumn(d.y, measured[k].y);
                R::storeColumn(d.z, measured[k].z);
                R::storeColumn(dot(d, d), measured[k].length);
                R::storeColumn(dot(d, shift.columns().vector), measured[k].growth);
            }
            for (std::size_t k = 0; k < count; ++k) {
                const V length = squareRoot(R::loadColumn(measured[k].length));
                R::storeColumn(length, measured[k].length);
                R::storeColumn(V(1) / divisorOf<T>(length), measured[k].inverseLength);
            }
            for (std::size_t k = 0; k < count; ++k)
                self.template correct<E>(first + k * n, measured[k]);
        }
    }
};

template <class T>
void solveLinks(LinkSpan span, bool backwards, SolverRows<T> rows, const LinkTerms<T>& terms,
                T* shifts) {
    const SolveLinks<T> loop{span, rows, terms, shifts};
    if (span.spacing != Spacing::serial) return overSpan<T>(span, loop);
    for (std::size_t k = span.begin; k < span.end; ++k) {
        const std::size_t i = backwards ? span.end - 1 - (k - span.begin) : k;
        loop.template run<Ends<Row<T>, Spacing::scattered>>(i, i + 1);
    }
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
