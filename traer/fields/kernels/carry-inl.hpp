// Semi-Lagrangian advection, with MacCormack's correction.

namespace traer::detail::TRAER_TARGET {

/// A blend of four cells, and their range.
template <class V>
struct Blend {
    V value, low, high;
};

/// How far the flow, times `direction`, takes some points along an axis.
template <class At>
TRAER_INLINE auto shiftOf(const CarriedRow& row, At here, int axis, double direction) {
    const double* const* const flow = axis == 0 ? row.u : row.v;
    return ((here(flow[0]) + here(flow[1])) + (here(flow[2]) + here(flow[3]))) *
           here.all(direction * row.shiftPerSpeed / 4);
}

/// Where they are on it.
template <class At>
TRAER_INLINE auto placeOf(const CarriedRow& row, At here, int axis) {
    alignas(64) static constexpr double steps[16] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};
    return axis == 0 ? At{0}(steps) + here.all(static_cast<double>(here.first)) : here.all(row.row);
}

/// What the field holds where the flow, times `direction`, takes some points.
template <class At>
TRAER_INLINE auto downstream(const CarriedRow& row, At here, double direction) {
    using V = typename At::V;
    const auto moved = [&](int axis) {
        const V size(row.size[axis]);
        V to = placeOf(row, here, axis) + shiftOf(row, here, axis, direction);
        if (row.wraps[axis]) to = to - floorOf(to / size) * size;
        return clamped(to, V(-1), size - V(1e-6));
    };
    const V x = moved(0), y = moved(1);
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

inline void weighRow(const CarriedRow& given, const Drains& drains, const double* start,
                     double* lost) {
    const CarriedRow row = given;
    alongRow<double, false>(0, row.count, [&](auto here) {
        const auto zero = here.all(0), one = here.all(1);
        auto staying = here(start), moved = zero;
        for (int axis = 0; axis < 2; ++axis) {
            const auto shift = shiftOf(row, here, axis, 1), to = placeOf(row, here, axis) + shift;
            moved = moved + greater(shift, zero - shift);
            if (drains.least[axis]) staying = staying * clamped(to + one, zero, one);
            if (drains.greatest[axis])
                staying = staying * clamped(here.all(row.size[axis]) - to, zero, one);
        }
        const auto value = here(row.out), weight = lesser(moved, one);
        here.store(staying - value, lost);
        here.store((value - here(row.low)) * weight, row.low);
        here.store((here(row.high) - value) * weight, row.high);
    });
}

}  // namespace traer::detail::TRAER_TARGET
