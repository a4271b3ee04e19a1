# For the browser, and for checking other processors. These builds use only libraries that are all headers, which they
# borrow from the native environment, and so read no format but our own.
set(LIMINAL_CROSS ON)
set(headers ${PROJECT_SOURCE_DIR}/.env/include)
foreach(library hwy::hwy tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json Threads::Threads)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
add_compile_options(-idirafter${headers})
add_compile_definitions(HWY_COMPILE_ONLY_STATIC)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
endif()
