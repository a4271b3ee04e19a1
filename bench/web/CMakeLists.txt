add_executable(liminal_web_bench EXCLUDE_FROM_ALL frames.cpp)
liminal_configure(liminal_web_bench)
target_link_libraries(liminal_web_bench PRIVATE liminal::formats liminal::sim)
set_target_properties(liminal_web_bench PROPERTIES SUFFIX .js)
target_link_options(liminal_web_bench PRIVATE -sEXPORT_ES6 -sENVIRONMENT=web --no-entry
  -sEXPORTED_FUNCTIONS=_malloc,_bench_load,_bench_draw)
