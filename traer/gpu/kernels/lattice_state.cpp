#ifdef TRAER_GPU

#include "traer/gpu/kernels/lattice_state.hpp"

#include <algorithm>
#include <utility>

namespace traer::detail::gl {
namespace {

constexpr std::array<Format, outputLimit> populationFormats{Format::rgba32f, Format::rgba32f,
                                                            Format::r32f};

/// The way that each channel of the three textures moves.
constexpr int ways[9][2] = {{1, 0},   {-1, 0}, {0, 1},  {0, -1}, {1, 1},
                            {-1, -1}, {1, -1}, {-1, 1}, {0, 0}};

constexpr const char* populationSource = R"(
const float speedLimit = 0.3;
const vec4 straightX = vec4(1, -1, 0, 0), straightY = vec4(0, 0, 1, -1);
const vec4 slantedX = vec4(1, -1, 1, -1), slantedY = vec4(1, -1, -1, 1);
uniform sampler2D straights, slanteds, stills;

// Each is stored less its value at rest, which keeps float's digits for the flow.
struct Cell { vec4 straight, slanted; float still; };

Cell cellAt(ivec2 at) {
    return Cell(texelFetch(straights, at, 0), texelFetch(slanteds, at, 0), texelFetch(stills, at, 0).x);
}
float densityOf(Cell f) { return f.still + dot(f.straight + f.slanted, vec4(1)); }
vec2 velocityOf(Cell f) {
    float down = f.slanted.x - f.slanted.y, up = f.slanted.z - f.slanted.w;
    return f.straight.xz - f.straight.yw + vec2(down + up, down - up);
}
Cell pushed(Cell f, vec2 change) {
    return Cell(f.straight + (straightX * change.x + straightY * change.y) / 3.0,
                f.slanted + (slantedX * change.x + slantedY * change.y) / 12.0, f.still);
}
)";

// Around a pass that defines `Cell next(ivec2 at)`. Solid cells are kept at rest.
constexpr const char* storeSource = R"(
void run(ivec2 at) {
    Cell f = next(at);
    bool solid = isSolid(at);
    out0 = solid ? vec4(0) : f.straight;
    out1 = solid ? vec4(0) : f.slanted;
    out2 = solid ? vec4(0) : vec4(f.still);
}
)";

