// A liquid's sums over neighbours, with the kernel t⁴ + c⁴/2, where t is 1 − r², c is 1 − 4r², and
// neither is under 0. Without its narrow core, particles under pressure would line up in stripes,
// and take less room.
//
// Sorted particles lie in rows, so the neighbours of consecutive ones are nearly consecutive too.
// Each lane meets the particle that is the same number of places on, and one that is out of reach
// adds 0. So nothing is gathered, and the sums are the same for any number of lanes.

namespace traer::detail::TRAER_TARGET {

/// A vector's worth of particles, and how another stands to them.
template <class T, bool isFlat>
struct LiquidLanes {
    using R = LinkRows<T>;
    using V = decltype(R::loadColumn(nullptr));

    static constexpr T cubeRootOf2 = T(1.2599210498948732);

    LiquidColumns<T> columns;
    LiquidLaw<T> law;
    std::size_t i;
    Triple<V> position = load(columns.position), velocity = load(columns.velocity);

    [[nodiscard]] TRAER_INLINE Triple<V> load(T* const* parts) const {
        return {R::loadColumn(parts[0] + i), R::loadColumn(parts[1] + i),
                R::loadColumn(parts[2] + i)};
    }
    TRAER_INLINE void store(Triple<V> v, T* const* parts) const {
        R::storeColumn(v.x, parts[0] + i), R::storeColumn(v.y, parts[1] + i),
            R::storeColumn(v.z, parts[2] + i);
    }
    [[nodiscard]] static TRAER_INLINE Triple<V> from(T* const* parts, std::ptrdiff_t j,
                                                     Triple<V> own) {
        return {own.x - R::loadColumn(parts[0] + j), own.y - R::loadColumn(parts[1] + j),
                isFlat ? V(0) : own.z - R::loadColumn(parts[2] + j)};
    }
    [[nodiscard]] static TRAER_INLINE V product(Triple<V> a, Triple<V> b) {
        return isFlat ? a.x * b.x + a.y * b.y : dot(a, b);
    }
    /// t, and a number whose cube is the core's share of the slope, 2c³. Neither waits for the
    /// other.
    [[nodiscard]] static TRAER_INLINE V outer(V squared) { return positivePart(V(1) - squared); }
    [[nodiscard]] static TRAER_INLINE V inner(V squared) {
        return positivePart(V(cubeRootOf2) - V(4 * cubeRootOf2) * squared);
    }
    static TRAER_INLINE void addTo(Triple<V>& sum, Triple<V> more) {
        sum = {sum.x + more.x, sum.y + more.y, isFlat ? sum.z : sum.z + more.z};
    }
};

/// Unless it `isRich`, it has no cohesion and its masses are even.
template <class T, bool isFlat, bool isRich>
struct PressureSums : LiquidLanes<T, isFlat> {
    using R = LinkRows<T>;
    using V = decltype(R::loadColumn(nullptr));

    V density{0}, coreDensity{0}, spreading{0};
    Triple<V> outwards{V(0), V(0), V(0)};

    TRAER_INLINE void operator()(std::ptrdiff_t j) {
        const Triple<V> d = this->from(this->columns.position, j, this->position);
        const V squared = this->product(d, d), t = this->outer(squared), c = this->inner(squared);
        const V cube = t * t * t, core = c * c * c;
        density = density + cube * t, coreDensity = coreDensity + core * c;
        if constexpr (isRich) this->addTo(outwards, d * (t * t));
        spreading = spreading + (cube + core) * this->product(d, this->from(this->columns.velocity,
                                                                            j, this->velocity));
    }

