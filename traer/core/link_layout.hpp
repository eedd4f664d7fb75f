// The order in which the position solver takes links.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/core/graph.hpp"
#include "traer/kernels/kernels.hpp"

namespace traer::detail {

/// Links sorted into colours, within which no two share a particle, so that a colour can run on
/// SIMD.
///
/// A link keeps its colour for life, in its own record. So removing links only closes up the lists,
/// and new ones disturb no others. `T` is float or double.
template <class T>
class LinkLayout {
public:
    /// One for each colour in use.
    std::vector<Batch> batches;
    /// The links, colour by colour, and which of them are springs.
    std::vector<const Record*> links;
    std::vector<std::uint8_t> isSpring;
    /// Four times the row of each link's ends. A particle's row is its slot, and anchors follow.
    std::vector<std::uint32_t> a, b;
    /// The ends that are not among the particles being stepped.
    std::vector<Record*> anchors;
    /// How many links each row has.
    std::vector<std::uint32_t> degree;

    /// Lays out the constraints, and the springs if asked, unless nothing has changed.
    void update(const Graph& graph, std::size_t particles, bool withSprings);

private:
    void colourNewLinks(const Graph& graph);
    void countColours(Records springs, Records constraints);
    [[nodiscard]] std::uint32_t rowOf(Record* particle, std::size_t particles);

    std::array<std::uint64_t, 5> key_{};
    std::vector<std::size_t> nextInColour_;
    std::vector<std::uint64_t> usedColours_;  // By particle id, a bit for each colour.
};

}  // namespace traer::detail
