// What one plot is like inside.
#pragma once

#include "generate/backrooms/floor_plan.hpp"

namespace liminal::generate {

inline constexpr double kHalfWall = 0.125;

enum class Theme : std::uint8_t { kYellow, kPools, kTunnels };

/// What a seed decides for all of its rooms, so that two seeds do not feel alike.
struct Temper {
  explicit Temper(const GenerateOptions& options);

  [[nodiscard]] Theme theme_at(Point at) const;
  [[nodiscard]] bool is_dark_at(Point at) const;

  std::uint32_t seed;
  std::optional<Theme> only_theme;
  Theme main_theme = Theme::kYellow;
  std::size_t colours = 0;
  float mean_area = 50;
  float corridors = 0;
  float openness = 0;
  float darkness = 0;
  float pillars = 0;
  float tall_rooms = 0;
};

/// Adds the plot's area, rooms, lights and things. Its main room is the first that is added. The outer metre is left
/// clear and level, so that an opening can go anywhere.
void furnish(const Plot& plot, const Temper& temper, Site& site);

}  // namespace liminal::generate
