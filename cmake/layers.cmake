# Gives a target the project's language level, warnings and private headers.
function(liminal_configure target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_include_directories(${target} 
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(NOT MSVC)
    # Without fused multiply-add, the simulation gives the same result on every platform.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math
      -Wall -Wextra -Wshadow -Wconversion -Wno-missing-field-initializers
      $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  endif()
endfunction()

# Makes the library liminal::NAME from the sources in FOLDER. The build fails if they include a header from a layer that
# is not among those it links.
function(liminal_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(liminal_${name} STATIC ${sources})
  add_library(liminal::${name} ALIAS liminal_${name})
  set_target_properties(liminal_${name} PROPERTIES EXPORT_NAME ${name})
  liminal_configure(liminal_${name})
  target_link_libraries(liminal_${name} ${ARGN})

  set(allowed ${folder})
  foreach(library ${ARGN})
    if(library MATCHES "^liminal::(.*)")
      get_target_property(inherited liminal_${CMAKE_MATCH_1} LIMINAL_FOLDERS)
      list(APPEND allowed ${inherited})
    endif()
  endforeach()
  set_target_properties(liminal_${name} PROPERTIES LIMINAL_FOLDERS "${allowed}")
  list(JOIN allowed "|" pattern)
  add_custom_command(TARGET liminal_${name} PRE_LINK VERBATIM COMMAND ${CMAKE_COMMAND}
    -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${folder} -DALLOWED=${pattern}
    -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
endfunction()

# Compiles a target's files a folder at a time. Most of the build goes on the same few templates of the standard library
# and toml++, which are then made once for each folder.
function(liminal_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LIMINAL_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    # Clang's analyser looks into the files that a source includes only if its name has this word in it.
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${name})
  endforeach()
endfunction()
