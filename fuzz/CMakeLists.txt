# Only the readers report their coverage. That aims the fuzzer at them, and leaves the searches at
# full speed for the other tests of the same build.
set(src ${PROJECT_SOURCE_DIR}/src)
find_sources(readers text/*.c game/*.c nim/position.c nim/rules.c model/board.c model/play.c
  model/puzzle.c solve/checkpoint.c solve/snapshot.c pdb/file.c base/varint.c)
set_property(SOURCE ${readers} DIRECTORY ${PROJECT_SOURCE_DIR}
  APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(fuzz_support STATIC ${support_sources})
target_include_directories(fuzz_support PUBLIC . ${src})
target_compile_options(fuzz_support PUBLIC ${FIFTEEN_WARNINGS})
target_link_libraries(fuzz_support PUBLIC fifteen)

# Each NAME.c is one fuzzer, and a test that runs it.
add_custom_target(fuzzers)
file(GLOB fuzzer_sources CONFIGURE_DEPENDS *.c)
foreach(source ${fuzzer_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
  add_test(NAME fuzz.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:fuzz_${name}>)
endforeach()
