#ifdef TRAER_GPU

#include "traer/gpu/kernels/fluid_state.hpp"

#include <algorithm>

#include "traer/gpu/kernels/gpu_advection.hpp"

namespace traer::detail::gl {
namespace {

constexpr Pass restPass{"rest", {Format::rg32f}, {"void run(ivec2 at) { out0 = vec4(0); }"}};

// As `holdFaces`. It gives the velocity, and 1 for each face that is open.
constexpr Pass holdFacesPass{"hold faces", {Format::rg32f, Format::rg8}, {domainSource, R"(
uniform sampler2D velocity;

vec2 faceAt(ivec2 at, int axis) {
    int across = 1 - axis, side = 2 * axis + min(at[axis], 1);
    if (at[across] >= cells[across] || isSolid(at) || isSolid(at - along(axis))) return vec2(0);
    bool atSide = at[axis] == 0 || at[axis] == cells[axis];
    if (!atSide || sideKinds[side] >= openSide) return vec2(texelFetch(velocity, at, 0)[axis], 1);
    float inflow = sideValueAt(side, (float(at[across]) + 0.5) / float(cells[across]));
    return vec2(at[axis] == 0 ? inflow : -inflow, 0);
}
void run(ivec2 at) {
    vec2 u = faceAt(at, 0), v = faceAt(at, 1);
    out0 = vec4(u.x, v.x, 0, 0);
    out1 = vec4(u.y, v.y, 0, 0);
}
)"}};

constexpr Pass stirFacesPass{"stir faces", {Format::rg32f}, {domainSource, brushSource, R"(
uniform sampler2D velocity, openFaces;
void run(ivec2 at) {
    out0 = texelFetch(velocity, at, 0);
    ivec2 range = brushesNear(at);
    for (int i = range.x; i < range.y; ++i) {
        Brush brush = brushAt(i);
        vec2 weights = vec2(weightAt(brush, vec2(at) + vec2(0, 0.5)), weightAt(brush, vec2(at) + vec2(0.5, 0)));
        out0.xy += (brush.value - out0.xy) * weights * texelFetch(openFaces, at, 0).xy;
    }
}
)"}};

constexpr Pass liftPass{"lift", {Format::rg32f}, {domainSource, R"(
uniform sampler2D velocity, openFaces, dye;
uniform float lift;
void run(ivec2 at) {
    float sum = texelFetch(dye, within(at - along(1), cells), 0).x + texelFetch(dye, within(at, cells), 0).x;
    out0 = texelFetch(velocity, at, 0);
    if (texelFetch(openFaces, at, 0).y > 0.0) out0.y = clamp(out0.y - lift * sum / 2.0, -valueLimit, valueLimit);
}
)"}};

constexpr Pass centresPass{"velocity at the centres", {Format::rg32f}, {domainSource, R"(
uniform sampler2D velocity;
void run(ivec2 at) {
    ivec2 faces = textureSize(velocity, 0);
    vec4 beyond = vec4(texelFetch(velocity, within(at + along(0), faces), 0).x,
                       texelFetch(velocity, within(at + along(1), faces), 0).y, 0, 0);
    out0 = (texelFetch(velocity, at, 0) + beyond) / 2.0;
}
)"}};

/// Calls `visit(axis, index among that axis's faces, index in the texture)` for each face.
template <class Visit>
void eachFace(const GpuDomain& domain, Visit visit) {
    const auto stride = static_cast<std::size_t>(domain.faces().columns);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Size size = domain.faces(static_cast<int>(axis));
        const auto columns = static_cast<std::size_t>(size.columns);
        for (std::size_t row = 0; row < static_cast<std::size_t>(size.rows); ++row) {
            for (std::size_t column = 0; column < columns; ++column)
                visit(axis, row * columns + column, 2 * (row * stride + column) + axis);
        }
    }
}

}  // namespace

FluidState::FluidState(const Layout& layout, double cellSize) : FlowState(layout, cellSize, 1) {
    const Gpu::Scope scope(gpu());
    faces_ = gpu().run(restPass, domain().faces(), {});
    meetDomain(layout, false, {});
}

void FluidState::meetDomain(const Layout& layout, bool sameCells,
                            const std::vector<DyeState*>& dyes) {
    const Gpu::Scope scope(gpu());
    settle();
    GpuDomain changed = changedDomain(layout, sameCells);
    const Outputs held =
        gpu().runAll(holdFacesPass, changed.faces(), {{"velocity", faces_}}, changed.inputs());
    const auto regions = sameCells ? regions_ : std::make_shared<const Regions>(layout);
    if (!sameCells) changed.findRooms(gpu(), *regions);
    FaceSolvers solvers = sameCells ? solvers_ : FaceSolvers();
    solvers.meetSides(gpu(), layout, *regions);
    std::vector<DyeState> cleared;
    for (const DyeState* dye : dyes) cleared.emplace_back(*dye).meet(changed);

    for (std::size_t i = 0; i < dyes.size(); ++i) *dyes[i] = cleared[i];
    setDomain(std::move(changed));
    solvers_ = std::move(solvers);
    regions_ = regions;
    faces_ = held[0];
    openFaces_ = held[1];
    forgetViews();
}

void FluidState::setFaces(const double* u, const double* v) {
    std::vector<float> both(2 * domain().faces().count());
    eachFace(domain(), [&](std::size_t axis, std::size_t from, std::size_t to) {
        both[to] = static_cast<float>((axis == 0 ? u : v)[from]);
    });
    const Gpu::Scope scope(gpu());
    settle();
    faces_ = gpu().upload(domain().faces(), Format::rg32f, both.data());
    forgetViews();
}

void FluidState::downloadFaces(double* u, double* v) {
    settle();
    const std::vector<float> both = download(faces_);
    eachFace(domain(), [&](std::size_t axis, std::size_t to, std::size_t from) {
        (axis == 0 ? u : v)[to] = both[from];
    });
}

Convergence FluidState::advance(GpuGoal goal, double dt, double spread,
                                const std::vector<CarriedDye>& dyes) {
    const Gpu::Scope scope(gpu());
    settle();
    Texture next = faces_;
    for (const CarriedDye& dye : dyes) {
        if (dye.lift == 0) continue;
        next = gpu().run(liftPass, next->size,
                         {{"velocity", next},
                          {"openFaces", openFaces_},
                          {"dye", dye.state->values()},
                          {"lift", std::clamp(dye.lift, -1e25, 1e25)}},
                         domain().inputs());
    }
    next = GpuAdvection(gpu(), domain(), next, dt / cellSize()).carryFlow(openFaces_);
    const GpuFaceFlow flow{domain(), openFaces_, next};
    const Convergence spreading = solvers_.diffuse(gpu(), goal, flow, spread);
    const Convergence projection = solvers_.project(gpu(), goal, flow);
    const GpuAdvection advection(gpu(), domain(), next, dt / cellSize());
    std::vector<Texture> carried;
    carried.reserve(dyes.size());
    for (const auto& [dye, lift, kept] : dyes)
        carried.push_back(advection.carryDye(dye->values(), dye->kinds(), kept));

    for (std::size_t i = 0; i < dyes.size(); ++i) dyes[i].state->setValues(carried[i]);
    faces_ = next;
    forgetViews();
    return spreading.converged ? projection : spreading;
}

Convergence FluidState::project(GpuGoal goal) {
    const Gpu::Scope scope(gpu());
    settle();
    Texture next = faces_;
    const Convergence result = solvers_.project(gpu(), goal, {domain(), openFaces_, next});
    faces_ = next;
    forgetViews();
    return result;
}

std::vector<float> FluidState::downloadOutflow() {
    const Gpu::Scope scope(gpu());
    settle();
    return download(netOutflow(gpu(), domain(), faces_));
}

void FluidState::applyBrushes(const Brushes::Uploaded& brushes) {
    faces_ = gpu().run(stirFacesPass, faces_->size,
                       {{"velocity", faces_},
                        {"openFaces", openFaces_},
                        {"brushRanges", brushes.ranges},
                        {"brushList", brushes.list}},
                       domain().inputs());
}

Texture FluidState::velocityAtCentres() const {
    return gpu().run(centresPass, domain().cells(), {{"velocity", faces_}}, domain().inputs());
}

}  // namespace traer::detail::gl

#endif
