// Pairs of particles and their impulses, as kernels take them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/collision/contact_kernels.hpp"
#include "traer/solver/own_frictions.hpp"

namespace traer::detail {

/// The columns of `NearPairs`. `T` is float or double.
template <class T>
struct PairColumns {
    std::vector<std::uint32_t> a, b;
    std::vector<T> reach, share, impulse[3];
    /// It is empty unless someone fills it.
    std::vector<T> friction;

    [[nodiscard]] std::size_t size() const { return a.size(); }
    /// Makes room for so many, with no impulses.
    void reset(std::size_t count) {
        a.resize(count);
        b.resize(count);
        reach.resize(count);
        share.resize(count);
        for (std::vector<T>& part : impulse) part.assign(count, 0);
        friction.clear();
    }
    /// Gives each pair that of its particles, if any particle has one.
    void setFrictions(const OwnFrictions<T>& own) {
        friction.resize(own.greatest() > 0 ? size() : 0);
        for (std::size_t i = 0; i < friction.size(); ++i)
            friction[i] = static_cast<T>(own.between(0, a[i] / 4, b[i] / 4));
    }
    [[nodiscard]] Xyz impulseOf(std::size_t i) const {
        return {impulse[0][i], impulse[1][i], impulse[2][i]};
    }
    [[nodiscard]] bool hasImpulse(std::size_t i) const {
        return impulse[0][i] != 0 || impulse[1][i] != 0 || impulse[2][i] != 0;
    }
    void setImpulse(std::size_t i, const Xyz& value) {
        for (std::size_t axis = 0; axis < 3; ++axis) impulse[axis][i] = static_cast<T>(value[axis]);
    }
    [[nodiscard]] NearPairs<T> slice(std::size_t first, std::size_t count) {
        return {a.data() + first,
                b.data() + first,
                reach.data() + first,
                share.data() + first,
                {impulse[0].data() + first, impulse[1].data() + first, impulse[2].data() + first},
                count,
                0,
                false,
                nullptr,
                friction.empty() ? nullptr : friction.data() + first,
                false};
    }
};

}  // namespace traer::detail
