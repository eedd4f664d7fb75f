// Fills a grid with the height of a pond.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/kernels/kernels.hpp"
#include "traer/kernels/threads.hpp"

namespace traer::detail {

/// Fills `rows` rows like `first`, each a cell's width below the last.
void fillPond(const Threads& threads, const PondRow& first, std::size_t rows,
              const std::vector<DripData>& drips);

}  // namespace traer::detail
