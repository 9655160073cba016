# find_package(MUSAToolkit), for gpurtc's SDK. It is shaped like CMake's own FindCUDAToolkit.
get_filename_component(MUSAToolkit_TARGET_DIR "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(MUSAToolkit_LIBRARY_ROOT "${MUSAToolkit_TARGET_DIR}")
set(MUSAToolkit_BIN_DIR "${MUSAToolkit_TARGET_DIR}/bin")
set(MUSAToolkit_INCLUDE_DIRS "${MUSAToolkit_TARGET_DIR}/include")
set(MUSAToolkit_LIBRARY_DIR "${MUSAToolkit_TARGET_DIR}/lib")
set(MUSAToolkit_MCC_EXECUTABLE "${MUSAToolkit_BIN_DIR}/mcc")

execute_process(COMMAND "${MUSAToolkit_MCC_EXECUTABLE}" --version OUTPUT_VARIABLE _musa_version)
if(_musa_version MATCHES "mcc version (([0-9]+)\\.([0-9]+)\\.([0-9]+))")
  set(MUSAToolkit_VERSION ${CMAKE_MATCH_1})
  set(MUSAToolkit_VERSION_MAJOR ${CMAKE_MATCH_2})
  set(MUSAToolkit_VERSION_MINOR ${CMAKE_MATCH_3})
  set(MUSAToolkit_VERSION_PATCH ${CMAKE_MATCH_4})
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(MUSAToolkit REQUIRED_VARS MUSAToolkit_INCLUDE_DIRS VERSION_VAR MUSAToolkit_VERSION)
if(NOT MUSAToolkit_FOUND OR TARGET MUSA::toolkit)
  return()
endif()

add_library(MUSA::toolkit INTERFACE IMPORTED)
set_target_properties(MUSA::toolkit PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${MUSAToolkit_INCLUDE_DIRS}"
  INTERFACE_LINK_DIRECTORIES "${MUSAToolkit_LIBRARY_DIR}")

function(_musa_import_library target file)
  if(NOT TARGET MUSA::${target} AND EXISTS "${MUSAToolkit_LIBRARY_DIR}/${file}")
    add_library(MUSA::${target} UNKNOWN IMPORTED)
    set_target_properties(MUSA::${target} PROPERTIES
      IMPORTED_LOCATION "${MUSAToolkit_LIBRARY_DIR}/${file}"
      INTERFACE_INCLUDE_DIRECTORIES "${MUSAToolkit_INCLUDE_DIRS}"
      INTERFACE_LINK_LIBRARIES "${CMAKE_DL_LIBS}")
  endif()
endfunction()

_musa_import_library(musa_driver libmusa.so)
foreach(_musa_library musart mtrtc mublas mublasLt mufft murand mtml)
  _musa_import_library(${_musa_library} lib${_musa_library}.so)
  _musa_import_library(${_musa_library}_static lib${_musa_library}_static.a)
  # Where gpurtc has no archive, the shared library stands in for it.
  _musa_import_library(${_musa_library}_static lib${_musa_library}.so)
endforeach()
