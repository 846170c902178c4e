# CPack's settings. fifteen-mpi is a package apart, so that only a cluster need install MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "The fifteen authors")
set(CPACK_DEB_COMPONENT_INSTALL ON)
# Left to itself, CPack would ignore the settings of a component that is the only one.
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_DEBIAN_MAIN_PACKAGE_NAME fifteen)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "The command, its terminal games, and the C library with its headers.")
# Only a static link needs it.
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS libtommath-dev)

set(CPACK_DEBIAN_MPI_DESCRIPTION "The optimal solver for a cluster.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "fifteen (= ${PROJECT_VERSION}), mpi-default-bin")

include(CPack)
