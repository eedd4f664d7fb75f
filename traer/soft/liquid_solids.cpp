// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/liquid_solids.hpp"

#include <algorithm>

#include "traer/bodies/solid_stage.hpp"
#include "traer/collision/span_contact.hpp"

namespace traer::detail {

/// Rigid and soft solids have contacts of their own, unless they are of springs.
template <class T>
void LiquidSolids<T>::leaveOutBodies(const Solver<T>& solver) {
    const auto& bodies = *static_cast<const SolidStage<T>*>(solver.solids);
    for (std::size_t row = 0; row < solver.particles.size(); ++row) {
        if (bodies.isSolid(row)) isLeftOut_[row] = 1;
    }
    for (const std::vector<SoftSolid>* const pieces : bodies.softSolids()) {
        for (const SoftSolid& piece : *pieces) {
            for (std::size_t i = 0; i < piece.rows.size() && piece.isOfSprings; ++i)
                isLeftOut_[piece.rows[i]] = 0;
        }
    }
}

template <class T>
void LiquidSolids<T>::list(const Solver<T>& solver, const MovingRows<T>& rows,
                           const Drops<T>& drops) {
    const Packed<T>& particles = solver.particles;
    solids_.clear();
    if (drops.rows.size() == particles.size()) return;
    isLeftOut_.assign(particles.size(), 0);
    for (const std::uint32_t row : drops.rows) isLeftOut_[row] = 1;
    if (solver.solids != nullptr) leaveOutBodies(solver);
    const auto radiusOf = [&](std::size_t row) {
        return rows.isPresent(row) && isLeftOut_[row] == 0 ? rows.ballRadius(row) : 0;
    };
    for (std::uint32_t row = 0; row < particles.size(); ++row) {
        if (radiusOf(row) > 0)
            solids_.push_back({FeaturePair::Kind::ballAndBall, {0, row, row, row}, radiusOf(row)});
    }
    if (solids_.empty()) return;
    const double gap = solver.liquidIn(drops.rows[0])->spacing / 4;
    forEachLiveLink(particles, rows, [&](std::uint32_t a, std::uint32_t b, bool /*isSolid*/) {
        const double radius = std::min(radiusOf(a), radiusOf(b));
        if (radius > 0 &&
            length(rows.position(a) - rows.position(b)) > radiusOf(a) + radiusOf(b) + gap)
            solids_.push_back({FeaturePair::Kind::ballAndEdge, {0, a, b, b}, radius});
    });
}

template <class T>
void LiquidSolids<T>::meet(const Solver<T>& solver, MovingRows<T>& rows,
                           const Drops<T>& drops) const {
    for (FeaturePair pair : solids_) {
        const double radius = pair.reach;
        const bool isJoined = solver.bodies.of(pair.rows[1]) != nullptr;
        Aabb box;
        for (const std::uint32_t end : {pair.rows[1], pair.rows[2]})
            box.add(rows.position(end), radius + 2 * drops.reach / 3);
        drops.forEachIn(box, [&](std::size_t member) {
            const std::uint32_t row = pair.rows[0] = drops.rows[member];
            if (!rows.layersMeet(row, pair.rows[1])) return;
            const LiquidKind& liquid = *solver.liquidIn(row);
            pair.impulse = {};
            // It must not be squeezed in between those of a body.
            pair.reach = radius + std::max(liquid.core(), isJoined ? 0.3 * liquid.spacing : 0);
            const double z = rows.position(row).z, rise = rows.flight(row).z;
            meetFeatures(rows, pair, 0, 0);
            // A round body must not knock a flat liquid out of its plane.
            if (drops.isFlat && rows.position(row).z != z)
                rows.push(row, {0, 0, z - rows.position(row).z}, {0, 0, rise - rows.flight(row).z});
        });
    }
}

template class LiquidSolids<float>;
template class LiquidSolids<double>;

}  // namespace traer::detail
