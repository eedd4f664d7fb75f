// The rows at both ends of `R::count` links, for each `Spacing`. Lane i of their columns is link
// `linkIn(i)` of those, so a column of settings must be filled in that order.

namespace traer::detail::TRAER_TARGET {

template <class R, Spacing spacing>
struct Ends {
    using Rows = R;
    using T = typename R::Number;
    using V = decltype(R::loadColumn(nullptr));

    const std::uint32_t* a;
    const std::uint32_t* b;

    /// The links from `first` on.
    TRAER_INLINE Ends(const LinkSpan& span, std::size_t first)
        : a(span.a + first), b(span.b + first) {}

    static constexpr std::size_t linkIn(std::size_t lane) {
        return spacing == Spacing::paired ? R::pairAt(R::placeOf(lane)) : R::placeOf(lane);
    }

    /// The rows of an array at end a, which is 0, or at end b, which is 1.
    template <std::size_t end>
    [[nodiscard]] TRAER_INLINE R load(const T* array) const {
        const std::uint32_t* const offsets = end == 0 ? a : b;
        if constexpr (spacing == Spacing::consecutive) {
            return R::load(array + *offsets);
        } else if constexpr (spacing == Spacing::paired) {
            return R::template loadOfPairs<end>(array + *a);
        } else {
            return R::gather([=](std::size_t lane) { return array + offsets[linkIn(lane)]; });
        }
    }
    /// The rows of an array at end a less those at end b.
    [[nodiscard]] TRAER_INLINE R difference(const T* array) const {
        return load<0>(array) - load<1>(array);
    }
    /// The links' three settings. The fourth column is no number, but the bytes from `on` on.
    static TRAER_INLINE Columns<V> settings(const Record* const* links) {
        TRAER_EACH(i, R::count) {
            prefetch<1>(linkData<T>(links[linksAhead + i]).settings);
        }
        return R::gather(
                   [links](std::size_t lane) { return linkData<T>(links[linkIn(lane)]).settings; })
            .columns();
    }

    static TRAER_INLINE void pushRun(R impulse, const T* base, T* shifts) {
        (R::load(shifts) + impulse * R::load(base).fourth()).store(shifts);
    }
    /// Moves end a by an impulse over its mass, and end b the other way.
    TRAER_INLINE void push(R impulse, const T* base, T* shifts) const {
        if constexpr (spacing == Spacing::consecutive) {
            const std::size_t atA = *a, atB = *b;
            pushRun(impulse, base + atA, shifts + atA);
            (R::load(shifts + atB) - impulse * R::load(base + atB).fourth()).store(shifts + atB);
        } else if constexpr (spacing == Spacing::paired) {
            const std::size_t at = *a;
            const R opposite = impulse * R::all(-1);
            pushRun(R::template paired<0>(impulse, opposite), base + at, shifts + at);
            pushRun(R::template paired<1>(impulse, opposite), base + at + 4 * R::count,
                    shifts + at + 4 * R::count);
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
