// Fills a grid with the height of a pond.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/base/threads.hpp"

namespace traer::detail {

/// A drip on a pond. Lengths are in the time that a ring takes to cross them.
struct DripData {
    float x, y, strength, age;
};

/// A row of a pond's cells, in the same units. `heights` has room for a multiple of 16.
struct PondRow {
    float* heights;
    std::size_t size;
    float cellWidth;
    float frequency;  ///< In turns per unit of time.
    float fade;
    float x = 0, y = 0;  ///< Of the first cell.
};

/// Fills `rows` rows like `first`, each a cell's width below the last.
void fillPond(const Threads& threads, const PondRow& first, std::size_t rows,
              const std::vector<DripData>& drips);

}  // namespace traer::detail
