# Writes two openFrameworks addons and two CinderBlocks. The target traer_addons runs it, or:
#   cmake -DOUT=folder -DVERSION=1.2.3 -P addons.cmake
# Each holds the library's sources, and uses the GLM that its host ships. One of each pair has the
# name of an old port, and stands in for it.
set(here "${CMAKE_CURRENT_LIST_DIR}")
get_filename_component(library "${here}" DIRECTORY)

function(copy_library package to)
  file(REMOVE_RECURSE "${package}")
  file(COPY "${library}" DESTINATION "${package}/${to}" FILES_MATCHING
       PATTERN "*.hpp" PATTERN "*.cpp" PATTERN packaging EXCLUDE
       PATTERN web EXCLUDE PATTERN gpu EXCLUDE PATTERN gpu.hpp EXCLUDE PATTERN ports EXCLUDE)
  file(COPY "${library}/../LICENSE" DESTINATION "${package}")
  message(STATUS "Writing ${package}")
endfunction()

# Gives a package the ports' headers, and makes their choices in a way that needs no compiler flags.
function(stand_in_for_port package to headers options)
  file(GLOB ports "${library}/compat/ports/*.h")
  list(FILTER ports EXCLUDE REGEX "/Vector.h$")
  file(COPY ${ports} DESTINATION "${package}/${headers}")
  file(READ "${here}/${options}" text)
  file(APPEND "${package}/${to}/traer/compat/port_options.hpp" "\n${text}")
endfunction()

foreach(NAME IN ITEMS ofxTraer ofxTraerPhysics)
  set(addon "${OUT}/${NAME}")
  copy_library("${addon}" libs/traer/src)
  configure_file("${here}/openframeworks/addon_config.mk.in" "${addon}/addon_config.mk" @ONLY)
  file(COPY "${here}/openframeworks/ofxTraer.h" DESTINATION "${addon}/src")
endforeach()
stand_in_for_port("${OUT}/ofxTraerPhysics" libs/traer/src src openframeworks/port_options.in)

function(describe_block NAME INCLUDES)
  set(block "${OUT}/${NAME}")
  file(GLOB_RECURSE files RELATIVE "${block}" "${block}/src/*" "${block}/include/*")
  set(FILES "")
  foreach(folder IN LISTS INCLUDES)
    string(APPEND FILES "    <includePath system=\"true\">${folder}</includePath>\n")
  endforeach()
  foreach(file IN LISTS files)
    if(file MATCHES "[.]cpp$")
      string(APPEND FILES "    <source>${file}</source>\n")
    else()
      string(APPEND FILES "    <header>${file}</header>\n")
    endif()
  endforeach()
  string(REPLACE "CinderTraer" "org.traer.ports" ID "${NAME}")
  string(REPLACE "Traer" "org.traer.physics" ID "${ID}")
  configure_file("${here}/cinder/cinderblock.xml.in" "${block}/cinderblock.xml" @ONLY)
  configure_file("${here}/cinder/config.cmake.in" "${block}/proj/cmake/${NAME}Config.cmake" @ONLY)
  file(COPY "${here}/traer-flags.cmake" DESTINATION "${block}/proj/cmake")
endfunction()

copy_library("${OUT}/Traer" src)
describe_block(Traer src)
copy_library("${OUT}/CinderTraer" src)
stand_in_for_port("${OUT}/CinderTraer" src include cinder/port_options.in)
describe_block(CinderTraer "src;include")