constexpr Pass tickPass{"tick",
                        populationFormats,
                        {domainSource, populationSource, R"(
uniform float kept;
uniform vec2 kick;

float leaving(Cell f, ivec2 way) {
    vec2 c = vec2(way);
    return dot(f.straight, vec4(equal(straightX, c.xxxx)) * vec4(equal(straightY, c.yyyy))) +
           dot(f.slanted, vec4(equal(slantedX, c.xxxx)) * vec4(equal(slantedY, c.yyyy)));
}

// As `Lattice::addLink`: where a population truly comes from, beside a side or an obstacle.
float crossing(ivec2 at, ivec2 way) {
    float weight = way.x == 0 || way.y == 0 ? 1.0 / 9.0 : 1.0 / 36.0, added = 0.0, drain = 0.0;
    ivec2 from = at - way, went = way;
    bool bounces = false;
    for (int axis = 0; axis < 2; ++axis) {
        if (from[axis] >= 0 && from[axis] < cells[axis]) continue;
        int side = 2 * axis + (from[axis] < 0 ? 0 : 1), kind = sideKinds[side], across = 1 - axis;
        if (kind == closedSide) went[axis] = -way[axis];
        if (kind == openSide) drain = weight / 32.0;
        if (kind != fixedSide) continue;
        bounces = true;
        float share = (float(at[across]) + 0.5 - float(way[across]) / 2.0) / float(cells[across]);
        added += 6.0 * weight * sideValueAt(side, share);
    }
    from = within(from, cells);
    bounces = bounces || isSolid(from);
    Cell source = cellAt(bounces ? at : from);
    return leaving(source, bounces ? -way : went) + (bounces ? added : -drain * densityOf(source));
}

Cell arriving(ivec2 at) {
    Cell f = Cell(vec4(0), vec4(0), texelFetch(stills, at, 0).x);
    float clearance = clearanceAt(at);
    for (int i = 0; i < 4; ++i) {
        ivec2 straight = ivec2(straightX[i], straightY[i]), slanted = ivec2(slantedX[i], slantedY[i]);
        f.straight[i] = texelFetch(straights, clamp(at - straight, ivec2(0), cells - 1), 0)[i];
        f.slanted[i] = texelFetch(slanteds, clamp(at - slanted, ivec2(0), cells - 1), 0)[i];
    }
    if (clearance == 0.0 || (clearance > 1.0 && isWithin(at - 1, cells - 2))) return f;
    for (int i = 0; i < 4; ++i) {
        f.straight[i] = crossing(at, ivec2(straightX[i], straightY[i]));
        f.slanted[i] = crossing(at, ivec2(slantedX[i], slantedY[i]));
    }
    return f;
}

// The regularised collision of lattice-inl.hpp.
Cell next(ivec2 at) {
    Cell f = arriving(at);
    vec2 flow = clamp(velocityOf(f) + kick, -speedLimit, speedLimit), square = flow * flow;
    float stretch = (dot(f.straight, vec4(1, 1, -1, -1)) - (square.x - square.y)) * kept / 2.0;
    float xx = square.x + stretch, yy = square.y - stretch, uv = flow.x * flow.y;
    float xy = uv + (dot(f.slanted, vec4(1, 1, -1, -1)) - uv) * kept;
    float rest = densityOf(f) - 1.5 * (xx + yy);
    return pushed(Cell((rest + 4.5 * vec4(xx, xx, yy, yy)) / 9.0,
                       (rest + 4.5 * (xx + yy) + 9.0 * xy * vec4(1, 1, -1, -1)) / 36.0, rest * 4.0 / 9.0),
                  flow);
}
)",
                         storeSource}};

constexpr Pass calmPass{"calm",
                        populationFormats,
                        {domainSource, populationSource, R"(
Cell next(ivec2 at) { return Cell(vec4(0), vec4(0), 0.0); }
)",
                         storeSource}};

constexpr Pass stillSolidsPass{"still the solids",
                               populationFormats,
                               {domainSource, populationSource, R"(
Cell next(ivec2 at) { return cellAt(at); }
)",
                                storeSource}};

constexpr Pass setVelocityPass{"set the velocity",
                               populationFormats,
                               {domainSource, populationSource, R"(
uniform sampler2D wanted;
Cell next(ivec2 at) {
    Cell f = cellAt(at);
    return pushed(f, clamp(texelFetch(wanted, at, 0).xy, -speedLimit, speedLimit) - velocityOf(f));
}
)",
                                storeSource}};

constexpr Pass stirLatticePass{"stir a lattice",
                               populationFormats,
                               {domainSource, brushSource, populationSource, R"(
Cell next(ivec2 at) {
    Cell f = cellAt(at);
    vec2 start = velocityOf(f), flow = start;
    ivec2 range = brushesNear(at);
    for (int i = range.x; i < range.y; ++i) {
        Brush brush = brushAt(i);
        float weight = weightAt(brush, vec2(at) + 0.5);
        if (weight > 0.0) flow = clamp(flow + (brush.value - flow) * weight, -speedLimit, speedLimit);
    }
    return pushed(f, flow - start);
}
)",
                                storeSource}};

constexpr Pass latticeVelocityPass{"a lattice's velocity", {Format::rg32f}, {populationSource, R"(
uniform float unit;
void run(ivec2 at) { out0 = vec4(velocityOf(cellAt(at)) * unit, 0, 0); }
)"}};

std::vector<Input> inputsOf(const GpuDomain& domain, const Outputs& populations) {
    std::vector<Input> inputs = domain.inputs();
    inputs.insert(
        inputs.end(),
        {{"straights", populations[0]}, {"slanteds", populations[1]}, {"stills", populations[2]}});
    return inputs;
}

/// Calls `visit(index in the texture, column, row, cx, cy)` for each number of one of the three.
template <class Visit>
void eachPopulation(Size cells, std::size_t texture, Visit visit) {
    std::size_t i = 0;
    for (int row = 0; row < cells.rows; ++row) {
        for (int column = 0; column < cells.columns; ++column) {
            for (std::size_t way = 4 * texture; way < std::min<std::size_t>(4 * texture + 4, 9);
                 ++way)
                visit(i++, column, row, ways[way][0], ways[way][1]);
        }
    }
}

}  // namespace

