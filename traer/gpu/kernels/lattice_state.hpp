// The populations of a lattice Boltzmann fluid, and its tick: those of `Lattice`, as passes.
#pragma once

#include "traer/fields/kernels/lattice.hpp"
#include "traer/gpu/kernels/flow_state.hpp"

namespace traer::detail::gl {

/// Inside, lengths are in cells and times in ticks. Velocities come and go in the domain's units.
class LatticeState final : public FlowState {
public:
    /// At rest. `scale` turns a speed into cells a tick.
    LatticeState(const Layout& layout, double cellSize, double scale);

    /// Takes new sides and obstacles, and stills the fluid inside those.
    void meetDomain(const Layout& layout, bool sameCells);
    /// Two numbers for each cell, row by row, in cells a tick.
    void setVelocity(const std::vector<float>& wanted);
    /// `kick` is in cells a tick.
    void run(int ticks, double relaxationTime, const Pair& kick);

    /// To and from a lattice of the same layout.
    void upload(const Lattice& lattice);
    void downloadTo(Lattice& lattice);

private:
    void applyBrushes(const Brushes::Uploaded& brushes) override;
    [[nodiscard]] Texture velocityAtCentres() const override;
    void setPopulations(Outputs populations);

    Outputs populations_;
};

}  // namespace traer::detail::gl
