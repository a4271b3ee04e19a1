#include "formats/doom/actions.hpp"

#include <algorithm>

namespace liminal::doom {
namespace {

constexpr float kDoorWait = 150 / kTicsPerSecond;
constexpr float kLiftWait = 3;

struct Classic {
  Goal goal;
  float offset;
  float speed;
  float wait;
  std::vector<int> used;  // the numbers of its switches, and of lines to shoot
  std::vector<int> walked;
};

const std::vector<Classic>& classics() {
  static const std::vector<Classic> kClassics{
      {Goal::kDoor, -4, 2, kDoorWait, {1, 26, 27, 28, 29, 63}, {4, 90}},
      {Goal::kDoor, -4, 8, kDoorWait, {111, 114, 117}, {105, 108}},
      {Goal::kDoor, -4, 2, kInfinity, {31, 32, 33, 34, 46, 61, 103}, {2, 86}},
      {Goal::kDoor, -4, 8, kInfinity, {99, 112, 115, 118, 133, 134, 135, 136, 137}, {106, 109}},
      {Goal::kHighestCeiling, 0, 1, kInfinity, {}, {40}},
      {Goal::kLowestFloor, 0, 4, kLiftWait, {21, 62}, {10, 53, 87, 88}},
      {Goal::kLowestFloor, 0, 8, kLiftWait, {122, 123}, {120, 121}},
      {Goal::kLowestFloor, 0, 1, kInfinity, {23, 60}, {37, 38, 82, 84}},
      {Goal::kHighestFloor, 0, 1, kInfinity, {45, 102}, {19, 83}},
      {Goal::kHighestFloor, 8, 4, kInfinity, {70, 71}, {36, 98}},
      {Goal::kNextFloor, 0, 1, kInfinity, {18, 20, 47, 68, 69}, {22, 95, 119, 128}},
      {Goal::kNextFloor, 0, 4, kInfinity, {131, 132}, {129, 130}},
      {Goal::kLowestCeiling, 0, 1, kInfinity, {24, 64, 101}, {5, 91}},
      {Goal::kLowestCeiling, -8, 1, kInfinity, {55, 65}, {56, 94}},
      {Goal::kOwnFloor, 24, 1, kInfinity, {15, 66}, {58, 59, 92, 93}},
      {Goal::kOwnFloor, 32, 1, kInfinity, {14, 67}, {}},
      {Goal::kOwnFloor, 512, 1, kInfinity, {140}, {}},
      {Goal::kStairs, 8, 0.5F, kInfinity, {7}, {8}},
      {Goal::kStairs, 16, 4, kInfinity, {127}, {100}},
      {Goal::kTeleport, 0, 0, kInfinity, {}, {39, 97}},
  };
  return kClassics;
}

// These move the sector behind the line, whatever its tag.
constexpr std::array kDoorHandles{1, 26, 27, 28, 31, 32, 33, 34, 117, 118};

std::optional<Action> classic_action(const Linedef& line) {
  for (const auto& [goal, offset, speed, wait, used, walked] : classics()) {
    const bool is_walked = std::ranges::contains(walked, line.special);
    if (!is_walked && !std::ranges::contains(used, line.special)) continue;
    return Action{goal,     offset, speed, wait, line.tag(), 0, std::ranges::contains(kDoorHandles, line.special),
                  is_walked};
  }
  return std::nullopt;
}

// The first argument is a tag, with zero for the sector behind, and the second a speed in eighths.
std::optional<Action> parameterised_action(const Linedef& line) {
  const auto arg = [&](std::size_t i) { return static_cast<float>(std::clamp(line.args[i], -32768, 32767)); };
  const auto moving = [&](Goal goal, float offset = 0, float wait = kInfinity) {
    return Action{goal,
                  offset,
                  std::clamp(arg(1), 1.0F, 4096.0F) / 8,
                  std::max(wait, 1.0F),
                  line.args[0],
                  0,
                  line.args[0] == 0,
                  line.is_walked};
  };
  switch (line.special) {
    case 11:  // Door_Open
      return moving(Goal::kDoor, -4);
    case 12:  // Door_Raise
    case 13:  // Door_LockedRaise
    case 14:  // Door_Animated
      return moving(Goal::kDoor, -4, arg(2) > 0 ? arg(2) / kTicsPerSecond : kInfinity);
    case 202:  // Generic_Door, of which two kinds open
      if (line.args[2] % 64 > 1) return std::nullopt;
      return moving(Goal::kDoor, -4, line.args[2] % 64 == 0 ? arg(3) / 8 : kInfinity);
    case 20:  // Floor_LowerByValue
    case 36:  // and times 8
      return moving(Goal::kOwnFloor, -arg(2) * (line.special == 36 ? 8.0F : 1.0F));
    case 23:  // Floor_RaiseByValue
    case 35:  // and times 8
      return moving(Goal::kOwnFloor, arg(2) * (line.special == 35 ? 8.0F : 1.0F));
    case 21:
      return moving(Goal::kLowestFloor);
    case 22:
      return moving(Goal::kNextLowerFloor);
    case 24:
      return moving(Goal::kHighestFloor);
    case 25:
      return moving(Goal::kNextFloor);
    case 41:
      return moving(Goal::kOwnCeiling, arg(2));
    case 60:   // Plat_PerpetualRaise
    case 62:   // Plat_DownWaitUpStay
    case 206:  // and with a lip
      return moving(Goal::kLowestFloor, line.special == 206 ? arg(3) : 8, arg(2) / kTicsPerSecond);
    case 70:
      return Action{.goal = Goal::kTeleport, .tag = line.args[1], .thing = line.args[0], .is_walked = line.is_walked};
    case 71:  // Teleport_NoFog
      return Action{.goal = Goal::kTeleport, .tag = line.args[2], .thing = line.args[0], .is_walked = line.is_walked};
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Action> action_of(const Map& map, const Linedef& line) {
  return map.is_parameterised ? parameterised_action(line) : classic_action(line);
}

std::string feature_of(const Map& map, const Linedef& line) {
  const int special = map.is_parameterised ? line.special : 0;
  if (special == 181 || special == 118) return "slopes";
  if (special >= 1 && special <= 8) return "polyobjects";
  if (special == 160) return "3D floors";
  if (special == 57 || special == 300) return "sector portals";
  if ((special >= 80 && special <= 85) || special == 226) return "scripts";
  return "lines that end the map, crush, close, light or scroll";
}

}  // namespace liminal::doom
