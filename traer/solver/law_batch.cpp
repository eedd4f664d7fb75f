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

}  // namespace

template <class T>
void LawBatch<T>::load(const ConstraintList& list, std::size_t lanes, const Packed<T>& particles) {
    const ColourOrder& order = list.order();
    lanes_ = lanes;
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
void LawBatch<T>::describe(const Packed<T>& particles, SolverRows<T> rows, SpinGuard<T>& guard) {
    for (const Block& block : blocks_) {
        withEvaluated(block, particles, rows, [&](const ConstraintBlock<T>& view) {
            for (std::size_t i = 0; i < view.count; ++i) {
                const std::uint32_t first = view.rows[i] / 4;
                for (std::size_t k = 1; k < view.particles; ++k)
                    guard.connect(first, view.rows[k * lanes_ + i] / 4);
                guard.exempt(first, axesTurnedBy(view, i));
            }
        });
    }
}

template <class T>
void LawBatch<T>::sweep(const Packed<T>& particles, SolverRows<T> rows, T h, SweepOrder order) {
    const double scaled = compliance / (static_cast<double>(h) * h);
    if (!(scaled < std::numeric_limits<T>::max())) return;
    if (order == SweepOrder::first) std::fill(impulses_.begin(), impulses_.end(), T(0));
    const bool backwards = order == SweepOrder::backwards;
    for (std::size_t c = 0; c < colours_.size(); ++c) {
        const Colour& colour = colours_[backwards ? colours_.size() - 1 - c : c];
        const std::size_t count = colour.end - colour.begin;
        particles.split(count, colour.work / count, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                const std::size_t block = backwards && colour.work == 0 ? count - 1 - i : i;
                withEvaluated(blocks_[colour.begin + block], particles, rows,
                              [&](const ConstraintBlock<T>& view) {
                                  solverKernels<T>().solveBlock(view, rows, static_cast<T>(scaled));
                              });
            }
        });
    }
}

template class LawBatch<float>;
template class LawBatch<double>;

}  // namespace traer::detail
