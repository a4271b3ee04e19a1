// Line specials. Only those that open a way are kept, and none needs a key or a shot, so a map can be explored.
#include <algorithm>
#include <format>

#include "formats/doom/import.hpp"

namespace liminal::doom {
namespace {

constexpr float kTicsPerSecond = 35;
constexpr float kDoorWait = 150 / kTicsPerSecond;
constexpr float kLiftWait = 3;
constexpr int kTeleportDestination = 14;

enum class Goal : std::uint8_t {
  kDoor,
  kHighestCeiling,
  kLowestFloor,
  kHighestFloor,
  kNextFloor,
  kLowestCeiling,
  kOwnFloor,
  kStairs
};

struct Action {
  Goal goal;
  float offset;  // in map units; for stairs, each step's rise
  float speed;   // in map units a tic
  float wait;
  std::vector<int> used;  // the numbers of its switches, and of lines to shoot
  std::vector<int> walked;
};

const std::vector<Action>& actions() {
  static const std::vector<Action> kActions{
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
  };
  return kActions;
}

// These move the sector behind the line, whatever its tag.
constexpr std::array kDoorHandles{1, 26, 27, 28, 31, 32, 33, 34, 117, 118};
constexpr std::array kTeleporters{39, 97};

class SpecialImporter {
 public:
  SpecialImporter(const Map& map, Plan& plan)
      : map_(map), plan_(plan), lines_of_(map.sectors.size()), direct_(map.sectors.size(), kNone) {
    for (const Linedef& line : map.linedefs) {
      for (const Index side : {line.front, line.back}) {
        if (side != kNone) lines_of_[map.sector_of(side)].push_back(&line);
      }
    }
    for (Index sector = 0; sector < map.sectors.size(); ++sector) {
      if (map.sectors[sector].tag != 0) tagged_[map.sectors[sector].tag].push_back(sector);
    }
  }

  void import() {
    std::size_t skipped = 0;
    for (std::size_t i = 0; i < map_.linedefs.size(); ++i) {
      if (map_.linedefs[i].special != 0 && !import_line(map_.linedefs[i], plan_.lines[i])) ++skipped;
    }
    // A door or lift also answers to the hand, so that nobody has to hunt for its switch.
    for (Plan::Line& line : plan_.lines) {
      if (line.solid) continue;
      for (const auto& [near, far] : {std::pair{&line.left, &line.right}, {&line.right, &line.left}}) {
        if (near->face.on_use == kNone && near->room != far->room) near->face.on_use = direct_[far->room];
      }
    }
    if (skipped == 0) return;
    plan_.warnings.push_back(std::format(
        "{}: {} lines do nothing here (exits, crushers, closing doors, lights, scrolling)", map_.where, skipped));
  }

 private:
  bool import_line(const Linedef& linedef, Plan::Line& line) {
    if (std::ranges::contains(kTeleporters, linedef.special)) {
      line.right.face.on_cross = shared(linedef, [&] { return teleport_to(linedef.tag); });
      return true;
    }
    for (const Action& action : actions()) {
      const bool used = std::ranges::contains(action.used, linedef.special);
      if (!used && !std::ranges::contains(action.walked, linedef.special)) continue;
      if (std::ranges::contains(kDoorHandles, linedef.special)) {
        if (linedef.back != kNone) line.right.face.on_use = add(moving(action, {map_.sector_of(linedef.back)}));
        return true;
      }
      const Index trigger = shared(linedef, [&] { return moving(action, tagged_[linedef.tag]); });
      if (used) line.right.face.on_use = trigger;
      if (!used) line.right.face.on_cross = line.left.face.on_cross = trigger;
      return true;
    }
    return false;
  }

  Index add(Plan::Trigger trigger) {
    plan_.triggers.push_back(std::move(trigger));
    return static_cast<Index>(plan_.triggers.size() - 1);
  }

  Index shared(const Linedef& line, auto make) {
    const auto [entry, is_new] = triggers_.try_emplace({line.special, line.tag});
    if (is_new) entry->second = add(make());
    return entry->second;
  }

