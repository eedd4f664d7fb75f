cmake_minimum_required(VERSION 3.16...3.31)
project(traer VERSION 2.0.0 DESCRIPTION "Particles, springs and attractions" LANGUAGES CXX)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" TRAER_TOP_LEVEL)

option(TRAER_BUILD_DEMOS "Build the demo app (needs SFML)" ${TRAER_TOP_LEVEL})
option(TRAER_BUILD_TESTS "Build the tests (needs doctest)" ${TRAER_TOP_LEVEL})
option(TRAER_BUILD_BENCHMARKS "Build the benchmarks (needs Google Benchmark and Bullet)" OFF)
option(TRAER_BUILD_WEB "Build for JavaScript and the gallery (traer/web/build sets it up)" OFF)
option(TRAER_INSTALL "Add the install rules" ${TRAER_TOP_LEVEL})
option(TRAER_USE_HIGHWAY "Run on SIMD if Highway is found" ON)
option(TRAER_USE_GPU "Build traer::gpu if libepoxy is found" ON)
option(TRAER_USE_IMGUI "Give the demos a panel if Dear ImGui is found" ON)
option(TRAER_STRICT "Treat warnings as errors" OFF)

if(TRAER_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  if(NOT CMAKE_CXX_STANDARD)
    set(CMAKE_CXX_STANDARD 17)
  endif()
  if(MSVC)
    add_compile_options(/utf-8 /bigobj)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS NOMINMAX)
  else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                        -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -ffp-contract=off
                        $<$<BOOL:${TRAER_STRICT}>:-Werror>)
  endif()
endif()

if(TRAER_BUILD_WEB)
  include(traer/web/settings.cmake)
endif()
add_subdirectory(traer)

# Scenes and tests instantiate the same templates, so they build several times faster in batches.
# A batch of 0 is all. While working on one, -DCMAKE_UNITY_BUILD=OFF rebuilds less.
function(traer_build_together target batch)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${batch})
    # GCC takes a source in a batch for a header.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
  # Where compiling a target would take longer than running it, the scripts give it flags of its own.
  separate_arguments(flags UNIX_COMMAND "${TRAER_FLAGS_${target}}")
  if(flags AND NOT MSVC)
    # At a lower level, GCC takes an empty std::optional to be read.
    target_compile_options(${target} PRIVATE ${flags} $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  endif()
endfunction()

if(TRAER_BUILD_WEB)
  add_subdirectory(traer/web)
endif()
if(TRAER_BUILD_DEMOS OR TRAER_BUILD_TESTS)
  # Those who use it ask for its target, which version 1.0 lacks. No number matches Debian's 2rc10.
  find_package(tinyobjloader CONFIG QUIET)
endif()
if(TRAER_BUILD_DEMOS OR TRAER_BUILD_TESTS OR TRAER_BUILD_WEB)
  add_subdirectory(demos)
endif()
if(TRAER_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TRAER_BUILD_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
