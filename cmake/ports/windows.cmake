# A toolchain file: builds for Windows with mingw-w64, against what scripts/fetch-port-libraries has
# built, and runs the tests under wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

set(port windows)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
