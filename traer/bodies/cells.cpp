// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// A solid's triangles or tetrahedra, by the law of Smith et al., "Stable neo-Hookean flesh
// simulation", 2018. It is a polynomial, so a cell that is flat or inside out still knows its way
// back. Its energy for each unit of volume is μ·|F|²/2 − μ·J + κ·(J − 1)²/2.
//
// Cells that each kept their own volume would lock. So most of κ acts on the volume round each
// particle, as in Bonet and Burton, "A simple average nodal pressure tetrahedral element", 1998.

#include <algorithm>
#include <cmath>

#include "traer/base/matrix.hpp"
#include "traer/bodies/elements.hpp"

namespace traer::detail {
namespace {

/// For a number from 1/4 to 4, by Halley's method.
double cubeRoot(double x) {
    double root = (2 + x) / 3;
    for (int i = 0; i < 3; ++i) {
        const double cube = root * root * root;
        root *= (cube + 2 * x) / (2 * cube + x);
    }
    return root;
}

/// `n` is 2 or 3.
template <std::size_t n>
class SolidCells final : public Elements {
public:
    SolidCells(const ElasticShape& solid, const Remains& remains)
        : places_(solid.rest->places),
          shear_(solid.shear),
          yield_(solid.yield),
          isOfSprings_(solid.isOfSprings) {
        const double bulk = solid.bulk + (n == 3 ? shear_ / 3 : 0);
        ownBulk_ = isOfSprings_ ? bulk : std::min(bulk, n / 2.0 * shear_);
        sharedBulk_ = bulk - ownBulk_;
        for (std::size_t i = 0; i < solid.cells.size(); ++i) {
            const Frame rest(solid.cells[i], places_);
            const Matrix metric = rest.inverseMetric();
            firstSet.insert(firstSet.end(), metric.begin(), metric.end());
            if (remains.isWhole[i] != 0 && rest.volume > 0)
                cells_.push_back(
                    {solid.cells[i], 3 * i, 1 / rest.volume, rest.volume / (n * n - n)});
        }
        around_.resize(places_.size());
    }

    void addStiffness(std::vector<double>& sums) const override {
        const std::vector<double> exposures = findExposures();
        for (const Element& cell : cells_) {
            const Frame rest(cell.corners, places_);
            double gradients[n + 1], all = 0, exposure = 1;
            for (std::size_t k = 0; k <= n; ++k) {
                gradients[k] = length(rest.gradientAt(k)) * cell.perVolume;
                all += gradients[k];
                exposure = std::min(exposure, exposures[cell.corners[k]]);
            }
            // Shared pressure is slow to answer a lone particle. But where a solid is one cell
            // thick, all its cells swell together.
            const double shared = std::max(3 * exposure * exposure * exposure, 1.0);
            const double modulus = shear_ + ownBulk_ + sharedBulk_ / 3 * shared;
            for (std::size_t k = 0; k <= n; ++k)
                sums[cell.corners[k]] += modulus * cell.weight * all * gradients[k];
        }
    }

    void scale(const std::vector<double>& factors) override {
        for (Element& cell : cells_) {
            double least = HUGE_VAL;
            for (std::size_t k = 0; k <= n; ++k) least = std::min(least, factors[cell.corners[k]]);
            cell.weight *= least;
            for (std::size_t k = 0; k <= n; ++k) around_[cell.corners[k]].weight += cell.weight;
        }
    }

    void addForces(const std::vector<Xyz>& places, std::vector<Xyz>& set,
                   std::vector<Xyz>& forces) override {
        if (isOfSprings_) return unfold(places, forces);
        for (Around& around : around_) around.swell = 0;
        for (const Element& cell : cells_) {
            const double swell = cell.weight * swellOf(cell, Frame(cell.corners, places));
            for (std::size_t k = 0; k <= n; ++k) around_[cell.corners[k]].swell += swell;
        }
        for (Around& around : around_) around.swell /= around.weight > 0 ? around.weight : 1;
        for (const Element& cell : cells_)
            addForce(cell, Frame(cell.corners, places), &set[cell.set], forces);
    }

private:
    struct Element {
        Cell corners;
        std::size_t set;
        double perVolume, weight;
    };
    struct Around {
        double weight = 0, swell = 0;
    };
    /// A cell's edges from its first corner, the volume that they span, and its gradients.
    struct Frame {
        Matrix edges{}, normals{};
        double volume;

        Frame(const Cell& corners, const std::vector<Xyz>& places) {
            for (std::size_t k = 0; k < n; ++k)
                edges[k] = places[corners[k + 1]] - places[corners[0]];
            if constexpr (n == 2) {
                edges[0].z = edges[1].z = 0;
                normals = {{{edges[1].y, -edges[1].x, 0}, {-edges[0].y, edges[0].x, 0}, {}}};
            } else {
                normals = {cross(edges[1], edges[2]), cross(edges[2], edges[0]),
                           cross(edges[0], edges[1])};
            }
            volume = dot(edges[0], normals[0]);
        }
        /// That of `volume`, as a corner moves.
        [[nodiscard]] Xyz gradientAt(std::size_t corner) const {
            return corner > 0 ? normals[corner - 1] : (normals[0] + normals[1] + normals[2]) * -1;
        }
        /// With the G of a cell at rest, |F|² is Σ Gᵢⱼ·eᵢ·eⱼ.
        [[nodiscard]] Matrix inverseMetric() const {
            return normals * transposed(normals) * (volume != 0 ? 1 / (volume * volume) : 0);
        }
    };