  Plan::Trigger moving(const Action& action, const std::vector<Index>& sectors) {
    Plan::Trigger trigger;
    for (const Index sector : sectors) {
      if (action.goal == Goal::kStairs) {
        add_stairs(action, sector, trigger);
        continue;
      }
      const Motion motion = motion_to(action, sector, goal_of(action.goal, sector) + action.offset);
      trigger.motions.push_back(motion);
      if (direct_[sector] == kNone && (action.goal == Goal::kDoor || action.wait < kInfinity))
        direct_[sector] = add({{motion}});
    }
    return trigger;
  }

  static Motion motion_to(const Action& action, Index sector, float height) {
    return {sector, action.goal == Goal::kDoor || action.goal == Goal::kHighestCeiling, height * kMetresPerHeightUnit,
            action.speed * kTicsPerSecond * kMetresPerHeightUnit, action.wait};
  }

  [[nodiscard]] float goal_of(Goal goal, Index sector) const {
    const Heights own = map_.sectors[sector].heights;
    Heights lowest{kInfinity, kInfinity};
    Heights highest{-kInfinity, -kInfinity};
    float next_floor = kInfinity;
    for (const Linedef* line : lines_of_[sector]) {
      const Index other = map_.sector_of(map_.sector_of(line->front) == sector ? line->back : line->front);
      if (other == kNone || other == sector) continue;
      const auto [floor, ceiling] = map_.sectors[other].heights;
      lowest = {std::min(lowest.floor, floor), std::min(lowest.ceiling, ceiling)};
      highest = {std::max(highest.floor, floor), std::max(highest.ceiling, ceiling)};
      if (floor > own.floor) next_floor = std::min(next_floor, floor);
    }
    if (lowest.floor == kInfinity) lowest = highest = own;
    switch (goal) {
      case Goal::kDoor:
        return lowest.ceiling;
      case Goal::kHighestCeiling:
        return highest.ceiling;
      case Goal::kLowestFloor:
        return std::min(lowest.floor, own.floor);
      case Goal::kHighestFloor:
        return highest.floor;
      case Goal::kNextFloor:
        return next_floor < kInfinity ? next_floor : own.floor;
      case Goal::kLowestCeiling:
        return std::min(lowest.ceiling, own.ceiling);
      default:
        return own.floor;
    }
  }

  // Each next step is behind a line that faces this one, and has the same floor.
  void add_stairs(const Action& action, Index sector, Plan::Trigger& trigger) const {
    std::set<Index> built;
    for (float height = map_.sectors[sector].heights.floor; sector != kNone;) {
      height += action.offset;
      built.insert(sector);
      trigger.motions.push_back(motion_to(action, sector, height));
      const auto leads_on = [&](const Linedef* line) {
        const Index next = map_.sector_of(line->back);
        return map_.sector_of(line->front) == sector && next != kNone && !built.contains(next) &&
               map_.sectors[next].floor == map_.sectors[sector].floor;
      };
      const auto line = std::ranges::find_if(lines_of_[sector], leads_on);
      sector = line == lines_of_[sector].end() ? kNone : map_.sector_of((*line)->back);
    }
  }

  [[nodiscard]] bool is_inside(Index sector, Point point) const {
    const auto passes_to_east = [&](const Linedef* line) {
      const auto& [from, to] = std::pair(line->from, line->to);
      return (from.y > point.y) != (to.y > point.y) &&
             from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x) > point.x;
    };
    return std::ranges::count_if(lines_of_[sector], passes_to_east) % 2 == 1;
  }

  Plan::Trigger teleport_to(int tag) {
    for (const Index sector : tagged_[tag]) {
      for (const MapThing& thing : map_.things) {
        if (thing.type == kTeleportDestination && is_inside(sector, thing.at)) {
          return {.teleport = Plan::Place{map_.where, 0, in_metres(thing.at), thing.angle}};
        }
      }
    }
    return {};
  }

  const Map& map_;
  Plan& plan_;
  std::vector<std::vector<const Linedef*>> lines_of_;
  std::map<int, std::vector<Index>> tagged_;
  std::map<std::pair<int, int>, Index> triggers_;  // by special and tag
  std::vector<Index> direct_;                      // for each sector, what using its own sides does
};

}  // namespace

void import_specials(const Map& map, Plan& plan) { SpecialImporter(map, plan).import(); }

}  // namespace liminal::doom
