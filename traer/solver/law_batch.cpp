// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/law_batch.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace traer::detail {
namespace {

/// A bit for each axis about which a constraint can turn a body, to within rounding.
template <class T>
unsigned axesTurnedBy(const ConstraintBlock<T>& block, std::size_t lane) {
    double force[3] = {}, torque[3] = {}, forces = 0, reach = 0;
    for (std::size_t k = 0; k < block.particles; ++k) {
        const auto part = [&](const T* columns, std::size_t axis) -> double {
            return columns[(3 * k + axis % 3) * block.stride + lane];
        };
        for (std::size_t axis = 0; axis < 3; ++axis) {
            force[axis] += part(block.gradient, axis);
            forces += std::abs(part(block.gradient, axis));
            if (k == 0) continue;
            reach = std::max(reach, std::abs(part(block.points, axis)));
            torque[axis] += part(block.points, axis + 1) * part(block.gradient, axis + 2) -
                            part(block.points, axis + 2) * part(block.gradient, axis + 1);
        }
    }
    if (!(std::abs(force[0]) + std::abs(force[1]) + std::abs(force[2]) <= 1e-4 * forces))
        return 0b111;
    unsigned axes = 0;
    for (unsigned axis = 0; axis < 3; ++axis)
        axes |= std::abs(torque[axis]) <= 1e-4 * forces * reach ? 0 : 1U << axis;
    return axes;
}

template <class T>
BlockSums<T> sumsOf(const ConstraintBlock<T>& block, SolverRows<T> rows) {
    BlockSums<T> sums;
    solverKernels<T>().sumBlock(block, rows, sums);
    return sums;
}

}  // namespace

template <class T>
void LawBatch<T>::load(const ConstraintList& list, std::size_t lanes, const Packed<T>& particles) {
    const ColourOrder& order = list.order();
    lanes_ = lanes;
    edition_.reset();
    anyWithoutRow_ = false;
    blocks_.clear(), colours_.clear(), rows_.clear();
    const auto addBlock = [&](std::size_t first, std::size_t count) {
        const Block block{first, count, list.sizeOf(order.items[first]), rows_.size()};
        blocks_.push_back(block);
        rows_.resize(block.offset + block.particles * lanes);
        for (std::size_t i = 0; i < count; ++i) {
            const ConstraintList::Particle* const own = list.particlesOf(order.items[first + i]);
            for (std::size_t k = 0; k < block.particles; ++k) {
                // One made in this tick has no row yet, and stands in the first spare one.
                const std::size_t row =
                    std::min(particles.rowOf(Access::record(own[k])), particles.size());
                anyWithoutRow_ = anyWithoutRow_ || row == particles.size();
                rows_[block.offset + k * lanes + i] = static_cast<std::uint32_t>(4 * row);
            }
        }
    };
    order.forEachColour([&](std::size_t begin, std::size_t end, bool serial) {
        const std::size_t firstBlock = blocks_.size(), firstRow = rows_.size(),
                          step = serial ? 1 : lanes;
        for (std::size_t i = begin; i < end; i += step) addBlock(i, std::min(step, end - i));
        colours_.push_back(
            {firstBlock, blocks_.size(), serial ? 0 : 2 * (rows_.size() - firstRow)});
    });
    impulses_.resize(3 * rows_.size());
    for (auto* numbers : {&points_, &gradients_})
        numbers->resize(lanes == 1 ? 3 * rows_.size() : 0);
    findTies(particles);
    rowsAt_ = rowsOf(particles);
    edition_ = list.edition();
}

template <class T>
template <class Use>
void LawBatch<T>::withEvaluated(const Block& block, const Packed<T>& particles, SolverRows<T> rows,
                                Use use) {
    alignas(64) T points[3 * mostParticlesInLanes * blockSize];
    alignas(64) T gradients[3 * mostParticlesInLanes * blockSize];
    alignas(64) T values[blockSize];
    const std::size_t at = 3 * block.offset;
    const ConstraintBlock<T> view = {&rows_[block.offset],
                                     block.count,
                                     block.particles,
                                     lanes_,
                                     lanes_ == 1 ? &points_[at] : points,
                                     values,
                                     lanes_ == 1 ? &gradients_[at] : gradients,
                                     &impulses_[at]};
    solverKernels<T>().gatherBlock(view, rows);
    std::fill_n(view.gradient, 3 * block.particles * lanes_, T(0));
    evaluate(laws, block.first, view);

    // A value that is not a number leaves a constraint out.
    for (std::size_t k = 0; k < block.particles && (anyWithoutRow_ || particles.anyNonFinite());
         ++k) {
        for (std::size_t i = 0; i < block.count; ++i) {
            const std::size_t row = view.rows[k * lanes_ + i] / 4;
            if (row == particles.size() || (particles.flags[row] & RowFlags::nonFinite) != 0)
                values[i] = std::numeric_limits<T>::quiet_NaN();
        }
    }
    use(view);
}

template <class T>
void LawBatch<T>::findTies(const Packed<T>& particles) {
    ties_.clear();
    for (const Block& block : blocks_) {
        const std::uint32_t* const rows = &rows_[block.offset];
        for (std::size_t k = 1; k < block.particles; ++k) {
            for (std::size_t i = 0; i < block.count; ++i) {
                const std::uint32_t a = rows[(k - 1) * lanes_ + i] / 4,
                                    b = rows[k * lanes_ + i] / 4;
                if (std::max(a, b) < particles.size()) ties_.push_back({a, b, Bodies::Tie::law});
            }
        }
    }
}

