// What an obstacle of any shape tells the solver.
#pragma once

#include <memory>
#include <optional>

#include "traer/collision/pose.hpp"
#include "traer/collision/shell_form.hpp"
#include "traer/collision/solid.hpp"

namespace traer::detail {

class Reused;

/// A shell's way through one tick.
struct ShellPlan {
    /// A rectangle from the origin, in which some outlines were traced.
    struct Picture {
        double width, height, pixelSize;
    };

    ShellForm form;
    double thickness;
    Pose from, to;
    /// If there is one, all that the pieces enclose is solid.
    std::optional<Picture> picture;
};

/// The shell that `memory` holds, once it follows a plan.
[[nodiscard]] Solid& placeShell(Reused& memory, const ShellPlan& plan);
/// One with memory of its own.
[[nodiscard]] std::shared_ptr<const Solid> makeShell(const ShellPlan& plan);

}  // namespace traer::detail
