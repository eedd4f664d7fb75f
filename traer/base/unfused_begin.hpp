// From here to unfused_end.hpp, Clang keeps each multiply apart from the add after it. By default
// it fuses them where the processor can, as on Apple Silicon. Each public header has this pair.

#include "traer/base/glm.hpp"  // First, as it is the host's too.

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"  // Where it cannot save, they stay apart.
#pragma float_control(push)
#pragma clang diagnostic pop
#pragma clang fp contract(off)
#endif
