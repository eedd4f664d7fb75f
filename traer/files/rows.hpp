// Particles and links as blocks of columns. Only compiled files include this.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "traer/store/archive_traits.hpp"
#include "traer/store/columns.hpp"
#include "traer/store/graph.hpp"

namespace traer::detail {

/// A block of these fits in a processor's cache, from the records to the checksum.
inline constexpr std::size_t rowsPerBlock = 2048;

/// A graph's lists, in the order of `RecordKind`.
inline constexpr std::size_t listCount = 5;
[[nodiscard]] inline std::array<Registry*, listCount> listsOf(Graph& graph) {
    return {&graph.particles, &graph.springs.registry, &graph.attractions.registry,
            &graph.constraints.registry, &graph.forces};
}
[[nodiscard]] constexpr std::size_t listOf(RecordKind kind) {
    return static_cast<std::size_t>(kind);
}

/// The blocks of the first four: of those in the system, and of removed ones that are still needed.
inline constexpr std::string_view rowBlocks[4][2] = {{"particles", "removedParticles"},
                                                     {"springs", "removedSprings"},
                                                     {"attractions", "removedAttractions"},
                                                     {"constraints", "removedConstraints"}};

/// Adds a column for each number and switch, which leaves a link's ends. `T` is float or double.
template <class T>
void writeRows(std::size_t list, Records rows, Column& block);
/// Sets them from those columns. Throws `FileError`.
template <class T>
void readRows(std::size_t list, Records rows, Column& block);

/// Throws `FileError` if there is none.
[[nodiscard]] Column& requireColumn(Column& block, std::string_view name, ColumnType type);

}  // namespace traer::detail
