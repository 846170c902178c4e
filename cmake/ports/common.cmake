# The end of each toolchain file here: it confines searches to the libraries of that file's system.
get_filename_component(port ${CMAKE_CURRENT_LIST_DIR}/../../build/ports/${port} ABSOLUTE)
set(CMAKE_FIND_ROOT_PATH ${port})
set(CMAKE_SYSTEM_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(ENV{PKG_CONFIG_LIBDIR} ${port}/lib/pkgconfig)

if(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
  set(CMAKE_C_COMPILER ${port}/bin/cc)
  set(CMAKE_AR ${port}/bin/ar CACHE FILEPATH "")
  set(CMAKE_RANLIB ${port}/bin/ranlib CACHE FILEPATH "")
  # CMake insists on one, but would only run it to install.
  set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool CACHE FILEPATH "")
  set(CMAKE_DISABLE_FIND_PACKAGE_MPI ON)
  set(CMAKE_SIZEOF_VOID_P 8) # zig refuses an option in the probe that would find this.
endif()
