#include "cli/level_arguments.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <iostream>
#include <utility>

#include "cli/built_in_files.hpp"
#include "core/random.hpp"
#include "formats/io.hpp"
#include "formats/text.hpp"
#include "liminal/files.hpp"

namespace liminal::cli {
namespace {

bool is_folder(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::is_directory(path, error);
}

}  // namespace

void LevelChoice::declare(Arguments& arguments, const std::string& otherwise) {
  const std::string help =
      "A .toml level, a game's folder, a text grid, a Tiled map, a Doom .wad, or voronoi:SEED, backrooms:SEED or "
      "endless:SEED";
  if (!otherwise.empty()) {
    arguments.text("LEVEL", file_, help + " (default: " + otherwise + ")");
  } else {
    arguments.required("LEVEL", file_, help);
  }
  arguments.text("--map", map_, "Which of a WAD's maps, such as E1M1 (default: its first)");
  arguments.text("--iwad", iwad_, "The game WAD that a map takes its textures from");
  arguments.flag("--no-things", no_things_, "Leave out decorations and items");
  declare_generating(arguments, generating_);
}

std::optional<std::pair<std::string, GenerateOptions>> LevelChoice::generated() const {
  const std::size_t colon = file_.find(':');
  std::pair choice{lower_case(file_.substr(0, colon)), generating_};
  if (colon == std::string::npos || !std::ranges::contains(std::array{"voronoi", "backrooms", "endless"}, choice.first))
    return std::nullopt;
  if (!read_seed(file_.substr(colon + 1), choice.second.seed))
    throw InputError(file_, "the seed should be a whole number from 0 to 4294967295");
  return choice;
}

std::optional<LevelChoice::Source> LevelChoice::story_source() const {
  if (file_.empty()) return Source{"game.toml", std::string(built_in_text("game/game.toml"))};
  const std::filesystem::path path = is_folder(file_) ? story_file_in(file_) : std::filesystem::path(file_);
  if (lower_case(path.filename().string()) != "game.toml") return std::nullopt;
  return Source{path.string(), read_file(path)};
}

std::optional<Story> LevelChoice::story() const {
  return story_source().transform([](const Source& source) { return parse_story(source.text, source.file); });
}

void LevelChoice::choose_as_in(const Replay& replay) {
  file_ = replay.source;
  map_ = replay.map;
  iwad_ = replay.iwad;
  generating_ = replay.generating;
}

Plan LevelChoice::read() const {
  if (const auto choice = generated()) return generate_plan(choice->first, choice->second);
  if (generating_ != GenerateOptions())
    print_warnings({file_ + ": it is not generated, so the generators' options do nothing"});
  if (const auto game = story()) return read(game->levels.front());
  return read_plan(file_, options());
}

Plan LevelChoice::read(const std::string& level) const {
  const std::filesystem::path path = file_;
  if (!file_.empty()) return read_plan((is_folder(path) ? path : path.parent_path()) / level, options());
  return parse_level(built_in_text((std::filesystem::path("game") / level).lexically_normal().generic_string()), level);
}

Level LevelChoice::load(bool surfaces) const { return compile_aloud(read(), surfaces); }

void LevelChoice::protect(const Plan& plan, const std::string& output) {
  if (is_among(plan.files, output)) throw InputError(output, "the level is read from this file; write to another");
}

void write_fresh_level(const std::string& file, const Plan& plan) {
  constexpr std::string_view kStamp = "# Checksum before any editing: ";
  const auto stamped = [&](std::string_view text) {
    std::uint32_t checksum = 0;
    for (const char letter : text) checksum = scrambled(checksum + static_cast<unsigned char>(letter));
    return std::format("{}{}{:08x}\n", text, kStamp, checksum);
  };
  if (std::error_code error; std::filesystem::is_regular_file(file, error)) {
    if (const std::string old = read_file(file); !old.empty() && old != stamped(old.substr(0, old.rfind(kStamp))))
      print_warnings({file + " has been edited, so it is kept as " + set_file_aside(file).string()});
  }
  write_level(file, plan);
  if (std::filesystem::is_regular_file(file)) write_file(file, stamped(read_file(file)));
}

Level compile_aloud(const Plan& plan, bool surfaces) {
  using Clock = std::chrono::steady_clock;
  Compilation compilation(plan, {.surfaces = surfaces});
  bool is_shown = false;
  for (Clock::time_point due = Clock::now() + std::chrono::seconds(1); compilation.step();) {
    if (!surfaces || Clock::now() < due) continue;
    std::cerr << "\rBaking light: " << static_cast<int>(100 * compilation.progress()) << '%';
    due = Clock::now() + std::chrono::milliseconds(200);
    is_shown = true;
  }
  if (is_shown) std::cerr << "\rBaking light: 100%\n";
  Level level = compilation.take();
  print_warnings(std::exchange(level.warnings, {}));
  return level;
}

}  // namespace liminal::cli
