// One piece of a soft solid, as other solids meet it. Only compiled files include this.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "traer/bodies/elastic_shape.hpp"
#include "traer/bodies/rigid_shape.hpp"
#include "traer/bodies/volume_samples.hpp"
#include "traer/bodies/welding.hpp"
#include "traer/collision/box_tree.hpp"

namespace traer::detail {

/// Its particles go by their rows.
struct SoftSolid {
    bool isFlat;
    std::vector<Cell> cells;
    std::vector<std::uint32_t> rows{}, surface{};
    /// They face outwards. A flat one's third corner is its second again.
    std::vector<Corners> faces{};
    BoxTree tree{};
    double spacing = 0, extent = 0, friction = 0;
    /// Whether it is floppy enough to touch itself.
    bool meetsItself = false;
    /// See `ElasticShape`.
    bool isOfSprings = false;
    /// Beside `rows`.
    std::vector<Handle<Owned>> particles{};
    std::vector<Xyz> places{};
    /// See `asRigid`.
    std::optional<RigidShape> rigid{};
    /// See `sampledIn`.
    std::map<int, std::vector<VolumeSample>> samples{};

    /// Where a particle was when it was made.
    [[nodiscard]] const Xyz& placeOf(std::uint32_t row) const;
    /// A flat one as a rigid body, or null if it encloses nothing.
    [[nodiscard]] const RigidShape* asRigid();
    /// As `volumeSamplesOf`, but found only once.
    [[nodiscard]] const std::vector<VolumeSample>& sampledIn(int parts);
};

/// The sides of some cells that no other of them shares, as `SoftSolid` has its faces.
[[nodiscard]] std::vector<Corners> facesOf(const std::vector<Cell>& cells, bool isFlat);
/// `rows` has that of each of the shape's particles.
[[nodiscard]] SoftSolid softSolidOf(const ElasticShape& shape, const std::vector<Cell>& cells,
                                    const std::vector<std::uint32_t>& rows);

}  // namespace traer::detail
