// Springs and attractions, laid out for the explicit steppers' passes over a packed copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/dynamics/dynamics_kernels.hpp"
#include "traer/solver/link_table.hpp"
#include "traer/solver/packed.hpp"

namespace traer::detail {

/// Each well-filled diagonal of springs has a place for every row, so that both evaluating it and
/// adding it up are plain loads. Other links are gathered. `T` is float or double.
template <class T>
class ForceLayout {
public:
    LinkTable table;
    /// The springs' spans, and the attractions'.
    std::vector<LinkSpan> springs;
    LinkSpan attractions{};

    /// Lays the links out, unless nothing has changed. Returns whether it did. This may add
    /// anchors to the copy.
    bool update(Packed<T>& particles);
    /// How to add up forces that have a row for each place in the table.
    [[nodiscard]] ForceSum<T> sum(const T* linkForces) const {
        return {linkForces,         terms_.data(),   terms_.size(),     listedRows_.data(),
                listStarts_.data(), entries_.data(), listedRows_.size()};
    }

private:
    using Term = typename ForceSum<T>::Term;
    struct Diagonal {
        std::ptrdiff_t step;  // From end a's row to end b's.
        std::size_t first;    // The place of the link whose lower end is row 0.
    };

    [[nodiscard]] std::vector<Diagonal> chooseDiagonals(const std::vector<RowLink>& links,
                                                        std::size_t rows);
    [[nodiscard]] std::vector<std::uint32_t> place(const std::vector<RowLink>& links,
                                                   std::size_t springCount,
                                                   const std::vector<Diagonal>& diagonals,
                                                   std::size_t rows);
    void listEntries(const std::vector<RowLink>& links, const std::vector<std::uint32_t>& places,
                     std::size_t rows);
    void chooseTerms(const std::vector<Diagonal>& diagonals, std::size_t rows);
    [[nodiscard]] std::size_t termOf(std::size_t row, std::uint32_t entry,
                                     std::size_t from = 0) const;
    void dropListsThatTermsCover(std::size_t rows);

    std::uint64_t topology_ = 0;
    std::vector<Term> terms_;
    std::vector<std::uint32_t> listedRows_, listStarts_, entries_;
};

}  // namespace traer::detail
