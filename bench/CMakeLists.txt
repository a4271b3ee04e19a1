find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(liminal_bench ${sources})
liminal_configure(liminal_bench)
target_compile_definitions(liminal_bench PRIVATE LIMINAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(liminal_bench PRIVATE liminal::game liminal::formats benchmark::benchmark_main)
target_include_directories(liminal_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
