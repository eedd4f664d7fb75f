// What both kinds of fluid have on the device: a domain, brushes, and a velocity to read.
#pragma once

#include <memory>
#include <vector>

#include "traer/gpu/kernels/brushes.hpp"
#include "traer/gpu/kernels/sampling.hpp"

namespace traer::detail::gl {

/// The base of `FluidState` and `LatticeState`. They are values: copies share textures until one of
/// them changes. A call that throws has changed nothing.
class FlowState {
public:
    /// Its value is a velocity.
    void stir(const Brush& brush);
    [[nodiscard]] std::vector<Pair> sample(const std::vector<Pair>& places);
    /// At the cells' centres. Both last until the fluid changes.
    [[nodiscard]] const Texture& velocity();
    [[nodiscard]] const Texture& vorticity();
    [[nodiscard]] std::vector<float> download(const Texture& texture) const;

protected:
    FlowState(const Layout& layout, double cellSize, double scale);
    FlowState(const FlowState&) = default;
    FlowState& operator=(const FlowState&) = default;
    ~FlowState() = default;

    [[nodiscard]] Gpu& gpu() const { return *gpu_; }
    [[nodiscard]] double cellSize() const { return cellSize_; }
    /// Turns a speed into the units of the state.
    [[nodiscard]] double scale() const { return scale_; }
    [[nodiscard]] const GpuDomain& domain() const { return domain_; }
    /// That after a change, which was only to the sides' values if `sameCells`.
    [[nodiscard]] GpuDomain changedDomain(const Layout& layout, bool sameCells) const;
    void setDomain(GpuDomain domain) { domain_ = std::move(domain); }

    /// Applies the brushes that are waiting.
    void settle();
    /// Call after each change to the velocity.
    void forgetViews();

private:
    virtual void applyBrushes(const Brushes::Uploaded& brushes) = 0;
    [[nodiscard]] virtual Texture velocityAtCentres() const = 0;
    /// The velocity on the faces, if that is where it lies.
    [[nodiscard]] virtual Texture velocityOnFaces() const { return nullptr; }

    std::shared_ptr<Gpu> gpu_;
    double cellSize_, scale_;
    GpuDomain domain_;
    Brushes brushes_;
    Texture velocity_, vorticity_;
};

}  // namespace traer::detail::gl
