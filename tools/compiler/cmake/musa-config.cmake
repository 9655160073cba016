# Lets find_package(MUSA) work with sdk/ in CMAKE_PREFIX_PATH, or sdk/bin in PATH.
include("${CMAKE_CURRENT_LIST_DIR}/../../../cmake/FindMUSA.cmake")
