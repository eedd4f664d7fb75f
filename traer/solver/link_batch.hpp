// Springs, rods and ropes, as the position solver's first batch of constraints.
#pragma once

#include <cstddef>

#include "traer/solver/link_layout.hpp"
#include "traer/solver/spin_guard.hpp"

namespace traer::detail {

/// The way that a sweep goes through the colours.
enum class SweepOrder {
    first,      ///< Forwards, from λ = 0.
    forwards,   ///< Forwards again.
    backwards,  ///< In the reverse order.
};

/// `T` is float or double.
template <class T>
class LinkBatch {
public:
    /// Lays the links out. This may add anchors to the copy.
    void update(Packed<T>& particles, bool withSprings) { layout_.update(particles, withSprings); }
    /// Reads their settings, for substeps of `h` on these rows. It pins the ends of any that would
    /// spread a NaN, as the other steppers hold them.
    void read(Packed<T>& particles, T* base, T h, bool keepsLambda);
    /// Prepares for `balance`.
    void readShares(const Packed<T>& particles, const T* base, T h);

    /// Widens each link's range to take in the length that it has now, until it is next read.
    void allowPresentLengths(const Packed<T>& particles);

    /// One Gauss–Seidel sweep.
    void sweep(const Packed<T>& particles, SolverRows<T> rows, SweepOrder order);
    /// One Jacobi sweep, in which no link sees what another did, so that none is favoured.
    void balance(const Packed<T>& particles, SolverRows<T> rows);

    /// Tells a guard which particles the links connect.
    void describe(SpinGuard<T>& guard) const;

    [[nodiscard]] std::size_t size() const { return layout_.count; }
    /// Whether the links are a mesh of even masses without hubs, for which one sweep is stable.
    [[nodiscard]] bool isEvenMesh(const Packed<T>& particles) const;
    /// Whether any link is over `ratio` times its length.
    [[nodiscard]] bool anyLonger(const Packed<T>& particles, T ratio) const;

private:
    struct Gains {
        Aligned<T> byStretch, byGrowth, byLambda;
    };

    [[nodiscard]] bool readTerms(const Packed<T>& particles, const T* base, T h, Gains& gains);
    void pinEndsOfNonFinite(Packed<T>& particles, T* base);
    [[nodiscard]] LinkTerms<T> terms(Gains& gains, bool first);
    void solve(const Packed<T>& particles, SolverRows<T> rows, const LinkTerms<T>& terms,
               bool backwards, T* shifts) const;

    LinkLayout<T> layout_;
    Aligned<T> shortest_, longest_, lambda_, turnedPull_, scratch_;
    Gains own_, shared_;
    bool keepsLambda_ = false, anyDampedOrRanged_ = false;
};

}  // namespace traer::detail
