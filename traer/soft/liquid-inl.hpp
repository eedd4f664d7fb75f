// A liquid's sums over neighbours, with Wendland's kernel t⁴·(5 − 4t), where t is 1 − r or else 0.
// Its gradient is −20·t³ times the offset.
//
// A vector holds a cluster of particles that lie together, and all meet one other at a time. That
// adds 0 to any that it is out of reach of. So nothing is gathered, and the sums are the same for
// any number of lanes.

namespace traer::detail::TRAER_TARGET {

/// A vector's worth of particles, and how another stands to them.
template <class T, bool isFlat>
struct LiquidLanes {
    using R = LinkRows<T>;
    using V = decltype(R::loadColumn(nullptr));

    LiquidColumns<T> columns;
    LiquidLaw<T> law;
    std::size_t i;
    Triple<V> position = load(columns.position), velocity = load(columns.velocity);

    [[nodiscard]] TRAER_INLINE V own(const T* column) const { return R::loadColumn(column + i); }
    [[nodiscard]] static TRAER_INLINE Triple<V> at(T* const* parts, std::size_t j) {
        return {V(parts[0][j]), V(parts[1][j]), V(isFlat ? 0 : parts[2][j])};
    }
    [[nodiscard]] TRAER_INLINE Triple<V> load(T* const* parts) const {
        return {own(parts[0]), own(parts[1]), isFlat ? V(0) : own(parts[2])};
    }
    TRAER_INLINE void store(Triple<V> v, T* const* parts) const {
        R::storeColumn(v.x, parts[0] + i);
        R::storeColumn(v.y, parts[1] + i);
        if constexpr (!isFlat) R::storeColumn(v.z, parts[2] + i);
    }
    [[nodiscard]] static TRAER_INLINE Triple<V> from(T* const* parts, std::size_t j,
                                                     Triple<V> own) {
        return own - at(parts, j);
    }
    [[nodiscard]] static TRAER_INLINE V product(Triple<V> a, Triple<V> b) {
        return isFlat ? a.x * b.x + a.y * b.y : dot(a, b);
    }
    [[nodiscard]] static TRAER_INLINE V nearness(Triple<V> offset) {
        return positivePart(V(1) - squareRoot(product(offset, offset)));
    }
    [[nodiscard]] TRAER_INLINE std::uint64_t inReachOf(const NeighbourRun& run) const {
        std::uint64_t bits = 0;
        for (std::size_t j = std::size_t{run.begin} + run.count; j-- > run.begin;) {
            const Triple<V> d = from(columns.position, j, position);
            bits = 2 * bits + (anyBelow(product(d, d), V(1)) ? 1 : 0);
        }
        return bits;
    }
    static TRAER_INLINE void addTo(Triple<V>& sum, Triple<V> more) {
        sum = {sum.x + more.x, sum.y + more.y, isFlat ? sum.z : sum.z + more.z};
    }
};

template <class T, bool isFlat, bool isRich>
struct PressureSums : LiquidLanes<T, isFlat> {
    using R = LinkRows<T>;
    using V = decltype(R::loadColumn(nullptr));

    static constexpr bool isFirst = true;

    V sum{0}, spreading{0};
    Triple<V> outwards{V(0), V(0), V(0)};

    TRAER_INLINE void operator()(std::size_t j) {
        const LiquidColumns<T>& all = this->columns;
        const Triple<V> d = this->from(all.position, j, this->position);
        const V t = this->nearness(d);
        V cube = t * t * t;
        if constexpr (isRich) {
            cube = cube * V(all.volume[j]);
            this->addTo(outwards, d * select(this->own(all.kind) == V(all.kind[j]), cube, V(0)));
        }
        sum = sum + cube * (t * (V(T(1.25)) - t));
        spreading =
            spreading + cube * this->product(d, this->from(all.velocity, j, this->velocity));
    }

    /// A change of pressure overshoots by a fifth, which fades in about 16 substeps, as in Zener's
    /// solid. That damps the slow waves by which a pool rings. A viscosity that did as much would
    /// be unstable for short ones.
    TRAER_INLINE void storePressure(V pressure, V before) const {
        const LiquidColumns<T>& all = this->columns;
        const V overstress = greater(
            this->own(all.overstress) * V(T(0.94)) + (pressure - before) * V(T(0.2)), -pressure);
        R::storeColumn(pressure + overstress, all.pressure + this->i);
        R::storeColumn(overstress, all.overstress + this->i);
    }

