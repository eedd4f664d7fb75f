#ifdef TRAER_GPU

#include "traer/gpu/kernels/gpu_solver.hpp"

#include <cmath>

#include "traer/gpu/kernels/sums.hpp"

namespace traer::detail::gl {
namespace {

// The solve's numbers, each in a texel of its own.
constexpr const char* numbersSource = R"(
uniform sampler2D fit, lastFit, curvature, squares, speedSquares;
uniform sampler2D progress;  // The residual's square, that at the start, the iterations, and a state.
uniform sampler2D move;      // Its length, and the least square that any move has left.
uniform float tolerance, rounding;

const float going = 0.0, converged = 1.0, stalled = 2.0;

vec4 only(sampler2D single) { return texelFetch(single, ivec2(0), 0); }
float proposedLength() { return only(fit).x / only(curvature).x; }
float noiseSquare() { return max(rounding * rounding * dot(only(speedSquares).xy, vec2(1)), 1e-30); }
)";

constexpr Pass startPass{"start a solve", {Format::rgba32f, Format::rg32f}, {numbersSource, R"(
void run(ivec2 at) {
    float square = only(squares).x;
    out0 = vec4(square, square, 0, square <= noiseSquare() ? converged : going);
    out1 = vec4(0, 1e35, 0, 0);
}
)"}};

// Rounding leaves a part of the residual that has no solution. Once little else is left, the
// iterations chase that and blow up, so a move that makes things worse is not taken. The first is
// excused: on a smooth flow it always roughens the residual.
constexpr Pass judgePass{"judge a move", {Format::rgba32f, Format::rg32f}, {numbersSource, R"(
void run(ivec2 at) {
    float square = only(squares).x, least = only(move).y;
    out0 = only(progress);
    out1 = vec4(0, least, 0, 0);
    if (out0.w != going) return;
    bool sound = only(fit).x > 0.0 && only(curvature).x > 0.0 && square < 100.0 * least;
    bool nearRounding = out0.x <= max(1e-10 * out0.y, 100.0 * noiseSquare());
    if (!sound || (nearRounding && square >= out0.x)) {
        out0.w = nearRounding ? converged : stalled;
        return;
    }
    bool enough = square <= max(tolerance * tolerance * out0.y, noiseSquare());
    out0 = vec4(square, out0.y, out0.z + 1.0, enough ? converged : going);
    out1 = vec4(proposedLength(), min(least, square), 0, 0);
}
)"}};

constexpr Pass aimPass{"aim", {Format::r32f}, {numbersSource, R"(
uniform sampler2D guess, direction;
void run(ivec2 at) {
    out0 = texelFetch(guess, at, 0) + only(fit).x / only(lastFit).x * texelFetch(direction, at, 0);
}
)"}};

constexpr Pass productPass{"product", {Format::r32f}, {stencilSource, R"(
uniform sampler2D x;
void run(ivec2 at) { out0 = vec4(product(stencilAt(at), x)); }
)"}};

constexpr Pass residualPass{"residual", {Format::r32f}, {numbersSource, R"(
uniform sampler2D residual, change;
void run(ivec2 at) { out0 = texelFetch(residual, at, 0) - proposedLength() * texelFetch(change, at, 0); }
)"}};

}  // namespace

/// What one iteration hands to the next.
struct GpuSolver::Search {
    std::vector<Input> goal;
    Outputs verdict;  // The progress, and the last move.
    Texture direction{}, lastFit{};
};

void GpuSolver::iterate(Gpu& gpu, Problem& problem, Search& search, const Move& move) const {
    Texture &residual = problem.residual, &direction = search.direction;
    const Size size = residual->size;
    const Texture guess = multigrid_.cycle(gpu, problem.mass, residual);
    const Texture fit = dotOf(gpu, residual, guess);
    direction = !direction ? guess
                           : gpu.run(aimPass, size,
                                     {{"guess", guess},
                                      {"direction", direction},
                                      {"fit", fit},
                                      {"lastFit", search.lastFit}});
    search.lastFit = fit;
    const Texture change =
        gpu.run(productPass, size,
                {{"weights", multigrid_.finest()}, {"mass", problem.mass}, {"x", direction}});
    const Texture curvature = dotOf(gpu, direction, change);
    residual = gpu.run(
        residualPass, size,
        {{"residual", residual}, {"change", change}, {"fit", fit}, {"curvature", curvature}});
    const Texture squares = dotOf(gpu, residual, residual);
    search.verdict = gpu.runAll(judgePass, {1, 1},
                                {{"squares", squares},
                                 {"fit", fit},
                                 {"curvature", curvature},
                                 {"progress", search.verdict[0]},
                                 {"move", search.verdict[1]}},
                                search.goal);
    move({{"direction", direction}, {"move", search.verdict[1]}});
}

// The device decides when a solve is over, and moves no further. So any budget that is enough gives
// the same bits.
Texture GpuSolver::solve(Gpu& gpu, Problem problem, GpuGoal goal, Budget budget,
                         const Move& move) const {
    const Texture squares = dotOf(gpu, problem.residual, problem.residual);
    const Texture speedSquares =
        problem.roundingOf ? dotOf(gpu, problem.roundingOf, problem.roundingOf) : squares;
    const std::vector<Input> wanted = {{"speedSquares", speedSquares},
                                       {"tolerance", goal.tolerance},
                                       {"rounding", problem.roundingOf ? 1e-7 : 0}};
    problem.roundingOf.reset();
    Search search{wanted, gpu.runAll(startPass, {1, 1}, {{"squares", squares}}, wanted)};
    const auto goesOn = [&] {
        return budget.waits && !endOf(gpu.download(search.verdict[0]).data(), goal);
    };
    for (int done = 0; done < goal.iterationLimit && (done < budget.iterations || goesOn()); ++done)
        iterate(gpu, problem, search, move);
    return search.verdict[0];
}

std::optional<Convergence> endOf(const float* progress, GpuGoal goal) {
    const int iterations = static_cast<int>(progress[2]);
    const bool over = progress[3] != 0, converged = progress[3] == 1;
    if (!over && iterations < goal.iterationLimit) return std::nullopt;
    if (converged && iterations == 0) return Convergence{};
    return Convergence{converged, iterations, std::sqrt(progress[0] / progress[1])};
}

}  // namespace traer::detail::gl

#endif
