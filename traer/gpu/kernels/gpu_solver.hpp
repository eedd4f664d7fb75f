// Conjugate gradients, with a multigrid cycle as the preconditioner, as passes.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "traer/fields/convergence.hpp"
#include "traer/gpu/kernels/gpu_multigrid.hpp"

namespace traer::detail::gl {

/// GLSL for one iteration's move, which is `moveLength()` times `direction`. That may be anything
/// if the length is 0.
inline constexpr const char* moveSource = R"(
uniform sampler2D direction, move;
float moveLength() { return texelFetch(move, ivec2(0), 0).x; }
)";

/// A system mass·x − ∇²x = residual.
struct Problem {
    double mass;
    Texture residual;
    /// If not null, the velocity that the residual came from. Its rounding is not solved for.
    Texture roundingOf;
};

/// When a solve ends.
struct GpuGoal {
    double tolerance;
    int iterationLimit;
};

/// How many iterations to send to the device, which ignores any that the solve does not need.
struct Budget {
    int iterations;
    /// Whether to ask the device after those, and after each one more until the solve is over.
    bool waits;
};

/// How a solve ended, from the four numbers of its progress. Nothing if its budget ended first.
[[nodiscard]] std::optional<Convergence> endOf(const float* progress, GpuGoal goal);

/// No result depends on an earlier call.
class GpuSolver {
public:
    /// Takes the inputs of `moveSource`.
    using Move = std::function<void(const std::vector<Input>&)>;

    GpuSolver(Gpu& gpu, Texture weights) : multigrid_(gpu, std::move(weights)) {}

    /// It keeps no x, but hands each move to the caller. A whole pressure in floats would lose the
    /// small differences that are its point. It returns a texel with its progress.
    [[nodiscard]] Texture solve(Gpu& gpu, Problem problem, GpuGoal goal, Budget budget,
                                const Move& move) const;

private:
    struct Search;

    void iterate(Gpu& gpu, Problem& problem, Search& search, const Move& move) const;

    GpuMultigrid multigrid_;
};

}  // namespace traer::detail::gl
