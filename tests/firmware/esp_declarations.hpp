// What examples/esp32 uses of ESP-IDF 5, declared so that it can be compiled and linted here. Nothing is defined.
#pragma once

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming, performance-enum-size)
using esp_err_t = int;
void ESP_ERROR_CHECK(esp_err_t result);
std::int64_t esp_timer_get_time();
void vTaskDelay(std::uint32_t ticks);

enum gpio_num_t {
  GPIO_NUM_NC = -1,
  GPIO_NUM_5 = 5,
  GPIO_NUM_14 = 14,
  GPIO_NUM_18 = 18,
  GPIO_NUM_21 = 21,
  GPIO_NUM_22 = 22,
  GPIO_NUM_23 = 23,
  GPIO_NUM_25 = 25,
  GPIO_NUM_26 = 26,
  GPIO_NUM_27 = 27,
  GPIO_NUM_32 = 32,
  GPIO_NUM_33 = 33
};
enum gpio_mode_t { GPIO_MODE_DISABLE, GPIO_MODE_INPUT };
enum gpio_pullup_t { GPIO_PULLUP_DISABLE, GPIO_PULLUP_ENABLE };
struct gpio_config_t {
  std::uint64_t pin_bit_mask;
  gpio_mode_t mode;
  gpio_pullup_t pull_up_en;
};
esp_err_t gpio_config(const gpio_config_t* config);
int gpio_get_level(gpio_num_t pin);

enum spi_host_device_t { SPI1_HOST, SPI2_HOST, SPI3_HOST };
enum spi_dma_chan_t { SPI_DMA_DISABLED = 0, SPI_DMA_CH_AUTO = 3 };
struct spi_bus_config_t {
  int mosi_io_num, miso_io_num, sclk_io_num, quadwp_io_num, quadhd_io_num, max_transfer_sz;
};
esp_err_t spi_bus_initialize(spi_host_device_t host, const spi_bus_config_t* config, spi_dma_chan_t channel);

using esp_lcd_panel_io_handle_t = struct esp_lcd_panel_io_t*;
struct esp_lcd_panel_io_spi_config_t {
  int cs_gpio_num, dc_gpio_num;
  unsigned pclk_hz;
  std::size_t trans_queue_depth;
  int lcd_cmd_bits, lcd_param_bits;
};
esp_err_t esp_lcd_new_panel_io_spi(int bus, const esp_lcd_panel_io_spi_config_t* config, esp_lcd_panel_io_handle_t* io);

using esp_lcd_panel_handle_t = struct esp_lcd_panel_t*;
enum lcd_rgb_data_endian_t { LCD_RGB_DATA_ENDIAN_BIG, LCD_RGB_DATA_ENDIAN_LITTLE };
struct esp_lcd_panel_dev_config_t {
  int reset_gpio_num;
  lcd_rgb_data_endian_t data_endian;
  std::uint32_t bits_per_pixel;
};
esp_err_t esp_lcd_new_panel_st7789(esp_lcd_panel_io_handle_t io, const esp_lcd_panel_dev_config_t* config,
                                   esp_lcd_panel_handle_t* panel);
esp_err_t esp_lcd_panel_reset(esp_lcd_panel_handle_t panel);
esp_err_t esp_lcd_panel_init(esp_lcd_panel_handle_t panel);
esp_err_t esp_lcd_panel_swap_xy(esp_lcd_panel_handle_t panel, bool swaps);
esp_err_t esp_lcd_panel_mirror(esp_lcd_panel_handle_t panel, bool in_x, bool in_y);
esp_err_t esp_lcd_panel_invert_color(esp_lcd_panel_handle_t panel, bool inverts);
esp_err_t esp_lcd_panel_disp_on_off(esp_lcd_panel_handle_t panel, bool on);
esp_err_t esp_lcd_panel_draw_bitmap(esp_lcd_panel_handle_t panel, int left, int top, int right, int bottom,
                                    const void* pixels);
// NOLINTEND(readability-identifier-naming, performance-enum-size)
