// Reading and writing a few particles or links at once, in their records or in a packed copy.
// `R` is a `Row` or a `Rows`.

namespace traer::detail::TRAER_TARGET {

/// A row of a particle. Position is followed by mass, and velocity by age.
enum class Field { position, velocity, force };

template <Field field, class T>
TRAER_INLINE T* rowOf(Record* particle) {
    constexpr std::size_t offset =
        offsetof(ParticleData<T>, position) + static_cast<std::size_t>(field) * 4 * sizeof(T);
    return reinterpret_cast<T*>(reinterpret_cast<char*>(particle) + offset);
}

/// `R::count` particles, from `Records` or from `PackedRows`.
template <class R, class Particles = Records>
struct ParticleBatch {
    using T = typename R::Number;

    // A copy, because each store to a particle might alias the list and force a reload from it.
    Record* particle[R::count];

    TRAER_INLINE ParticleBatch(Records all, std::size_t first) {
        TRAER_EACH(i, R::count) {
            particle[i] = all.first[first + i];
        }
    }
    template <Field field>
    [[nodiscard]] TRAER_INLINE R load() const {
        return R::gather([this](std::size_t i) { return rowOf<field, T>(particle[i]); });
    }
    template <Field field>
    TRAER_INLINE void store(R rows) const {
        rows.scatter([this](std::size_t i) { return rowOf<field, T>(particle[i]); });
    }
    [[nodiscard]] TRAER_INLINE bool anyFixed() const {
        bool fixed = false;
        TRAER_EACH(i, R::count) {
            fixed |= particleData<T>(particle[i]).fixed;
        }
        return fixed;
    }
};

template <Field field, class T>
TRAER_INLINE T* rowsOf(const PackedRows<T>& rows) {
    return field == Field::position   ? rows.position
           : field == Field::velocity ? rows.velocity
                                      : rows.force;
}

template <class R, class T>
struct ParticleBatch<R, PackedRows<T>> {
    const PackedRows<T>& rows;
    std::size_t first;

    TRAER_INLINE ParticleBatch(const PackedRows<T>& all, std::size_t from)
        : rows(all), first(from) {}
    template <Field field>
    [[nodiscard]] TRAER_INLINE R load() const {
        return R::load(rowsOf<field>(rows) + 4 * first);
    }
    template <Field field>
    TRAER_INLINE void store(R values) const {
        values.store(rowsOf<field>(rows) + 4 * first);
    }
    [[nodiscard]] TRAER_INLINE bool anyFixed() const {
        static_assert(R::count <= 4 && RowFlags::pinned == 1);
        std::uint32_t flags = 0;
        std::memcpy(&flags, rows.flags + first, R::count);
        return (flags & 0x0101'0101U) != 0;
    }
};

/// `R::count` springs or attractions, in their records.
template <class R>
struct RecordLinks {
    using T = typename R::Number;

    Record* const* link;

    template <Field field>
    [[nodiscard]] TRAER_INLINE R endA() const {
        return R::gather([this](std::size_t i) { return rowOf<field, T>(linkEnds(link[i]).a); });
    }
    template <Field field>
    [[nodiscard]] TRAER_INLINE R endB() const {
        return R::gather([this](std::size_t i) { return rowOf<field, T>(linkEnds(link[i]).b); });
    }
    /// A field of end a less that of end b.
    template <Field field>
    [[nodiscard]] TRAER_INLINE auto difference() const {
        return (endA<field>() - endB<field>()).columns().vector;
    }
    /// The link's three settings. The fourth column is no number: it starts with the byte `on`.
    [[nodiscard]] TRAER_INLINE auto settings() const {
        const auto at = [this](std::size_t i) {
            return reinterpret_cast<const T*>(reinterpret_cast<const char*>(link[i]) +
                                              offsetof(LinkData<T>, settings));
        };
        return R::gather(at).columns();
    }
};

}  // namespace traer::detail::TRAER_TARGET
