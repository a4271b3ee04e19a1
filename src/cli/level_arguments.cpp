#include "cli/level_arguments.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <utility>

#include "cli/built_in_files.hpp"
#include "formats/io.hpp"
#include "liminal/files.hpp"
#include "liminal/player.hpp"

namespace liminal::cli {
namespace {

bool is_folder(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::is_directory(path, error);
}

Index zone_named(const Level& level, const std::string& name) {
  std::vector<std::string> names;
  for (const Zone& zone : level.zones) names.push_back(zone.name);
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw InputError(level.where, "there is no zone called \"" + name + '"' + suggestion(name, names));
  return static_cast<Index>(found - names.begin());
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

Plan LevelChoice::read() const {
  if (const auto choice = generated()) return generate_plan(choice->first, choice->second);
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

void PlaceChoice::declare(Arguments& arguments, const std::string& option, const std::string& help, bool is_required) {
  option_ = option;
  const auto read_place = [this](const std::string& text) {
    const std::size_t colon = text.rfind(':');
    zone_ = colon == std::string::npos ? "" : lower_case(text.substr(0, colon));
    const std::vector<double> numbers = parse_numbers(text.substr(colon + 1));
    if (numbers.size() != 2) return false;
    at_ = {numbers[0], numbers[1]};
    return true;
  };
  arguments.custom(option, "[ZONE:]X,Y", read_place, help, is_required);
}

Pose PlaceChoice::pose_in(const Level& level) const {
  if (!at_) return level.start;
  return level.require({level.where, zone_.empty() ? level.zone_of(level.start.cell) : zone_named(level, zone_), *at_},
                       option_);
}

void StartChoice::declare(Arguments& arguments) {
  const auto read_angle = [this](const std::string& text) {
    angle_ = parse_number(text).transform([](double degrees) { return static_cast<float>(std::fmod(degrees, 360)); });
    return angle_.has_value();
  };
  place_.declare(arguments, "--at", "Where to stand, in metres (default: the level's start)");
  arguments.custom("--angle", "DEGREES", read_angle, "Which way to face: 0 is east and 90 north");
}

Pose StartChoice::pose_in(const Level& level) const {
  Pose pose = place_.pose_in(level);
  pose.ahead = angle_ ? direction(*angle_) : level.start.ahead;
  return pose;
}

void ViewChoice::declare(Arguments& arguments) {
  arguments.size(size);
  arguments.number("--fov", fov, 1, 170, "Horizontal field of view, in degrees (default 90)");
  arguments.threads(threads);
  arguments.flag("--flashlight", flashlight, "Switch the flashlight on, in a level with lights");
}

Camera set_scene(const Level& level, const Scene& scene, const Pose& feet, const ViewChoice& view, float pitch,
                 std::uint32_t ticks) {
  Player player = spawn_player(scene, level.movement, feet);
  player.pitch = pitch;
  player.flashlight_on = view.flashlight;
  player.ticks = ticks;
  arrange(scene, player);
  Camera camera = camera_of(scene, player);
  if (view.fov > 0) camera.fov = view.fov;
  camera.seconds = static_cast<float>(ticks) * kTickSeconds;
  return camera;
}

}  // namespace liminal::cli
