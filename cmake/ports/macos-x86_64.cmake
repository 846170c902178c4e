# A toolchain file: builds for macOS on x86-64 with what scripts/fetch-port-libraries has fetched.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(port macos-x86_64)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
