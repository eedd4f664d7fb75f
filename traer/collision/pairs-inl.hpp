// Contacts between particles.

namespace traer::detail::TRAER_TARGET {

/// `R::count` pairs, side by side.
template <class R>
struct PairLanes {
    using T = typename R::Number;
    using V = decltype(R::loadColumn(nullptr));

    const ContactRows<T>& rows;
    const NearPairs<T>& pairs;
    const Response<T>& response;
    std::size_t i;

    [[nodiscard]] TRAER_INLINE Triple<V> across(const T* array) const {
        return differences<R>(array, pairs.a + i, pairs.b + i);
    }
    /// Adds a change to end a and takes it from end b, each by its share. A lane that is left out
    /// adds −0, which keeps every bit.
    template <class Mask>
    TRAER_INLINE void exchange(Mask acts, Triple<V> change, T* array) const {
        const V share = R::loadColumn(pairs.share + i);
        const Triple<V> none = {V(T(-0.0)), V(T(-0.0)), V(T(-0.0))};
        alignas(64) T changes[2][4 * R::count];
        R::storeColumns(selectAll(acts, change * share, none), changes[0]);
        R::storeColumns(selectAll(acts, change * (share - V(1)), none), changes[1]);
        addToRows<R>(array, pairs.a + i, changes[0]);
        addToRows<R>(array, pairs.b + i, changes[1]);
    }

    /// Points that coincide have no direction to part in. Each pair gets its own, or a crowd would
    /// part along one line. It is in the xy plane, which a 2D scene must not leave.
    [[nodiscard]] TRAER_INLINE Triple<V> anyDirection() const {
        T x[R::count], y[R::count];
        for (std::size_t k = 0; k < R::count; ++k) {
            const std::uint32_t mixed =
                (pairs.a[i + k] * 0x9E37'79B1U + pairs.b[i + k]) * 0x85EB'CA6BU;
            // The tangent of half its angle, which needs no maths library.
            const T t = static_cast<T>(mixed >> 16U & 0x7FFFU) / 0x4000 - 1;
            const T scale = (mixed >> 31U == 0 ? T(1) : T(-1)) / (1 + t * t);
            x[k] = (1 - t * t) * scale, y[k] = 2 * t * scale;
        }
        return {R::loadColumn(x), R::loadColumn(y), V(0)};
    }

    /// The speed that pairs which stay in touch are to part at, and 0 for an impact.
    ///
    /// One pass cannot part every pair of a heap. As in position-based dynamics, what overlap is
    /// left then pushes back, so that velocities agree with moves. But that is only for overlap
    /// which the pair's own approach has made, and which its load has kept count of. Any other, as
    /// of particles that were put there, ends without speed.
    [[nodiscard]] TRAER_INLINE V loadOf(const Contact<T, V>& contact, V wasClear,
                                        V& isImpact) const {
        const V zero(0), one(1), last = R::loadColumn(pairs.load + i);
        const V approach = -dot(across(rows.startVelocity), contact.normal),
                closing = -dot(contact.velocity, contact.normal);
        const auto isNew = last == V(NearPairs<T>::apart);
        const V earned = greater(select(isNew, zero, last) + approach, zero);
        const V overlap = contact.depth * V(1 / response.duration) - closing;

        // Half way through a pass, neighbours in a heap seem to close far faster than they do.
        const V cameFreely = select(greater(closing, zero) < approach + approach, wasClear, zero);
        isImpact = select(isNew, greater(cameFreely, one - R::loadColumn(pairs.inHeap + i)), zero);
        // A near miss counts, or rounding would wear a load away.
        return select(zero < isImpact, zero,
                      select(overlap < V(T(1.25)) * earned, overlap, earned));
    }

    [[nodiscard]] TRAER_INLINE V bounceOf(const Contact<T, V>& contact) const {
        // Gravity brings two together only if one is fixed.
        const V share = R::loadColumn(pairs.share + i);
        const V falls = select(share == V(1), V(1), select(share == V(0), V(-1), V(0)));
        return contact.bounce(across(pairs.afterImpacts), contact.gravity() * falls);
    }

    /// What takes a difference of positions to that of the nearest images.
    [[nodiscard]] static TRAER_INLINE V wrapping(V x, T size) {
        return select(V(size / 2) < x, V(-size), select(x < V(-size / 2), V(size), V(0)));
    }
    [[nodiscard]] TRAER_INLINE Triple<V> wrapping(Triple<V> d) const {
        return {wrapping(d.x, pairs.period[0]), wrapping(d.y, pairs.period[1]),
                wrapping(d.z, pairs.period[2])};
    }

    TRAER_INLINE void meet() const {
        Triple<V> d = across(rows.position), turns = {V(0), V(0), V(0)};
        if (pairs.period != nullptr) turns = wrapping(d), d = d + turns;
        const V zero(0), apart(NearPairs<T>::apart), squared = dot(d, d),
                                                     sum = R::loadColumn(pairs.reach + i);
        if (!anyBelow(squared, sum * sum)) return R::storeColumn(apart, pairs.load + i);
        const auto overlaps = squared < sum * sum;
        const V distance = squareRoot(squared);
        Triple<V> normal = d * (V(1) / divisorOf<T>(distance));
        if (!TRAER_LIKELY(lanesBelow(zero, distance) == (1U << R::count) - 1))
            normal = selectAll(distance == zero, anyDirection(), normal);
        const Triple<V> before = across(rows.start) + turns;
        const Contact<T, V> contact{response, normal, sum - distance, d - before,
                                    across(rows.velocity)};

        V isImpact = zero, speed = zero;
        if (response.duration > 0)
            speed = loadOf(contact, select(sum * sum < dot(before, before), V(1), zero), isImpact);
        R::storeColumn(select(overlaps, speed, apart), pairs.load + i);
        isImpact = select(overlaps, isImpact, zero);
        const bool anyBounces = contact.bounces() && anyBelow(zero, isImpact);
        if (anyBounces) speed = select(zero < isImpact, bounceOf(contact), speed);

        const Triple<V> impulse = contact.impulse(speed);
        exchange(overlaps, contact.correction(), rows.position);
        exchange(overlaps, impulse, rows.velocity);
        if (anyBounces) exchange(zero < isImpact, impulse, pairs.afterImpacts);
    }
};

template <class T>
void meetPairs(const ContactRows<T>& givenRows, const NearPairs<T>& givenPairs,
               const Response<T>& givenResponse) {
    const ContactRows<T> rows = givenRows;  // Copies cannot alias the stores.
    const NearPairs<T> pairs = givenPairs;
    const Response<T> response = givenResponse;
    constexpr std::size_t n = LinkRows<T>::count;
    std::size_t i = 0;
    for (; i + n <= pairs.size; i += n) PairLanes<LinkRows<T>>{rows, pairs, response, i}.meet();
    for (; i < pairs.size; ++i) PairLanes<Row<T>>{rows, pairs, response, i}.meet();
}

}  // namespace traer::detail::TRAER_TARGET
