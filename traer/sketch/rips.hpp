// How a sheet tears: along a line, and not round the particle that is pulled.
#pragma once

#include <vector>

#include "traer/store/archive.hpp"
#include "traer/store/graph.hpp"

namespace traer::detail {

/// The rips that are under way.
///
/// A pull strains the springs next to it most, so to break each by its own strain would pluck one
/// particle out. Instead the first that gives way starts a rip, along the line that crosses it at
/// right angles. While anything in that sheet is overstretched, the rip runs on.
class Rips {
public:
    /// The springs that are to go now, if any is over `ratio` times its rest length. `T` is float
    /// or double.
    template <class T>
    [[nodiscard]] std::vector<Handle<Owned>> advance(const Graph& graph, T ratio, double time,
                                                     double tick);

    void describeState(Archive& archive);

    /// A spring on a rip's line, and how far that is from where it began.
    struct Stitch {
        Handle<Owned> spring;
        double distance = 0;

        void describeState(Archive& archive);
    };
    struct Rip {
        /// Those still to go, the furthest first.
        std::vector<Stitch> stitches;
        /// When it last ran.
        double time = 0;

        void describeState(Archive& archive);
    };

private:
    std::vector<Rip> rips_;
};

}  // namespace traer::detail
