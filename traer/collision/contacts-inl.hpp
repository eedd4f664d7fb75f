// What a contact does to position and velocity, whether its other side is a wall or a particle.
// After Müller et al., "Detailed rigid body simulation with extended position based dynamics",
// 2020.

namespace traer::detail::TRAER_TARGET {

/// As much of `vector`'s part across `normal` as a length of `limit` can take away.
template <class V>
TRAER_INLINE Triple<V> gripOn(Triple<V> vector, Triple<V> normal, V limit) {
    const Triple<V> across = vector - normal * dot(vector, normal);
    const V length = squareRoot(dot(across, across)), most = greater(limit, V(0));
    return across * select(most < length, most / length, V(1));
}

/// A substep that ended in contact, as the other side saw it.
template <class T, class V>
struct Contact {
    const Response<T>& response;
    Triple<V> normal;
    V depth;
    Triple<V> move, velocity;

    /// The speed to leave with. That of the impact is found as for a steady acceleration. It is
    /// zero for something at rest, though gravity has since added to its velocity, so nothing
    /// jitters.
    [[nodiscard]] TRAER_INLINE V bounce(Triple<V> startVelocity) const {
        const V before = -dot(startVelocity, normal), after = -dot(velocity, normal);
        const V gap = greater(-dot(move, normal) - depth, V(0));
        const V squared = before * before + V(2) * (after - before) / V(response.duration) * gap;
        const V impact = lesser(squareRoot(greater(squared, V(0))), greater(after, before));
        return select(V(0) < before, V(response.restitution) * impact, V(0));
    }
    /// The move that ends the overlap, less the sliding that friction takes back. It adds no speed.
    [[nodiscard]] TRAER_INLINE Triple<V> correction() const {
        if (response.friction == 0) return normal * depth;
        return normal * depth - gripOn(move, normal, V(response.friction) * depth);
    }
    /// The change in velocity: along the normal to `speed`, but by at least `least`.
    [[nodiscard]] TRAER_INLINE Triple<V> impulse(V speed, V least) const {
        const V along = greater(speed - dot(velocity, normal), least);
        if (response.friction == 0) return normal * along;
        return normal * along - gripOn(velocity, normal, V(response.friction) * along);
    }
    [[nodiscard]] TRAER_INLINE bool bounces() const {
        return response.restitution > 0 && response.duration > 0;
    }
};

template <class R, class T>
TRAER_INLINE auto vectorsAt(const T* rows, const std::uint32_t* offsets) {
    return rowsAt<R>(rows, offsets).columns().vector;
}

template <class R, class T>
TRAER_INLINE auto differences(const T* rows, const std::uint32_t* a, const std::uint32_t* b) {
    return (rowsAt<R>(rows, a) - rowsAt<R>(rows, b)).columns().vector;
}

/// Adds changes, as `storeColumns` left them, to some rows.
template <class R, class T>
TRAER_INLINE void addToRows(T* rows, const std::uint32_t* offsets, const T* changes) {
    using One = OneRow<T>;
    TRAER_EACH(i, R::count) {
        T* const row = rows + offsets[i];
        (One::load(row) + One::load(changes + 4 * R::placeOf(i))).store(row);
    }
}

template <class R, class T>
TRAER_INLINE void touchObstacle(const ContactRows<T>& rows, const ObstacleContacts<T>& contacts,
                                const Response<T>& response, std::size_t i) {
    using V = decltype(R::loadColumn(nullptr));
    const std::uint32_t* const at = contacts.offsets + i;
    const Triple<V> surface = {V(response.velocity[0]), V(response.velocity[1]),
                               V(response.velocity[2])};
    const Contact<T, V> contact{
        response,
        {R::loadColumn(contacts.normal[0] + i), R::loadColumn(contacts.normal[1] + i),
         R::loadColumn(contacts.normal[2] + i)},
        R::loadColumn(contacts.depth + i),
        (rowsAt<R>(rows.position, at) - rowsAt<R>(rows.start, at)).columns().vector -
            surface * V(response.duration),
        vectorsAt<R>(rows.velocity, at) - surface};
    const V speed =
        contact.bounces() ? contact.bounce(vectorsAt<R>(rows.startVelocity, at) - surface) : V(0);
    alignas(64) T changes[2][4 * R::count];
    R::storeColumns(contact.correction(), changes[0]);
    R::storeColumns(contact.impulse(speed, V(0)), changes[1]);
    addToRows<R>(rows.position, at, changes[0]);
    addToRows<R>(rows.velocity, at, changes[1]);
}

template <class T>
void meetObstacle(const ContactRows<T>& givenRows, const ObstacleContacts<T>& givenContacts,
                  const Response<T>& givenResponse) {
    const ContactRows<T> rows = givenRows;  // Copies cannot alias the stores.
    const ObstacleContacts<T> contacts = givenContacts;
    const Response<T> response = givenResponse;
    constexpr std::size_t n = LinkRows<T>::count;
    std::size_t i = 0;
    for (; i + n <= contacts.size; i += n) touchObstacle<LinkRows<T>>(rows, contacts, response, i);
    for (; i < contacts.size; ++i) touchObstacle<Row<T>>(rows, contacts, response, i);
}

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
            crowded[count++] = pairs.wasTouching[atA / 4];
            pairs.isTouching[atA / 4] = pairs.isTouching[atB / 4] = 1;
        }
        size = count;
    }

    template <class R>
    TRAER_INLINE void part(const ContactRows<T>& rows, const Response<T>& response,
                           std::size_t i) const {
        using V = decltype(R::loadColumn(nullptr));
        const Triple<V> d = differences<R>(rows.position, a + i, b + i);
        const Triple<V> before = differences<R>(rows.start, a + i, b + i);
        const V distance = squareRoot(dot(d, d)), sum = R::loadColumn(reach + i);
        // Points that coincide have no direction, so any will do.
        Triple<V> normal = d * (V(1) / divisorOf<T>(distance));
        normal.x = select(distance == V(0), V(1), normal.x);
        const Contact<T, V> contact{response, normal, sum - distance, d - before,
                                    differences<R>(rows.velocity, a + i, b + i)};

        // In a heap one pass cannot part every pair. What is left over must push back as a spring
        // would, or the heap gathers speed that it never uses, and boils.
        const V stiffness =
            R::loadColumn(crowded + i) * V(response.duration > 0 ? T(0.5) / response.duration : 0);
        const V push = select(dot(before, before) < V(T(0.99998)) * sum * sum,
                              stiffness * lesser(contact.depth, V(T(0.15)) * sum), V(0));
        const V speed = contact.bounces()
                            ? contact.bounce(differences<R>(rows.startVelocity, a + i, b + i))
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
