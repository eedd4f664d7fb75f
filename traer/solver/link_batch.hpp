// Springs, rods and ropes, as the position solver's first batch of constraints.
#pragma once

#include <cstddef>

#include "traer/solver/link_layout.hpp"
#include "traer/solver/pulls.hpp"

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
    void update(Packed<T>& particles, const LinkChoice& choice) {
        layout_.update(particles, choice);
    }
    /// Reads their settings, for substeps on these rows. It pins the ends of any that would
    /// spread a NaN, as the other steppers hold them. If it `turns`, links act along the lines that
    /// they began on.
    void read(Packed<T>& particles, T* base, Stride<T> stride, bool keepsLambda, bool turns);
    /// Prepares for `balance`.
    void readShares(const Packed<T>& particles, const T* base, Stride<T> stride);

    /// Widens each link's range to take in the length that it has now, until it is next read.
    void allowPresentLengths(const Packed<T>& particles);

    /// One Gauss–Seidel sweep.
    void sweep(const Packed<T>& particles, SolverRows<T> rows, SweepOrder order);
    /// One Jacobi sweep, in which no link sees what another did, so that none is favoured.
    void balance(const Packed<T>& particles, SolverRows<T> rows);

    /// Tells what the sweeps since the first have done. It must have kept λ.
    void report(const Pulls<T>& pulls) const;

    /// See `SolverKernels`.
    [[nodiscard]] LinkStrains<T> worstStrains(const Packed<T>& particles, T greatestPull,
                                              T leastStiffness);
    /// Whether any link is over `ratio` times its length, `plus` so much.
    [[nodiscard]] bool anyLonger(const Packed<T>& particles, T ratio, T plus) const;

private:
    struct Gains {
        Aligned<T> byStretch, byGrowth, byLambda;
    };

    [[nodiscard]] bool readTerms(const Packed<T>& particles, const T* base, Stride<T> stride,
                                 Gains& gains);
    void pinEndsOfNonFinite(Packed<T>& particles, T* base);
    [[nodiscard]] LinkTerms<T> terms(Gains& gains, bool first);
    void solve(const Packed<T>& particles, SolverRows<T> rows, const LinkTerms<T>& terms,
               bool backwards, T* shifts) const;

    LinkLayout<T> layout_;
    Aligned<T> shortest_, longest_, lambda_, turnedPull_, earliness_, scratch_;
    Gains own_, shared_;
    bool keepsLambda_ = false, anyDampedOrRanged_ = false, anyEarly_ = false;
};

}  // namespace traer::detail
