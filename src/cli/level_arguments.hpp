// The arguments that choose a level and a view of it.
#pragma once

#include "cli/command_line.hpp"
#include "liminal/camera.hpp"
#include "liminal/level.hpp"

namespace liminal::cli {

class LevelChoice {
 public:
  /// Where the level is optional, leaving it out means the gallery.
  void declare(Arguments& arguments, bool optional = false);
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
};

/// What a player who has just arrived at `feet` sees.
Camera camera_at(const Level& level, const Scene& scene, const Pose& feet, float fov);

}  // namespace liminal::cli
