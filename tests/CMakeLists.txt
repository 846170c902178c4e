find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
if(APPLE)
  list(FILTER support_sources EXCLUDE REGEX "/shortage[.]c$")
endif()
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ../src)
target_link_libraries(test_support PUBLIC fifteen PkgConfig::CMOCKA m $<$<PLATFORM_ID:Windows>:pthread>)
target_compile_definitions(test_support PRIVATE FIFTEEN_SANITIZED=$<CONFIG:Sanitize>
  FIFTEEN_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")

# The labels decide which steps of scripts/run-checks run a test:
#   slow         `make check` runs it in place of `make test`, and the sanitizers leave it out
#   unsanitized  the sanitizers leave it out
#   threaded     it runs the library on several threads, so the thread sanitizer runs it too
set(slow "_slow$")
set(unsanitized "^test_(.*_large|cluster|docs|manual|mathematics|terminal_.*)$")
set(threaded analysis anytime automaton bae beam cache census checkpoint "graph_short.*" mtm remote search shorten solve
  streams tables threads)
list(JOIN threaded | threaded)
set(threaded "^test_(${threaded})$")
add_custom_target(threaded_tests)

# Labels a test by the name of its file. `program` is the target that it runs.
function(label_test test name program)
  if(name MATCHES "${slow}")
    set_tests_properties(${test} PROPERTIES LABELS slow)
  elseif(name MATCHES "${unsanitized}")
    # The longest are among these, and a cost makes them start first.
    set_tests_properties(${test} PROPERTIES LABELS unsanitized COST 100)
  elseif(name MATCHES "${threaded}")
    set_tests_properties(${test} PROPERTIES LABELS threaded)
    add_dependencies(threaded_tests ${program})
  endif()
endfunction()

# The tests of shortages take the place of these functions. LibTomMath must be static to call them.
set(wrapped malloc calloc realloc free pages_allocate pages_free)
if(NOT WIN32)
  list(APPEND wrapped scandir64 pthread_create)
endif()
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
find_library(TOMMATH_ARCHIVE libtommath.a)

# Each library/test_*.c is one program.
file(GLOB test_sources CONFIGURE_DEPENDS library/test_*.c)
if(WIN32)
  list(FILTER test_sources EXCLUDE REGEX "_posix[.]c$")
else()
  list(FILTER test_sources EXCLUDE REGEX "_windows[.]c$")
endif()
# Apple's linker has no --wrap.
if(APPLE)
  list(FILTER test_sources EXCLUDE REGEX "/test_shortage[^/]*$")
endif()
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  label_test(${name} ${name} ${name})
  if(name MATCHES "^test_shortage")
    target_link_options(${name} PRIVATE ${wrapped})
    if(TOMMATH_ARCHIVE)
      target_link_libraries(${name} PRIVATE fifteen ${TOMMATH_ARCHIVE})
    endif()
  endif()
endforeach()
foreach(name test_fixtures test_stored_files)
  target_compile_definitions(${name} PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
endforeach()

if(NOT TARGET fifteen_command)
  return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Makes each FOLDER/test_NAME.py the test FOLDER.test_NAME.
function(add_python_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.py)
  list(FILTER sources EXCLUDE REGEX /test_release.py$) # It is a step of its own.
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME ${folder}.${name} COMMAND Python3::Interpreter -B -m unittest -v ${name}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_tests_properties(${folder}.${name} PROPERTIES ENVIRONMENT
      "FIFTEEN_COMMAND=$<TARGET_FILE:fifteen_command>;FIFTEEN_BUILD=${PROJECT_BINARY_DIR}")
    label_test(${folder}.${name} ${name} fifteen_command)
  endforeach()
endfunction()

add_python_tests(command)
# The sanitizers' builds install nothing, and so leave these out.
if(FIFTEEN_INSTALL)
  add_python_tests(scripts)
  add_python_tests(shipping)
endif()
