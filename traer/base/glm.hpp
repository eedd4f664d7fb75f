// GLM, set up as the host would have it.
#pragma once

// Cinder and openFrameworks count on GLM to initialise its types. GLM reads that setting only once,
// and this header may come before theirs.
#if !defined(GLM_FORCE_CTOR_INIT) && (__has_include("cinder/Cinder.h") || \
                                      __has_include("ofMain.h") || __has_include("ofConstants.h"))
#define GLM_FORCE_CTOR_INIT
#endif

// Hosts define these as macros, and GLM uses them as names.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <glm/glm.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")
