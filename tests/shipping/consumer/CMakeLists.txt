# Somebody else's project. It fetches fifteen if given a URL, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.16)
project(consumer LANGUAGES C)

if(URL)
  include(FetchContent)
  FetchContent_Declare(fifteen GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(fifteen)
else()
  find_package(fifteen 0.1 REQUIRED)
endif()

foreach(library fifteen static)
  add_executable(with_${library} ../../../examples/solve.c)
  target_link_libraries(with_${library} PRIVATE fifteen::${library})
endforeach()
