// Loops along a row of cells, for laws written once for one cell or a vector of them.

namespace traer::detail::TRAER_TARGET {

/// `R::count` cells of a row, from `first` on.
template <class R>
struct Cells {
    using T = typename R::Number;
    using V = decltype(R::loadColumn(nullptr));

    std::size_t first;

    TRAER_INLINE V operator()(const T* row) const { return R::loadColumn(row + first); }
    template <class Narrow>
    TRAER_INLINE V operator()(const Narrow* row) const {
        return R::loadWidened(row + first);
    }
    TRAER_INLINE void store(V values, T* row) const { R::storeColumn(values, row + first); }
    static TRAER_INLINE V all(T value) { return V(value); }
};

template <class T>
using OneCell = Cells<Row<T>>;
template <class T>
using ManyCells = Cells<LinkRows<T>>;

/// Runs a law on each cell from `begin` to `end`. If it `mayRepeat` cells, the last few go as a
/// vector that overlaps the one before.
template <class T, bool mayRepeat, class Law>
TRAER_INLINE void alongRow(std::size_t begin, std::size_t end, Law law) {
    constexpr std::size_t width = LinkRows<T>::count;
    if (mayRepeat && begin + width <= end) {
        for (std::size_t i = begin; i < end; i += width)
            law(ManyCells<T>{std::min(i, end - width)});
        return;
    }
    std::size_t i = begin;
    for (; !mayRepeat && i + width <= end; i += width) law(ManyCells<T>{i});
    for (; i < end; ++i) law(OneCell<T>{i});
}

/// A NaN gives `low`.
template <class V>
TRAER_INLINE V clamped(V x, V low, V high) {
    return lesser(high, greater(x, low));
}

}  // namespace traer::detail::TRAER_TARGET
