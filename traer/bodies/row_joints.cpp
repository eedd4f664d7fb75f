// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// A cord's bending: each joint stores EI·κ²/2 along the halves of its two links.

#include <algorithm>
#include <cmath>
#include <utility>

#include "traer/bodies/elements.hpp"

namespace traer::detail {
namespace {

class RowJoints final : public Elements {
public:
    RowJoints(const ElasticShape& row, const Remains& remains)
        : yield_(row.yield), isPinned_(remains.isPinned) {
        const std::vector<Xyz>& places = row.rest->places;
        wasFlat_ = isFlat(places);
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            const std::size_t next = (i + 1) % row.cells.size();
            const std::uint32_t a = row.cells[i][0], b = row.cells[i][1], c = row.cells[next][1];
            const Xyz in = places[b] - places[a], out = places[c] - places[b];
            const double side = wasFlat_ && cross(in, out).z < 0 ? -1 : 1;
            firstSet.push_back({side * length(unit(out) - unit(in)), 0, 0});
            if (row.cells[next][0] != b || a == c || remains.isWhole[i] == 0 ||
                remains.isWhole[next] == 0 || !(length(in) > 0 && length(out) > 0))
                continue;
            // A link between two pins does not bend, so the clamp is at the joint itself.
            const auto bends = [&](std::uint32_t end) {
                return remains.isPinned[b] != 0 && remains.isPinned[end] != 0 ? 0.0 : 0.5;
            };
            const double span = bends(a) * length(in) + bends(c) * length(out);
            if (span > 0)
                joints_.push_back({a, b, c, i, length(in), length(out), span, row.rigidity / span});
        }
    }

    void addStiffness(std::vector<double>& sums) const override {
        for (const Joint& joint : joints_) {
            const std::pair<std::uint32_t, double> levers[] = {
                {joint.a, 1 / joint.in},
                {joint.b, 1 / joint.in + 1 / joint.out},
                {joint.c, 1 / joint.out}};
            double all = 0;
            for (const auto& [particle, lever] : levers)
                all += isPinned_[particle] != 0 ? 0 : lever;
            for (const auto& [particle, lever] : levers)
                sums[particle] += joint.stiffness * all * lever;
        }
    }

    void scale(const std::vector<double>& factors) override {
        for (Joint& joint : joints_)
            joint.stiffness *= std::min({factors[joint.a], factors[joint.b], factors[joint.c]});
    }

    void addForces(const std::vector<Xyz>& places, std::vector<Xyz>& set,
                   std::vector<Xyz>& forces) override {
        const bool hasSides = wasFlat_ && isFlat(places);
        for (const Joint& joint : joints_) {
            const Xyz in = places[joint.b] - places[joint.a],
                      out = places[joint.c] - places[joint.b];
            const Xyz from = unit(in), to = unit(out);
            const Xyz way = unit(hasSides ? cross({0, 0, 1}, from + to) : to - from);
            double& wanted = set[joint.index].x;
            if (!hasSides && yield_) wanted = std::abs(wanted);
            double bend = dot(to - from, way) - (hasSides ? wanted : std::abs(wanted));
            if (yield_) {
                const double kept = std::clamp(bend, -*yield_ * joint.span, *yield_ * joint.span);
                wanted += bend - kept;
                bend = kept;
            }
            const Xyz moment = way * (bend * joint.stiffness);
            const Xyz onA = across(moment, from) * (-1 / std::max(length(in), joint.in)),
                      onC = across(moment, to) * (-1 / std::max(length(out), joint.out));
            forces[joint.a] += onA;
            forces[joint.b] += (onA + onC) * -1;
            forces[joint.c] += onC;
        }
    }

private:
    struct Joint {
        std::uint32_t a, b, c;
        std::size_t index;
        double in, out;  // The lengths of its links.
        double span, stiffness;
    };

    [[nodiscard]] static bool isFlat(const std::vector<Xyz>& places) {
        return std::all_of(places.begin(), places.end(),
                           [&](const Xyz& place) { return place.z == places[0].z; });
    }
    [[nodiscard]] static Xyz across(const Xyz& vector, const Xyz& tangent) {
        return vector - tangent * dot(vector, tangent);
    }

    std::vector<Joint> joints_;
    std::optional<double> yield_;
    std::vector<std::uint8_t> isPinned_;
    bool wasFlat_ = false;
};

}  // namespace

std::unique_ptr<Elements> jointsOf(const ElasticShape& row, const Remains& remains) {
    return std::make_unique<RowJoints>(row, remains);
}

}  // namespace traer::detail
