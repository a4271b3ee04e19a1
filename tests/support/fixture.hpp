// A compiled level that a test can look at and walk in.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "liminal/files.hpp"
#include "liminal/level.hpp"
#include "liminal/player.hpp"

namespace liminal::test {

inline const std::filesystem::path kSourceFolder = LIMINAL_SOURCE_DIR;

struct Depths {
  int width = 0;
  int height = 0;
  std::vector<float> values;

  [[nodiscard]] float at(int x, int y) const { return values.data()[y * width + x]; }
  [[nodiscard]] float centre() const { return at(width / 2, height / 2); }
};

struct Fixture {
  explicit Fixture(const Plan& plan, const CompileOptions& options = {}) : level(compile(plan, options)) {}
  explicit Fixture(std::string_view toml) : Fixture(parse_level(toml, "test.toml")) {}

  [[nodiscard]] Pose place(Point at, float angle = 0, Index zone = 0) const {
    return level.require({"test", zone, at, angle}, "the place");
  }
  [[nodiscard]] Player player_at(Point at, float angle = 0, Index zone = 0) const {
    return spawn_player(scene, level.movement, place(at, angle, zone));
  }
  [[nodiscard]] Camera camera_at(Point at, float angle = 0, Index zone = 0) const {
    return camera_of(scene, player_at(at, angle, zone));
  }
  [[nodiscard]] Point point_of(const Player& player) const { return level.point_of(player.body.pose); }
  [[nodiscard]] const std::string& room_of(const Pose& pose) const {
    return level.room_labels[level.world.cells[pose.cell].room].name;
  }

  [[nodiscard]] Image picture(const Camera& camera, int width = 320, int height = 180) const;
  [[nodiscard]] Depths depths(const Camera& camera, int width = 161, int height = 91) const;

  /// The red light that falls on the floor at a place, worked out for that very point and not read from a chart.
  [[nodiscard]] float exact_light(const Pose& place) const;

  void run(Player& player, const Command& command, int ticks) const;
  /// Whether a pose is in its cell, give or take rounding, and between its floor and ceiling.
  [[nodiscard]] bool contains(const Pose& pose) const;

  Level level;
  Stage stage{level.world};
  Scene scene = stage.scene();
};

inline constexpr Command kForward{.forward = Command::kFullSpeed};
constexpr Command turn_by(float degrees) {
  return {.turn_left = static_cast<std::int16_t>(degrees / Command::kDegreesPerUnit)};
}

/// The share of pixels in which some channel differs by more than `tolerance`.
double share_differing(const Image& a, const Image& b, int tolerance);
double share_matching(const Image& image, bool (*matches)(Colour));

/// The message of the `InputError` that a call throws.
std::string error_from(auto call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

/// Calls of `operator new` so far, on all threads.
std::size_t allocation_count();

}  // namespace liminal::test
