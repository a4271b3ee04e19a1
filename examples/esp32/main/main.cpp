// Liminal on an ESP32 with a 320x240 ST7789 panel, and six buttons that each join a pin to ground.
#include <algorithm>
#include <array>
#include <cstdio>
#include <liminal/board.hpp>
#include <utility>

#include "driver/gpio.h"
#include "driver/spi_master.h"
#include "esp_lcd_panel_io.h"
#include "esp_lcd_panel_ops.h"
#include "esp_lcd_panel_vendor.h"
#include "esp_timer.h"
#include "freertos/FreeRTOS.h"
#include "freertos/task.h"
#include "level.hpp"

namespace {

constexpr int kRows = 240;
constexpr gpio_num_t kForward = GPIO_NUM_32;
constexpr gpio_num_t kBack = GPIO_NUM_33;
constexpr gpio_num_t kLeft = GPIO_NUM_25;
constexpr gpio_num_t kRight = GPIO_NUM_26;
constexpr gpio_num_t kUse = GPIO_NUM_27;
constexpr gpio_num_t kFlashlight = GPIO_NUM_14;

// Static memory is internal RAM, which DMA can read.
std::array<std::byte, kLevelMemory> memory;

esp_lcd_panel_handle_t open_panel() {
  spi_bus_config_t bus{};
  bus.sclk_io_num = GPIO_NUM_18;
  bus.mosi_io_num = GPIO_NUM_23;
  bus.miso_io_num = bus.quadwp_io_num = bus.quadhd_io_num = GPIO_NUM_NC;
  bus.max_transfer_sz = 2 * liminal::Strip::kWidth * kRows;
  ESP_ERROR_CHECK(spi_bus_initialize(SPI3_HOST, &bus, SPI_DMA_CH_AUTO));

  esp_lcd_panel_io_spi_config_t wires{};
  wires.cs_gpio_num = GPIO_NUM_5;
  wires.dc_gpio_num = GPIO_NUM_21;
  wires.pclk_hz = 40'000'000;
  wires.trans_queue_depth = 2;
  wires.lcd_cmd_bits = wires.lcd_param_bits = 8;
  esp_lcd_panel_io_handle_t io = nullptr;
  ESP_ERROR_CHECK(esp_lcd_new_panel_io_spi(SPI3_HOST, &wires, &io));

  esp_lcd_panel_dev_config_t device{};
  device.reset_gpio_num = GPIO_NUM_22;
  device.data_endian = LCD_RGB_DATA_ENDIAN_LITTLE;
  device.bits_per_pixel = 16;
  esp_lcd_panel_handle_t panel = nullptr;
  ESP_ERROR_CHECK(esp_lcd_new_panel_st7789(io, &device, &panel));
  ESP_ERROR_CHECK(esp_lcd_panel_reset(panel));
  ESP_ERROR_CHECK(esp_lcd_panel_init(panel));
  // Panels differ in these three.
  ESP_ERROR_CHECK(esp_lcd_panel_swap_xy(panel, true));
  ESP_ERROR_CHECK(esp_lcd_panel_mirror(panel, true, false));
  ESP_ERROR_CHECK(esp_lcd_panel_invert_color(panel, true));
  ESP_ERROR_CHECK(esp_lcd_panel_disp_on_off(panel, true));
  return panel;
}

void open_buttons() {
  gpio_config_t buttons{};
  for (const gpio_num_t pin : {kForward, kBack, kLeft, kRight, kUse, kFlashlight}) buttons.pin_bit_mask |= 1ULL << pin;
  buttons.mode = GPIO_MODE_INPUT;
  buttons.pull_up_en = GPIO_PULLUP_ENABLE;
  ESP_ERROR_CHECK(gpio_config(&buttons));
}

liminal::Command read_buttons() {
  static bool was_switch_down = false;
  const auto is_down = [](gpio_num_t pin) { return gpio_get_level(pin) == 0; };
  const auto axis = [&](gpio_num_t more, gpio_num_t less) { return int{is_down(more)} - int{is_down(less)}; };
  const bool is_switch_down = is_down(kFlashlight);
  return {.forward = static_cast<std::int8_t>(axis(kForward, kBack) * liminal::Command::kFullSpeed),
          .turn_left = static_cast<std::int16_t>(axis(kLeft, kRight) * 400),
          .use = is_down(kUse),
          .switch_flashlight = !std::exchange(was_switch_down, is_switch_down) && is_switch_down};
}

}  // namespace

extern "C" void app_main() {
  auto board = liminal::Board::start(level_pack(), memory);
  if (!board) {
    std::puts(board.error());
    return;
  }
  esp_lcd_panel_t* const panel = open_panel();
  open_buttons();
  constexpr std::int64_t kTick = 1'000'000 / liminal::kTicksPerSecond;
  for (std::int64_t simulated = esp_timer_get_time();;) {
    const std::int64_t now = esp_timer_get_time();
    for (simulated = std::max(simulated, now - 10 * kTick); simulated + kTick <= now; simulated += kTick)
      board->tick(read_buttons());
    // It waits for the strip before and queues this one, which is just what `draw` asks for.
    const auto send = [&](const liminal::Strip& strip) {
      ESP_ERROR_CHECK(
          esp_lcd_panel_draw_bitmap(panel, strip.left, 0, strip.left + strip.width, kRows, strip.pixels.data()));
    };
    board->draw(send, static_cast<float>(now - simulated) / kTick);
    vTaskDelay(1);  // for the idle task, which feeds the watchdog
  }
}
