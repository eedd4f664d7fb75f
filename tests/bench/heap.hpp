// Asks the C library for the size of the heap. Replacing operator new would change the timings.
#pragma once

#include <cmath>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {

/// The bytes that malloc has handed out, or NaN where it does not say.
inline double heapBytes() {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
    const auto info = mallinfo2();
    return static_cast<double>(info.uordblks + info.hblkhd);
#else
    return std::nan("");
#endif
}

/// Merges what earlier benchmarks freed, so that the plain loop's objects do not land scattered.
inline void tidyHeap() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

}  // namespace bench
