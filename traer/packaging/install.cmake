# Install rules, and the files that let find_package find the result.
include(CMakePackageConfigHelpers)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/traer")
if(highway AND NOT BUILD_SHARED_LIBS)
  set(needs_highway TRUE)
else()
  set(needs_highway FALSE)
endif()

install(TARGETS traer EXPORT traer-targets)
install(DIRECTORY ./ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/traer" FILES_MATCHING
        PATTERN "*.hpp" PATTERN "*-inl.hpp" EXCLUDE PATTERN packaging EXCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${CMAKE_INSTALL_DOCDIR}")

install(EXPORT traer-targets NAMESPACE traer:: DESTINATION "${config_dir}")
configure_file(packaging/traer-config.cmake.in traer-config.cmake @ONLY)
write_basic_package_version_file(traer-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/traer-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/traer-config-version.cmake" packaging/traer-glm.cmake
        DESTINATION "${config_dir}")
