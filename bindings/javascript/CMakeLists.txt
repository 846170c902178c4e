# The WebAssembly module. build.js puts it into the package.
file(GLOB bridge_sources CONFIGURE_DEPENDS bridge/*.c)
# The objects are linked directly, as the system's ar cannot index WebAssembly.
add_executable(fifteen_wasm ${bridge_sources} $<TARGET_OBJECTS:fifteen>)
set_target_properties(fifteen PROPERTIES EXCLUDE_FROM_ALL ON)
set_target_properties(fifteen_wasm PROPERTIES OUTPUT_NAME fifteen SUFFIX .wasm
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(fifteen_wasm PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(fifteen_wasm PRIVATE ${FIFTEEN_WARNINGS})
# Link-time optimisation makes new calls to the C library, so what stands in for it must stay out.
set_source_files_properties(bridge/math.c PROPERTIES COMPILE_OPTIONS -fno-lto)
# With the stack first, an overflow traps instead of overwriting data. -O0 keeps clang from running
# wasm-opt itself, with its defaults.
target_link_options(fifteen_wasm PRIVATE -mexec-model=reactor -O0
  LINKER:--lto-O2,--stack-first,-z,stack-size=1048576,--strip-debug)
# Inlining into the only caller would make the module compress less well.
add_custom_command(TARGET fifteen_wasm POST_BUILD
  COMMAND wasm-opt -Oz --one-caller-inline-max-function-size=0
    $<TARGET_FILE:fifteen_wasm> -o $<TARGET_FILE:fifteen_wasm>)
