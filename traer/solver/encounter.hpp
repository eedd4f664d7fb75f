// One contact in one substep, as its stage reports it.
#pragma once

#include <cstdint>

#include "traer/base/xyz.hpp"
#include "traer/store/records.hpp"

namespace traer::detail {

/// Two things that were pressed together have not parted until their gap is this share of their
/// size. Without it, those in a heap that bear next to nothing would meet again and again.
inline constexpr double partingShare = 0.02;

/// The least cosine between two normals that are of the same contact.
inline constexpr double sameSide = 0.8;

/// It is in the scene's units. One with no impulse says that the two have not parted.
struct Encounter {
    static constexpr std::uint32_t noRow = UINT32_MAX;

    /// Rows. The second is none if there is an obstacle instead, which goes by its rule.
    std::uint32_t a, b;
    Record* obstacle;
    Xyz place;
    /// From the second to the first, and what the first was given.
    Xyz normal, impulse{};
    /// How fast they came together, and how fast one passed along the other.
    double closing = 0, sliding = 0;
    /// Whether another corner of a body has struck, which is a new hit even if the two touched.
    bool isImpact = false;

    /// From the first's velocity, as the second saw it.
    void setSpeeds(const Xyz& velocity);
};

}  // namespace traer::detail
