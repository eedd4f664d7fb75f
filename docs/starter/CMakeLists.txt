# A sketch of your own. Copy this folder, then:
#   cmake -S . -B build -DTRAER_SOURCE=path/to/traer && cmake --build build && build/sketch
# Leave TRAER_SOURCE out if traer is installed.
cmake_minimum_required(VERSION 3.16)
project(sketch CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

if(TRAER_SOURCE)
  add_subdirectory("${TRAER_SOURCE}" traer)
else()
  find_package(traer 1 REQUIRED)
endif()

add_executable(sketch sketch.cpp)
target_link_libraries(sketch PRIVATE traer::traer)

# SFML 3 renamed its components and targets. A search that fails forgets SFML_DIR.
set(sfml_hint ${SFML_DIR})
find_package(SFML 3 QUIET COMPONENTS Graphics)
if(SFML_FOUND)
  target_link_libraries(sketch PRIVATE SFML::Graphics)
else()
  find_package(SFML 2.5 REQUIRED COMPONENTS graphics HINTS ${sfml_hint})
  target_link_libraries(sketch PRIVATE sfml-graphics)
endif()
