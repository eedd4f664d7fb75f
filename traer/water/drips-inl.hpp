// The height of a pond along a row of cells.

namespace traer::detail::TRAER_TARGET {

/// sin(2π·turns), to about 1e-4 for turns under a thousand.
template <class V>
TRAER_INLINE V sineOfTurns(V turns) {
    const V whole(12582912.0F);  // Adding 1.5·2²³ rounds a float to a whole number.
    const V x = turns - ((turns + whole) - whole);
    const V s = x * x;
    // Odd, and zero at x = ±½ as the sine is. The rest is a least-squares fit.
    return x * (V(0.25F) - s) *
           (V(25.132286F) + s * (V(-64.799154F) + s * (V(66.319292F) + s * V(-32.879438F))));
}

inline void fillDrips(const PondRow& row, const DripData* drips, std::size_t count) {
    using R = LinkRows<float>;
    using V = decltype(R::loadColumn(nullptr));
    alignas(64) static constexpr float steps[16] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                    8, 9, 10, 11, 12, 13, 14, 15};
    const PondRow at = row;
    for (std::size_t d = 0; d < count; ++d) {
        DripData drip = drips[d];
        drip.x -= at.x;
        const float across = (at.y - drip.y) * (at.y - drip.y);
        if (!(across < drip.age * drip.age)) continue;

        // Only the cells inside the ring need work. The ends are multiples of every vector's width.
        const float half = std::sqrt(drip.age * drip.age - across);
        const auto cell = [&](float x) {
            return static_cast<std::size_t>(
                std::clamp(x / at.cellWidth, 0.0F, static_cast<float>(at.size)));
        };
        const std::size_t end = std::min(at.size, (cell(drip.x + half) + 17) / 16 * 16);
        for (std::size_t i = cell(drip.x - half) / 16 * 16; i < end; i += R::count) {
            const V x =
                (R::loadColumn(steps) + V(static_cast<float>(i))) * V(at.cellWidth) - V(drip.x);
            const V delay = squareRoot(x * x + V(across));
            const V since = select(delay < V(drip.age), V(drip.age) - delay, V(0));
            const V wave = V(drip.strength) * sineOfTurns(since * V(at.frequency));
            const V height = wave / ((V(1) + delay) * (V(1) + V(at.fade) * since));
            R::storeColumn(R::loadColumn(at.heights + i) + height, at.heights + i);
        }
    }
}

}  // namespace traer::detail::TRAER_TARGET
