// The rows at both ends of `R::count` links, for each `Spacing`. Lane i of their columns is link
// `linkIn(i)` of those, so a column of settings must be filled in that order.

namespace traer::detail::TRAER_TARGET {

template <class R>
struct BothEnds {
    R a, b;
};

template <class R, Spacing spacing>
struct Ends {
    using Rows = R;
    using T = typename R::Number;
    using V = decltype(R::loadColumn(nullptr));
    static constexpr bool inRuns = spacing == Spacing::consecutive || spacing == Spacing::paired;

    const std::uint32_t* a;
    const std::uint32_t* b;

    /// The links from `first` on.
    TRAER_INLINE Ends(const LinkSpan& span, std::size_t first)
        : a(span.a + first), b(span.b + first) {}

    static constexpr std::size_t linkIn(std::size_t lane) {
        return spacing == Spacing::paired ? R::pairAt(R::placeOf(lane)) : R::placeOf(lane);
    }

    [[nodiscard]] TRAER_INLINE BothEnds<R> load(const T* array) const {
        if constexpr (spacing == Spacing::consecutive) {
            return {R::load(array + *a), R::load(array + *b)};
        } else if constexpr (spacing == Spacing::paired) {
            R first, second;
            R::loadPairs(array + *a, first, second);
            return {first, second};
        } else {
            return {R::gather([&](std::size_t lane) { return array + a[linkIn(lane)]; }),
                    R::gather([&](std::size_t lane) { return array + b[linkIn(lane)]; })};
        }
    }
    /// The rows of an array at end a less those at end b.
    [[nodiscard]] TRAER_INLINE R difference(const T* array) const {
        const BothEnds<R> both = load(array);
        return both.a - both.b;
    }
    /// The links' three settings. The fourth column is no number, but the bytes from `on` on.
    static TRAER_INLINE Columns<V> settings(const Record* const* links) {
        return R::gather(
                   [links](std::size_t lane) { return linkData<T>(links[linkIn(lane)]).settings; })
            .columns();
    }

    /// Moves end a by an impulse over its mass, and end b the other way.
    TRAER_INLINE void push(R impulse, const T* base, T* shifts) const {
        if constexpr (inRuns) {
            const BothEnds<R> w = load(base), shift = load(shifts);
            const R newA = shift.a + impulse * w.a.fourth(),
                    newB = shift.b - impulse * w.b.fourth();
            if constexpr (spacing == Spacing::paired) {
                R::storePairs(newA, newB, shifts + *a);
            } else {
                const std::size_t atA = *a, atB = *b;
                newA.store(shifts + atA);
                newB.store(shifts + atB);
            }
        } else {
            using One = OneRow<T>;
            alignas(64) T impulses[4 * R::count];
            impulse.store(impulses);
            TRAER_EACH(i, R::count) {
                const std::size_t atA = a[i], atB = b[i];
                const One one = One::load(impulses + 4 * i);
                (One::load(shifts + atA) + one * One::all(base[atA + 3])).store(shifts + atA);
                (One::load(shifts + atB) - one * One::all(base[atB + 3])).store(shifts + atB);
            }
        }
    }
};

/// Calls `loop.run<Ends<...>>(begin, end)` on the whole vectors of a span, and on what is left.
template <class T, class Loop>
TRAER_INLINE void overSpan(const LinkSpan& span, Loop& loop) {
    using Wide = LinkRows<T>;
    const std::size_t whole = span.end - (span.end - span.begin) % Wide::count;
    switch (span.spacing) {
        case Spacing::consecutive:
            return loop.template run<Ends<Wide, Spacing::consecutive>>(span.begin, span.end);
        case Spacing::paired:
            return loop.template run<Ends<Wide, Spacing::paired>>(span.begin, span.end);
        case Spacing::scattered:
            loop.template run<Ends<Wide, Spacing::scattered>>(span.begin, whole);
            [[fallthrough]];
        case Spacing::serial:
            return loop.template run<Ends<Row<T>, Spacing::scattered>>(
                span.spacing == Spacing::serial ? span.begin : whole, span.end);
    }
}

}  // namespace traer::detail::TRAER_TARGET
