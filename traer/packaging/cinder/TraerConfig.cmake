# For ci_make_app(... BLOCKS Traer). The app supplies GLM, which the compiled part does not use.
if(NOT TARGET Traer)
  get_filename_component(Traer_SOURCE "${CMAKE_CURRENT_LIST_DIR}/../../src" ABSOLUTE)
  file(GLOB_RECURSE Traer_FILES "${Traer_SOURCE}/*.cpp")
  add_library(Traer STATIC ${Traer_FILES})
  target_include_directories(Traer PUBLIC "${Traer_SOURCE}")
  target_compile_features(Traer PUBLIC cxx_std_17)

  find_package(Threads REQUIRED)
  target_link_libraries(Traer PRIVATE Threads::Threads)

  find_package(hwy CONFIG QUIET)
  if(TARGET hwy::hwy)
    target_compile_definitions(Traer PRIVATE TRAER_HIGHWAY)
    target_link_libraries(Traer PRIVATE hwy::hwy)
  endif()
endif()
