// Sorts links into colours within which no two share a particle, so that a colour can run on SIMD.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "traer/core/graph.hpp"

namespace traer::detail {

/// Links take colours 1 to 64. Those of a hub with more than that share this one, and run in turn.
inline constexpr std::size_t crowdedColour = 65;

/// Gives a colour to each link that has none. A link keeps its colour for life, so removing links
/// costs nothing here, and new ones disturb no others. `used` is memory to work in.
template <class T>
void colourNewLinks(std::initializer_list<Records> lists, std::size_t particleIdLimit,
                    std::vector<std::uint64_t>& used) {
    used.assign(particleIdLimit, 0);
    for (const bool fresh : {false, true}) {
        for (const Records links : lists) {
            for (const Record* const record : links) {
                const LinkData<T>& link = linkData<T>(record);
                if ((link.colour == 0) != fresh) continue;
                std::uint64_t& atA = used[Pool::idOf(link.ends.a)];
                std::uint64_t& atB = used[Pool::idOf(link.ends.b)];
                if (fresh) {
                    link.colour = 1;
                    for (std::uint64_t taken = atA | atB; (taken & 1U) != 0; taken >>= 1U)
                        ++link.colour;
                }
                if (link.colour == crowdedColour) continue;
                atA |= std::uint64_t{1} << (link.colour - 1U);
                atB |= std::uint64_t{1} << (link.colour - 1U);
            }
        }
    }
}

}  // namespace traer::detail
