# find_package(hiprtc), for gpurtc's SDK.
include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")
if(NOT TARGET hiprtc::hiprtc)
  add_library(hiprtc::hiprtc SHARED IMPORTED)
  set_target_properties(hiprtc::hiprtc PROPERTIES
    IMPORTED_LOCATION "${HIP_PACKAGE_PREFIX_DIR}/lib/libhiprtc.so"
    INTERFACE_INCLUDE_DIRECTORIES "${hip_INCLUDE_DIRS}")
endif()
