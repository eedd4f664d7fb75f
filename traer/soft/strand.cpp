// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// An elastic rod with no twist of its own. Its bends are measured along two normals that are
// carried from the root without turning about it, as in Bergou et al., "Discrete elastic rods",
// 2008.

#include <algorithm>
#include <cmath>

#include "traer/base/checks.hpp"
#include "traer/soft/moving_rows.hpp"
#include "traer/soft/stages.hpp"

namespace traer::detail {
namespace {

/// A tangent and a normal.
struct Frame {
    Xyz tangent, normal;

    /// Its normal is z if it can be, so that a strand in the xy plane bends exactly there.
    [[nodiscard]] static Frame along(const Xyz& tangent) {
        const Xyz axis = std::abs(tangent.z) < 0.9 ? Xyz{0, 0, 1} : Xyz{1, 0, 0};
        return {tangent, unit(axis - tangent * dot(axis, tangent))};
    }
    /// The frame after the least turn that takes its tangent to another.
    [[nodiscard]] Frame carriedTo(const Xyz& next) const {
        const double cosine = dot(tangent, next);
        if (cosine < -0.999999) return {next, normal};
        return {next, normal - (tangent + next) * (dot(normal, next) / (1 + cosine))};
    }
    [[nodiscard]] Xyz binormal() const { return cross(tangent, normal); }
};

/// How a row turns at one particle.
struct Bend {
    Frame middle;
    double parts[2];

    /// Takes `frame` on to the next link.
    [[nodiscard]] static Bend after(Frame& frame, const Xyz& next) {
        const Frame middle = frame.carriedTo(unit(frame.tangent + next));
        const Xyz turn = next - frame.tangent;
        frame = frame.carriedTo(next);
        return {middle, {dot(turn, middle.normal), dot(turn, middle.binormal())}};
    }
};

template <class T>
class BentRow {
public:
    const RestShape* rest = nullptr;
    const StrandShape* shape = nullptr;
    Sway sway{};
    Xyz direction;

    void run(Solver<T>& solver) {
        MovingRows<T> rows(solver);
        nodes_.resize(rest->particles.size());
        std::size_t first = 0;
        for (std::size_t i = 0; i <= nodes_.size(); ++i) {
            if (i < nodes_.size()) nodes_[i].row = rows.rowOf(rest->particles[i]);
            if (i > 0 && i < nodes_.size() && isLinked(i)) continue;
            if (i > first + 1) solvePiece(rows, first, i - 1);
            first = i;
        }
    }

private:
    /// A particle, the link after it, and the joint at it.
    struct Node {
        std::uint32_t row = noRow;
        Xyz tangent, startTangent;
        Bend bend{};
        double startParts[2] = {};
        /// Its row of the matrix, from the diagonal on, and of the right-hand side.
        double band[3] = {};
        Xyz load;
    };

    /// Whether a particle is joined to the one before.
    [[nodiscard]] bool isLinked(std::size_t i) const {
        const std::optional<std::uint32_t>& link = shape->joints[i - 1].link;
        return nodes_[i - 1].row != noRow && nodes_[i].row != noRow &&
               (!link || rest->links[*link].template holds<T>());
    }
    [[nodiscard]] double lengthAfter(std::size_t i) const { return shape->joints[i].length; }

    /// One implicit step, whose matrix has five diagonals and serves all three axes.
    void solvePiece(MovingRows<T>& rows, std::size_t first, std::size_t last) {
        double mass = 0, free = 0;
        for (std::size_t i = first; i <= last; ++i) {
            Node& node = nodes_[i];
            const double w = rows.inverseMass(node.row);
            node.band[0] = w > 0 ? 1 / w : 0, node.band[1] = node.band[2] = 0, node.load = {};
            mass += node.band[0], free += w > 0 ? 1 : 0;
            if (i == last) break;
            const Xyz link = rows.position(nodes_[i + 1].row) - rows.position(node.row);
            node.tangent = unit(link);
            node.startTangent = unit(link - rows.move(nodes_[i + 1].row) + rows.move(node.row));
        }
        if (free == 0) return;
        const bool isRooted =
            first == 0 && rows.inverseMass(nodes_[0].row) == 0 && dot(direction, direction) > 0;
        measureBends(first, last, isRooted);

        // A cantilever's lowest mode has ω = 3.516·√(EI/ρL⁴).
        const double length = shape->length, links = static_cast<double>(shape->joints.size());
        const double beam = mass / free * links * length * length * length / (3.516 * 3.516);
        const double phase = std::min(sway.omega * std::abs(rows.h()), 100.0);
        const double damper = beam * 2 * std::min(sway.dampingRatio, 100.0) * phase;
        const auto [cosine, sine] = isRooted ? std::pair(1.0, 0.0) : bestTwist(first, last);
        for (std::size_t i = isRooted ? 0 : first + 1; i < last; ++i) {
            const double* const wanted = i > 0 ? shape->joints[i - 1].bend : noBend;
            const double twisted[2] = {cosine * wanted[0] - sine * wanted[1],
                                       sine * wanted[0] + cosine * wanted[1]};
            addJoint(i, twisted, beam * phase * phase, damper);
        }
        eliminate(rows, first, last);
    }

    void measureBends(std::size_t first, std::size_t last, bool isRooted) {
        Frame now = isRooted ? Frame{shape->tangent, shape->normal}.carriedTo(direction)
                             : Frame::along(nodes_[first].tangent);
        Frame before = isRooted ? now : now.carriedTo(nodes_[first].startTangent);
        for (std::size_t i = isRooted ? 0 : first + 1; i < last; ++i) {
            nodes_[i].bend = Bend::after(now, nodes_[i].tangent);
            std::copy_n(Bend::after(before, nodes_[i].startTangent).parts, 2, nodes_[i].startParts);
        }
    }