LatticeState::LatticeState(const Layout& layout, double cellSize, double scale)
    : FlowState(layout, cellSize, scale) {
    const Gpu::Scope scope(gpu());
    populations_ = gpu().runAll(calmPass, domain().cells(), {}, domain().inputs());
}

void LatticeState::setPopulations(Outputs populations) {
    populations_ = std::move(populations);
    forgetViews();
}

void LatticeState::meetDomain(const Layout& layout, bool sameCells) {
    const Gpu::Scope scope(gpu());
    settle();
    GpuDomain changed = changedDomain(layout, sameCells);
    if (!sameCells)
        setPopulations(
            gpu().runAll(stillSolidsPass, changed.cells(), {}, inputsOf(changed, populations_)));
    setDomain(std::move(changed));
}

void LatticeState::setVelocity(const std::vector<float>& wanted) {
    const Gpu::Scope scope(gpu());
    settle();
    const Texture velocity = gpu().upload(domain().cells(), Format::rg32f, wanted.data());
    setPopulations(gpu().runAll(setVelocityPass, domain().cells(), {{"wanted", velocity}},
                                inputsOf(domain(), populations_)));
}

void LatticeState::run(int ticks, double relaxationTime, const Pair& kick) {
    const Gpu::Scope scope(gpu());
    if (ticks == 0) return;
    settle();
    const auto bounded = [](double speed) { return std::clamp(speed, -valueLimit, valueLimit); };
    Outputs next = populations_;
    for (int tick = 0; tick < ticks; ++tick) {
        next = gpu().runAll(
            tickPass, domain().cells(),
            {{"kept", 1 - 1 / relaxationTime}, {"kick", bounded(kick[0]), bounded(kick[1])}},
            inputsOf(domain(), next));
    }
    setPopulations(next);
}

void LatticeState::upload(const Lattice& lattice) {
    const Gpu::Scope scope(gpu());
    Outputs given;
    std::vector<float> numbers(4 * domain().cells().count());
    for (std::size_t texture = 0; texture < given.size(); ++texture) {
        eachPopulation(domain().cells(), texture,
                       [&](std::size_t i, int column, int row, int cx, int cy) {
                           numbers[i] = lattice.population(column, row, cx, cy);
                       });
        given[texture] = gpu().upload(domain().cells(), populationFormats[texture], numbers.data());
    }
    settle();
    setPopulations(gpu().runAll(stillSolidsPass, domain().cells(), {}, inputsOf(domain(), given)));
}

void LatticeState::downloadTo(Lattice& lattice) {
    settle();
    for (std::size_t texture = 0; texture < populations_.size(); ++texture) {
        const std::vector<float> numbers = download(populations_[texture]);
        eachPopulation(domain().cells(), texture,
                       [&](std::size_t i, int column, int row, int cx, int cy) {
                           lattice.setPopulation(column, row, cx, cy, numbers[i]);
                       });
    }
}

void LatticeState::applyBrushes(const Brushes::Uploaded& brushes) {
    setPopulations(gpu().runAll(stirLatticePass, domain().cells(),
                                {{"brushRanges", brushes.ranges}, {"brushList", brushes.list}},
                                inputsOf(domain(), populations_)));
}

Texture LatticeState::velocityAtCentres() const {
    return gpu().run(latticeVelocityPass, domain().cells(), {{"unit", std::min(1 / scale(), 1e38)}},
                     inputsOf(domain(), populations_));
}

}  // namespace traer::detail::gl

#endif
