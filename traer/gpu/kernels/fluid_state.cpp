#ifdef TRAER_GPU

#include "traer/gpu/kernels/fluid_state.hpp"

#include <algorithm>
#include <utility>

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

constexpr const char* copySource = R"(
uniform sampler2D from;
void run(ivec2 at) { out0 = texelFetch(from, at, 0); }
)";
constexpr Pass copyFacesPass{"copy the faces", {Format::rg32f}, {copySource}};
constexpr Pass copyDyePass{"copy a dye", {Format::r32f}, {copySource}};

/// Each has the faces, and then any dyes.
void copyInto(Gpu& gpu, const std::vector<Texture>& held, const std::vector<Texture>& fresh) {
    for (std::size_t i = 0; i < held.size(); ++i)
        gpu.overwrite(i == 0 ? copyFacesPass : copyDyePass, {held[i]}, {{"from", fresh[i]}});
}

/// A step, with all that it reads, so that it can be taken again.
struct Step {
    struct Dye {
        Texture values, kinds;
        double lift, kept;
    };

    GpuDomain domain;
    Texture faces, openFaces;
    double shiftPerSpeed, spread;
    std::vector<Dye> dyes;

    std::vector<Texture> operator()(Gpu& gpu, FaceSolvers& solvers, StepSolves& solves) const {
        Texture next = faces;
        for (const Dye& dye : dyes) {
            if (dye.lift == 0) continue;
            next = gpu.run(liftPass, next->size,
                           {{"velocity", next},
                            {"openFaces", openFaces},
                            {"dye", dye.values},
                            {"lift", std::clamp(dye.lift, -1e25, 1e25)}},
                           domain.inputs());
        }
        next = GpuAdvection(gpu, domain, next, shiftPerSpeed).carryFlow(openFaces);
        const GpuFaceFlow flow{domain, openFaces, next};
        solvers.diffuse(gpu, solves, flow, spread);
        solvers.project(gpu, solves, flow);
        const GpuAdvection advection(gpu, domain, next, shiftPerSpeed);
        std::vector<Texture> outputs{next};
        for (const Dye& dye : dyes)
            outputs.push_back(advection.carryDye(dye.values, dye.kinds, dye.kept));
        return outputs;
    }
};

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

FluidState::FluidState(const Layout& layout, double cellSize, Listener listener)
    : FlowState(layout, cellSize, 1), listener_(std::move(listener)) {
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

std::vector<Texture> FluidState::perform(GpuGoal goal, const Work& work) {
    const auto outcome = std::make_shared<std::optional<Convergence>>();
    std::vector<Texture> outputs;
    if (waits_) {
        gpu().confirmAll();
        StepSolves solves(goal, forecast_, true);
        outputs = work(gpu(), solvers_, solves);
        *outcome = solves.judge(gpu());
    } else {
        const auto tell = [outcome, listener = listener_](std::optional<Convergence> result) {
            *outcome = result;
            if (result) listener(*result);
            return result.has_value();
        };
        gpu().speculate([&]() -> Journal::Guess {
            StepSolves solves(goal, forecast_, false);
            outputs = work(gpu(), solvers_, solves);
            const auto redo = [&gpu = gpu(), solvers = solvers_, forecast = forecast_, goal, work,
                               tell](const std::vector<Texture>& held) mutable {
                StepSolves whole(goal, forecast, true);
                copyInto(gpu, held, work(gpu, solvers, whole));
                tell(whole.judge(gpu));
            };
            const auto accept = [solves, tell](const std::vector<float>& numbers) {
                return tell(solves.judge(numbers));
            };
            return {outputs, solves.progress(), accept, redo};
        });
    }
    outcome_ = outcome;
    faces_ = outputs[0];
    forgetViews();
    return outputs;
}

void FluidState::advance(GpuGoal goal, double dt, double spread,
                         const std::vector<CarriedDye>& dyes) {
    const Gpu::Scope scope(gpu());
    settle();
    Step step{domain(), faces_, openFaces_, dt / cellSize(), spread, {}};
    for (const auto& [dye, lift, kept] : dyes)
        step.dyes.push_back({dye->values(), dye->kinds(), lift, kept});
    const std::vector<Texture> outputs = perform(goal, step);
    for (std::size_t i = 0; i < dyes.size(); ++i) dyes[i].state->setValues(outputs[i + 1]);
}

void FluidState::project(GpuGoal goal) {
    const Gpu::Scope scope(gpu());
    settle();
    const auto work = [domain = domain(), faces = faces_, open = openFaces_](
                          Gpu& gpu, FaceSolvers& solvers, StepSolves& solves) {
        Texture next = faces;
        solvers.project(gpu, solves, {domain, open, next});
        return std::vector<Texture>{next};
    };
    static_cast<void>(perform(goal, work));
}

std::optional<Convergence> FluidState::convergence() const {
    if (!outcome_) return std::nullopt;
    if (!outcome_->has_value()) {
        const Gpu::Scope scope(gpu());
        gpu().confirmAll();
    }
    return *outcome_;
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
