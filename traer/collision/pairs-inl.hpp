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
        const Triple<V> d = differences<R>(array, pairs.a + i, pairs.b + i);
        return {d.x, d.y, pairs.isFlat ? V(0) : d.z};
    }
    [[nodiscard]] TRAER_INLINE Triple<V> warmImpulse() const {
        return {R::loadColumn(pairs.impulse[0] + i), R::loadColumn(pairs.impulse[1] + i),
                R::loadColumn(pairs.impulse[2] + i)};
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
        // A pair at a time, so that those that share a particle add up alike on any vector.
        TRAER_EACH(k, R::count) {
            addToRows<Row<T>>(array, pairs.a + i + k, changes[0] + 4 * R::placeOf(k));
            addToRows<Row<T>>(array, pairs.b + i + k, changes[1] + 4 * R::placeOf(k));
        }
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
            x[k] = (1 - t * t) * scale;
            y[k] = 2 * t * scale;
        }
        return {R::loadColumn(x), R::loadColumn(y), V(0)};
    }

    [[nodiscard]] TRAER_INLINE V bounceOf(const Contact<T, V>& contact, Triple<V> velocity) const {
        // Gravity brings two together only if one is fixed.
        const V share = R::loadColumn(pairs.share + i);
        const V falls = select(share == V(1), V(1), select(share == V(0), V(-1), V(0)));
        return contact.bounce(velocity - across(rows.forBounces), contact.gravity() * falls);
    }

    /// What takes a difference of positions to that of the nearest images.
    [[nodiscard]] static TRAER_INLINE V wrapping(V x, T size) {
        return select(V(size / 2) < x, V(-size), select(x < V(-size / 2), V(size), V(0)));
    }
    [[nodiscard]] TRAER_INLINE Triple<V> wrapping(Triple<V> d) const {
        return {wrapping(d.x, pairs.period[0]), wrapping(d.y, pairs.period[1]),
                wrapping(d.z, pairs.period[2])};
    }

    /// Where two first touched on their way, or 0 if they did not. Of two that began in touch, it
    /// tells only if they went far.
    [[nodiscard]] static TRAER_INLINE Triple<V> firstTouch(Triple<V> before, Triple<V> move,
                                                           V reach) {
        const V zero(0), closing = -dot(before, move), gap = dot(before, before) - reach * reach;
        const V squared = closing * closing - dot(move, move) * gap;
        const V share = greater(gap, zero) / (closing + squareRoot(greater(squared, zero)));
        const V counts = greater(gap, V(4) * dot(move, move) - reach * reach);
        const V hits = lesser(lesser(squared, closing), lesser(counts, V(1) - share));
        return selectAll(zero < hits, before + move * share, {zero, zero, zero});
    }

    TRAER_INLINE void addImpulse(T* sums) const {
        const Triple<V> warm = warmImpulse();
        if (anyBelow(V(0), dot(warm, warm))) exchange(V(0) < dot(warm, warm), warm, sums);
    }

    /// Returns their impulses, as squared moves over their squared reaches.
    [[nodiscard]] TRAER_INLINE V meet() const {
        const V zero(0), one(1), reach = R::loadColumn(pairs.reach + i);
        Triple<V> d = across(rows.position), turns = {zero, zero, zero};
        if (pairs.period != nullptr) {
            turns = wrapping(d);
            d = d + turns;
        }
        const Triple<V> warm = warmImpulse();
        const V hadImpulse = select(zero < dot(warm, warm), one, zero);
        V isNear = select(dot(d, d) < reach * reach, one, hadImpulse);
        if (!pairs.anyFast && !anyBelow(zero, isNear)) return zero;

        const Triple<V> before = across(rows.start) + turns, move = d - before;
        Triple<V> between = d;
        if (pairs.anyFast && anyBelow(hadImpulse, one)) {
            const Triple<V> touch = firstTouch(before, move, reach);
            const auto hits = hadImpulse < lesser(dot(touch, touch), one);
            between = selectAll(hits, touch, d);
            isNear = select(hits, one, isNear);
            if (!anyBelow(zero, isNear)) return zero;
        }
        const V distance = squareRoot(dot(between, between));
        Triple<V> normal = between * (one / divisorOf<T>(distance));
        if (!TRAER_LIKELY(lanesBelow(zero, distance) == (1U << R::count) - 1))
            normal = selectAll(distance == zero, anyDirection(), normal);
        const Triple<V> velocity = across(rows.velocity), lifted = warm * V(pairs.lever);
        Contact<T, V> contact{response, normal,
                              reach - distance + dot(between - d + lifted, normal), move - lifted,
                              velocity - warm};
        if (pairs.friction != nullptr) contact.setFriction(R::loadColumn(pairs.friction + i));
        // What jostles a pair by less than its warm start is no impact, or a heap would never be
        // still.
        const V speed = contact.bounces() ? bounceOf(contact, velocity) : zero;
        return apply(contact,
                     contact.respond(select(speed < dot(warm, normal), zero, speed), hadImpulse),
                     isNear);
    }

    /// A heap sinks as its impulses grow, and rises as they fall. To end that overlap too would
    /// lift it twice, and it would never come to rest. So a pair that is warm started moves as its
    /// impulse has it.
    [[nodiscard]] TRAER_INLINE Triple<V> correctionOf(const Contact<T, V>& contact,
                                                      const Outcome<V>& outcome, V sunk) const {
        const Triple<V> n = contact.normal, warm = warmImpulse();
        const V lift = dot(outcome.warmImpulse, n) * V(2 * response.duration);
        // A deep overlap ends by degrees, or the pairs would turn too fast for their impulses to
        // follow.
        const V beyond =
            select(V(0) < dot(warm, warm),
                   greater(sunk - lift - R::loadColumn(pairs.reach + i) * V(T(0.04)), V(0)), V(0));
        const V slack = lesser(sunk, lift + beyond * V(T(0.6)));
        const Triple<V> grip = (outcome.impulse - n * dot(outcome.impulse, n)) * V(pairs.lever);
        return selectAll(V(0) < dot(warm, warm), n * contact.depth + grip, outcome.correction) -
               n * slack;
    }

    TRAER_INLINE void report(Triple<V> vector, T (PairOutcome<T>::*part)[3]) const {
        alignas(64) T numbers[4 * R::count];
        R::storeColumns(vector, numbers);
        for (std::size_t k = 0; k < R::count; ++k) {
            for (std::size_t axis = 0; axis < 3; ++axis)
                (pairs.outcomes[i + k].*part)[axis] = numbers[4 * R::placeOf(k) + axis];
        }
    }

    [[nodiscard]] TRAER_INLINE V apply(const Contact<T, V>& contact, const Outcome<V>& outcome,
                                       V isNear) const {
        const V zero(0), duration(response.duration), reach = R::loadColumn(pairs.reach + i);
        const Triple<V> none = {zero, zero, zero}, warm = warmImpulse();
        const auto touches = zero < lesser(contact.depth, isNear);
        const V along = dot(outcome.impulse, contact.normal);
        const V sunk = greater(contact.depth - along * V(pairs.lever), zero);
        exchange(
            zero < isNear,
            selectAll(touches, correctionOf(contact, outcome, sunk), none) - warm * V(pairs.lever),
            rows.position);
        exchange(zero < isNear, selectAll(touches, outcome.impulse, none) - warm, rows.velocity);
        if (!TRAER_LIKELY(pairs.outcomes == nullptr)) {
            report(contact.normal, &PairOutcome<T>::normal);
            report(contact.velocity + warm, &PairOutcome<T>::velocity);
            report(selectAll(touches, outcome.impulse, none), &PairOutcome<T>::impulse);
        }

        // An impulse that moved them by much of their size would throw them past each other. So
        // past half of it, the greater one is, the less is kept.
        const V perArea = V(1) / divisorOf<T>(reach * reach), most(T(0.25));
        const V strain =
            dot(outcome.warmImpulse, outcome.warmImpulse) * (duration * duration) * perArea;
        const Triple<V> kept =
            selectAll(touches, outcome.warmImpulse * (most / greater(strain, most)), none);
        R::storeColumn(kept.x, pairs.impulse[0] + i);
        R::storeColumn(kept.y, pairs.impulse[1] + i);
        R::storeColumn(kept.z, pairs.impulse[2] + i);
        // An overlap that is still growing shows a crowd that is being squashed faster than
        // impulses grow.
        const V squash = lesser(sunk, along * duration * V(4));
        return select(touches, greater(strain, squash * squash * perArea), zero);
    }
};

