// Compiles these -inl files once per instruction set, and picks among them at run time.

// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/forces/many_body_kernels.hpp"

#define TRAER_KERNEL_FILE "traer/forces/many_body_kernels.cpp"

// Each file builds on those above it.
// clang-format off
#include "traer/simd/targets-inl.hpp"
#include "traer/forces/many-body-inl.hpp"
// clang-format on

namespace traer::detail::TRAER_TARGET {

template <class T>
constexpr ManyBodyKernels<T> manyBodyTable = {&addPulls<T>, &bound<T>};

static const BothPrecisions<ManyBodyKernels>* manyBodyTables() {
    static constexpr BothPrecisions<ManyBodyKernels> both = {manyBodyTable<float>,
                                                             manyBodyTable<double>};
    return &both;
}

}  // namespace traer::detail::TRAER_TARGET

TRAER_END_TARGET

#if TRAER_LAST_TARGET
namespace traer::detail {

TRAER_DISPATCH(ManyBodyKernels, manyBody);

}  // namespace traer::detail
#endif