    /// As between balls, only the compression that the particles' own approach has made pushes back
    /// with speed. Any other, as of particles that were put there, ends without. An approach counts
    /// for less than a parting, or a crowd would heat itself.
    TRAER_INLINE void finish() const {
        const LiquidColumns<T>& all = this->columns;
        V stiffness(this->law.stiffness);
        if constexpr (isRich)
            stiffness =
                stiffness * within(this->own(all.density), V(T(lightestDrop)), V(T(stiffestDrop)));
        const V room =
            V(1) / greater(sum * V(4 / this->law.restSum) + this->own(all.wallDensity), V(T(0.1)));
        const V whole = stiffness * positivePart(room - room * room),
                thinning = lesser(V(T(1.2)) * room, V(1));
        const V gained = stiffness * thinning * thinning *
                         (this->own(all.wallDensityRate) - spreading * V(20 / this->law.restSum));
        const V before = this->own(all.pressure) - this->own(all.overstress),
                earned = positivePart(before + gained - V(T(0.3)) * positivePart(gained));
        const V pressure = select(whole < V(T(1.5)) * earned, whole, earned);
        storePressure(pressure, before);
        R::storeColumn(whole - pressure, all.excess + this->i);
        R::storeColumn(thinning, all.thinning + this->i);
        if constexpr (isRich) {
            const Triple<V> normal = outwards * V(20 / this->law.restSum) + this->load(all.skin);
            const V size = squareRoot(this->product(normal, normal)),
                    stress = this->own(all.tension) * (thinning * thinning);
            this->store(normal * squareRoot(stress / greater(size, V(T(1e-9)))), all.skin);
        }
    }
};

template <class T, bool isFlat, bool isRich>
struct ImpulseSums : LiquidLanes<T, isFlat> {
    using R = LinkRows<T>;
    using V = decltype(R::loadColumn(nullptr));

    static constexpr bool isFirst = false;

    V pressure = this->own(this->columns.pressure), excess = this->own(this->columns.excess),
      thinning = this->own(this->columns.thinning);
    Triple<V> impulse{V(0), V(0), V(0)}, shift{V(0), V(0), V(0)};

    /// A surface's stress on an offset: it pulls along the surface, and not across.
    [[nodiscard]] TRAER_INLINE Triple<V> tension(Triple<V> skin, Triple<V> d) const {
        return d * this->product(skin, skin) - skin * this->product(skin, d);
    }

    TRAER_INLINE void operator()(std::size_t j) {
        const LiquidColumns<T>& all = this->columns;
        const Triple<V> d = this->from(all.position, j, this->position);
        const V t = this->nearness(d), thinned = thinning * V(all.thinning[j]);
        V cube = t * t * t, viscosity(this->law.viscosity);
        if constexpr (isRich) {
            const V volume = V(all.volume[j]),
                    density = lesser(this->own(all.density), V(all.density[j]));
            const auto isAlike = this->own(all.kind) == V(all.kind[j]);
            cube = cube * volume;
            viscosity = density * lesser(this->own(all.viscosity), V(all.viscosity[j]));
            const V pull = select(isAlike, this->own(all.tension) * V(this->law.cohesion),
                                  V(-this->law.repulsion));
            const Triple<V> stress =
                tension(this->load(all.skin), d) + tension(this->at(all.skin, j), d);
            this->addTo(impulse, (d * (pull * thinned * volume * (t - t * t)) +
                                  stress * select(isAlike, cube, V(0))) *
                                     -density);
        }
        this->addTo(impulse,
                    d * ((pressure + V(all.pressure[j])) * cube) -
                        this->from(all.velocity, j, this->velocity) * (viscosity * thinned * cube));
        this->addTo(shift, d * ((excess + V(all.excess[j])) * cube));
    }

    TRAER_INLINE void finish() const {
        V scale(20 / this->law.restSum);
        if constexpr (isRich)
            scale = scale / greater(this->own(this->columns.density), V(T(lightestDrop)));
        const V size = squareRoot(dot(shift, shift)) * scale, most(T(0.2));
        this->store(impulse * scale, this->columns.impulse);
        this->store(shift * (scale * most / greater(size, most)), this->columns.shift);
    }
};

template <class Sums, class T>
void sumOverClusters(const NeighbourRuns& nearby, const LiquidColumns<T>& columns,
                     const LiquidLaw<T>& law, std::size_t begin, std::size_t end) {
    for (std::size_t cluster = begin; cluster < end; ++cluster) {
        Sums sums{{columns, law, cluster * LinkRows<T>::count}};
        NeighbourRun *const first = nearby.runs + nearby.starts[cluster],
                            *const last = nearby.runs + nearby.starts[cluster + 1];
        for (NeighbourRun* run = first; Sums::isFirst && run != last; ++run)
            run->inReach = sums.inReachOf(*run);
        for (const NeighbourRun* run = first; run != last; ++run) {
            for (std::uint64_t bits = run->inReach; bits != 0; bits &= bits - 1)
                sums(run->begin + lowestBit(bits));
        }
        sums.finish();
    }
}

template <template <class, bool, bool> class Sums, class T>
void sumLiquid(const NeighbourRuns& nearby, const LiquidColumns<T>& columns,
               const LiquidLaw<T>& law, std::size_t begin, std::size_t end) {
    const auto inPlane = law.isRich ? sumOverClusters<Sums<T, true, true>, T>
                                    : sumOverClusters<Sums<T, true, false>, T>;
    const auto inSpace = law.isRich ? sumOverClusters<Sums<T, false, true>, T>
                                    : sumOverClusters<Sums<T, false, false>, T>;
    (law.isFlat ? inPlane : inSpace)(nearby, columns, law, begin, end);
}

}  // namespace traer::detail::TRAER_TARGET