    /// A loose strand may have rolled about itself, unless it lies in the xy plane. This is the
    /// cosine and the sine of that.
    [[nodiscard]] std::pair<double, double> bestTwist(std::size_t first, std::size_t last) const {
        Xyz sum;
        bool isFlat = shape->normal.z == 1 && nodes_[first].tangent.z == 0;
        for (std::size_t i = first + 1; i < last; ++i) {
            const double *const wanted = shape->joints[i - 1].bend, *const has =
                                                                        nodes_[i].bend.parts;
            sum += {wanted[0] * has[0] + wanted[1] * has[1],
                    wanted[0] * has[1] - wanted[1] * has[0], 0};
            isFlat = isFlat && nodes_[i].tangent.z == 0 && wanted[0] == 0;
        }
        sum = unit(sum);
        return isFlat || dot(sum, sum) == 0 ? std::pair(1.0, 0.0) : std::pair(sum.x, sum.y);
    }

    /// `spring` and `damper` are EI·h² and its like. At the root, the link before is a held
    /// tangent.
    void addJoint(std::size_t i, const double* wanted, double spring, double damper) {
        const Node& node = nodes_[i];
        const double before = i > 0 ? lengthAfter(i - 1) : 0, after = lengthAfter(i),
                     share = 2 / (before + after);
        const auto part = [&](std::size_t k) {
            return share * (spring * (node.bend.parts[k] - wanted[k]) +
                            damper * (node.bend.parts[k] - node.startParts[k]));
        };
        const Xyz moment =
            node.bend.middle.normal * part(0) + node.bend.middle.binormal() * part(1);
        const auto turnLink = [&](std::size_t link, double scale) {
            const Xyz& tangent = nodes_[link].tangent;
            const Xyz force = (moment - tangent * dot(moment, tangent)) * scale;
            nodes_[link].load += force, nodes_[link + 1].load += force * -1;
        };
        const double k = share * (spring + damper), a = i > 0 ? 1 / before : 0, c = 1 / after,
                     b = -a - c;
        turnLink(i, c);
        nodes_[i].band[0] += k * b * b, nodes_[i].band[1] += k * b * c,
            nodes_[i + 1].band[0] += k * c * c;
        if (i == 0) return;
        turnLink(i - 1, -a);
        double* const band = nodes_[i - 1].band;
        band[0] += k * a * a, band[1] += k * a * b, band[2] += k * a * c;
    }

    /// Solves by LDLᵀ, and moves the particles.
    void eliminate(MovingRows<T>& rows, std::size_t first, std::size_t last) {
        for (std::size_t i = first; i <= last; ++i) {
            double* const band = nodes_[i].band;
            band[0] = rows.inverseMass(nodes_[i].row) > 0 && band[0] > 0 ? 1 / band[0] : 0;
            for (std::size_t k = 1; k <= 2 && i + k <= last; ++k) {
                Node& later = nodes_[i + k];
                const double factor = band[k] * band[0];
                later.band[0] -= factor * band[k], later.load += nodes_[i].load * -factor;
                if (k == 1) later.band[1] -= factor * band[2];
            }
        }
        Xyz next, afterNext;
        for (std::size_t i = last + 1; i-- > first;) {
            const Node& node = nodes_[i];
            const Xyz move =
                (node.load - next * node.band[1] - afterNext * node.band[2]) * node.band[0];
            rows.push(node.row, move, move);
            afterNext = std::exchange(next, move);
        }
    }

    static constexpr double noBend[2] = {};
    std::vector<Node> nodes_;
};

}  // namespace

std::shared_ptr<const StrandShape> strandShapeOf(const RestShape& rest) {
    requireBetween("Strand", "the number of particles", static_cast<double>(rest.places.size()), 2,
                   10'000);
    auto shape = std::make_shared<StrandShape>();
    Frame frame = Frame::along(unit(rest.places[1] - rest.places[0]));
    shape->tangent = frame.tangent, shape->normal = frame.normal;
    for (std::size_t i = 1; i < rest.places.size(); ++i) {
        StrandShape::Joint joint = {length(rest.places[i] - rest.places[i - 1]), {}, {}};
        requirePositive("Strand", "the distance between neighbours", joint.length);
        if (i + 1 < rest.places.size())
            std::copy_n(Bend::after(frame, unit(rest.places[i + 1] - rest.places[i])).parts, 2,
                        joint.bend);
        shape->joints.push_back(joint), shape->length += joint.length;
    }
    for (std::uint32_t i = 0; i < rest.links.size(); ++i) {
        const auto [low, high] = std::minmax(rest.links[i].a, rest.links[i].b);
        if (high == low + 1) shape->joints[low].link = i;
    }
    return shape;
}

template <class T>
void joinStrand(Solver<T>& solver, const RestShape& rest, const StrandShape& shape, Sway sway,
                const Xyz& direction) {
    if (solver.confinesOnly) return;
    auto& row = addSceneStage<BentRow<T>>(solver, Stage<T>::Phase::shape);
    row.rest = &rest, row.shape = &shape, row.sway = sway, row.direction = unit(direction);
}

template void joinStrand(Solver<float>&, const RestShape&, const StrandShape&, Sway, const Xyz&);
template void joinStrand(Solver<double>&, const RestShape&, const StrandShape&, Sway, const Xyz&);

}  // namespace traer::detail
