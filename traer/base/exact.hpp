// Makes the rest of a source file round every operation as written, whatever flags it is built
// with. CMake passes the matching flags too; this serves builds that only copy the folder in.
// Include it first, so that everything inlined into the file has the same options.
#pragma once

#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored \
    "-Wignored-pragmas"  // As it is on WebAssembly, and on Arm before Clang 16.
#pragma float_control(precise, on)
#pragma clang diagnostic pop
#pragma clang fp contract(off)
#if defined(__FAST_MATH__) && (defined(__x86_64__) || defined(__i386__))
// Under fast maths Clang fuses in spite of the pragma above, but on x86 never operations that may
// trap.
#pragma clang fp exceptions(maytrap)
#elif defined(__FAST_MATH__)
#pragma message( \
    "traer: fast maths changes its results here. Compile its files with -fno-fast-math -ffp-contract=off.")
#endif
#elif defined(__GNUC__)
#pragma GCC optimize("no-fast-math", "fp-contract=off")
#if __GNUC__ == 12 && defined(__FMA__)
// Its vectoriser fuses a sum beside a difference in spite of that.
#pragma GCC optimize("no-tree-slp-vectorize", "no-tree-loop-vectorize")
#endif
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif
