include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/liminal)
install(TARGETS ${liminal_library_targets} EXPORT liminal COMPONENT library)
install(DIRECTORY include/liminal TYPE INCLUDE COMPONENT library)
install(EXPORT liminal NAMESPACE liminal:: FILE targets.cmake DESTINATION ${package_folder} COMPONENT library)
file(CONFIGURE OUTPUT liminal-config.cmake @ONLY CONTENT [[
set(LIMINAL_FORMATS @LIMINAL_FORMATS@)
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
]])
write_basic_package_version_file(liminal-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/liminal-config.cmake
  ${PROJECT_BINARY_DIR}/liminal-config-version.cmake DESTINATION ${package_folder} COMPONENT library)

if(NOT LIMINAL_PROGRAM)
  return()
endif()
set_target_properties(liminal PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS liminal RUNTIME_DEPENDENCY_SET needed COMPONENT program)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/liminal/web levels DESTINATION share/liminal COMPONENT program OPTIONAL)
install(DIRECTORY docs DESTINATION share/liminal COMPONENT program)
install(FILES LICENSE README.md CHANGELOG.md CONTRIBUTING.md DESTINATION share/liminal COMPONENT program)

# For an archive that runs anywhere: every library but the system's own.
install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()" COMPONENT bundled EXCLUDE_FROM_ALL)
install(RUNTIME_DEPENDENCY_SET needed
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
  DIRECTORIES $ENV{CMAKE_PREFIX_PATH}/lib
  LIBRARY DESTINATION lib COMPONENT bundled EXCLUDE_FROM_ALL)
