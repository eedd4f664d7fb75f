# Adds traer::gpu where there is a loader for OpenGL: libepoxy, or a browser's WebGL 2.
#
# Its sources compile to nothing without TRAER_GPU, so that a project which compiles every file of a
# copied folder needs no OpenGL.
if(NOT TRAER_USE_GPU)
  return()
endif()
if(NOT EMSCRIPTEN)
  include(packaging/traer-epoxy.cmake)
  if(NOT TARGET traer::epoxy)
    message(STATUS "traer: libepoxy was not found, so there is no traer::gpu")
    return()
  endif()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.cpp")
traer_compile(traer_gpu "")
add_library(traer::gpu ALIAS traer_gpu)
set_target_properties(traer_gpu PROPERTIES EXPORT_NAME gpu)
target_compile_definitions(traer_gpu PRIVATE TRAER_GPU)
target_link_libraries(traer_gpu PUBLIC traer_fields)
if(EMSCRIPTEN)
  target_link_options(traer_gpu INTERFACE -sMAX_WEBGL_VERSION=2)
else()
  target_link_libraries(traer_gpu PRIVATE traer::epoxy)
endif()
if(NOT TRAER_INSTALL)
  set_target_properties(traer_gpu PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
