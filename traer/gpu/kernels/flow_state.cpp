#ifdef TRAER_GPU

#include "traer/gpu/kernels/flow_state.hpp"

namespace traer::detail::gl {
namespace {

constexpr Pass vorticityPass{"vorticity", {Format::r32f}, {domainSource, R"(
uniform sampler2D velocity;
uniform float perCell;

// Of the flow across an axis, along it. Beside a side that does not wrap, it looks the other way.
float slope(ivec2 at, int axis) {
    ivec2 before = within(at - along(axis), cells), after = within(at + along(axis), cells);
    float span = wraps(axis) ? 2.0 : float(max(after[axis] - before[axis], 1));
    return (texelFetch(velocity, after, 0) - texelFetch(velocity, before, 0))[1 - axis] / span;
}
void run(ivec2 at) { out0 = vec4(isSolid(at) ? 0.0 : (slope(at, 0) - slope(at, 1)) * perCell); }
)"}};

}  // namespace

FlowState::FlowState(const Layout& layout, double cellSize, double scale)
    : gpu_(Gpu::current()),
      cellSize_(cellSize),
      scale_(scale),
      domain_(*gpu_, layout, scale),
      brushes_(sizeOf(layout), layout.sides) {}

GpuDomain FlowState::changedDomain(const Layout& layout, bool sameCells) const {
    return sameCells ? domain_.withSides(layout.sides, scale_) : GpuDomain(*gpu_, layout, scale_);
}

void FlowState::stir(const Brush& brush) {
    if (brushes_.isFull()) settle();
    brushes_.add(brush);
}

void FlowState::settle() {
    if (brushes_.isEmpty()) return;
    const Gpu::Scope scope(*gpu_);
    applyBrushes(brushes_.upload(*gpu_));
    brushes_.clear();
    forgetViews();
}

void FlowState::forgetViews() {
    velocity_.reset();
    vorticity_.reset();
}

std::vector<Pair> FlowState::sample(const std::vector<Pair>& places) {
    const Gpu::Scope scope(*gpu_);
    settle();
    const Texture faces = velocityOnFaces();
    return sampleAt(*gpu_, domain_, {faces ? faces : velocity(), faces != nullptr, nullptr},
                    places);
}

const Texture& FlowState::velocity() {
    const Gpu::Scope scope(*gpu_);
    settle();
    if (!velocity_) velocity_ = velocityAtCentres();
    return velocity_;
}

const Texture& FlowState::vorticity() {
    const Gpu::Scope scope(*gpu_);
    const Texture& flow = velocity();
    if (!vorticity_) {
        vorticity_ = gpu_->run(vorticityPass, domain_.cells(),
                               {{"velocity", flow}, {"perCell", 1 / cellSize_}}, domain_.inputs());
    }
    return vorticity_;
}

std::vector<float> FlowState::download(const Texture& texture) const {
    const Gpu::Scope scope(*gpu_);
    return gpu_->download(texture);
}

}  // namespace traer::detail::gl

#endif
