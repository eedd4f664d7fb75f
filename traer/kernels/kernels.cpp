// Compiles the -inl files once per instruction set, and picks among them at run time.

// clang-format off
#include "traer/kernels/exact.hpp"
// clang-format on

#include "traer/kernels/kernels.hpp"

#define TRAER_KERNEL_FILE "traer/kernels/kernels.cpp"

// Each file builds on those above it.
// clang-format off
#include "traer/kernels/targets-inl.hpp"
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

TRAER_END_TARGET

#if TRAER_LAST_TARGET
namespace traer::detail {

TRAER_EXPORT(tables)
static const Tables& chosen() { return *TRAER_BEST(tables)(); }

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
