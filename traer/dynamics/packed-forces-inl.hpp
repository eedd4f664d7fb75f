// The laws of forces-inl.hpp on a packed copy. Links write their forces side by side, and each
// particle then adds up its own in the order of their making, which gives a plain loop's bits.

namespace traer::detail::TRAER_TARGET {

/// A vector of links, with the members that a law uses of `RecordLinks`.
template <class E>
struct PackedLinks {
    using R = typename E::Rows;
    using T = typename R::Number;

    E ends;
    const PackedRows<T>& rows;
    const SettingColumns<T>& columns;
    std::size_t first;

    template <Field field>
    [[nodiscard]] TRAER_INLINE R endA() const {
        return ends.load(rowsOf<field>(rows)).a;
    }
    template <Field field>
    [[nodiscard]] TRAER_INLINE R endB() const {
        return ends.load(rowsOf<field>(rows)).b;
    }
    template <Field field>
    [[nodiscard]] TRAER_INLINE auto difference() const {
        return ends.difference(rowsOf<field>(rows)).columns().vector;
    }
    [[nodiscard]] TRAER_INLINE Columns<typename E::V> settings() const {
        return {{R::loadColumn(columns[0] + first), R::loadColumn(columns[1] + first),
                 R::loadColumn(columns[2] + first)},
                R::loadColumn(columns[3] + first)};
    }
};

template <class T>
struct ReadSettings {
    const Record* const* links;
    SettingColumns<T> columns;

    template <class E>
    void run(std::size_t begin, std::size_t end) const {
        using R = typename E::Rows;
        for (std::size_t i = begin; i < end; i += R::count) {
            const auto [numbers, bytes] = E::settings(links + i);
            R::storeColumn(numbers.x, columns[0] + i);
            R::storeColumn(numbers.y, columns[1] + i);
            R::storeColumn(numbers.z, columns[2] + i);
            R::storeColumn(bytes, columns[3] + i);
        }
    }
};

template <class T>
void readSettings(LinkSpan span, const Record* const* links, const SettingColumns<T>& settings) {
    const ReadSettings<T> loop{links, settings};
    overSpan<T>(span, loop);
}

template <class Law, class T>
struct EvaluateLinks {
    LinkSpan span;
    PackedRows<T> rows;
    SettingColumns<T> settings;
    T* forces;

    template <class E>
    void run(std::size_t begin, std::size_t end) const {
        const EvaluateLinks self = *this;  // A copy cannot alias the stores.
        for (std::size_t i = begin; i < end; i += E::Rows::count) {
            const PackedLinks<E> links{E(self.span, i), self.rows, self.settings, i};
            E::Rows::storeColumns(Law::force(links), self.forces + 4 * i);
        }
    }
};

template <class Law, class T>
void evaluateLinks(LinkSpan span, const PackedRows<T>& rows, const SettingColumns<T>& settings,
                   T* linkForces) {
    const EvaluateLinks<Law, T> loop{span, rows, settings, linkForces};
    overSpan<T>(span, loop);
}

template <Rules rules, class T>
void sumListedForces(const PackedRows<T> rows, std::size_t first, std::size_t end,
                     const Surroundings<T>& surroundings, const ForceSum<T> sum) {
    using R = OneRow<T>;
    static constexpr T signs[2][4] = {{1, 1, 1, 1}, {-1, -1, -1, -1}};
    const SurroundingForce<rules, R> start(surroundings);
    const std::uint32_t* const last = sum.listedRows + sum.listedCount;
    for (const std::uint32_t* row = std::lower_bound(sum.listedRows, last, first);
         row != last && *row < end; ++row) {
        const std::size_t at = 4 * std::size_t{*row};
        const std::uint32_t* const list = sum.listStarts + (row - sum.listedRows);
        R force = start(R::load(rows.position + at), R::load(rows.velocity + at));
        for (std::size_t i = list[0]; i < list[1]; ++i) {
            const std::size_t entry = sum.entries[i];
            force = force + R::load(sum.linkForces + 4 * (entry / 2)) * R::load(signs[entry % 2]);
        }
        force.store(rows.force + at);
    }
}

// A link that a row lacks is in the table as one that is off, and adds 0.
template <Rules rules, class T>
void sumForces(const PackedRows<T>& given, std::size_t first, const Surroundings<T>& surroundings,
               const ForceSum<T>& givenSum) {
    using R = LinkRows<T>;
    const PackedRows<T> rows = given;
    const ForceSum<T> sum = givenSum;
    const SurroundingForce<rules, R> start(surroundings);
    const std::size_t end = std::min(first + chunkSize, rows.size);
    for (std::size_t row = first; row < end && sum.listedCount < rows.size; row += R::count) {
        R force = start(R::load(rows.position + 4 * row), R::load(rows.velocity + 4 * row));
        for (std::size_t i = 0; i < sum.termCount; ++i) {
            const R term = R::load(sum.linkForces + 4 * (row + sum.terms[i].offset));
            force = sum.terms[i].asEndB ? force - term : force + term;
        }
        force.store(rows.force + 4 * row);
    }
    sumListedForces<rules>(rows, first, end, surroundings, sum);
}

}  // namespace traer::detail::TRAER_TARGET
