// The Laplacian on a layout, which every field shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "traer/fields/kernels/regions.hpp"
#include "traer/fields/kernels/sweep.hpp"

namespace traer::detail {

/// Second-order finite volumes, on cells of size 1. Closed and open sides and solid cells pass
/// nothing. A fixed side lies half a cell beyond the centres next to it.
class Stencil {
public:
    /// The weights between open cells, as in `StencilView`.
    std::vector<float> east, south;
    /// Each cell's weight to fixed sides and held cells.
    std::vector<float> leak;
    /// The cells that are not open.
    std::vector<std::uint32_t> idle;
    /// The open cells along open sides, once for each such side.
    std::vector<std::uint32_t> outlets;

    /// Rebuilds it if the layout has changed, and says whether it had.
    bool update(const Layout& layout);
    [[nodiscard]] const Layout& layout() const { return *layout_; }

    /// The matrix of −∇², with all fixed values 0.
    [[nodiscard]] StencilView matrix() const {
        const auto columns = static_cast<std::size_t>(layout().columns());
        return {columns, east.size() / columns, east.data(), south.data(), diagonal_.data()};
    }
    /// out = ∇²x, with the values that the sides and held cells have. It is 0 in idle cells.
    void laplacian(const Threads& threads, const double* x, double* out) const;
    /// Subtracts the mean from each region that touches nothing fixed. There a solution is known
    /// only up to a constant, and exists only if its sources cancel.
    void centre(double* x);

private:
    /// What a cell gets from a held cell, or else from a place along a side.
    struct Feed {
        std::uint32_t cell;
        std::optional<std::uint32_t> held;
        int side;
        double share;
    };

    void addFace(const Layout& layout, int column, int row, int side);
    void findFloatingRegions(const Layout& layout);

    std::optional<Layout> layout_;
    std::vector<float> diagonal_;
    std::vector<Feed> feeds_;
    std::vector<Regions::Run> floating_;
    std::vector<double> regionSizes_, regionSums_;
};

}  // namespace traer::detail
