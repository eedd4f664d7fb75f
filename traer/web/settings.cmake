# How everything is compiled for WebAssembly. It is one build, for the package and the gallery.
add_compile_options(-fwasm-exceptions -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
add_link_options(-fwasm-exceptions -msimd128)
# A page must download it. Emscripten takes -Os to mean no inlining at all, which is larger and slower.
set(CMAKE_CXX_FLAGS_RELEASE "-Os -finline-functions -DNDEBUG")

# With one instruction set, Highway's headers are all that is needed of it.
if(TRAER_HIGHWAY_HEADERS)
  add_library(hwy INTERFACE IMPORTED GLOBAL)
  target_include_directories(hwy INTERFACE "${TRAER_HIGHWAY_HEADERS}")
  target_compile_definitions(hwy INTERFACE HWY_COMPILE_ONLY_STATIC)
else()
  set(TRAER_USE_HIGHWAY OFF)
endif()
