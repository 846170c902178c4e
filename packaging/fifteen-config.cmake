# Gives fifteen::fifteen, the shared library, and fifteen::static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/fifteen-targets.cmake")
