// The fields' hot loops, as a table of functions picked at run time for this processor.
#pragma once

#include <cstddef>

namespace traer::detail {

/// A symmetric five-point matrix on a torus: A·x = diagonal·x − Σ weight·(x of a neighbour).
/// Sides that do not wrap have weights of 0.
struct StencilView {
    std::size_t columns, rows;
    const float* east;   ///< The weight between a cell and the next in its row.
    const float* south;  ///< Likewise in its column.
    const float* diagonal;
};

/// Carries one row of a field along a flow. Fields here have a ring of extra cells around them.
struct CarriedRow {
    std::size_t count;
    double row;
    const double* u[4];  ///< Their mean is the flow across, at each of the row's points.
    const double* v[4];
    double shiftPerSpeed;  ///< In cells.
    const double* field;   ///< Its first true cell.
    double stride;
    double size[2];  ///< The field's columns and rows.
    bool wraps[2];
    double *out, *low, *high;  ///< The result, and the range of the cells that it came from.
};

/// Which sides a dye can leave through, by axis.
struct Drains {
    bool least[2], greatest[2];
};

/// One row of a lattice's tick. Each of its nine populations is `plane` further on than the last.
struct LatticeRow {
    std::size_t count;
    const float* from;
    float* to;
    std::ptrdiff_t stride, plane;
    float kept;  ///< The share of the shear stress that a collision leaves.
    float kick[2];
    float unit;    ///< What a cell a tick is in `u` and `v`.
    float *u, *v;  ///< Null unless the velocity is wanted.
};

/// The most cells a tick that a lattice's fluid moves along an axis. Its sound goes 0.58.
inline constexpr float latticeSpeedLimit = 0.3F;

/// Every kernel of the fields. All tables give the same bits. `out` is no input unless it says so.
struct FieldKernels {
    /// One row of out = −(A + mass)·x.
    void (*laplacian)(const StencilView& matrix, std::size_t row, double mass, const double* x,
                      double* out);
    /// One row of out = b − A·x.
    void (*residual)(const StencilView& matrix, std::size_t row, const float* b, const float* x,
                     float* out);
    /// One row of out = x + weight·(b − A·x) / diagonal, or x if that is 0. A null x is 0.
    void (*smooth)(const StencilView& matrix, std::size_t row, float weight, const float* b,
                   const float* x, float* out);
    /// out = keep·out + x.
    void (*widen)(std::size_t count, double keep, double* out, const float* x);
    /// out = scale·x.
    void (*narrow)(std::size_t count, float* out, double scale, const double* x);
    /// out = keep·out + scale·(x − y). A null y is 0.
    void (*mix)(std::size_t count, double keep, double* out, double scale, const double* x,
                const double* y);
    /// Σ x·y.
    double (*dot)(std::size_t count, const double* x, const double* y);
    /// Likewise.
    double (*dotWithFloats)(std::size_t count, const double* x, const float* y);
    /// Looks back along the flow.
    void (*carry)(const CarriedRow& row);
    /// Looks forward in what `carry` made, and corrects that by half of how far it misses `start`.
    void (*correct)(const CarriedRow& row, const double* start);
    /// After that, sets `lost` to the part of `start` that stays in the domain, less the result.
    /// The range becomes the slack to fall and to rise, which is none where nothing moves.
    void (*weigh)(const CarriedRow& row, const Drains& drains, const double* start, double* lost);
    /// Streams and collides.
    void (*collide)(const LatticeRow& row);
};

/// The table for the best instruction set that this processor has.
[[nodiscard]] const FieldKernels& fieldKernels();

}  // namespace traer::detail
