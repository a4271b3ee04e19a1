// The arguments that choose a level and a view of it.
#pragma once

#include "cli/generate_arguments.hpp"
#include "liminal/camera.hpp"
#include "liminal/files.hpp"

namespace liminal::cli {

class LevelChoice {
 public:
  struct Source {
    std::string file;
    std::string text;
  };

  /// The level is optional if `otherwise` says what stands in for it.
  void declare(Arguments& arguments, const std::string& otherwise = "");
  [[nodiscard]] bool is_given() const { return !file_.empty(); }
  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] ReadOptions options() const { return {map_, iwad_, !no_things_}; }
  /// For a level such as "voronoi:7", the word and the options.
  [[nodiscard]] std::optional<std::pair<std::string, GenerateOptions>> generated() const;
  /// For a game's folder, or with no level given, the game.
  [[nodiscard]] std::optional<Story> story() const;
  [[nodiscard]] std::optional<Source> story_source() const;
  /// Of a game, its first level.
  [[nodiscard]] Plan read() const;
  /// A level that the game names.
  [[nodiscard]] Plan read(const std::string& level) const;
  void choose(const std::string& file) { file_ = file; }
  /// With `surfaces` false it cannot be drawn, and loads much sooner.
  [[nodiscard]] Level load(bool surfaces = true) const;
  /// Throws `InputError` if writing `output` would destroy one of the files that the plan was read from.
  static void protect(const Plan& plan, const std::string& output);

 private:
  std::string file_;
  std::string map_;
  std::string iwad_;
  bool no_things_ = false;
  GenerateOptions generating_;
};

/// Prints the warnings, and the progress of baking if that takes long.
Level compile_aloud(const Plan& plan, bool surfaces = true);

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
