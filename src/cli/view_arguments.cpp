#include "cli/view_arguments.hpp"

#include <algorithm>

#include "formats/text.hpp"
#include "liminal/error.hpp"
#include "liminal/player.hpp"

namespace liminal::cli {
namespace {

Index zone_named(const Level& level, const std::string& name) {
  std::vector<std::string> names;
  for (const Zone& zone : level.zones) names.push_back(zone.name);
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw InputError(level.where, "there is no zone called \"" + name + '"' + suggestion(name, names));
  return static_cast<Index>(found - names.begin());
}

}  // namespace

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
