// Particles that links hold inside each other.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "traer/solver/packed.hpp"

namespace traer::detail {

/// Two that links hold closer than their radii would fight those for ever, so they do not collide.
class Ties {
public:
    /// `T` is float or double.
    template <class T>
    void list(const Packed<T>& particles);

    [[nodiscard]] bool empty() const { return pairs_.empty(); }
    /// Whether two rows are tied.
    [[nodiscard]] bool has(std::uint32_t a, std::uint32_t b) const;

private:
    /// Links that lead from one row to another: the sums of their lengths and of their squares.
    struct Path {
        std::uint32_t from, to;
        double length, squares;
    };

    template <class T>
    void extend(const Path* first, const Path* last, const T* radius);

    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;  // In order.
    std::vector<Path> links_, paths_;
    std::vector<std::uint32_t> firstLink_;  // By row.
};

}  // namespace traer::detail
