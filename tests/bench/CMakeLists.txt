find_package(benchmark CONFIG REQUIRED)
find_library(BOX2D_LIBRARY box2d REQUIRED)
find_package(Bullet MODULE REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp scenes/*.cpp)
add_executable(traer_bench ${sources})
target_include_directories(traer_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(traer_bench PRIVATE traer::fields benchmark::benchmark ${BULLET_LIBRARIES} ${BOX2D_LIBRARY})

if(TRAER_HIGHWAY_TARGET AND NOT TARGET "${TRAER_HIGHWAY_TARGET}")
  find_package(hwy CONFIG REQUIRED)
endif()

target_link_libraries(traer_bench PRIVATE ${TRAER_HIGHWAY_TARGET})
if(TRAER_HIGHWAY_TARGET)
  target_compile_definitions(traer_bench PRIVATE TRAER_HIGHWAY)
endif()

if(TARGET traer::gpu)
  add_executable(traer_bench_gpu gpu/gpu.cpp)
  target_link_libraries(traer_bench_gpu PRIVATE traer::gpu benchmark::benchmark)
endif()
