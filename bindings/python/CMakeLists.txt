# What pip builds: the shared library with its dependencies inside, to lie beside the Python code.
cmake_minimum_required(VERSION 3.18)
project(libfifteen LANGUAGES C)

find_path(XXHASH_INCLUDE_DIR xxhash.h)
find_path(TOMMATH_INCLUDE_DIR tommath.h)
find_library(TOMMATH_LIBRARY NAMES libtommath.a tommath)
if(NOT XXHASH_INCLUDE_DIR OR NOT TOMMATH_INCLUDE_DIR OR NOT TOMMATH_LIBRARY)
  message(FATAL_ERROR "Building libfifteen needs the development packages of xxHash and LibTomMath. "
                      "On Debian and Ubuntu: apt install libxxhash-dev libtommath-dev")
endif()

add_subdirectory(../.. library)
set_target_properties(fifteen_shared PROPERTIES EXCLUDE_FROM_ALL OFF NO_SONAME ON)
# Without a version, the library is one file and no links.
set_property(TARGET fifteen_shared PROPERTY VERSION)
set_property(TARGET fifteen_shared PROPERTY SOVERSION)
set_property(TARGET fifteen_shared PROPERTY PREFIX lib)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # LibTomMath's names stay inside, so that they cannot meet another copy's.
  target_link_options(fifteen_shared PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS fifteen_shared LIBRARY DESTINATION fifteen RUNTIME DESTINATION fifteen
  ARCHIVE DESTINATION ${SKBUILD_NULL_DIR})

# Each dependency states its licence in the comments that open its header.
function(carry_licence name header)
  file(READ ${header} opening LIMIT 4096)
  string(REGEX MATCH "^(/[*][^#!]*[*]/\n)" notice "${opening}")
  if(NOT notice MATCHES "Licen[cs]e")
    message(FATAL_ERROR "There is no licence at the top of ${header}")
  endif()
  file(WRITE ${PROJECT_BINARY_DIR}/${name}.txt "${notice}")
  install(FILES ${PROJECT_BINARY_DIR}/${name}.txt DESTINATION ${SKBUILD_METADATA_DIR}/licenses)
endfunction()

carry_licence(xxHash ${XXHASH_INCLUDE_DIR}/xxhash.h)
carry_licence(LibTomMath ${TOMMATH_INCLUDE_DIR}/tommath.h)
