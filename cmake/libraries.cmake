# The libraries for users, fifteen::fifteen (shared) and fifteen::static. Each shows only the API.

# It rises whenever a release would break a program that was built with the one before.
set(abi_version 0)

include(CheckCCompilerFlag)
set_target_properties(fifteen PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Without this, a public function could not be inlined into its neighbours.
check_c_compiler_flag("-Werror -fno-semantic-interposition" FIFTEEN_CAN_FORBID_INTERPOSITION)
if(FIFTEEN_CAN_FORBID_INTERPOSITION)
  target_compile_options(fifteen PRIVATE -fno-semantic-interposition)
endif()

function(add_public_library kind name)
  string(TOLOWER fifteen_${kind} target)
  add_library(${target} ${kind} ${ARGN})
  add_library(fifteen::${name} ALIAS ${target})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE
    $<BUILD_INTERFACE:${TOMMATH_LIBRARY}> $<INSTALL_INTERFACE:tommath> Threads::Threads m)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME fifteen EXPORT_NAME ${name} LINKER_LANGUAGE C)
  if(NOT FIFTEEN_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  add_dependencies(${target} fifteen)
  set(public_libraries ${public_libraries} ${target} PARENT_SCOPE)
endfunction()

add_public_library(SHARED fifteen $<TARGET_OBJECTS:fifteen>)
set_target_properties(fifteen_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${abi_version})
# Windows has no hidden visibility, so the linker is given the names to export.
if(WIN32)
  set(symbols ${PROJECT_SOURCE_DIR}/packaging/symbols.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${symbols})
  file(READ ${symbols} exports)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/fifteen.def CONTENT "EXPORTS\n${exports}")
  target_sources(fifteen_shared PRIVATE ${PROJECT_BINARY_DIR}/fifteen.def)
  # A program from another compiler has no libgcc to lend it.
  target_link_options(fifteen_shared PRIVATE -static-libgcc)
endif()

# Hidden visibility means nothing in an archive, whose names, such as text_free, would clash with a
# program's own. So the objects are joined into one, and all names in it are made local but those of
# the API and of the compiler.
set(join ${CMAKE_LINKER} -r --whole-archive)
set(seal ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=fifteen_* --keep-global-symbol=__*)
if(APPLE)
  # Apple's linker makes hidden names local as it joins.
  list(TRANSFORM processors PREPEND "-arch;" OUTPUT_VARIABLE architectures)
  set(join ${CMAKE_C_COMPILER} ${architectures} -r -nostdlib -Wl,-all_load)
  set(seal test -s)
endif()

function(try_sealing result)
  set(probe ${PROJECT_BINARY_DIR}/CMakeFiles/seal-probe)
  file(WRITE ${probe}.c "int probe;\n")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  try_compile(FIFTEEN_PROBE_COMPILES ${probe} ${probe}.c
    COMPILE_DEFINITIONS -fno-lto COPY_FILE ${probe}.a)
  execute_process(COMMAND ${join} ${probe}.a -o ${probe}.o RESULT_VARIABLE joined ERROR_QUIET)
  execute_process(COMMAND ${seal} ${probe}.o RESULT_VARIABLE sealed ERROR_QUIET)
  string(COMPARE EQUAL "${joined} ${sealed}" "0 0" ${result})
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

try_sealing(can_seal)
if(NOT can_seal)
  message(WARNING "There will be no static libfifteen, as this toolchain's ld and objcopy cannot "
                  "hide its internal names. The shared library and the command are not affected.")
  return()
endif()

# Names in code that is left for the linker to compile are out of objcopy's reach.
target_compile_options(fifteen PRIVATE -fno-lto)
add_custom_command(OUTPUT fifteen.o
  COMMAND ${join} $<TARGET_FILE:fifteen> -o fifteen.o
  COMMAND ${seal} fifteen.o
  DEPENDS fifteen VERBATIM)
add_public_library(STATIC static ${PROJECT_BINARY_DIR}/fifteen.o)
