// Compiles the -inl files once per instruction set, and picks among them at run time.
//
// With TRAER_HIGHWAY defined, Highway includes this file again for each of its targets. Without it
// there is one pass, on the plain types of scalar-inl.hpp, and the results are the same to the bit.

// clang-format off
#include "traer/kernels/exact.hpp"
// clang-format on

#include "traer/kernels/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#ifdef TRAER_HIGHWAY
// SVE and RISC-V vectors have no size, so they cannot be members of a struct. Arm runs on NEON.
// The x86 targets above AVX3 add nothing that these kernels use, and Highway 1.0 fails on them
// under -march=native.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS \
    ((HWY_AVX3 - 1) | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "traer/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#define TRAER_SIMD (HWY_TARGET != HWY_SCALAR)
#define TRAER_TARGET HWY_NAMESPACE
HWY_BEFORE_NAMESPACE();
#else
#define TRAER_SIMD 0
#define TRAER_TARGET plain
#endif

#ifdef __GNUC__
#define TRAER_INLINE inline __attribute__((always_inline))
#define TRAER_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), true)
#define TRAER_UNROLL _Pragma("GCC unroll 16")
#else
#define TRAER_INLINE __forceinline
#define TRAER_LIKELY(condition) (condition)
#define TRAER_UNROLL
#endif

/// A loop of at most 16 turns, unrolled so that the arrays it indexes stay in registers.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is a name being declared.
#define TRAER_EACH(i, count) TRAER_UNROLL for (std::size_t i = 0; i < (count); ++i)

// Each file builds on those above it.
// clang-format off
#include "traer/kernels/scalar-inl.hpp"
#if TRAER_SIMD
#include "traer/kernels/simd-inl.hpp"
#endif
#include "traer/kernels/batches-inl.hpp"
#include "traer/kernels/forces-inl.hpp"
#include "traer/kernels/step-laws-inl.hpp"
#include "traer/kernels/step-inl.hpp"
#include "traer/kernels/solver-inl.hpp"
#include "traer/kernels/many-body-inl.hpp"
#include "traer/kernels/drips-inl.hpp"
// clang-format on

#ifndef TRAER_TABLES_DEFINED
#define TRAER_TABLES_DEFINED
namespace traer::detail {
struct Tables {
    Kernels<float> floats;
    Kernels<double> doubles;
    const char* (*name)();
};
}  // namespace traer::detail
#endif

namespace traer::detail::TRAER_TARGET {

template <Rules rules, class T>
constexpr ForceKernels<T> forceKernels() {
    if constexpr (rules == Rules::classic && !std::is_same_v<T, float>) {
        return {};
    } else {
        return {&startForces<rules, T>, &addLinks<SpringLaw<rules>, T>,
                &addLinks<AttractionLaw<rules>, T>};
    }
}

template <class T>
constexpr Kernels<T> table = {forceKernels<Rules::native, T>(),
                              forceKernels<Rules::classic, T>(),
                              &moveParticles<T>,
                              &save<T>,
                              &restore<T>,
                              &predict<T>,
                              &relax<T>,
                              &addPulls<T>,
                              &bound<T>,
                              &fillDrips};

static const char* name() {
#if TRAER_SIMD
    return hwy::TargetName(HWY_TARGET);
#else
    return "scalar";
#endif
}

static const Tables* tables() {
    static constexpr Tables all = {table<float>, table<double>, &name};
    return &all;
}

}  // namespace traer::detail::TRAER_TARGET

#ifdef TRAER_HIGHWAY
HWY_AFTER_NAMESPACE();
#endif

#if !defined(TRAER_HIGHWAY) || HWY_ONCE
namespace traer::detail {

#ifdef TRAER_HIGHWAY
HWY_EXPORT(tables);
static const Tables& chosen() { return *HWY_DYNAMIC_DISPATCH(tables)(); }
#else
static const Tables& chosen() { return *plain::tables(); }
#endif

template <>
const Kernels<float>& kernels() {
    return chosen().floats;
}

template <>
const Kernels<double>& kernels() {
    return chosen().doubles;
}

const char* instructionSet() { return chosen().name(); }

}  // namespace traer::detail
#endif
