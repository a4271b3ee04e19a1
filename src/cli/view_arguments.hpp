// The arguments that choose a place and a view from it.
#pragma once

#include "cli/command_line.hpp"
#include "liminal/camera.hpp"
#include "liminal/level.hpp"

namespace liminal::cli {

class PlaceChoice {
 public:
  void declare(Arguments& arguments, const std::string& option, const std::string& help, bool is_required = false);
  [[nodiscard]] bool is_given() const { return at_.has_value(); }
  /// The level's start, if none was given.
  [[nodiscard]] Pose pose_in(const Level& level) const;

 private:
  std::string option_;
  std::string zone_;
  std::optional<Point> at_;
};

class StartChoice {
 public:
  void declare(Arguments& arguments);
  [[nodiscard]] bool is_given() const { return place_.is_given() || angle_; }
  /// The level's start, with whatever was given in its place.
  [[nodiscard]] Pose pose_in(const Level& level) const;

 private:
  PlaceChoice place_;
  std::optional<float> angle_;
};

struct ViewChoice {
  void declare(Arguments& arguments);

  Size size;
  float fov = 0;  ///< if it is given
  int threads = 0;
  bool flashlight = false;
};

/// Sets the scene for a player who stands at `feet` when the given tick comes, and returns what that player sees.
Camera set_scene(const Level& level, const Scene& scene, const Pose& feet, const ViewChoice& view, float pitch = 0,
                 std::uint32_t ticks = 1);

}  // namespace liminal::cli
