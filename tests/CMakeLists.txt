find_package(doctest CONFIG REQUIRED)
find_package(Threads REQUIRED)
link_libraries(Threads::Threads)
add_compile_definitions(DOCTEST_CONFIG_SUPER_FAST_ASSERTS)  # They compile faster.
if(TRAER_HIGHWAY_TARGET AND NOT TARGET "${TRAER_HIGHWAY_TARGET}")
  find_package(hwy CONFIG REQUIRED)
endif()

# The tests are compiled once and linked twice: with the library as built, and without Highway.
file(GLOB cases CONFIGURE_DEPENDS */*.cpp)
list(FILTER cases EXCLUDE REGEX "/(bench|consumer|fuzz|gpu|refused)/[^/]*$|/support/(files|targets).cpp$")
add_library(traer_cases OBJECT ${cases} ../demos/scenes/ink.cpp)
target_compile_definitions(traer_cases PRIVATE
  TRAER_RECORDINGS="${CMAKE_CURRENT_SOURCE_DIR}/recordings")
target_link_libraries(traer_cases PUBLIC traer_headers doctest::doctest)
traer_build_together(traer_cases)
set_source_files_properties(support/main.cpp support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(traer_test_files OBJECT support/files.cpp)
target_link_libraries(traer_test_files PUBLIC traer_headers)
traer_build_together(traer_test_files)

# Other programs read the exports.
find_program(RSVG_CONVERT rsvg-convert)
find_program(MAGICK_CONVERT NAMES magick convert)
if(TARGET tinyobjloader::tinyobjloader AND RSVG_CONVERT AND MAGICK_CONVERT)
  target_link_libraries(traer_cases PUBLIC tinyobjloader::tinyobjloader)
  target_compile_definitions(traer_cases PRIVATE TRAER_DRAW_SVG="${RSVG_CONVERT}" TRAER_MAGICK="${MAGICK_CONVERT}")
else()
  message(STATUS "traer: without tinyobjloader, librsvg and ImageMagick, no test reads the exports")
endif()

function(traer_add_tests name library highway)
  add_executable(${name} support/targets.cpp)
  # The linker keeps the first copy of an inline function, and the cases' may be the least optimised.
  target_link_libraries(${name} PRIVATE traer_scenes traer_test_files traer_cases ${library} ${highway})
  if(highway)
    target_compile_definitions(${name} PRIVATE TRAER_HIGHWAY)
  endif()
  add_test(NAME ${name} COMMAND ${name} --test-suite-exclude=demos)
endfunction()

traer_add_tests(unit traer_fields "${TRAER_HIGHWAY_TARGET}")
add_test(NAME unit_demos COMMAND unit --test-suite=demos)
set_tests_properties(unit_demos PROPERTIES FAIL_REGULAR_EXPRESSION "traer: ")
if(TRAER_HIGHWAY_TARGET)
  set(together ${TRAER_TOGETHER})
  set(TRAER_TOGETHER ON)
  traer_add_libraries(traer_scalar "")
  set(TRAER_TOGETHER ${together})
  traer_add_tests(unit_without_highway traer_scalar_fields "")
endif()

if(TARGET traer::gpu)
  add_subdirectory(gpu)
endif()

# Another process resumes what one saved. The consumer tests do the same across platforms.
add_executable(resume consumer/resume.cpp)
target_link_libraries(resume PRIVATE traer_test_files traer::fields)
if(NOT MSVC)
  target_compile_options(resume PRIVATE -O0)
endif()

# What the JavaScript package's members are compared with.
add_executable(members EXCLUDE_FROM_ALL consumer/members.cpp)
target_link_libraries(members PRIVATE traer::traer)
if(NOT MSVC)
  target_compile_options(members PRIVATE -O0)
endif()

# Only what reads a file reports its coverage, so that the sanitized build can serve.
if(TRAER_FUZZ)
  file(GLOB readers ../traer/files/*.cpp ../traer/store/archive.cpp ../traer/store/columns.cpp)
  set_source_files_properties(${readers} TARGET_DIRECTORY traer PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  target_compile_options(traer_test_files PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(fuzz_reader fuzz/reader.cpp)
  target_link_libraries(fuzz_reader PRIVATE traer_test_files traer::fields)
  target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
endif()

# The tests of threads alone, so that a ThreadSanitizer build is quick.
add_executable(unit_threads EXCLUDE_FROM_ALL dynamics/threads.cpp support/main.cpp support/allocations.cpp)
target_compile_definitions(unit_threads PRIVATE TRAER_RECORDINGS="${CMAKE_CURRENT_SOURCE_DIR}/recordings")
target_link_libraries(unit_threads PRIVATE traer::fields doctest::doctest)

# An acceleration in the wrong unit must not compile, and the error must say so.
if(NOT MSVC)
  foreach(method IN ITEMS leapfrog rungeKutta4)
    add_library(wrong_unit_${method} OBJECT EXCLUDE_FROM_ALL refused/wrong_unit.cpp)
    target_link_libraries(wrong_unit_${method} PRIVATE traer_headers)
    target_compile_definitions(wrong_unit_${method} PRIVATE WRONG=${method})
    set_target_properties(wrong_unit_${method} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_test(NAME wrong_unit_${method}
             COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target wrong_unit_${method})
    set_tests_properties(wrong_unit_${method} PROPERTIES RESOURCE_LOCK build
                         PASS_REGULAR_EXPRESSION "Is the law in the wrong unit")
  endforeach()
  add_library(right_unit OBJECT refused/wrong_unit.cpp)
  target_link_libraries(right_unit PRIVATE traer_headers)
endif()

include(examples.cmake)
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  if(NOT page MATCHES "/gpu.md$")
    traer_add_examples("${page}")
  endif()
endforeach()

if(TARGET unit_gpu)
  traer_add_examples("${PROJECT_SOURCE_DIR}/docs/gpu.md")
  target_link_libraries(examples_gpu PRIVATE traer::gpu)
  set_tests_properties(examples_gpu PROPERTIES ENVIRONMENT TRAER_GPU_SOFTWARE=1)
endif()

if(TRAER_INSTALL AND UNIX)
  # The slowest come first, so that no core is idle at the end.
  foreach(way IN ITEMS add_subdirectory windows copied_gcc copied_clang openframeworks cinder
                       fetch_content flags_gcc flags_clang headers contraction ported other_glm gpu
                       find_package pkg_config cpack resume starter fields multi_config)
    add_test(NAME consumer_${way} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/consumer/try.sh" ${way}
                                          "${PROJECT_BINARY_DIR}")
    set_tests_properties(consumer_${way} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endif()
