find_package(benchmark CONFIG REQUIRED)
find_package(Bullet MODULE REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(traer_bench ${sources})
target_include_directories(traer_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(traer_bench PRIVATE traer::fields benchmark::benchmark ${BULLET_LIBRARIES})

# Whole scenes run twice: on this checkout, and on release 1.0 out of the history. There a macro
# renames the namespace, so that both fit in one program.
set(released "${CMAKE_CURRENT_BINARY_DIR}/release-1.0")
if(NOT EXISTS "${released}/traer")
  find_package(Git REQUIRED)
  file(MAKE_DIRECTORY "${released}")
  execute_process(COMMAND "${GIT_EXECUTABLE}" archive -o "${released}.tar" d75be68 traer
                  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "The benchmarks need a clone whose history has release 1.0, commit d75be68")
  endif()
  execute_process(COMMAND "${CMAKE_COMMAND}" -E tar xf "${released}.tar" WORKING_DIRECTORY "${released}")
endif()
if(TRAER_HIGHWAY_TARGET AND NOT TARGET "${TRAER_HIGHWAY_TARGET}")
  find_package(hwy CONFIG REQUIRED)
endif()
find_package(Threads REQUIRED)

file(GLOB sources "${released}/traer/core/*.cpp" "${released}/traer/kernels/*.cpp"
                  "${released}/traer/compat/*.cpp")
list(APPEND sources scenes/scenes.cpp)
set(traer_SOURCE_DIR "${released}")
traer_compile(traer_released "${TRAER_HIGHWAY_TARGET}")
traer_link_glm(traer_released PRIVATE)
target_compile_definitions(traer_released PRIVATE traer=traer_1_0 makeScene=makeReleasedScene)
set_target_properties(traer_released PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")

target_sources(traer_bench PRIVATE scenes/scenes.cpp)
target_link_libraries(traer_bench PRIVATE traer_released ${TRAER_HIGHWAY_TARGET})
if(TRAER_HIGHWAY_TARGET)
  target_compile_definitions(traer_bench PRIVATE TRAER_HIGHWAY)
endif()

if(TARGET traer::gpu)
  add_executable(traer_bench_gpu gpu/gpu.cpp)
  target_link_libraries(traer_bench_gpu PRIVATE traer::gpu benchmark::benchmark)
endif()
