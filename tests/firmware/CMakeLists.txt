add_executable(liminal_rig EXCLUDE_FROM_ALL rig.cpp ../support/follower.cpp ../support/fixture.cpp)
liminal_configure(liminal_rig)
liminal_compile_by_folder(liminal_rig)
target_include_directories(liminal_rig PRIVATE ..)
target_compile_definitions(liminal_rig PRIVATE LIMINAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(liminal_rig PRIVATE liminal::game liminal::formats)

# The ESP32 example, against declarations that stand in for Espressif's headers.
set(stand_ins ${CMAKE_CURRENT_BINARY_DIR}/stand_ins)
foreach(header driver/gpio driver/spi_master esp_lcd_panel_io esp_lcd_panel_ops esp_lcd_panel_vendor esp_timer
    freertos/FreeRTOS freertos/task)
  file(CONFIGURE OUTPUT ${stand_ins}/${header}.h CONTENT "#include \"esp_declarations.hpp\"\n")
endforeach()
file(CONFIGURE OUTPUT ${stand_ins}/level.hpp CONTENT
  "inline constexpr std::size_t kLevelMemory = 1;\nstd::span<const std::byte> level_pack();\n")
add_library(liminal_esp32_example OBJECT ${PROJECT_SOURCE_DIR}/examples/esp32/main/main.cpp)
liminal_configure(liminal_esp32_example)
target_include_directories(liminal_esp32_example SYSTEM PRIVATE ${stand_ins})
target_include_directories(liminal_esp32_example PRIVATE .)
