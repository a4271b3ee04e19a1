# These build with the checkout, and also by themselves: against an installed Liminal, or with LIMINAL_GIT_URL set,
# against one that is fetched.
cmake_minimum_required(VERSION 3.25)
project(liminal_examples LANGUAGES CXX)

if(LIMINAL_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(liminal GIT_REPOSITORY ${LIMINAL_GIT_URL} GIT_TAG ${LIMINAL_GIT_TAG})
  FetchContent_MakeAvailable(liminal)
elseif(PROJECT_IS_TOP_LEVEL)
  find_package(liminal REQUIRED)
endif()

add_executable(level_in_code level_in_code.cpp)
target_link_libraries(level_in_code PRIVATE liminal::liminal)

if(LIMINAL_FORMATS)
  add_executable(render_png render_png.cpp)
  target_link_libraries(render_png PRIVATE liminal::liminal)

  find_package(SDL3)
  if(SDL3_FOUND)
    add_executable(own_loop own_loop.cpp)
    target_link_libraries(own_loop PRIVATE liminal::liminal SDL3::SDL3)
  endif()
endif()