template <class R>
struct SumImpulses {
    using T = typename R::Number;

    static TRAER_INLINE void run(std::size_t i, const NearPairs<T>& pairs, T* sums) {
        PairLanes<R>{{}, pairs, {}, i}.addImpulse(sums);
    }
};

template <class T>
void sumImpulses(const NearPairs<T>& givenPairs, T* sums) {
    const NearPairs<T> pairs = givenPairs;  // A copy cannot alias the stores.
    overLanes<SumImpulses, LinkRows<T>>(pairs.size, pairs, sums);
}

template <class T>
void weighImpulses(const WarmStartedRows<T>& given) {
    using R = LinkRows<T>;
    using V = decltype(R::loadColumn(nullptr));
    const WarmStartedRows<T> rows = given;
    for (std::size_t i = 0; i < rows.size; i += R::count) {
        const Triple<V> own = R::load(rows.ofPairs + 4 * i).columns().vector,
                        left = R::load(rows.left + 4 * i).columns().vector,
                        gain = R::load(rows.now + 4 * i).columns().vector - left;
        Triple<V> all = own;
        if (rows.ofObstacles != nullptr)
            all = all + R::load(rows.ofObstacles + 4 * i).columns().vector;
        const V inverse = R::loadColumnByPlace(rows.inverseMass + i);
        const V mass = select(inverse == V(0), V(0), V(1) / inverse);
        R::fromColumns(Triple<V>{dot(own, left), dot(all, all), dot(gain, gain)} * mass)
            .store(rows.found + 4 * i);
    }
}

