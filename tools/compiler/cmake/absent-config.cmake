# Answers find_package for a library that gpurtc lacks, so that CMake does not go on to a real ROCm's copy.
set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE
  "gpurtc has no ${CMAKE_FIND_PACKAGE_NAME}, and AMD's holds machine code that gpurtc cannot run.")
