// Makes the rest of a source file round every operation as written, whatever flags it is built
// with. CMake passes the matching flags too; this serves builds that only copy the folder in.
// Include it first, so that everything inlined into the file has the same options.
#pragma once

#if defined(__clang__)
#ifndef __wasm__  // There it is ignored, with a warning.
#pragma float_control(precise, on)
#endif
#pragma clang fp contract(off)
#ifdef __FAST_MATH__
// Under fast maths Clang fuses in spite of the pragma above, but never operations that may trap.
#pragma clang fp exceptions(maytrap)
#endif
#elif defined(__GNUC__)
#pragma GCC optimize("no-fast-math", "fp-contract=off")
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif
