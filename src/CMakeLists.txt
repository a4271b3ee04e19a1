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
liminal_layer(game game PUBLIC liminal::generate liminal::sim PRIVATE Threads::Threads)
liminal_layer(formats formats PUBLIC liminal::level 
  PRIVATE tomlplusplus::tomlplusplus PNG::PNG ZLIB::ZLIB zstd::libzstd_shared pugixml::pugixml nlohmann_json::nlohmann_json)
target_include_directories(liminal_formats SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
liminal_layer(desktop hosts/desktop PUBLIC liminal::game PRIVATE SDL3::SDL3)

if(NOT MSVC)
  target_compile_options(liminal_core PRIVATE -fno-exceptions -Wdouble-promotion)
  target_compile_options(liminal_sim PRIVATE -fno-exceptions -Wdouble-promotion)
endif()

# The kernels need vectors whose size is known when compiling, and gain nothing from the other variants.
target_compile_definitions(liminal_draw PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_ALL_SVE|HWY_RVV)")

# The gallery is part of the program, so that it opens from any folder.
set(gallery ${PROJECT_SOURCE_DIR}/levels/gallery.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${gallery})
file(READ ${gallery} gallery_text)
file(CONFIGURE OUTPUT generated/gallery.inc CONTENT "R\"level(@gallery_text@)level\"\n" @ONLY)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(liminal ${cli_sources})
liminal_configure(liminal)
target_include_directories(liminal PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(liminal PRIVATE LIMINAL_VERSION="${PROJECT_VERSION}")
target_link_libraries(liminal PRIVATE liminal::desktop liminal::formats CLI11::CLI11 nlohmann_json::nlohmann_json)