    /// As between balls, only the compression that the particles' own approach has made pushes back
    /// with speed. Any other, as of particles that were put there, ends without.
    TRAER_INLINE void finish() const {
        const V zero(0), stiffness(this->law.stiffness),
            room = V(this->law.restDensity) /
                   greater(density + coreDensity * V(1 / (4 * this->cubeRootOf2)), V(1));
        const V whole = stiffness * positivePart(room - room * room);
        const V gained = spreading * V(-8 * this->law.stiffness / this->law.restDensity);
        const V earned = positivePart(R::loadColumn(this->columns.pressure + this->i) + gained +
                                      greater(gained, zero));
        const V pressure = select(whole < V(T(1.1)) * earned, whole, earned);
        R::storeColumn(pressure, this->columns.pressure + this->i);
        R::storeColumn(whole - pressure, this->columns.excess + this->i);
        R::storeColumn(lesser(V(T(1.2)) * room, V(1)), this->columns.thinning + this->i);
        if constexpr (isRich) {
            const V exposure = positivePart(squareRoot(dot(outwards, outwards)) - V(T(0.1)));
            R::storeColumn(lesser(exposure, V(1)), this->columns.exposure + this->i);
        }
    }
};

template <class T, bool isFlat, bool isRich>
struct ImpulseSums : LiquidLanes<T, isFlat> {
    using R = LinkRows<T>;
    using V = decltype(R::loadColumn(nullptr));

    V pressure = R::loadColumn(this->columns.pressure + this->i),
      excess = R::loadColumn(this->columns.excess + this->i),
      inverseMass = V(1) / greater(R::loadColumn(this->columns.mass + this->i),
                                   V(std::numeric_limits<T>::min())),
      exposure = R::loadColumn(this->columns.exposure + this->i),
      viscosity = R::loadColumn(this->columns.thinning + this->i) * V(this->law.viscosity),
      cohesion = R::loadColumn(this->columns.thinning + this->i) * V(this->law.cohesion);
    Triple<V> impulse{V(0), V(0), V(0)}, shift{V(0), V(0), V(0)};

    TRAER_INLINE void operator()(std::ptrdiff_t j) {
        const Triple<V> d = this->from(this->columns.position, j, this->position);
        const V squared = this->product(d, d), t = this->outer(squared), c = this->inner(squared);
        V cube = t * t * t, slope = cube + c * c * c, push(0);
        const V thinned = R::loadColumn(this->columns.thinning + j);
        if constexpr (isRich) {
            // A pair is as stiff as the lighter of the two can bear.
            const V share = lesser(R::loadColumn(this->columns.mass + j) * inverseMass, V(1));
            cube = cube * share, slope = slope * share;
            push = (pressure + R::loadColumn(this->columns.pressure + j)) * slope -
                   cohesion * thinned * share *
                       (exposure + R::loadColumn(this->columns.exposure + j)) * squared * t;
        } else {
            push = (pressure + R::loadColumn(this->columns.pressure + j)) * slope;
        }
        this->addTo(impulse, d * push - this->from(this->columns.velocity, j, this->velocity) *
                                            (viscosity * thinned * cube));
        this->addTo(shift, d * ((excess + R::loadColumn(this->columns.excess + j)) * slope));
    }

    TRAER_INLINE void finish() const {
        const V size = squareRoot(dot(shift, shift)), most(T(0.2));
        this->store(impulse, this->columns.impulse);
        this->store(shift * (most / greater(size, most)), this->columns.shift);
    }
};

template <class Sums, class T>
void sumOverBlocks(const NeighbourWindows& nearby, const LiquidColumns<T>& columns,
                   const LiquidLaw<T>& law, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin * blockSize; i < end * blockSize; i += LinkRows<T>::count) {
        Sums sums{{columns, law, i}};
        for (std::size_t k = nearby.starts[i / blockSize]; k < nearby.starts[i / blockSize + 1];
             ++k) {
            for (std::ptrdiff_t on = nearby.windows[k].begin; on < nearby.windows[k].end; ++on)
                sums(static_cast<std::ptrdiff_t>(i) + on);
        }
        sums.finish();
    }
}

template <template <class, bool, bool> class Sums, class T>
void sumLiquid(const NeighbourWindows& nearby, const LiquidColumns<T>& columns,
               const LiquidLaw<T>& law, std::size_t begin, std::size_t end) {
    const auto inPlane =
        law.isRich ? sumOverBlocks<Sums<T, true, true>, T> : sumOverBlocks<Sums<T, true, false>, T>;
    const auto inSpace = law.isRich ? sumOverBlocks<Sums<T, false, true>, T>
                                    : sumOverBlocks<Sums<T, false, false>, T>;
    (law.isFlat ? inPlane : inSpace)(nearby, columns, law, begin, end);
}

}  // namespace traer::detail::TRAER_TARGET
