# The tests make their contexts through EGL, which macOS and Windows lack.
if(NOT EXISTS "${TRAER_EPOXY_INCLUDE_DIR}/epoxy/egl.h")
  return()
endif()

file(GLOB cases CONFIGURE_DEPENDS *.cpp)
add_executable(unit_gpu ${cases})
target_link_libraries(unit_gpu PRIVATE traer_test_files traer::gpu traer::epoxy doctest::doctest)
traer_build_together(unit_gpu 0)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Mesa can pass for an older driver. Without OpenGL 3.3, a context is one of OpenGL ES.
add_test(NAME gpu_compute COMMAND unit_gpu --compute)
add_test(NAME gpu_opengl_3_3 COMMAND unit_gpu --fragment)
add_test(NAME gpu_opengl_es COMMAND unit_gpu --fragment --test-suite-exclude=laws)
set_tests_properties(gpu_opengl_3_3 PROPERTIES ENVIRONMENT
                     "MESA_GL_VERSION_OVERRIDE=3.3COMPAT;MESA_GLSL_VERSION_OVERRIDE=330")
set_tests_properties(gpu_opengl_es PROPERTIES ENVIRONMENT
                     "MESA_GL_VERSION_OVERRIDE=2.1;MESA_GLES_VERSION_OVERRIDE=3.0")
set_tests_properties(gpu_compute gpu_opengl_3_3 gpu_opengl_es PROPERTIES LABELS platforms)

# The default report goes to stderr, from a step that did not wait for it.
add_test(NAME gpu_warning COMMAND unit_gpu --fragment "--test-case=with no handler*")
set_tests_properties(gpu_warning PROPERTIES PASS_REGULAR_EXPRESSION "the solver did not converge")
