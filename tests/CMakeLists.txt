find_package(doctest CONFIG REQUIRED)
find_package(Threads REQUIRED)
link_libraries(Threads::Threads)
add_compile_definitions(DOCTEST_CONFIG_SUPER_FAST_ASSERTS)  # They compile faster.
if(TRAER_HIGHWAY_TARGET AND NOT TARGET "${TRAER_HIGHWAY_TARGET}")
  find_package(hwy CONFIG REQUIRED)
endif()

# What every program of test cases has.
add_library(traer_test_main OBJECT support/main.cpp support/allocations.cpp)
target_link_libraries(traer_test_main PUBLIC traer_headers doctest::doctest)
target_compile_definitions(traer_test_main PUBLIC TRAER_RECORDINGS="${CMAKE_CURRENT_SOURCE_DIR}/recordings")
add_library(traer_test_files OBJECT support/files.cpp)
target_link_libraries(traer_test_files PUBLIC traer_headers)
traer_build_together(traer_test_files 0)

# Other programs read the exports.
find_program(RSVG_CONVERT rsvg-convert)
find_program(MAGICK_CONVERT NAMES magick convert)
if(TARGET tinyobjloader::tinyobjloader AND RSVG_CONVERT AND MAGICK_CONVERT)
  target_link_libraries(traer_test_main PUBLIC tinyobjloader::tinyobjloader)
  target_compile_definitions(traer_test_main PUBLIC TRAER_DRAW_SVG="${RSVG_CONVERT}" TRAER_MAGICK="${MAGICK_CONVERT}")
else()
  message(STATUS "traer: without tinyobjloader, librsvg and ImageMagick, no test reads the exports")
endif()

