find_package(benchmark CONFIG REQUIRED)
find_package(Bullet MODULE REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(traer_bench ${sources})
target_include_directories(traer_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(traer_bench PRIVATE traer::fields benchmark::benchmark ${BULLET_LIBRARIES})
