// A liquid's sums over neighbours, with Wendland's kernel t⁴·(5 − 4t), where t is 1 − r or else 0.
// Its gradient is −20·t³ times the offset.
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

    LiquidColumns<T> columns;
    LiquidLaw<T> law;
    std::size_t i;
    Triple<V> position = load(columns.position), velocity = load(columns.velocity);

    [[nodiscard]] TRAER_INLINE V own(const T* column) const { return R::loadColumn(column + i); }
    [[nodiscard]] static TRAER_INLINE Triple<V> at(T* const* parts, std::ptrdiff_t j) {
        return {R::loadColumn(parts[0] + j), R::loadColumn(parts[1] + j),
                isFlat ? V(0) : R::loadColumn(parts[2] + j)};
    }
    [[nodiscard]] TRAER_INLINE Triple<V> load(T* const* parts) const {
        return at(parts, static_cast<std::ptrdiff_t>(i));
    }
    TRAER_INLINE void store(Triple<V> v, T* const* parts) const {
        R::storeColumn(v.x, parts[0] + i);
        R::storeColumn(v.y, parts[1] + i);
        if constexpr (!isFlat) R::storeColumn(v.z, parts[2] + i);
    }
    [[nodiscard]] static TRAER_INLINE Triple<V> from(T* const* parts, std::ptrdiff_t j,
                                                     Triple<V> own) {
        return own - at(parts, j);
    }
    [[nodiscard]] static TRAER_INLINE V product(Triple<V> a, Triple<V> b) {
        return isFlat ? a.x * b.x + a.y * b.y : dot(a, b);
    }
    [[nodiscard]] static TRAER_INLINE V nearness(Triple<V> offset) {
        return positivePart(V(1) - squareRoot(product(offset, offset)));
    }
    static TRAER_INLINE void addTo(Triple<V>& sum, Triple<V> more) {
        sum = {sum.x + more.x, sum.y + more.y, isFlat ? sum.z : sum.z + more.z};
    }
};

template <class T, bool isFlat, bool isRich>
struct PressureSums : LiquidLanes<T, isFlat> {
    using R = LinkRows<T>;
    using V = decltype(R::loadColumn(nullptr));

    V sum{0}, spreading{0};
    Triple<V> outwards{V(0), V(0), V(0)};

    TRAER_INLINE void operator()(std::ptrdiff_t j) {
        const LiquidColumns<T>& all = this->columns;
        const Triple<V> d = this->from(all.position, j, this->position);
        const V t = this->nearness(d);
        V cube = t * t * t;
        if constexpr (isRich) {
            cube = cube * R::loadColumn(all.volume + j);
            this->addTo(outwards,
                        d * select(this->own(all.kind) == R::loadColumn(all.kind + j), cube, V(0)));
        }
        sum = sum + cube * (t * (V(T(1.25)) - t));
        spreading =
            spreading + cube * this->product(d, this->from(all.velocity, j, this->velocity));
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
            V(1) / greater(sum * V(4 / this->law.restSum) + this->own(all.walled), V(T(0.1)));
        const V whole = stiffness * positivePart(room - room * room),
                thinning = lesser(V(T(1.2)) * room, V(1));
        const V gained = stiffness * thinning * thinning *
                         (this->own(all.walling) - spreading * V(20 / this->law.restSum));
        const V earned =
            positivePart(this->own(all.pressure) + gained - V(T(0.3)) * positivePart(gained));
        const V pressure = select(whole < V(T(1.5)) * earned, whole, earned);
        R::storeColumn(pressure, all.pressure + this->i);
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

    V pressure = this->own(this->columns.pressure), excess = this->own(this->columns.excess),
      thinning = this->own(this->columns.thinning);
    Triple<V> impulse{V(0), V(0), V(0)}, shift{V(0), V(0), V(0)};

    /// A surface's stress on an offset: it pulls along the surface, and not across.
    [[nodiscard]] TRAER_INLINE Triple<V> tension(Triple<V> skin, Triple<V> d) const {
        return d * this->product(skin, skin) - skin * this->product(skin, d);
    }

    TRAER_INLINE void operator()(std::ptrdiff_t j) {
        const LiquidColumns<T>& all = this->columns;
        const Triple<V> d = this->from(all.position, j, this->position);
        const V t = this->nearness(d), thinned = thinning * R::loadColumn(all.thinning + j);
        V cube = t * t * t, viscosity(this->law.viscosity);
        if constexpr (isRich) {
            const V volume = R::loadColumn(all.volume + j),
                    density = lesser(this->own(all.density), R::loadColumn(all.density + j));
            const auto isAlike = this->own(all.kind) == R::loadColumn(all.kind + j);
            cube = cube * volume;
            viscosity =
                density * lesser(this->own(all.viscosity), R::loadColumn(all.viscosity + j));
            const V pull = select(isAlike, this->own(all.tension) * V(this->law.cohesion),
                                  V(-this->law.repulsion));
            const Triple<V> stress =
                tension(this->load(all.skin), d) + tension(this->at(all.skin, j), d);
            this->addTo(impulse, (d * (pull * thinned * volume * (t - t * t)) +
                                  stress * select(isAlike, cube, V(0))) *
                                     -density);
        }
        this->addTo(impulse,
                    d * ((pressure + R::loadColumn(all.pressure + j)) * cube) -
                        this->from(all.velocity, j, this->velocity) * (viscosity * thinned * cube));
        this->addTo(shift, d * ((excess + R::loadColumn(all.excess + j)) * cube));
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
