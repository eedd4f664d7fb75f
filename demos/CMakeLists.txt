# The scenes and their stage need no display, so the tests link them too. They take the library's
# headers here and its code from whoever links them, as the tests have two builds of it.
add_library(traer_headers INTERFACE)
target_include_directories(traer_headers INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_features(traer_headers INTERFACE cxx_std_17)
traer_link_glm(traer_headers INTERFACE)

file(GLOB sources CONFIGURE_DEPENDS stage/*.cpp scenes/*.cpp)
# The app builds this one with the GPU's fluid, and the tests without.
list(FILTER sources EXCLUDE REGEX "/scenes/ink.cpp$")
add_library(traer_scenes OBJECT ${sources})
target_link_libraries(traer_scenes PUBLIC traer_headers)
traer_build_together(traer_scenes 0)

if(TRAER_BUILD_WEB)
  add_executable(traer_gallery web/gallery.cpp web/painter.cpp scenes/ink.cpp)
  target_link_libraries(traer_gallery PRIVATE traer_scenes traer::gpu)
  target_compile_definitions(traer_gallery PRIVATE TRAER_GPU thread_local=static)  # As for traer_gpu.
  # With no dynamic execution, a Content-Security-Policy need not allow eval.
  target_link_options(traer_gallery PRIVATE --bind --no-entry -sMODULARIZE -sEXPORT_NAME=startEngine -sENVIRONMENT=web
                      -sALLOW_MEMORY_GROWTH -sMIN_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=FS,ENV -sDYNAMIC_EXECUTION=0)
endif()
if(NOT TRAER_BUILD_DEMOS)
  return()
endif()

# SFML 3 renamed its components and targets. A search that fails forgets SFML_DIR.
set(sfml_hint ${SFML_DIR})
find_package(SFML 3 CONFIG QUIET COMPONENTS Audio Graphics)
if(SFML_FOUND)
  set(sfml SFML::Audio SFML::Graphics)
else()
  find_package(SFML 2.5 CONFIG QUIET COMPONENTS audio graphics HINTS ${sfml_hint})
  set(sfml sfml-audio sfml-graphics)
endif()
if(NOT SFML_FOUND)
  message(FATAL_ERROR "The demos need SFML 2.5 or later. Run demos/run, which installs it, or "
                      "pass -DTRAER_BUILD_DEMOS=OFF.")
endif()

find_package(CLI11 2 CONFIG REQUIRED)

add_executable(traer_demos app/film.cpp app/main.cpp app/options.cpp app/shading.cpp app/speaker.cpp app/tone.cpp
               app/window.cpp scenes/ink.cpp)
target_link_libraries(traer_demos PRIVATE traer_scenes traer::fields ${sfml} CLI11::CLI11)
traer_build_together(traer_demos 0)
if(TARGET tinyobjloader::tinyobjloader)
  target_sources(traer_demos PRIVATE app/obj.cpp app/obj_text.cpp)
  target_link_libraries(traer_demos PRIVATE tinyobjloader::tinyobjloader)
else()
  message(STATUS "traer: the demos have no --model, as tinyobjloader 2 was not found")
  target_sources(traer_demos PRIVATE app/no_obj.cpp)
endif()
if(TARGET traer::gpu)
  target_compile_definitions(traer_demos PRIVATE TRAER_GPU)
  target_link_libraries(traer_demos PRIVATE traer::gpu traer::epoxy)
endif()

# Dear ImGui is a pkg-config module on Debian, and a CMake package in vcpkg.
if(TRAER_USE_IMGUI)
  find_package(OpenGL QUIET)
  find_package(imgui CONFIG QUIET)
  find_package(PkgConfig QUIET)
  if(TARGET imgui::imgui)
    set(imgui imgui::imgui)
  elseif(PKG_CONFIG_FOUND)
    pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
    set(imgui PkgConfig::imgui)
  endif()
endif()
if(TARGET "${imgui}" AND TARGET OpenGL::GL)
  target_sources(traer_demos PRIVATE app/panel.cpp)
  target_link_libraries(traer_demos PRIVATE ${imgui} OpenGL::GL)
else()
  message(STATUS "traer: the demos have no panel, as Dear ImGui is off or was not found")
  target_sources(traer_demos PRIVATE app/no_panel.cpp)
endif()
