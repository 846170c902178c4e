# The games are part of the command. They save through the library's own code for atomic files,
# which is not public, and so is compiled again here.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CURSES REQUIRED IMPORTED_TARGET GLOBAL ncursesw)

file(GLOB_RECURSE terminal_sources CONFIGURE_DEPENDS *.c)
add_library(fifteen_terminal OBJECT ${terminal_sources}
  ${PROJECT_SOURCE_DIR}/src/platform/files.c ${PROJECT_SOURCE_DIR}/src/platform/paths.c)
target_include_directories(fifteen_terminal PRIVATE . ../cli ${PROJECT_SOURCE_DIR}/src INTERFACE ..)
target_compile_options(fifteen_terminal PRIVATE ${FIFTEEN_WARNINGS})
target_compile_definitions(fifteen_terminal PRIVATE NCURSES_NOMACROS)
target_link_libraries(fifteen_terminal PRIVATE fifteen PkgConfig::CURSES Threads::Threads)
target_link_libraries(fifteen_command PRIVATE fifteen_terminal)
