// A dye's textures.
#pragma once

#include <memory>
#include <vector>

#include "traer/gpu/kernels/brushes.hpp"
#include "traer/gpu/kernels/sampling.hpp"

namespace traer::detail::gl {

/// A value: copies share textures until one of them changes.
class DyeState {
public:
    /// Null values are all 0.
    DyeState(const Layout& layout, const double* values);
    // With no move of its own, what has been moved from still works.
    DyeState(const DyeState&) = default;
    DyeState& operator=(const DyeState&) = default;
    ~DyeState() = default;

    void add(const Brush& brush);
    /// With all that has been added.
    [[nodiscard]] const Texture& values();
    /// Each cell's `CellKind`.
    [[nodiscard]] const Texture& kinds() const { return kinds_; }
    void setValues(Texture values) { values_ = std::move(values); }

    /// Clears it out of a domain's obstacles, and opens the cells that those have left.
    void meet(const GpuDomain& domain);
    [[nodiscard]] double sample(const Pair& place);
    /// Into a grid of its size.
    void download(Layout& layout, double* into);

private:
    std::shared_ptr<Gpu> gpu_;
    GpuDomain domain_;  // Only its size and its periodic sides count.
    Texture values_, kinds_;
    Brushes brushes_;
};

}  // namespace traer::detail::gl
