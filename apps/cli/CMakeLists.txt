find_package(PkgConfig REQUIRED)
pkg_check_modules(COMMAND_LIBRARIES REQUIRED IMPORTED_TARGET popt jansson stb)

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS *.c)
add_executable(fifteen_command ${command_sources})
target_include_directories(fifteen_command PRIVATE .)
target_compile_options(fifteen_command PRIVATE ${FIFTEEN_WARNINGS})
target_link_libraries(fifteen_command PRIVATE fifteen PkgConfig::COMMAND_LIBRARIES m)
set_target_properties(fifteen_command PROPERTIES
  OUTPUT_NAME fifteen RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
