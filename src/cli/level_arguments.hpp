// The arguments that choose a level.
#pragma once

#include "cli/generate_arguments.hpp"
#include "game/storage/records.hpp"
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
  /// A replay with no takes yet that remembers this choice, and the way back.
  [[nodiscard]] Replay blank_replay() const { return {file_, {}, map_, iwad_, generating_}; }
  void choose_as_in(const Replay& replay);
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

/// Writes a level to go on editing. One that is there is set aside, unless it is as this left it.
void write_fresh_level(const std::string& file, const Plan& plan);

/// Prints the warnings, and the progress of baking if that takes long.
Level compile_aloud(const Plan& plan, bool surfaces = true);

}  // namespace liminal::cli
