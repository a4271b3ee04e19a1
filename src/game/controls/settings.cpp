#include "game/controls/settings.hpp"

#include <algorithm>

#include "liminal/player.hpp"

namespace liminal {

int Settings::magnification(int screen_height) const {
  return pixel_size == 1 ? 1 : std::max(2, (pixel_size * screen_height + 540) / 1080);
}

float Dial::get(const Settings& settings) const {
  return std::visit([&](auto member) { return static_cast<float>(settings.*member); }, field);
}

void Dial::set(Settings& settings, float value) const {
  std::visit([&]<class T>(T Settings::* member) { settings.*member = static_cast<T>(std::clamp(value, least, most)); },
             field);
}

std::span<const Dial> dials() {
  static constexpr auto kDials = std::to_array<Dial>({
      {"fov", "Field of view", &Settings::fov, 60, kWidestView, 5},
      {"sensitivity", "Look sensitivity", &Settings::sensitivity, 10, 400, 10, "%"},
      {"inverted", "Inverted look", &Settings::inverted},
      {"classic_keys", "Sideways keys turn", &Settings::classic_keys},
      {"head_bob", "Head bob", &Settings::head_bob, 0, 100, 10, "%"},
      {"flicker", "Flickering lights", &Settings::flicker},
      {"brightness", "Brightness", &Settings::brightness, -5, 10},
      {"pixel_size", "Pixel size", &Settings::pixel_size, 1, Settings::kLargestPixel},
      {"grain", "Film grain", &Settings::grain},
      {"bloom", "Bloom", &Settings::bloom},
      {"volume", "Volume", &Settings::volume, 0, 100, 10, "%"},
      {"captions", "Always show captions", &Settings::captions},
  });
  return kDials;
}

}  // namespace liminal
