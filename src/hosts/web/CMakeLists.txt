# It is known to every build, so that it is linted.
add_executable(liminal_web EXCLUDE_FROM_ALL exports.cpp)
liminal_configure(liminal_web)
target_link_libraries(liminal_web PRIVATE liminal::game liminal::formats)
if(NOT EMSCRIPTEN)
  return()
endif()

# Beside the native program, where `liminal export web` looks for it.
set(runtime ${PROJECT_BINARY_DIR}/../share/liminal/web)
set_target_properties(liminal_web PROPERTIES OUTPUT_NAME liminal RUNTIME_OUTPUT_DIRECTORY ${runtime})
target_link_options(liminal_web PRIVATE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 --no-entry
  -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=ccall)
file(GLOB page CONFIGURE_DEPENDS page/*.js page/*.html)
file(COPY ${page} DESTINATION ${runtime})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
