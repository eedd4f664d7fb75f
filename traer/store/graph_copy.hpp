// A graph as it was at one moment.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "traer/store/graph.hpp"

namespace traer::detail {

/// Holds on to the records themselves, so that handles mean the same after a restore, and copies
/// their numbers.
class GraphCopy {
public:
    /// The lists that a restore replaced. Their end may run a user's destructors.
    using Lists = std::array<std::shared_ptr<Slots>, 5>;

    GraphCopy(const Graph& graph, std::size_t particleSize, std::size_t linkSize);
    GraphCopy(const GraphCopy&) = delete;
    GraphCopy& operator=(const GraphCopy&) = delete;
    ~GraphCopy();

    /// Changes nothing if it throws.
    [[nodiscard]] Lists restore(Graph& graph) const;

    [[nodiscard]] const std::vector<Record*>& forces() const { return forces_.records; }
    [[nodiscard]] std::size_t bytes() const;

private:
    template <class Visit>
    void forEachPart(Visit visit) const;

    std::size_t particleSize_, linkSize_;
    Slots particles_, springs_, attractions_, constraints_, forces_;
    Slots anchors_;  // Removed particles that links still end on.
    std::vector<std::byte> numbers_;
};

}  // namespace traer::detail
