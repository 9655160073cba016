# Lets find_package(MUSA) and (MUSAToolkit) work with sdk/ in CMAKE_PREFIX_PATH, or sdk/bin in PATH.
if(CMAKE_CURRENT_LIST_DIR MATCHES "toolkit$")
  include("${CMAKE_CURRENT_LIST_DIR}/../../../cmake/FindMUSAToolkit.cmake")
else()
  include("${CMAKE_CURRENT_LIST_DIR}/../../../cmake/FindMUSA.cmake")
endif()
