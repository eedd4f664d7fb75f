#ifdef TRAER_GPU

#include "traer/gpu/kernels/face_solvers.hpp"

#include <algorithm>

#include "traer/fields/kernels/fluid_step.hpp"

namespace traer::detail::gl {
namespace {

// The unknowns are the faces across `axis`, or the cells if that is -1.
constexpr const char* unknownsSource = R"(
uniform sampler2D velocity, openFaces;
uniform int axis;
uniform ivec4 kinds;

bool isUnknown(ivec2 at) { return axis < 0 ? !isSolid(at) : texelFetch(openFaces, at, 0)[axis] > 0.0; }
ivec2 neighbour(ivec2 at, int side) { return at + along(side / 2) * (side % 2 * 2 - 1); }
bool isBeyond(ivec2 at, int side) { return !isWithin(at, size) && kinds[side] != periodicSide; }
)";

// As `Stencil`. A fixed side lies half a cell beyond the values next to it.
constexpr Pass weightsPass{"weights", {Format::rgba16f}, {domainSource, unknownsSource, R"(
void run(ivec2 at) {
    out0 = vec4(0);
    if (!isUnknown(at)) return;
    out0.w = 1.0;
    for (int side = 0; side < 4; ++side) {
        ivec2 next = neighbour(at, side);
        if (isBeyond(next, side)) out0.z += kinds[side] == fixedSide ? 2.0 : 0.0;
        else if (!isUnknown(within(next, size))) out0.z += axis < 0 ? 0.0 : 1.0;
        else if (side % 2 == 1 && size[side / 2] > 1) out0[side / 2] = 1.0;
    }
}
)"}};

constexpr Pass laplacianPass{
    "laplacian of the faces", {Format::r32f}, {domainSource, unknownsSource, R"(
void run(ivec2 at) {
    out0 = vec4(0);
    if (!isUnknown(at)) return;
    float here = texelFetch(velocity, at, 0)[axis];
    for (int side = 0; side < 4; ++side) {
        ivec2 next = neighbour(at, side);
        if (!isBeyond(next, side)) out0.x += texelFetch(velocity, within(next, size), 0)[axis] - here;
        else if (kinds[side] == fixedSide) out0.x -= 2.0 * here;
    }
}
)"}};

constexpr Pass spreadPass{"spread", {Format::rg32f}, {domainSource, unknownsSource, moveSource, R"(
void run(ivec2 at) {
    float amount = moveLength();
    out0 = texelFetch(velocity, at, 0);
    if (amount != 0.0 && isUnknown(at)) out0[axis] += amount * texelFetch(direction, at, 0).x;
    out0 = clamp(out0, -valueLimit, valueLimit);
}
)"}};

constexpr const char* outflowSource = R"(
uniform sampler2D velocity;
float outflowAt(ivec2 at) {
    ivec2 faces = textureSize(velocity, 0);
    vec2 beyond = vec2(texelFetch(velocity, within(at + along(0), faces), 0).x,
                       texelFetch(velocity, within(at + along(1), faces), 0).y);
    return dot(beyond - texelFetch(velocity, at, 0).xy, vec2(1));
}
)";

constexpr Pass outflowPass{"outflow", {Format::r32f}, {domainSource, outflowSource, R"(
void run(ivec2 at) { out0 = vec4(outflowAt(at)); }
)"}};

constexpr Pass surplusPass{"surplus", {Format::r32f}, {domainSource, outflowSource, R"(
uniform sampler2D swallowed;
uniform bool swallows;
void run(ivec2 at) { out0 = vec4(-outflowAt(at) - (swallows ? texelFetch(swallowed, at, 0).x : 0.0)); }
)"}};

// The pressure is 0 at an open side, so beyond one it is the negative of what it is inside.
constexpr Pass gradientPass{"subtract a gradient", {Format::rg32f}, {domainSource, moveSource, R"(
uniform sampler2D velocity, openFaces;
float pressureAt(ivec2 at, int axis) {
    float inside = texelFetch(direction, within(at, cells), 0).x;
    return isWithin(at, cells) || wraps(axis) ? inside : -inside;
}
void run(ivec2 at) {
    float amount = moveLength();
    vec2 slope = vec2(pressureAt(at, 0) - pressureAt(at - along(0), 0),
                      pressureAt(at, 1) - pressureAt(at - along(1), 1));
    out0 = texelFetch(velocity, at, 0);
    if (amount != 0.0) out0.xy -= amount * slope * texelFetch(openFaces, at, 0).xy;
    out0 = clamp(out0, -valueLimit, valueLimit);
}
)"}};

std::vector<Input> joined(std::vector<Input> first, const std::vector<Input>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// What flows in through the sides of each region, or 0 if that has a way out.
std::vector<double> trappedInflows(const Layout& layout, const Regions& regions) {
    std::vector<double> inflows(regions.sizes.size());
    std::vector<std::uint32_t> drained;
    for (int which = 0; which < 4; ++which) {
        const int axis = which / 2, counts[] = {layout.columns(), layout.rows()};
        const Boundary& side = layout.sides.at(axis, which % 2 == 1);
        int at[2] = {};
        at[axis] = which % 2 == 1 ? counts[axis] - 1 : 0;
        for (int& i = at[1 - axis]; i < counts[1 - axis]; ++i) {
            if (layout.cell(at[0], at[1]) != CellKind::open) continue;
            const std::uint32_t region = regions.regionOf(layout.index(at[0], at[1]));
            if (side.kind == Boundary::Kind::open) drained.push_back(region);
            if (side.kind == Boundary::Kind::fixed)
                inflows[region] += side.valueAt((i + 0.5) / counts[1 - axis]);
        }
    }
    for (const std::uint32_t region : drained) inflows[region] = 0;
    return inflows;
}

}  // namespace

Texture netOutflow(Gpu& gpu, const GpuDomain& domain, const Texture& velocity) {
    return gpu.run(outflowPass, domain.cells(), {{"velocity", velocity}}, domain.inputs());
}

// What flows into a region with no way out has no solution, so its cells swallow that evenly, as on
// the CPU.
void FaceSolvers::meetSides(Gpu& gpu, const Layout& layout, const Regions& regions) {
    const std::vector<double> inflows = trappedInflows(layout, regions);
    swallowed_.reset();
    if (std::all_of(inflows.begin(), inflows.end(), [](double each) { return each == 0; })) return;
    std::vector<float> shares(layout.size());
    for (const auto& [begin, end, region] : regions.runs)
        std::fill_n(&shares[begin], end - begin,
                    static_cast<float>(inflows[region] / regions.sizes[region]));
    swallowed_ = gpu.upload(sizeOf(layout), Format::r32f, shares.data());
}

void FaceSolvers::diffuse(Gpu& gpu, StepSolves& solves, const GpuFaceFlow& flow, double amount) {
    // That much leaves a thousandth of the slowest motion. More would magnify a float's rounding.
    const double longest = std::max(flow.domain.cells().columns, flow.domain.cells().rows);
    amount = std::min(amount, 100 * longest * longest);
    for (int axis = 0; axis < 2 && amount > 1e-12; ++axis) {
        const Size size = flow.domain.faces(axis);
        const std::vector<Input> unknowns =
            joined(flow.domain.inputs(), {{"axis", 1.0 * axis},
                                          {"openFaces", flow.openFaces},
                                          kindsOf("kinds", faceSides(flow.domain.sides(), axis))});
        std::optional<GpuSolver>& solver = viscosity_[static_cast<std::size_t>(axis)];
        if (!solver) solver.emplace(gpu, gpu.run(weightsPass, size, {}, unknowns));
        const Texture curve = gpu.run(laplacianPass, size, {{"velocity", flow.velocity}}, unknowns);
        const auto move = [&](const std::vector<Input>& inputs) {
            flow.velocity = gpu.run(spreadPass, flow.domain.faces(), {{"velocity", flow.velocity}},
                                    joined(unknowns, inputs));
        };
        solves.solve(gpu, *solver, axis == 0 ? Unknown::u : Unknown::v,
                     {1 / amount, curve, nullptr}, move);
    }
}

void FaceSolvers::project(Gpu& gpu, StepSolves& solves, const GpuFaceFlow& flow) {
    const GpuDomain& domain = flow.domain;
    if (!pressure_) {
        const Input kinds = kindsOf("kinds", pressureSides(domain.sides()));
        pressure_.emplace(
            gpu, gpu.run(weightsPass, domain.cells(),
                         {{"axis", -1}, {"openFaces", flow.openFaces}, kinds}, domain.inputs()));
    }
    Texture surplus = gpu.run(surplusPass, domain.cells(),
                              {{"velocity", flow.velocity},
                               {"swallowed", swallowed_ ? swallowed_ : flow.velocity},
                               {"swallows", swallowed_ ? 1.0 : 0.0}},
                              domain.inputs());
    const auto move = [&](const std::vector<Input>& inputs) {
        flow.velocity = gpu.run(gradientPass, domain.faces(),
                                {{"velocity", flow.velocity}, {"openFaces", flow.openFaces}},
                                joined(domain.inputs(), inputs));
    };
    solves.solve(gpu, *pressure_, Unknown::pressure, {0, std::move(surplus), flow.velocity}, move);
}

}  // namespace traer::detail::gl

#endif
