# The objects are known to every build, so that they are linted.
add_library(liminal_fuzz_objects OBJECT EXCLUDE_FROM_ALL targets.cpp)
liminal_configure(liminal_fuzz_objects)
target_include_directories(liminal_fuzz_objects PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(liminal_fuzz_objects PRIVATE LIMINAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(LIMINAL_FUZZING)
  add_executable(liminal_fuzz $<TARGET_OBJECTS:liminal_fuzz_objects>)
  target_link_libraries(liminal_fuzz PRIVATE liminal::formats liminal::game)
  target_link_options(liminal_fuzz PRIVATE -fsanitize=fuzzer)
endif()
