// Semi-Lagrangian advection, with MacCormack's correction.

namespace traer::detail::TRAER_TARGET {

/// A blend of four cells, and their range.
template <class V>
struct Blend {
    V value, low, high;
};

/// What the field holds where the flow, times `direction`, takes some points.
template <class At>
TRAER_INLINE auto downstream(const CarriedRow& row, At here, double direction) {
    using V = typename At::V;
    alignas(64) static constexpr double steps[16] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};
    const auto moved = [&](V from, const double* const* flow, int axis) {
        const V speed = (here(flow[0]) + here(flow[1])) + (here(flow[2]) + here(flow[3]));
        const V size(row.size[axis]);
        V to = from + speed * V(direction * row.shiftPerSpeed / 4);
        if (row.wraps[axis]) to = to - floorOf(to / size) * size;
        return clamped(to, V(-1), size - V(1e-6));
    };
    const V x = moved(At{0}(steps) + V(static_cast<double>(here.first)), row.u, 0);
    const V y = moved(V(row.row), row.v, 1);
    const V column = floorOf(x), line = floorOf(y);
    const V at = line * V(row.stride) + column;
    const V a = lookUp(row.field, at), b = lookUp(row.field + 1, at);
    const V c = lookUp(row.field, at + V(row.stride)),
            d = lookUp(row.field + 1, at + V(row.stride));
    const V upper = a + (b - a) * (x - column), lower = c + (d - c) * (x - column);
    return Blend<V>{upper + (lower - upper) * (y - line), lesser(lesser(d, c), lesser(b, a)),
                    greater(greater(d, c), greater(b, a))};
}

inline void carryRow(const CarriedRow& given) {
    const CarriedRow row = given;
    alongRow<double, true>(0, row.count, [&](auto here) {
        const auto found = downstream(row, here, -1);
        here.store(found.value, row.out);
        here.store(found.low, row.low);
        here.store(found.high, row.high);
    });
}

// Keeping to the range that the value came from is what keeps this stable at any step.
inline void correctRow(const CarriedRow& given, const double* start) {
    const CarriedRow row = given;
    const double* const carried = row.field + static_cast<std::ptrdiff_t>(row.row * row.stride);
    alongRow<double, true>(0, row.count, [&](auto here) {
        const auto miss = here(start) - downstream(row, here, 1).value;
        here.store(clamped(here(carried) + miss * here.all(0.5), here(row.low), here(row.high)),
                   row.out);
    });
}

}  // namespace traer::detail::TRAER_TARGET
