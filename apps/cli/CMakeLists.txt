find_package(PkgConfig REQUIRED)
pkg_check_modules(COMMAND_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL
  icu-uc popt jansson libpng libjpeg libexif)

# All but main(), so that fifteen-mpi can have its own.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM command_sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(fifteen_cli OBJECT ${command_sources})
target_include_directories(fifteen_cli PUBLIC . PRIVATE ..)
target_compile_options(fifteen_cli PUBLIC ${FIFTEEN_WARNINGS})
target_link_libraries(fifteen_cli PUBLIC fifteen PkgConfig::COMMAND_LIBRARIES m)

add_executable(fifteen_command main.c)
target_link_libraries(fifteen_command PRIVATE fifteen_cli)
set_target_properties(fifteen_command PROPERTIES
  OUTPUT_NAME fifteen RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
