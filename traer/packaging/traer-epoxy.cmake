# Defines traer::epoxy, if libepoxy is found. It has no CMake package of its own.
find_path(TRAER_EPOXY_INCLUDE_DIR epoxy/gl.h)
find_library(TRAER_EPOXY_LIBRARY epoxy)
mark_as_advanced(TRAER_EPOXY_INCLUDE_DIR TRAER_EPOXY_LIBRARY)
if(TRAER_EPOXY_INCLUDE_DIR AND TRAER_EPOXY_LIBRARY AND NOT TARGET traer::epoxy)
  add_library(traer::epoxy INTERFACE IMPORTED GLOBAL)
  target_include_directories(traer::epoxy INTERFACE "${TRAER_EPOXY_INCLUDE_DIR}")
  target_link_libraries(traer::epoxy INTERFACE "${TRAER_EPOXY_LIBRARY}" ${CMAKE_DL_LIBS})
endif()
