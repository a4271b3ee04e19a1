// The arguments that choose a level and a view of it.
#pragma once

#include "cli/command_line.hpp"
#include "liminal/camera.hpp"
#include "liminal/level.hpp"

namespace liminal::cli {

class LevelChoice {
 public:
  /// The level is optional if `otherwise` says what stands in for it.
  void declare(Arguments& arguments, const std::string& otherwise = "");
  [[nodiscard]] bool is_given() const { return !file_.empty(); }
  [[nodiscard]] Plan read() const;
  [[nodiscard]] Level load() const;

 private:
  std::string file_;
  std::string map_;
  std::string iwad_;
  bool no_things_ = false;
};

class StartChoice {
 public:
  void declare(Arguments& arguments);
  /// The level's start, with whatever was given in its place.
  [[nodiscard]] Pose pose_in(const Level& level) const;

 private:
  std::string zone_;
  std::optional<Point> at_;
  std::optional<float> angle_;
};

struct ViewChoice {
  void declare(Arguments& arguments);

  Size size;
  float fov = 90;
  int threads = 0;
  bool flashlight = false;
};

/// Sets the scene for a player who stands at `feet` when the given tick comes, and returns what that player sees.
Camera set_scene(const Level& level, const Scene& scene, const Pose& feet, const ViewChoice& view, float pitch = 0,
                 std::uint32_t ticks = 1);

}  // namespace liminal::cli
