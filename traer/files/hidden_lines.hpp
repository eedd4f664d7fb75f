// Leaving out of a figure what its triangles hide. Only compiled files include this.
#pragma once

#include <vector>

#include "traer/files/drawing.hpp"

namespace traer::detail {

/// For each part, one with just the lines and dots that can be seen. Throws
/// `std::invalid_argument` if the layout's viewpoint is not the one that it projects from.
[[nodiscard]] std::vector<FigurePart> withoutHidden(const std::vector<FigurePart>& parts,
                                                    const SvgLayout& layout);

}  // namespace traer::detail
