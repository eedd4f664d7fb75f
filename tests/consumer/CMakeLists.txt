# A user's project. try.sh copies it out of the checkout and builds it there.
cmake_minimum_required(VERSION 3.16)
project(sketch CXX)

if(TRAER_SOURCE)
  add_subdirectory("${TRAER_SOURCE}" traer)
else()
  find_package(traer REQUIRED)
endif()

add_executable(sketch sketch.cpp)
target_include_directories(sketch PRIVATE .)
target_link_libraries(sketch PRIVATE traer::traer)
