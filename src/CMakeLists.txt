find_package(Threads REQUIRED)
find_package(hwy REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_package(pugixml REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/polygon/voronoi.hpp REQUIRED)
find_package(SDL3 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Each layer may use only those above it.
liminal_layer(core core)
liminal_layer(sim sim PUBLIC liminal::core)
liminal_layer(draw draw PUBLIC liminal::core PRIVATE hwy::hwy Threads::Threads)
liminal_layer(level level PUBLIC liminal::draw)
liminal_layer(generate generate PUBLIC liminal::level)
target_include_directories(liminal_generate SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
liminal_layer(game game PUBLIC liminal::generate liminal::sim PRIVATE Threads::Threads nlohmann_json::nlohmann_json)
liminal_layer(formats formats PUBLIC liminal::level
  PRIVATE tomlplusplus::tomlplusplus PNG::PNG ZLIB::ZLIB zstd::libzstd_shared pugixml::pugixml nlohmann_json::nlohmann_json)
target_include_directories(liminal_formats SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
liminal_layer(desktop hosts/desktop PUBLIC liminal::game liminal::formats PRIVATE SDL3::SDL3)

if(NOT MSVC)
  target_compile_options(liminal_core PRIVATE -fno-exceptions -Wdouble-promotion)
  target_compile_options(liminal_sim PRIVATE -fno-exceptions -Wdouble-promotion)
endif()

# The kernels need vectors whose size is known when compiling, and gain nothing from the other variants.
target_compile_definitions(liminal_draw PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_ALL_SVE|HWY_RVV)")

# The game, the gallery and what `liminal new` writes are part of the program.
set(levels ${PROJECT_SOURCE_DIR}/levels)
file(GLOB_RECURSE level_files CONFIGURE_DEPENDS RELATIVE ${levels} ${levels}/*.toml)
foreach(path ${level_files})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${levels}/${path})
  file(READ ${levels}/${path} text)
  string(APPEND entries "{\"${path}\", R\"level(${text})level\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_files.inc CONTENT "@entries@" @ONLY)
set_source_files_properties(cli/built_in_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(liminal ${cli_sources})
liminal_configure(liminal)
target_include_directories(liminal PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(liminal PRIVATE LIMINAL_VERSION="${PROJECT_VERSION}")
target_link_libraries(liminal PRIVATE liminal::desktop liminal::formats CLI11::CLI11 nlohmann_json::nlohmann_json)

foreach(target liminal_level liminal_generate liminal_game liminal_formats liminal)
  liminal_compile_by_folder(${target})
endforeach()
