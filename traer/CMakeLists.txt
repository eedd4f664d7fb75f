include(GNUInstallDirs)
include(packaging/traer-flags.cmake)
include(packaging/traer-glm.cmake)

find_package(Threads REQUIRED)

# Highway's own build names its target hwy; its installed package, hwy::hwy.
if(TRAER_USE_HIGHWAY AND NOT TARGET hwy AND NOT TARGET hwy::hwy)
  find_package(hwy CONFIG QUIET)
endif()
if(TRAER_USE_HIGHWAY AND TARGET hwy::hwy)
  set(highway hwy::hwy)
elseif(TRAER_USE_HIGHWAY AND TARGET hwy)
  set(highway hwy)
elseif(TRAER_USE_HIGHWAY)
  message(STATUS "traer: Highway was not found, so the kernels are scalar: same results, less speed")
endif()

# Where Debug and Release are installed side by side, their libraries need names of their own.
get_property(has_configs GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
set(TRAER_DEBUG_POSTFIX "${CMAKE_DEBUG_POSTFIX}" CACHE INTERNAL "")
if((has_configs OR MSVC) AND NOT DEFINED CMAKE_DEBUG_POSTFIX)
  set(TRAER_DEBUG_POSTFIX d CACHE INTERNAL "")
endif()

# Compiles `sources`, from the caller's scope, with the library's settings.
function(traer_compile name highway)
  add_library(${name} ${sources})
  target_include_directories(${name} PUBLIC
    "$<BUILD_INTERFACE:${traer_SOURCE_DIR}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  traer_set_flags(${name})
  set_target_properties(${name} PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON DEBUG_POSTFIX "${TRAER_DEBUG_POSTFIX}")
  target_link_libraries(${name} PRIVATE ${CMAKE_THREAD_LIBS_INIT})
  if(highway)
    target_compile_definitions(${name} PRIVATE TRAER_HIGHWAY)
    target_link_libraries(${name} PRIVATE ${highway})
  endif()
endfunction()

file(GLOB_RECURSE all CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE sources fields/*.cpp)
traer_compile(traer_fields "${highway}")
list(REMOVE_ITEM all ${sources})
list(FILTER all EXCLUDE REGEX "/traer/(gpu|web)/([a-z]+/)?[^/]+$")
if(EMSCRIPTEN)
  list(FILTER all EXCLUDE REGEX "/java_text.cpp$")  # Debian's has no to_chars for floats.
endif()
set(sources ${all})
traer_compile(traer "${highway}")
target_link_libraries(traer_fields PUBLIC traer)

add_library(traer::traer ALIAS traer)
add_library(traer::fields ALIAS traer_fields)
set_target_properties(traer_fields PROPERTIES EXPORT_NAME fields)
if(NOT TRAER_INSTALL)
  set_target_properties(traer_fields PROPERTIES EXCLUDE_FROM_ALL ON)  # Built only if it is linked.
endif()
traer_link_glm(traer INTERFACE)
set(TRAER_HIGHWAY_TARGET "${highway}" PARENT_SCOPE)

include(gpu/gpu.cmake)

# Opt-in, because names such as Particle.h are common in sketches.
add_library(traer_ports INTERFACE)
add_library(traer::ports ALIAS traer_ports)
set_target_properties(traer_ports PROPERTIES EXPORT_NAME ports)
target_link_libraries(traer_ports INTERFACE traer)
target_include_directories(traer_ports INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/compat/ports>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/traer/compat/ports>")

add_custom_target(traer_addons
  COMMAND "${CMAKE_COMMAND}" "-DOUT=${PROJECT_BINARY_DIR}/addons" "-DVERSION=${PROJECT_VERSION}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/packaging/addons.cmake"
  VERBATIM)

if(TRAER_INSTALL)
  include(packaging/install.cmake)
endif()
