find_package(benchmark CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(traer_bench ${sources})
target_link_libraries(traer_bench PRIVATE traer::traer benchmark::benchmark_main)
