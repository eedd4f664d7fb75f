// Finding what a pair of particles bore in the last substep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "traer/collision/contact_kernels.hpp"

namespace traer::detail {

/// A list for each row. `T` is float or double.
template <class T>
class LoadIndex {
public:
    struct Entry {
        std::uint32_t other, next;
        float load;
        std::uint8_t colour;
    };

    /// Starts again, for rows with these radii and about so many pairs.
    void reset(const T* radius, std::size_t rows, std::size_t expected) {
        entries_.reserve(expected + 1);
        radius_ = radius;
        first_.assign(rows, 0), others_.assign(rows, 0);
        entries_.assign(1, {0, 0, NearPairs<float>::apart, 0});  // What ends each list.
    }
    void add(std::uint32_t a, std::uint32_t b, T load, std::uint8_t colour) {
        const auto [row, other] = inOrder(a, b);
        entries_.push_back({other, first_[row], static_cast<float>(load), colour});
        first_[row] = static_cast<std::uint32_t>(entries_.size() - 1);
        others_[a] |= std::uint64_t{1} << placeOf(b), others_[b] |= std::uint64_t{1} << placeOf(a);
    }
    /// Whether a pair may have been added. It takes no branch, and rules out nearly all others.
    [[nodiscard]] bool mayHave(std::uint32_t a, std::uint32_t b) const {
        return (others_[a] >> placeOf(b) & others_[b] >> placeOf(a) & 1U) != 0;
    }
    /// A pair that was not added is apart, and has no colour.
    [[nodiscard]] const Entry& find(std::uint32_t a, std::uint32_t b) const {
        const auto [row, other] = inOrder(a, b);
        std::uint32_t k = first_[row];
        while (k != 0 && entries_[k].other != other) k = entries_[k].next;
        return entries_[k];
    }

private:
    [[nodiscard]] static std::uint32_t placeOf(std::uint32_t row) {
        return row * 0x9E37'79B1U >> 26U;
    }
    /// A pair is listed under its smaller ball, which has few neighbours.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> inOrder(std::uint32_t a,
                                                                  std::uint32_t b) const {
        const bool swaps = radius_[b] == radius_[a] ? b < a : radius_[b] < radius_[a];
        return {swaps ? b : a, swaps ? a : b};
    }

    const T* radius_ = nullptr;
    std::vector<std::uint32_t> first_;
    std::vector<std::uint64_t> others_;  // A Bloom filter for each row.
    std::vector<Entry> entries_;
};

}  // namespace traer::detail
