# fifteen-mpi is the command's own code, and a transport for the library's cluster.
find_package(MPI QUIET COMPONENTS C)
if(NOT MPI_C_FOUND)
  message(STATUS "MPI was not found, so fifteen-mpi will not be built")
  return()
endif()

file(GLOB mpi_sources CONFIGURE_DEPENDS *.c)
add_executable(fifteen_mpi ${mpi_sources})
target_include_directories(fifteen_mpi PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fifteen_mpi PRIVATE fifteen_cli fifteen_terminal MPI::MPI_C)
set_target_properties(fifteen_mpi PROPERTIES
  OUTPUT_NAME fifteen-mpi RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
