// Makes triggers of line specials, so that a map can be explored.
#include <algorithm>

#include "formats/doom/actions.hpp"
#include "formats/doom/import.hpp"
#include "level/polygons.hpp"

namespace liminal::doom {
namespace {

constexpr std::array kTeleportDestinations{14, 9001, 9044};

class SpecialImporter {
 public:
  SpecialImporter(Map& map, Plan& plan)
      : map_(map), plan_(plan), lines_of_(map.sectors.size()), direct_(map.sectors.size(), kNone) {
    for (const Linedef& line : map.linedefs) {
      for (const Index side : {line.front, line.back}) {
        if (side != kNone) lines_of_[map.sector_of(side)].push_back(&line);
      }
    }
    std::ranges::copy_if(map.things, std::back_inserter(destinations_), [](const MapThing& thing) {
      return std::ranges::contains(kTeleportDestinations, thing.type);
    });
    for (Index sector = 0; sector < map.sectors.size(); ++sector) {
      for (const int tag : map.sectors[sector].tags) {
        if (tag != 0) tagged_[tag].push_back(sector);
      }
    }
  }

  void import() {
    for (std::size_t i = 0; i < map_.linedefs.size(); ++i) {
      if (map_.linedefs[i].special != 0) import_line(map_.linedefs[i], plan_.lines[i]);
    }
    // A door or lift also answers to the hand, so that nobody has to hunt for its switch.
    for (Plan::Line& line : plan_.lines) {
      if (line.solid) continue;
      for (const auto& [near, far] : {std::pair{&line.left, &line.right}, {&line.right, &line.left}}) {
        if (near->face.on_use == kNone && near->room != far->room) near->face.on_use = direct_[far->room];
      }
    }
  }

 private:
  void import_line(const Linedef& linedef, Plan::Line& line) {
    const std::optional<Action> action = action_of(map_, linedef);
    if (!action) return void(++map_.left_out[feature_of(map_, linedef)]);
    if (action->moves_back_sector && linedef.back == kNone) return;
    const Index trigger =
        action->moves_back_sector ? add(moving(*action, {map_.sector_of(linedef.back)})) : shared(*action);
    (action->is_walked ? line.right.face.on_cross : line.right.face.on_use) = trigger;
    if (action->is_walked && action->goal != Goal::kTeleport && !linedef.is_front_only)
      line.left.face.on_cross = trigger;
    if (linedef.is_used) line.right.face.on_use = trigger;
    if (linedef.is_used_behind) line.left.face.on_use = trigger;
  }

  Index add(Plan::Trigger trigger) {
    plan_.triggers.push_back(std::move(trigger));
    return static_cast<Index>(plan_.triggers.size() - 1);
  }

  Index shared(const Action& action) {
    const auto [entry, is_new] = triggers_.try_emplace(action);
    if (is_new)
      entry->second = add(action.goal == Goal::kTeleport ? teleport(action) : moving(action, tagged_[action.tag]));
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
    return {sector, action.goal <= Goal::kOwnCeiling, height * kMetresPerHeightUnit,
            action.speed * kTicsPerSecond * kMetresPerHeightUnit, action.wait};
  }

  [[nodiscard]] float goal_of(Goal goal, Index sector) const {
    const Heights own = map_.sectors[sector].heights;
    Heights lowest{kInfinity, kInfinity};
    Heights highest{-kInfinity, -kInfinity};
    float next_floor = kInfinity;
    float next_lower_floor = -kInfinity;
    for (const Linedef* line : lines_of_[sector]) {
      const Index other = map_.sector_of(map_.sector_of(line->front) == sector ? line->back : line->front);
      if (other == kNone || other == sector) continue;
      const auto [floor, ceiling] = map_.sectors[other].heights;
      lowest = {std::min(lowest.floor, floor), std::min(lowest.ceiling, ceiling)};
      highest = {std::max(highest.floor, floor), std::max(highest.ceiling, ceiling)};
      if (floor > own.floor) next_floor = std::min(next_floor, floor);
      if (floor < own.floor) next_lower_floor = std::max(next_lower_floor, floor);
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
      case Goal::kNextLowerFloor:
        return next_lower_floor > -kInfinity ? next_lower_floor : own.floor;
      case Goal::kOwnCeiling:
        return own.ceiling;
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
    const auto passes_to_east = [&](const Linedef* line) { return passes_east_of(point, line->from, line->to); };
    return std::ranges::count_if(lines_of_[sector], passes_to_east) % 2 == 1;
  }

  Plan::Trigger teleport(const Action& action) {
    for (const MapThing& thing : destinations_) {
      if (action.thing != 0 && thing.id != action.thing) continue;
      const auto holds_it = [&](Index sector) { return is_inside(sector, thing.at); };
      if ((action.thing != 0 && action.tag == 0) || std::ranges::any_of(tagged_[action.tag], holds_it)) {
        return {.teleport = Plan::Place{map_.where, 0, in_metres(thing.at), thing.angle}};
      }
    }
    return {};
  }

  Map& map_;
  Plan& plan_;
  std::vector<std::vector<const Linedef*>> lines_of_;
  std::map<int, std::vector<Index>> tagged_;
  std::vector<MapThing> destinations_;
  std::map<Action, Index> triggers_;
  std::vector<Index> direct_;  // for each sector, what using its own sides does
};

}  // namespace

void import_specials(Map& map, Plan& plan) { SpecialImporter(map, plan).import(); }

}  // namespace liminal::doom
