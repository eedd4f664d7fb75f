// Contacts between particles.

namespace traer::detail::TRAER_TARGET {

/// The pairs of a strip that do overlap, side by side.
template <class T>
struct Overlaps {
    static constexpr std::size_t capacity = 256;

    alignas(64) std::uint32_t a[capacity], b[capacity];
    alignas(64) T reach[capacity], inverseMassA[capacity], inverseMassB[capacity];
    alignas(64) T crowded[capacity];  ///< 1 if end a overlapped anything in the last substep.
    std::size_t size = 0;

    template <class R>
    TRAER_INLINE void find(const T* position, const NearPairs<T>& pairs, std::size_t first) {
        const auto d = differences<R>(position, pairs.a + first, pairs.b + first);
        const auto limit = R::loadColumn(pairs.reach + first);
        std::size_t count = size;
        for (unsigned lanes = lanesBelow(dot(d, d), limit * limit); lanes != 0;
             lanes &= lanes - 1) {
            const std::size_t i = first + lowestBit(lanes);
            const std::uint32_t atA = pairs.a[i], atB = pairs.b[i];
            a[count] = atA, b[count] = atB, reach[count] = pairs.reach[i];
            inverseMassA[count] = pairs.inverseMass[atA / 4];
            inverseMassB[count] = pairs.inverseMass[atB / 4];
            const std::uint8_t touched = pairs.wasTouching[atA / 4];
            crowded[count++] = touched;
            pairs.isTouching[atA / 4] = pairs.isTouching[atB / 4] = 1;
        }
        size = count;
    }

    /// Points that coincide have no direction to part in. Each pair gets its own, or a crowd would
    /// part along one line. It is in the xy plane, which a 2D scene must not leave.
    template <class R>
    [[nodiscard]] TRAER_INLINE auto anyDirection(std::size_t i) const {
        using V = decltype(R::loadColumn(nullptr));
        T x[R::count], y[R::count];
        for (std::size_t k = 0; k < R::count; ++k) {
            const std::uint32_t mixed = (a[i + k] * 0x9E37'79B1U + b[i + k]) * 0x85EB'CA6BU;
            // The tangent of half its angle, which needs no maths library.
            const T t = static_cast<T>(mixed >> 16U & 0x7FFFU) / 0x4000 - 1;
            const T scale = (mixed >> 31U == 0 ? T(1) : T(-1)) / (1 + t * t);
            x[k] = (1 - t * t) * scale, y[k] = 2 * t * scale;
        }
        return Triple<V>{R::loadColumn(x), R::loadColumn(y), V(0)};
    }

    template <class R>
    TRAER_INLINE void part(const ContactRows<T>& rows, const Response<T>& response,
                           std::size_t i) const {
        using V = decltype(R::loadColumn(nullptr));
        const Triple<V> d = differences<R>(rows.position, a + i, b + i);
        const Triple<V> before = differences<R>(rows.start, a + i, b + i);
        const V distance = squareRoot(dot(d, d)), sum = R::loadColumn(reach + i);
        Triple<V> normal = d * (V(1) / divisorOf<T>(distance));
        if (!TRAER_LIKELY(lanesBelow(V(0), distance) == (1U << R::count) - 1))
            normal = selectAll(distance == V(0), anyDirection<R>(i), normal);
        const Contact<T, V> contact{response, normal, sum - distance, d - before,
                                    differences<R>(rows.velocity, a + i, b + i)};

        // In a heap one pass cannot part every pair. What is left over must push back as a spring
        // would, or the heap gathers speed that it never uses, and boils.
        const V stiffness =
            R::loadColumn(crowded + i) * V(response.duration > 0 ? T(0.5) / response.duration : 0);
        const V push = select(dot(before, before) < V(T(0.99998)) * sum * sum,
                              stiffness * lesser(contact.depth, V(T(0.15)) * sum), V(0));
        const V speed =
            contact.bounces()
                ? contact.template bounce<false>(differences<R>(rows.startVelocity, a + i, b + i))
                : V(0);
        const V wa = R::loadColumn(inverseMassA + i), wb = R::loadColumn(inverseMassB + i);
        const V share = wa / (wa + wb), other = share - V(1);

        alignas(64) T changes[4][4 * R::count];
        const Triple<V> correction = contact.correction(), impulse = contact.impulse(speed, push);
        R::storeColumns(correction * share, changes[0]);
        R::storeColumns(correction * other, changes[1]);
        R::storeColumns(impulse * share, changes[2]);
        R::storeColumns(impulse * other, changes[3]);
        addToRows<R>(rows.position, a + i, changes[0]);
        addToRows<R>(rows.position, b + i, changes[1]);
        addToRows<R>(rows.velocity, a + i, changes[2]);
        addToRows<R>(rows.velocity, b + i, changes[3]);
    }
};

template <class T>
void meetPairs(const ContactRows<T>& givenRows, const NearPairs<T>& givenPairs,
               const Response<T>& givenResponse) {
    using Wide = LinkRows<T>;
    constexpr std::size_t n = Wide::count;
    const ContactRows<T> rows = givenRows;
    const NearPairs<T> pairs = givenPairs;
    const Response<T> response = givenResponse;
    Overlaps<T> found;
    for (std::size_t next = 0; next < pairs.size;) {
        found.size = 0;
        for (; next + n <= pairs.size && found.size + n <= found.capacity; next += n)
            found.template find<Wide>(rows.position, pairs, next);
        for (; next < pairs.size && found.size < found.capacity; ++next)
            found.template find<Row<T>>(rows.position, pairs, next);
        std::size_t i = 0;
        for (; i + n <= found.size; i += n) found.template part<Wide>(rows, response, i);
        for (; i < found.size; ++i) found.template part<Row<T>>(rows, response, i);
    }
}

}  // namespace traer::detail::TRAER_TARGET
