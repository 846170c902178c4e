cmake_minimum_required(VERSION 3.16)
project(fifteen VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Solve, explain, deal and play sliding-tile puzzles and Nim")

# Inside another project only the library is built, and that project's settings stand.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" standalone)
include(CMakeDependentOption)
cmake_dependent_option(FIFTEEN_BUILD_COMMAND "Build the fifteen command" ${standalone} "NOT WIN32" OFF)
option(FIFTEEN_BUILD_TESTS "Build the tests, examples and tools" OFF)
option(FIFTEEN_BUILD_FUZZERS "With the tests, build the fuzzers; needs clang and its sanitizers" OFF)
option(FIFTEEN_INSTALL "Make the rules to install and package" ${standalone})
option(FIFTEEN_WERROR "Treat warnings in the source as errors" OFF)

if(standalone)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)

set(FIFTEEN_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2
    -Wstrict-prototypes -Wmissing-prototypes $<$<BOOL:${FIFTEEN_WERROR}>:-Werror>)
include(cmake/systems.cmake)

# Sets `result` to the files under src/ that match the patterns. A pattern that matches nothing is
# an error, so that a renamed file does not quietly lose its options.
function(find_sources result)
  foreach(pattern ${ARGN})
    file(GLOB_RECURSE matches CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${pattern})
    if(NOT matches)
      message(FATAL_ERROR "No source matches src/${pattern}")
    endif()
    list(APPEND found ${matches})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
choose_sources_for_system(library_sources)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  # The header's own directory would bring the host's C library with it.
  configure_file(${XXHASH_INCLUDE_DIR}/xxhash.h headers/xxhash.h COPYONLY)
  set(system_headers ${PROJECT_BINARY_DIR}/headers)
  # The inner loops of the searches are built for speed, and the rest for size. Link-time
  # optimisation would inline them into the rest.
  find_sources(hot_sources heuristics/kernel.c heuristics/loop_portable.c heuristics/database.c
    heuristics/manhattan.c heuristics/zpdb/build.c heuristics/zpdb/zpdb.c bfs/layers.c
    beam/grid/board.c beam/grid/network.c beam/grid/potential.c beam/grid/search.c)
  set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS "-O2;-fno-lto")
else()
  find_package(Threads REQUIRED)
  find_path(TOMMATH_INCLUDE_DIR tommath.h REQUIRED)
  find_library(TOMMATH_LIBRARY tommath REQUIRED)
  set(system_headers ${XXHASH_INCLUDE_DIR} ${TOMMATH_INCLUDE_DIR})
  set(system_libraries ${TOMMATH_LIBRARY} Threads::Threads m)
endif()

# This archive shows its internal symbols, and is for this tree alone. cmake/libraries.cmake makes
# those for users from the same objects.
add_library(fifteen STATIC ${library_sources})
target_include_directories(fifteen PUBLIC include PRIVATE src)
target_include_directories(fifteen SYSTEM PRIVATE ${system_headers})
# Fused multiply-adds would make repeatable searches differ between processors.
target_compile_options(fifteen PRIVATE ${FIFTEEN_WARNINGS} -ffp-contract=off)
target_compile_definitions(fifteen PRIVATE FIFTEEN_VERSION="${PROJECT_VERSION}")
target_link_libraries(fifteen PRIVATE ${system_libraries})
set_target_properties(fifteen PROPERTIES OUTPUT_NAME fifteen_internal C_VISIBILITY_PRESET hidden)

# Only these files may use wider instructions, and they run only where the processor has them.
if(processors MATCHES "x86_64|AMD64|amd64")
  file(GLOB_RECURSE avx2_sources src/*_avx2.c)
  file(GLOB_RECURSE avx512_sources src/*_avx512.c)
  # With the functions aligned, the speed of a kernel does not depend on the code linked before it.
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt -falign-functions=64)
  set_vector_options("${avx2_sources}" ${avx2_flags})
  set_vector_options("${avx512_sources}" ${avx2_flags} -mavx512f -mavx512bw -mavx512dq)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  add_subdirectory(bindings/javascript)
  return()
endif()

include(cmake/libraries.cmake)

if(FIFTEEN_BUILD_COMMAND)
  add_subdirectory(apps/cli)
  add_subdirectory(apps/terminal)
  add_subdirectory(apps/mpi)
endif()

if(FIFTEEN_INSTALL)
  add_subdirectory(packaging)
endif()

if(FIFTEEN_BUILD_TESTS)
  enable_testing()
  if(FIFTEEN_INSTALL)
    add_subdirectory(examples)
  endif()
  add_subdirectory(tests)
  add_subdirectory(tools)
  if(FIFTEEN_BUILD_FUZZERS)
    add_subdirectory(fuzz)
  endif()
endif()
