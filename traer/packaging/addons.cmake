# Writes an openFrameworks addon and a CinderBlock. The target traer_addons runs it, or:
#   cmake -DOUT=folder -DVERSION=1.2.3 -P addons.cmake
# Both hold the library's sources, and use the GLM that their host ships.
get_filename_component(library "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

function(copy_library package to)
  file(REMOVE_RECURSE "${package}")
  file(COPY "${library}" DESTINATION "${package}/${to}" FILES_MATCHING
       PATTERN "*.hpp" PATTERN "*.cpp" PATTERN "*.h" PATTERN packaging EXCLUDE
       PATTERN gpu EXCLUDE PATTERN gpu.hpp EXCLUDE)
  file(COPY "${library}/../LICENSE" DESTINATION "${package}")
endfunction()

set(addon "${OUT}/ofxTraer")
copy_library("${addon}" libs/traer/src)
file(COPY "${CMAKE_CURRENT_LIST_DIR}/ofxTraer/" DESTINATION "${addon}")
file(COPY "${library}/compat/ports/ofxTraerPhysics.h" DESTINATION "${addon}/src")

set(block "${OUT}/Traer")
copy_library("${block}" src)
file(GLOB_RECURSE files RELATIVE "${block}" "${block}/src/*")
set(FILES "")
foreach(file IN LISTS files)
  if(file MATCHES "[.]cpp$")
    string(APPEND FILES "    <source>${file}</source>\n")
  else()
    string(APPEND FILES "    <header>${file}</header>\n")
  endif()
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/cinder/cinderblock.xml.in" "${block}/cinderblock.xml" @ONLY)
file(COPY "${CMAKE_CURRENT_LIST_DIR}/cinder/TraerConfig.cmake" DESTINATION "${block}/proj/cmake")

message(STATUS "Wrote ${addon} and ${block}")
