# find_package(MUSA), for gpurtc's SDK: the older way to build MUSA code with CMake.
#
#   musa_add_executable(NAME SOURCE... [OPTIONS FLAG...])
#   musa_add_library(NAME [STATIC|SHARED|MODULE] SOURCE... [OPTIONS FLAG...])
#   musa_compile(OBJECTS_VARIABLE SOURCE... [OPTIONS FLAG...])
#   musa_include_directories(FOLDER...)
#
# mcc compiles .mu and .cu files, and those with the property MUSA_SOURCE_PROPERTY_FORMAT,
# with the flags in MUSA_MCC_FLAGS.
get_filename_component(MUSA_TOOLKIT_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(MUSA_FOUND TRUE)
set(MUSA_VERSION 5.2.0)
set(MUSA_VERSION_STRING ${MUSA_VERSION})
set(MUSA_MCC_EXECUTABLE "${MUSA_TOOLKIT_ROOT_DIR}/bin/mcc" CACHE FILEPATH "The MUSA compiler.")
set(MUSA_INCLUDE_DIRS "${MUSA_TOOLKIT_ROOT_DIR}/include")
set(MUSA_LIBRARIES "${MUSA_TOOLKIT_ROOT_DIR}/lib/libmusart.so")

macro(musa_include_directories)
  foreach(_musa_folder ${ARGN})
    get_filename_component(_musa_folder "${_musa_folder}" ABSOLUTE)
    list(APPEND MUSA_MCC_INCLUDE_DIRS "${_musa_folder}")
  endforeach()
endmacro()

# Sets `result` to the arguments, with an object file in the place of each source for mcc.
# `scope` is TARGET_PROPERTY:NAME, or empty where there is no target.
function(_musa_replace_sources result name scope)
  cmake_parse_arguments(given "" "" OPTIONS ${ARGN})
  get_directory_property(folders INCLUDE_DIRECTORIES)
  get_directory_property(macros COMPILE_DEFINITIONS)
  if(scope)
    set(folders "$<${scope},INCLUDE_DIRECTORIES>")
    set(macros "$<${scope},COMPILE_DEFINITIONS>")
  endif()
  list(APPEND folders ${MUSA_MCC_INCLUDE_DIRS})
  string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
  string(REPLACE ";" " " flags "${MUSA_MCC_FLAGS};${MUSA_MCC_FLAGS_${configuration}}")
  separate_arguments(flags UNIX_COMMAND "${flags}")
  if(CMAKE_CXX_STANDARD)
    list(INSERT flags 0 -std=c++${CMAKE_CXX_STANDARD})
  endif()

  set(kept "")
  foreach(source IN LISTS given_UNPARSED_ARGUMENTS)
    get_source_file_property(format "${source}" MUSA_SOURCE_PROPERTY_FORMAT)
    if(NOT format AND NOT source MATCHES "\\.[cm]u$")
      list(APPEND kept "${source}")
      continue()
    endif()
    get_filename_component(source "${source}" ABSOLUTE)
    string(MD5 identity "${name} ${source}")
    get_filename_component(stem "${source}" NAME_WE)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${stem}.${identity}.o")
    add_custom_command(
      OUTPUT "${object}"
      COMMAND "${MUSA_MCC_EXECUTABLE}" -fPIC ${flags} ${given_OPTIONS}
        "$<$<BOOL:${folders}>:-I$<JOIN:${folders},;-I>>" "$<$<BOOL:${macros}>:-D$<JOIN:${macros},;-D>>"
        -MD -MF "${object}.d" -c -x musa "${source}" -o "${object}"
      DEPENDS "${source}"
      DEPFILE "${object}.d"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND kept "${object}")
  endforeach()
  set(${result} "${kept}" PARENT_SCOPE)
endfunction()

function(musa_compile result)
  _musa_replace_sources(objects ${result} "" ${ARGN})
  set(${result} "${objects}" PARENT_SCOPE)
endfunction()

# Properties leave the program free to use either form of target_link_libraries.
function(_musa_finish_target name)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  foreach(reach "" INTERFACE_)
    set_property(TARGET ${name} APPEND PROPERTY ${reach}LINK_LIBRARIES "${MUSA_LIBRARIES}")
    set_property(TARGET ${name} APPEND PROPERTY ${reach}INCLUDE_DIRECTORIES "${MUSA_INCLUDE_DIRS}")
  endforeach()
endfunction()

function(musa_add_executable name)
  _musa_replace_sources(sources ${name} TARGET_PROPERTY:${name} ${ARGN})
  add_executable(${name} ${sources})
  _musa_finish_target(${name})
endfunction()

function(musa_add_library name)
  _musa_replace_sources(sources ${name} TARGET_PROPERTY:${name} ${ARGN})
  add_library(${name} ${sources})
  _musa_finish_target(${name})
endfunction()
