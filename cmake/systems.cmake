# How the build differs on macOS, on Windows and for WebAssembly.
include(CheckCCompilerFlag)

if(MSVC)
  message(FATAL_ERROR "The source uses the extensions of gcc and clang. Build it with mingw-w64, as "
                      "MSYS2 has it; programs from Visual C++ can call the DLL.")
endif()

# mingw-w64's isinf() and its relatives set this warning off whenever they are given a double.
if(WIN32)
  list(APPEND FIFTEEN_WARNINGS -Wno-float-conversion)
endif()

# Recent releases of clang, such as Apple's, would object to every enum constant beside a double.
if(CMAKE_C_COMPILER_ID MATCHES "Clang")
  list(APPEND FIFTEEN_WARNINGS -Wno-enum-float-conversion)
endif()

# Homebrew keeps its ICU and ncurses out of the search path, as macOS has older ones.
if(APPLE AND NOT CMAKE_CROSSCOMPILING)
  find_program(HOMEBREW brew)
  if(HOMEBREW)
    execute_process(COMMAND ${HOMEBREW} --prefix OUTPUT_VARIABLE brewed OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND CMAKE_PREFIX_PATH ${brewed}/opt/icu4c ${brewed}/opt/ncurses ${brewed})
  endif()
endif()

# A build for macOS may be for the other processor, or for both.
set(processors ${CMAKE_SYSTEM_PROCESSOR})
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(processors ${CMAKE_OSX_ARCHITECTURES})
endif()

# A file in a folder named wasm or windows is for that system alone, where it stands in for the file
# of the same name in the folder above.
function(choose_sources_for_system list)
  set(sources ${${list}})
  foreach(system wasm windows)
    file(GLOB ${system}_sources ${PROJECT_SOURCE_DIR}/src/*/${system}/*.c)
    list(REMOVE_ITEM sources ${${system}_sources})
  endforeach()
  if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
    set(own ${wasm_sources})
  elseif(WIN32)
    set(own ${windows_sources})
    list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/src/platform/cgroup.c)
  else()
    set(own "")
  endif()
  foreach(source ${own})
    string(REGEX REPLACE "/[^/]*(/[^/]*)$" "\\1" replaced ${source})
    list(REMOVE_ITEM sources ${replaced})
  endforeach()
  set(${list} ${sources} ${own} PARENT_SCOPE)
endfunction()

# Gives some files the options that follow, which are for x86-64 alone.
function(set_vector_options sources)
  set(options ${ARGN})
  if("arm64" IN_LIST processors)
    list(TRANSFORM options PREPEND "-Xarch_x86_64;")
  endif()
  # On Windows gcc spills vectors with instructions that need more alignment than it gives the stack
  # (its bug 54412). The assembler can use the unaligned ones instead, which are as fast.
  if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    check_c_compiler_flag(-Wa,-muse-unaligned-vector-move FIFTEEN_CAN_UNALIGN_VECTORS)
    if(NOT FIFTEEN_CAN_UNALIGN_VECTORS)
      message(FATAL_ERROR "On Windows, gcc needs binutils 2.38 or later to compile AVX correctly.")
    endif()
    list(APPEND options -Wa,-muse-unaligned-vector-move)
  endif()
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${options}")
endfunction()