# The cases are compiled once and linked twice: with the kernels as built, and without Highway.
file(GLOB cases CONFIGURE_DEPENDS */*.cpp)
list(FILTER cases EXCLUDE REGEX "/(bench|consumer|fuzz|gpu|refused|support)/[^/]*$")
add_library(traer_cases OBJECT ${cases} ../demos/scenes/ink.cpp)
target_link_libraries(traer_cases PUBLIC traer_test_main)
traer_build_together(traer_cases 44)

# traer_add_tests(NAME HIGHWAY OBJECTS...). The linker keeps the first copy of an inline function, so
# the cases, which may be the least optimised, come last.
function(traer_add_tests name highway)
  add_executable(${name} support/targets.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN} traer_test_main traer::fields ${highway})
  if(highway)
    target_compile_definitions(${name} PRIVATE TRAER_HIGHWAY)
  endif()
endfunction()

traer_add_tests(unit "${TRAER_HIGHWAY_TARGET}" traer_scenes traer_test_files traer_cases)
# In parts, so that ctest can share them among cores. The long ones watch a scene for many seconds.
add_test(NAME unit_demos COMMAND unit --test-suite=demos "--test-case-exclude=*rough handling*")
set(short unit --test-suite-exclude=demos,long)
add_test(NAME unit COMMAND ${short} "--source-file-exclude=*tests?soft?*,*tests?files?*,*tests?sense?*")
add_test(NAME unit_soft COMMAND ${short} "--source-file=*tests?soft?*")
add_test(NAME unit_files_and_sense COMMAND ${short} "--source-file=*tests?files?*,*tests?sense?*")
add_test(NAME unit_long COMMAND unit --test-suite=long)
add_test(NAME unit_rough_handling COMMAND unit --test-suite=demos "--test-case=*rough handling*")
set_tests_properties(unit_demos unit_long unit_rough_handling PROPERTIES FAIL_REGULAR_EXPRESSION "traer: ")

# Only the kernels know of Highway, so plain ones are linked in place of the library's.
if(TRAER_HIGHWAY_TARGET AND NOT BUILD_SHARED_LIBS)
  file(GLOB_RECURSE kernels ../traer/*_kernels.cpp)
  add_library(traer_scalar_kernels OBJECT EXCLUDE_FROM_ALL ${kernels})
  target_include_directories(traer_scalar_kernels PRIVATE ..)
  traer_set_flags(traer_scalar_kernels)
  traer_add_tests(unit_without_highway "" traer_scalar_kernels traer_scenes traer_test_files traer_cases)
  # Built only when it is to run.
  set_target_properties(unit_without_highway PROPERTIES EXCLUDE_FROM_ALL ON)
  add_test(NAME build_without_highway COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --config $<CONFIG> --target unit_without_highway)
  add_test(NAME unit_without_highway COMMAND unit_without_highway --test-suite-exclude=demos)
  set_tests_properties(build_without_highway PROPERTIES FIXTURES_SETUP scalar RESOURCE_LOCK build LABELS platforms)
  set_tests_properties(unit_without_highway PROPERTIES FIXTURES_REQUIRED scalar ENVIRONMENT TRAER_FEW_STEPPERS=1 LABELS platforms)
endif()

# The cases of one folder, for a quick turn: tests/run solver.
if(TRAER_TEST_FOLDER)
  list(FILTER cases INCLUDE REGEX "/tests/${TRAER_TEST_FOLDER}/")
  add_library(traer_folder_cases OBJECT ${cases})
  target_link_libraries(traer_folder_cases PUBLIC traer_test_main)
  traer_build_together(traer_folder_cases 0)
  traer_add_tests(unit_folder "${TRAER_HIGHWAY_TARGET}" traer_folder_cases)
  if(TRAER_TEST_FOLDER STREQUAL demos)
    target_sources(traer_folder_cases PRIVATE ../demos/scenes/ink.cpp)
    target_link_libraries(unit_folder PRIVATE traer_scenes)
  endif()
  if(TRAER_TEST_FOLDER MATCHES "^(demos|files)$")
    target_link_libraries(unit_folder PRIVATE traer_test_files)
  endif()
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

# Only what reads a file reports its coverage, so that the sanitized build can serve. As it takes
# numbers from bytes, it also has their alignment checked.
if(TRAER_FUZZ)
  file(GLOB readers ../traer/files/*.cpp ../traer/store/archive.cpp ../traer/store/columns.cpp)
  set_source_files_properties(${readers} TARGET_DIRECTORY traer PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link,alignment)
  target_compile_options(traer_test_files PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(fuzz_reader fuzz/reader.cpp)
  target_link_libraries(fuzz_reader PRIVATE traer_test_files traer::fields)
  target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
endif()

# The tests of threads alone, so that a ThreadSanitizer build is quick.
add_executable(unit_threads EXCLUDE_FROM_ALL dynamics/threads.cpp)
target_link_libraries(unit_threads PRIVATE traer_test_main traer::fields)
traer_build_together(unit_threads 0)

# traer_add_refusal(FILE WRONG WORDS): with WRONG defined, it must not compile, and must say why.
function(traer_add_refusal file wrong words)
  add_library(${file}_${wrong} OBJECT EXCLUDE_FROM_ALL refused/${file}.cpp)
  target_link_libraries(${file}_${wrong} PRIVATE traer_headers)
  target_compile_definitions(${file}_${wrong} PRIVATE WRONG=${wrong})
  set_target_properties(${file}_${wrong} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME ${file}_${wrong} COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target ${file}_${wrong})
  set_tests_properties(${file}_${wrong} PROPERTIES RESOURCE_LOCK build PASS_REGULAR_EXPRESSION "${words}")
endfunction()
if(NOT MSVC)
  traer_add_refusal(wrong_unit leapfrog "Is the law in the wrong unit")
  traer_add_refusal(wrong_unit rungeKutta4 "Is the law in the wrong unit")
  traer_add_refusal(wrong_hook JoinsInFloat "join must take")
  traer_add_refusal(wrong_hook HidesItsSubsteps "leastSubsteps must be public")
  add_library(nothing_wrong OBJECT refused/wrong_unit.cpp refused/wrong_hook.cpp)
  target_link_libraries(nothing_wrong PRIVATE traer_headers)
  target_compile_options(nothing_wrong PRIVATE -O0)
endif()

include(examples.cmake)
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  if(NOT page MATCHES "/(gpu|box2d).md$")
    traer_add_examples("${page}")
  endif()
endforeach()

# Box2D 3 has another interface, and no such header.
find_path(BOX2D_INCLUDE_DIR box2d/b2_world.h)
find_library(BOX2D_LIBRARY box2d)
if(BOX2D_INCLUDE_DIR AND BOX2D_LIBRARY)
  traer_add_examples("${PROJECT_SOURCE_DIR}/docs/box2d.md")
  target_include_directories(examples_box2d SYSTEM PRIVATE "${BOX2D_INCLUDE_DIR}")
  target_link_libraries(examples_box2d PRIVATE "${BOX2D_LIBRARY}")
  set_tests_properties(examples_box2d PROPERTIES PASS_REGULAR_EXPRESSION "^2\n2\n$")
endif()

if(TARGET unit_gpu)
  traer_add_examples("${PROJECT_SOURCE_DIR}/docs/gpu.md")
  target_link_libraries(examples_gpu PRIVATE traer::gpu)
  set_tests_properties(examples_gpu PROPERTIES ENVIRONMENT TRAER_GPU_SOFTWARE=1)
endif()

if(TRAER_INSTALL AND UNIX)
  # The slowest come first, so that no core is idle at the end.
  set(platforms windows fetch_content copied_gcc copied_clang headers flags_clang flags_gcc
                contraction other_glm gpu ported openframeworks cinder cpack multi_config)
  foreach(way IN ITEMS ${platforms} add_subdirectory find_package pkg_config resume starter fields)
    add_test(NAME consumer_${way} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/consumer/try.sh" ${way}
                                          "${PROJECT_BINARY_DIR}")
    set_tests_properties(consumer_${way} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
  list(TRANSFORM platforms PREPEND consumer_)
  set_tests_properties(${platforms} PROPERTIES LABELS platforms)
endif()
