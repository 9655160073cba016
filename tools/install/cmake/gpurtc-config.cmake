# find_package(gpurtc) defines gpurtc::gpurtc, for gpurtc.h and gpurtc.hpp.
get_filename_component(gpurtc_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
if(NOT TARGET gpurtc::gpurtc)
  add_library(gpurtc::gpurtc SHARED IMPORTED)
  set_target_properties(gpurtc::gpurtc PROPERTIES
    IMPORTED_LOCATION "${gpurtc_PREFIX}/lib/libgpurtc.so"
    INTERFACE_INCLUDE_DIRECTORIES "${gpurtc_PREFIX}/include")
endif()