template <class T>
void LawBatch<T>::report(const Pulls<T>& pulls) const {
    for (const Block& block : blocks_) {
        for (std::size_t k = 0; k < block.particles; ++k) {
            for (std::size_t i = 0; i < block.count; ++i) {
                const T* const x = &impulses_[3 * (block.offset + k * lanes_) + i];
                pulls.push(rows_[block.offset + k * lanes_ + i] / 4,
                           {x[0], x[lanes_], x[2 * lanes_]});
            }
        }
    }
}

template <class T>
void LawBatch<T>::survey(const Packed<T>& particles, SolverRows<T> rows, Stride<T> stride,
                         const Bodies& bodies, SpinGuard<T>& guard,
                         std::vector<std::uint8_t>& isCrushed) {
    const double scaled = compliance / (static_cast<double>(stride.h) * stride.h);
    for (const Block& block : blocks_) {
        withEvaluated(block, particles, rows, [&](const ConstraintBlock<T>& view) {
            const BlockSums<T> all = sumsOf(view, rows);
            for (std::size_t i = 0; i < view.count; ++i) {
                const std::uint32_t body = bodies.indexOf(view.rows[i] / 4);
                if (body == Bodies::none) continue;
                if (!isInternal) guard.exempt(body, axesTurnedBy(view, i));
                if (linearWithin == 0 || isCrushed[body] != 0) continue;
                const LawSums<double> sums = all.of(i);
                const double strain = std::abs(view.value[i] / (sums.weight + scaled)) *
                                      std::sqrt(sums.furthest / sums.size);
                if (strain > linearWithin / 5 && strain < HUGE_VAL) isCrushed[body] = 1;
            }
        });
    }
}

template <class T>
auto LawBatch<T>::worstErrors(const Packed<T>& particles, SolverRows<T> rows, Stride<T> stride,
                              double greatestPull) -> Errors {
    const double scaled = compliance / (static_cast<double>(stride.h) * stride.h);
    if (!(scaled < std::numeric_limits<T>::max())) return {};
    Errors squared;
    for (const Block& block : blocks_) {
        withEvaluated(block, particles, rows, [&](const ConstraintBlock<T>& view) {
            const BlockSums<T> all = sumsOf(view, rows);
            for (std::size_t i = 0; i < view.count; ++i) {
                const LawSums<double> sums = all.of(i);
                const double change = (view.value[i] + scaled * sums.along / sums.squared) /
                                      (sums.weight / stride.firmness + scaled);
                const double strain =
                    std::min(change * change, greatestPull * greatestPull / sums.squared) *
                    sums.furthest / sums.size;
                // One that has no size, or that is left out, has none.
                if (!(strain < HUGE_VAL)) continue;
                const Xyz move =
                    Xyz::of(rows.shift + view.rows[i]) * (sums.weight / (sums.weight + scaled));
                squared = {std::max(squared.strain, strain),
                           std::max(squared.dent, dot(move, move) / sums.size)};
            }
        });
    }
    return {std::sqrt(squared.strain), std::sqrt(squared.dent)};
}

template <class T>
void LawBatch<T>::addStoredEnergy(const Packed<T>& particles, SolverRows<T> rows,
                                  const Bodies& bodies, double h, std::vector<double>& sums) {
    for (const Block& block : blocks_) {
        withEvaluated(block, particles, rows, [&](const ConstraintBlock<T>& view) {
            const BlockSums<T> all = sumsOf(view, rows);
            for (std::size_t i = 0; i < view.count; ++i) {
                const double weight = all.of(i).weight;
                const double lambda = view.value[i] / (weight + compliance / (h * h));
                const std::uint32_t body = bodies.indexOf(view.rows[i] / 4);
                if (body != Bodies::none && lambda * lambda < HUGE_VAL)
                    sums[body] += lambda * lambda * weight / 2;
            }
        });
    }
}

template <class T>
void LawBatch<T>::solveBlock(const Block& block, const Packed<T>& particles, SolverRows<T> rows,
                             const LawStep<T>& step) {
    if (solve != nullptr && !anyWithoutRow_ && !particles.anyNonFinite()) {
        return solve(laws, block.first,
                     {&rows_[block.offset], block.count, block.particles, lanes_, nullptr, nullptr,
                      nullptr, &impulses_[3 * block.offset]},
                     rows, step);
    }
    withEvaluated(block, particles, rows, [&](const ConstraintBlock<T>& view) {
        solverKernels<T>().solveBlock(view, rows, step);
    });
}

template <class T>
void LawBatch<T>::sweep(const Packed<T>& particles, SolverRows<T> rows, Stride<T> stride,
                        SweepOrder order) {
    const double scaled = compliance / (static_cast<double>(stride.h) * stride.h);
    if (!(scaled < std::numeric_limits<T>::max())) {
        std::fill(impulses_.begin(), impulses_.end(), T(0));  // Or `report` would give the last.
        return;
    }
    const LawStep<T> step = {static_cast<T>(scaled), stride.firmness, static_cast<T>(linearWithin),
                             order == SweepOrder::first};
    const bool backwards = order == SweepOrder::backwards;
    for (std::size_t c = 0; c < colours_.size(); ++c) {
        const Colour& colour = colours_[backwards ? colours_.size() - 1 - c : c];
        const std::size_t count = colour.end - colour.begin;
        particles.split(count, colour.work / count, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                const std::size_t block = backwards && colour.work == 0 ? count - 1 - i : i;
                solveBlock(blocks_[colour.begin + block], particles, rows, step);
            }
        });
    }
}

template class LawBatch<float>;
template class LawBatch<double>;

}  // namespace traer::detail