template <class R>
struct TakeShare {
    using T = typename R::Number;

    static TRAER_INLINE void run(std::size_t i, T* velocity, const T* impulses, const T* more,
                                 T share) {
        const R own = R::load(impulses + 4 * i), before = R::load(velocity + 4 * i);
        (before - R::all(share) * (more != nullptr ? own + R::load(more + 4 * i) : own))
            .withFourthOf(before)
            .store(velocity + 4 * i);
    }
};

template <class T>
void takeShare(T* velocity, const T* impulses, const T* more, T share, std::size_t size) {
    overLanes<TakeShare, ParticleRows<T>>(size, velocity, impulses, more, share);
}

template <class T>
T meetPairs(const ContactRows<T>& givenRows, const NearPairs<T>& givenPairs,
            const Response<T>& givenResponse) {
    using R = LinkRows<T>;
    const ContactRows<T> rows = givenRows;  // Copies cannot alias the stores.
    const NearPairs<T> pairs = givenPairs;
    const Response<T> response = givenResponse;
    typename PairLanes<R>::V widest(0);
    std::size_t i = 0;
    for (; i + R::count <= pairs.size; i += R::count)
        widest = greater(PairLanes<R>{rows, pairs, response, i}.meet(), widest);
    T each[R::count];
    R::storeColumn(widest, each);
    T most = *std::max_element(each, each + R::count);
    for (; i < pairs.size; ++i)
        most = greater(PairLanes<Row<T>>{rows, pairs, response, i}.meet(), most);
    return std::sqrt(most);
}

}  // namespace traer::detail::TRAER_TARGET
