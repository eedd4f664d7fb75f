// Compiles the fields' -inl files once per instruction set, and picks among them at run time.

// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/fields/kernels/field_kernels.hpp"

#define TRAER_KERNEL_FILE "traer/fields/kernels/field_kernels.cpp"

// Each file builds on those above it.
// clang-format off
#include "traer/simd/targets-inl.hpp"
#include "traer/fields/kernels/cells-inl.hpp"
#include "traer/fields/kernels/stencil-inl.hpp"
#include "traer/fields/kernels/carry-inl.hpp"
#include "traer/fields/kernels/lattice-inl.hpp"
// clang-format on

namespace traer::detail::TRAER_TARGET {

static const FieldKernels* fieldTable() {
    static constexpr FieldKernels table = {
        &laplacianRow,   &residualRow,   &smoothRow, &widenRow,   &narrowRow, &mixRow,
        &dotRow<double>, &dotRow<float>, &carryRow,  &correctRow, &weighRow,  &collideRow};
    return &table;
}

}  // namespace traer::detail::TRAER_TARGET

TRAER_END_TARGET

#if TRAER_LAST_TARGET
namespace traer::detail {

TRAER_EXPORT(fieldTable)
const FieldKernels& fieldKernels() { return *TRAER_BEST(fieldTable)(); }

}  // namespace traer::detail
#endif
