# A user's project. try.sh copies it out of the checkout and builds it there.
cmake_minimum_required(VERSION 3.16)
project(sketch CXX)

if(HOST_GLM)
  add_library(glm::glm INTERFACE IMPORTED GLOBAL)
  target_include_directories(glm::glm INTERFACE "${HOST_GLM}")
  add_compile_definitions(EXPECT_HOST_GLM)
endif()

add_executable(sketch sketch.cpp)
target_include_directories(sketch PRIVATE .)

if(CINDER_BLOCK)
  # What ci_make_app does with a block.
  find_package(Traer REQUIRED PATHS "${CINDER_BLOCK}/proj/cmake" NO_DEFAULT_PATH)
  target_link_libraries(sketch PRIVATE Traer)
  return()
elseif(TRAER_SOURCE)
  add_subdirectory("${TRAER_SOURCE}" traer)
elseif(TRAER_GIT)
  include(FetchContent)
  FetchContent_Declare(traer GIT_REPOSITORY "${TRAER_GIT}" GIT_TAG main)
  FetchContent_MakeAvailable(traer)
else()
  find_package(traer 1 REQUIRED)
endif()
target_link_libraries(sketch PRIVATE traer::traer traer::ports)
target_compile_definitions(sketch PRIVATE EXPECT_PORT_HEADERS)

if(WITH_TOOLKIT)
  add_executable(toolkit toolkit.cpp)
  target_include_directories(toolkit PRIVATE .)
  target_compile_options(toolkit PRIVATE -O1)  # Or MinGW calls a square root that rounds twice.
  target_link_libraries(toolkit PRIVATE traer::traer)

  add_executable(resume resume.cpp tests/support/files.cpp)
  set_target_properties(resume PROPERTIES UNITY_BUILD ON)
  target_include_directories(resume PRIVATE .)
  target_compile_options(resume PRIVATE -O1)
  target_link_libraries(resume PRIVATE traer::fields)
endif()

if(GPU_SKETCH)
  add_executable(gpu_sketch "${GPU_SKETCH}")
  target_link_libraries(gpu_sketch PRIVATE traer::gpu)
endif()
