# What is installed, and how it is packaged. Every path is relative, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

install(TARGETS ${public_libraries} EXPORT libraries INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/fifteen TYPE INCLUDE)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md TYPE DOC OPTIONAL)
install(DIRECTORY ../docs ../examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/web/index.html DESTINATION ${CMAKE_INSTALL_DATADIR}/fifteen OPTIONAL)

set(cmake_directory ${CMAKE_INSTALL_LIBDIR}/cmake/fifteen)
write_basic_package_version_file(fifteen-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT libraries NAMESPACE fifteen:: FILE fifteen-targets.cmake DESTINATION ${cmake_directory})
install(FILES fifteen-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/fifteen-config-version.cmake
  DESTINATION ${cmake_directory})

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
# On macOS a program finds the library only by a path that it was linked with.
set(run_path "")
if(APPLE)
  set(run_path " -Wl,-rpath,\${libdir}")
endif()
configure_file(fifteen.pc.in fifteen.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fifteen.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET fifteen_command)
  include(command.cmake)
endif()
if(standalone AND NOT APPLE AND NOT WIN32)
  include(debian.cmake)
endif()
