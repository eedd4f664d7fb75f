// Graph colouring: constraints of one colour share no particle, so they can be solved side by side,
// on SIMD and on threads, with the same result as one after another.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/bits.hpp"

namespace traer::detail {

/// Colours are 1 to 64. What a hub leaves no colour for gets this one, and is solved in turn.
inline constexpr std::uint8_t serialColour = 65;

/// The colours that the constraints on one particle have taken, a bit for each.
using ColourSet = std::uint64_t;

[[nodiscard]] constexpr ColourSet setOf(std::uint8_t colour) {
    return colour == serialColour ? 0 : ColourSet{1} << (colour - 1U);
}

[[nodiscard]] constexpr std::uint8_t firstFreeColour(ColourSet taken) {
    return ~taken != 0 ? static_cast<std::uint8_t>(1 + lowestBit(~taken)) : serialColour;
}

/// Items sorted by colour, and otherwise in their own order.
class ColourOrder {
public:
    /// The items' indices.
    std::vector<std::uint32_t> items;

    /// `colours` has one for each item. Those of colour 0 come first.
    void sort(const std::vector<std::uint8_t>& colours) {
        starts_.fill(0);
        for (const std::uint8_t colour : colours) ++starts_[colour + 2U];
        for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
        items.resize(colours.size());
        for (std::size_t i = 0; i < colours.size(); ++i)
            items[starts_[colours[i] + 1U]++] = static_cast<std::uint32_t>(i);
    }

    /// Calls `visit(begin, end, serial)` with the range of `items` of each colour in use.
    template <class Visit>
    void forEachColour(Visit visit) const {
        for (std::size_t colour = 1; starts_[colour] < items.size(); ++colour) {
            if (starts_[colour] != starts_[colour + 1])
                visit(std::size_t{starts_[colour]}, std::size_t{starts_[colour + 1]},
                      colour == serialColour);
        }
    }

private:
    std::array<std::uint32_t, serialColour + 3> starts_{};
};

}  // namespace traer::detail
