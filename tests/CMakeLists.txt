find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
find_package(SDL3 REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(portable|firmware)/")
add_executable(liminal_tests ${sources})
liminal_configure(liminal_tests)
liminal_compile_by_folder(liminal_tests)
set_source_files_properties(support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(liminal_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(liminal_tests PRIVATE
  LIMINAL_PROGRAM="$<TARGET_FILE:liminal>" LIMINAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(liminal_tests PRIVATE
  liminal::desktop SDL3::SDL3 hwy::hwy nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
if(NOT MSVC)
  # The tests' own code takes longer to optimise than to run.
  target_compile_options(liminal_tests PRIVATE -O1)
endif()
add_dependencies(liminal_tests liminal)
gtest_discover_tests(liminal_tests DISCOVERY_MODE PRE_TEST)