    /// By particle, how far an even pressure in its cells pushes it all one way: 0 inside the
    /// solid, about 0.6 on a face, and 1 on a sliver.
    [[nodiscard]] std::vector<double> findExposures() const {
        std::vector<Xyz> pushes(places_.size());
        std::vector<double> sizes(places_.size());
        for (const Element& cell : cells_) {
            const Frame rest(cell.corners, places_);
            for (std::size_t k = 0; k <= n; ++k) {
                pushes[cell.corners[k]] += rest.gradientAt(k);
                sizes[cell.corners[k]] += length(rest.gradientAt(k));
            }
        }
        for (std::size_t i = 0; i < sizes.size(); ++i)
            sizes[i] = sizes[i] > 0 ? length(pushes[i]) / sizes[i] : 0;
        return sizes;
    }

    /// It is bounded, and so is the stiffness that comes of it.
    [[nodiscard]] static double swellOf(const Element& cell, const Frame& frame) {
        return std::clamp(frame.volume * cell.perVolume - 1, -2.0, 1.0);
    }
    [[nodiscard]] static Xyz pullOn(const Xyz& row, const Matrix& edges) {
        const Xyz flat = edges[0] * row.x + edges[1] * row.y;
        return n == 2 ? flat : flat + edges[2] * row.z;
    }
    /// |F|² over `n`, which is 1 at rest.
    [[nodiscard]] static double stretchOf(const Xyz* metric, const Matrix& edges) {
        double sum = 0;
        for (std::size_t k = 0; k < n; ++k) sum += dot(pullOn(metric[k], edges), edges[k]);
        return sum / n;
    }

    /// Springs are at rest in a cell that is inside out too. So one that is squashed is pushed
    /// open.
    void unfold(const std::vector<Xyz>& places, std::vector<Xyz>& forces) const {
        for (const Element& cell : cells_) {
            const Frame frame(cell.corners, places);
            const double squash = std::min(-0.6 - swellOf(cell, frame), 1.0);
            if (!(squash > 0)) continue;
            const double growth = std::max(stretchOf(&firstSet[cell.set], frame.edges), 1.0);
            for (std::size_t k = 0; k < n; ++k) {
                const Xyz force =
                    frame.normals[k] * (ownBulk_ * squash * cell.perVolume * cell.weight / growth);
                forces[cell.corners[k + 1]] += force;
                forces[cell.corners[0]] += force * -1;
            }
        }
    }

    void addForce(const Element& cell, Frame frame, Xyz* metric, std::vector<Xyz>& forces) const {
        const double stretch = stretchOf(metric, frame.edges);
        double shared = 0;
        for (std::size_t k = 0; k <= n; ++k) shared += around_[cell.corners[k]].swell;
        // A cell that is drawn far out would grow too stiff for the substep.
        const double growth = std::max((n == 2 ? stretch : stretch * stretch) / 2, 1.0);
        const double tension =
            (ownBulk_ * swellOf(cell, frame) + sharedBulk_ / (n + 1) * shared) / growth -
            shear_ / (n == 2 || growth == 1 ? 1 : std::sqrt(growth));
        // The law has a false rest where a cell is crushed to a line or a point.
        const double crushed = std::max(1 - 2.5 * stretch, 0.0);
        if (crushed > 0) {
            const Frame rest(cell.corners, places_);
            for (std::size_t k = 0; k < n; ++k)
                frame.edges[k] =
                    frame.edges[k] * (1 - 2 * crushed) - rest.edges[k] * (0.1 * crushed);
        }
        for (std::size_t k = 0; k < n; ++k) {
            const Xyz force = pullOn(metric[k], frame.edges) * (-shear_ * cell.weight) -
                              frame.normals[k] * (tension * cell.perVolume * cell.weight);
            forces[cell.corners[k + 1]] += force;
            forces[cell.corners[0]] += force * -1;
        }
        if (yield_ && crushed == 0) flow(cell, frame, stretch, metric);
    }

    /// Moves a cell's rest shape towards the one that it has, at the same volume, until its strain
    /// is within the yield.
    void flow(const Element& cell, const Frame& frame, double stretch, Xyz* metric) const {
        const double ratio = frame.volume * cell.perVolume;
        if (!(ratio > 0.5 && ratio < 2)) return;
        const double area = n == 2 ? ratio : cubeRoot(ratio * ratio);
        const double squared = (stretch / area - 1) * n / 2;
        if (!(squared > *yield_ * *yield_)) return;
        const double share = std::min(1 - *yield_ / std::sqrt(squared), 0.2);
        Matrix next = Matrix{metric[0], metric[1], metric[2]} * (1 - share) +
                      frame.inverseMetric() * (share * area);
        const double determinant =
            n == 2 ? cross(next[0], next[1]).z : dot(cross(next[0], next[1]), next[2]);
        const double excess = determinant / (cell.perVolume * cell.perVolume);
        if (!(excess > 0.25 && excess < 4)) return;
        next = next * (1 / (n == 2 ? std::sqrt(excess) : cubeRoot(excess)));
        // A cell that has flowed far is thin, and so stiff. It hardens there.
        if (stretchOf(next.data(), Frame(cell.corners, places_).edges) < 2.5)
            std::copy(next.begin(), next.end(), metric);
    }

    const std::vector<Xyz>& places_;
    double shear_, ownBulk_ = 0, sharedBulk_ = 0;
    std::optional<double> yield_;
    bool isOfSprings_;
    std::vector<Element> cells_;
    std::vector<Around> around_;  // By particle.
};

}  // namespace

std::unique_ptr<Elements> cellsOf(const ElasticShape& solid, const Remains& remains) {
    if (solid.kind == Structure::Kind::solid)
        return std::make_unique<SolidCells<3>>(solid, remains);
    return std::make_unique<SolidCells<2>>(solid, remains);
}

}  // namespace traer::detail
