# A toolchain file: builds for macOS on Arm64 with what scripts/fetch-port-libraries has fetched.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(port macos-arm64)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
