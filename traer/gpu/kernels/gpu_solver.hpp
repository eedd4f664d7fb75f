// Conjugate gradients, with a multigrid cycle as the preconditioner, as passes.
#pragma once

#include <functional>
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

/// A system mass·x − ∇²x = residual, and when to stop.
struct Problem {
    double mass;
    Texture residual;
    /// If not null, the velocity that the residual came from. Its rounding is not solved for.
    Texture roundingOf;
    double tolerance;
    int iterationLimit;
};

/// No result depends on an earlier call.
class GpuSolver {
public:
    /// Takes the inputs of `moveSource`.
    using Move = std::function<void(const std::vector<Input>&)>;

    GpuSolver(Gpu& gpu, Texture weights) : multigrid_(gpu, std::move(weights)) {}

    /// It keeps no x, but hands each move to the caller. A whole pressure in floats would lose the
    /// small differences that are its point.
    [[nodiscard]] Convergence solve(Gpu& gpu, Problem problem, const Move& move);

private:
    struct Search;

    void iterate(Gpu& gpu, Problem& problem, Search& search, const Move& move) const;

    GpuMultigrid multigrid_;
    int lastIterations_ = 0;
};

}  // namespace traer::detail::gl
