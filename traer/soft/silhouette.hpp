// The outlines of what is solid in a picture, and how they have moved since the last.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/collision/shell_form.hpp"
#include "traer/collision/shell_plan.hpp"

namespace traer::detail {

/// Closed loops, with what is solid on their left.
struct Silhouette {
    std::vector<Xyz> points;
    /// Where each loop ends among them.
    std::vector<std::uint32_t> ends;
};

/// The pixels of a picture, row by row.
struct Raster {
    std::size_t columns, rows;
    double pixelSize;
};

/// All of these throw `std::invalid_argument` unless `count` suits the raster. A pixel has 1, 3 or
/// 4 bytes, and is solid if it is brighter than `threshold`.
[[nodiscard]] Silhouette traceBitmap(const char* call, const Raster& raster,
                                     const std::uint8_t* bytes, std::size_t count,
                                     double threshold);
/// One is solid if its distance is negative. `Number` is float or double.
template <class Number>
[[nodiscard]] Silhouette traceDistances(const char* call, const Raster& raster,
                                        const Number* distances, std::size_t count);

/// A silhouette as a shell. Unless `earlier` is null, each part of it comes from the part of that
/// which it most likely was.
[[nodiscard]] ShellForm formOfSilhouette(const char* call, const Silhouette& silhouette,
                                         const ShellForm* earlier,
                                         const ShellPlan::Picture& picture);
/// The loops of such a form, where a plan leaves them.
[[nodiscard]] std::vector<std::vector<Xyz>> loopsOf(const ShellPlan& plan);

}  // namespace traer::detail
