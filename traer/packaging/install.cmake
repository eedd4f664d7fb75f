# Install rules, the files that let find_package and pkg-config find the result, and CPack.
include(CMakePackageConfigHelpers)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/traer")
if(highway AND NOT BUILD_SHARED_LIBS)
  set(needs_highway TRUE)
else()
  set(needs_highway FALSE)
endif()

install(TARGETS traer traer_fields traer_ports EXPORT traer-targets)
install(DIRECTORY ./ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/traer" FILES_MATCHING
        PATTERN "*.hpp" PATTERN "*.h" PATTERN "*-inl.hpp" EXCLUDE PATTERN packaging EXCLUDE
        PATTERN web EXCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${CMAKE_INSTALL_DOCDIR}")

install(EXPORT traer-targets NAMESPACE traer:: DESTINATION "${config_dir}")
configure_file(packaging/traer-config.cmake.in traer-config.cmake @ONLY)
write_basic_package_version_file(traer-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/traer-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/traer-config-version.cmake" packaging/traer-glm.cmake
        DESTINATION "${config_dir}")

# Paths are relative to the .pc file, so that a package works wherever it is unpacked.
file(RELATIVE_PATH lib_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
if(needs_highway)
  set(pc_requires libhwy)
endif()
# GLM 1.0 has no such file of its own, so say where its headers are unless the compiler looks there.
if(TARGET glm::glm)
  get_target_property(glm_hints glm::glm INTERFACE_INCLUDE_DIRECTORIES)
endif()
if(TARGET glm::glm-header-only)
  get_target_property(glm_hints glm::glm-header-only INTERFACE_INCLUDE_DIRECTORIES)
endif()
find_path(TRAER_PC_GLM_DIR glm/glm.hpp HINTS ${GLM_INCLUDE_DIR} ${glm_hints})
mark_as_advanced(TRAER_PC_GLM_DIR)
if(TRAER_PC_GLM_DIR AND NOT TRAER_PC_GLM_DIR IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  string(REPLACE " " "\\ " pc_glm "${TRAER_PC_GLM_DIR}")
  set(pc_glm " -I${pc_glm}")
endif()
configure_file(packaging/traer.pc.in traer.pc @ONLY)
configure_file(packaging/traer-fields.pc.in traer-fields.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/traer.pc" "${CMAKE_CURRENT_BINARY_DIR}/traer-fields.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# An export of its own, so that a project without libepoxy can still use the rest.
if(TARGET traer_gpu)
  install(TARGETS traer_gpu EXPORT traer-gpu-targets)
  install(EXPORT traer-gpu-targets NAMESPACE traer:: DESTINATION "${config_dir}")
  install(FILES packaging/traer-epoxy.cmake DESTINATION "${config_dir}")
  configure_file(packaging/traer-gpu.pc.in traer-gpu.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/traer-gpu.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()

if(TRAER_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_CONTACT "The traer authors")
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_SOURCE_IGNORE_FILES "/build[^/]*/" "/[.]git/")
  set(CPACK_DEBIAN_PACKAGE_NAME libtraer-dev)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libglm-dev)
  if(highway)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libhwy-dev")
  endif()
  include(CPack)
endif()
