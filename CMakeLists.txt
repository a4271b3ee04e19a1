cmake_minimum_required(VERSION 3.25)
project(liminal VERSION 0.1.0 LANGUAGES CXX)

option(LIMINAL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LIMINAL_FUZZING "Build the fuzz targets, which need Clang" OFF)
option(LIMINAL_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/layers.cmake)
add_subdirectory(src)

if(LIMINAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(LIMINAL_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(LIMINAL_TESTS OR LIMINAL_FUZZING)
  add_subdirectory(fuzz)
endif()
