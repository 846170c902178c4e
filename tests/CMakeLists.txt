find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ../src)
target_link_libraries(test_support PUBLIC fifteen PkgConfig::CMOCKA m)
target_compile_definitions(test_support PRIVATE FIFTEEN_SANITIZED=$<CONFIG:Sanitize>
  FIFTEEN_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")

# The tests that run the library on several threads, which are those for the thread sanitizer.
set(threaded "^test_(beam|cache|census|checkpoint|graph_short|graph_shortest|mtm|search|shorten|solve|streams|tables)$")
add_custom_target(threaded_tests)

# Each test_*.c is one program.
file(GLOB test_sources CONFIGURE_DEPENDS library/test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  if(name MATCHES "${threaded}")
    set_tests_properties(${name} PROPERTIES LABELS threaded)
    add_dependencies(threaded_tests ${name})
  endif()
endforeach()
target_compile_definitions(test_fixtures PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

# These two take the place of the system's functions; LibTomMath must be static to call them too.
find_library(TOMMATH_ARCHIVE libtommath.a)
set(wrapped malloc calloc realloc free scandir64 pthread_create pages_allocate pages_free)
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
foreach(name test_shortage test_shortage_solving)
  target_link_options(${name} PRIVATE ${wrapped})
  if(TOMMATH_ARCHIVE)
    target_link_libraries(${name} PRIVATE fifteen ${TOMMATH_ARCHIVE})
  endif()
endforeach()

# Each command/test_*.py drives the built command. Those labelled slow start first, and sanitized
# runs leave them out.
if(TARGET fifteen_command)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  file(GLOB command_tests CONFIGURE_DEPENDS command/test_*.py)
  foreach(source ${command_tests})
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME command.${name} COMMAND Python3::Interpreter -B -m unittest -v ${name}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/command)
    set_tests_properties(command.${name} PROPERTIES
      ENVIRONMENT FIFTEEN_COMMAND=$<TARGET_FILE:fifteen_command>)
    if(name MATCHES "_slow$")
      set_tests_properties(command.${name} PROPERTIES LABELS slow COST 100)
    elseif(name MATCHES "${threaded}")
      set_tests_properties(command.${name} PROPERTIES LABELS threaded)
      add_dependencies(threaded_tests fifteen_command)
    endif()
  endforeach()
endif()

# Each shipping/test_*.py looks at what this build hands to users.
if(TARGET fifteen_command AND FIFTEEN_INSTALL)
  foreach(name test_examples test_install test_layout test_symbols)
    add_test(NAME shipping.${name} COMMAND Python3::Interpreter -B -m unittest -v ${name}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/shipping)
    set_tests_properties(shipping.${name} PROPERTIES ENVIRONMENT FIFTEEN_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endif()
