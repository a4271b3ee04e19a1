#include "liminal/check.hpp"

#include <format>
#include <set>

#include "level/cell_index.hpp"
#include "level/routes/openings.hpp"
#include "level/routes/widths.hpp"

namespace liminal {
namespace {

using namespace routes;

constexpr std::size_t kMostProblems = 100;

class Checker {
 public:
  explicit Checker(const Level& level)
      : level_(level),
        world_(level.world),
        terrain_(scene_, level.movement),
        reach_(find_reach(terrain_, level.start, level.exits)),
        report_{.cells = world_.cells.size(), .portals = world_.portals.size(), .warnings = level.warnings} {}

  Report check() && {
    const bool can_start = check_start();
    for (const float scale : reach_.smallest_scales) reached_.push_back(scale < kInfinity);
    if (reach_.may_be_narrow && can_start) reached_ = widths_.emplace(terrain_, reach_).reached();
    count_rooms();
    if (level_.lenient && report_.unreachable_rooms > 0) {
      report_.warnings.push_back(
          std::format("{}: rooms that cannot be reached from the start: {}", level_.where, report_.unreachable_rooms));
    }
    if (!level_.lenient) explain_unreached();
    check_exits();
    if (!level_.lenient) explain_traps();
    check_counters();
    if (const std::size_t count = report_.problems.size(); count > kMostProblems) {
      report_.problems.resize(kMostProblems);
      report_.problems.push_back(std::format("{}: and {} more", level_.where, count - kMostProblems));
    }
    return std::move(report_);
  }

 private:
  [[nodiscard]] const RoomLabel& label_of(Index cell) const { return level_.room_labels[world_.cells[cell].room]; }
  [[nodiscard]] std::string describe(Index cell, Vec2 point) const {
    const Point at = level_.point_of({cell, point});
    return std::format("({:g}, {:g})", std::round(at.x * 100) / 100 + 0.0, std::round(at.y * 100) / 100 + 0.0);
  }

  bool check_start() {
    const Index cell = level_.start.cell;
    const auto [floor, ceiling] = scene_.heights_of(cell);
    if (ceiling - floor >= level_.movement.crouch_height) return true;
    report_.problems.push_back(std::format("{}: the start is in a room {:g} m high, too low even to crouch in",
                                           label_of(cell).where, ceiling - floor));
    return false;
  }

  void count_rooms() {
    std::vector<bool> has_floor(world_.rooms.size());
    room_reached_.resize(world_.rooms.size());
    for (Index cell = 0; cell < world_.cells.size(); ++cell) {
      report_.floor_area += area_of(world_, cell);
      has_floor[world_.cells[cell].room] = true;
      if (reached_[cell]) room_reached_[world_.cells[cell].room] = true;
    }
    for (Index room = 0; room < world_.rooms.size(); ++room) {
      if (has_floor[room]) ++report_.rooms;
      if (has_floor[room] && !room_reached_[room] && !level_.room_labels[room].scenery) ++report_.unreachable_rooms;
    }
  }

  [[nodiscard]] std::string why_not(const Opening& opening) const {
    const Movement& body = level_.movement;
    const float scale = reach_.smallest_scales[opening.near];
    const Gap gap = terrain_.gap_between(opening.near, opening.far, opening.portal);
    const std::string way = "the way in at " + describe(opening.near, (opening.from + opening.to) / 2);
    if (terrain_.can_pass(opening.near, opening.far, scale, opening.portal)) {
      return std::format("{} is too narrow for a body {:.3g} m wide", way, 2 * body.radius * scale);
    }
    if (gap.climb > terrain_.highest_climb() * scale) {
      return std::format("{} is {:.3g} m up, and a jump reaches {:.2f} m", way, gap.climb,
                         terrain_.highest_climb() * scale);
    }
    if (gap.headroom >= body.crouch_height * scale) return way + " would change a body's size more than 16 times";
    return std::format("{} is too low: {:.3g} m, for a body that crouches to {:.3g} m", way,
                       std::max(gap.headroom, 0.0F), body.crouch_height * scale);
  }

  // One problem for each stretch of cells that hang together, with the most promising way into it.
  void explain_unreached() {
    std::vector<Index> group_of(world_.cells.size(), kNone);
    std::vector<std::vector<Index>> groups;
    for (Index seed = 0; seed < world_.cells.size(); ++seed) {
      if (reached_[seed] || group_of[seed] != kNone) continue;
      group_of[seed] = static_cast<Index>(groups.size());
      std::vector<Index>& cells = groups.emplace_back(1, seed);
      for (std::size_t i = 0; i < cells.size(); ++i) {
        for_each_opening(scene_, cells[i], [&](const Opening& opening) {
          if (reached_[opening.far] || group_of[opening.far] != kNone) return;
          group_of[opening.far] = group_of[seed];
          cells.push_back(opening.far);
        });
      }
    }
    std::vector<std::optional<Opening>> ways_in(groups.size());
    const auto promise = [&](const Opening& opening) {
      return terrain_.gap_between(opening.near, opening.far, opening.portal).headroom;
    };
    for (Index cell = 0; cell < world_.cells.size() && !groups.empty(); ++cell) {
      for_each_opening(scene_, cell, [&](const Opening& opening) {
        if (!reached_[cell] || reached_[opening.far]) return;
        std::optional<Opening>& best = ways_in[group_of[opening.far]];
        if (!best || promise(opening) > promise(*best)) best = opening;
      });
    }
    for (std::size_t group = 0; group < groups.size(); ++group) explain(groups[group], ways_in[group]);
  }

  void explain(const std::vector<Index>& cells, const std::optional<Opening>& way_in) {
    std::set<Index> rooms;
    Index part = kNone;
    for (const Index cell : cells) {
      if (label_of(cell).scenery) continue;
      if (!room_reached_[world_.cells[cell].room]) rooms.insert(world_.cells[cell].room);
      if (way_in && widths_ && !widths_->is_sliver(cell) && reach_.smallest_scales[cell] < kInfinity) part = cell;
    }
    if (rooms.empty() && part == kNone) return;
    const RoomLabel& label = rooms.empty() ? label_of(part) : level_.room_labels[*rooms.begin()];
    report_.problems.push_back(std::format(
        "{}: {}{}{} cannot be reached from the start{}", label.where, rooms.empty() ? "part of " : "",
        describe_room(label.name), rooms.size() > 1 ? std::format(", with {} more beside it,", rooms.size() - 1) : "",
        way_in ? ": " + why_not(*way_in) : "; join it up, or make it scenery if it is only to be looked at"));
  }

  // A pillar can cut a cell in two, so the cells alone do not say.
  void check_exits() {
    if (!report_.problems.empty()) return;
    for (const Pose& exit : level_.exits) {
      const bool needs_route = reach_.entrances.size() == 1 && terrain_.has_room(exit);
      if (reached_[exit.cell] && (!widths_ || !needs_route || widths_->has_route_to(exit))) continue;
      report_.problems.push_back(std::format("{}: the exit at {} cannot be reached: the way is too narrow, low or high",
                                             label_of(exit.cell).where, describe(exit.cell, exit.position)));
    }
  }

  void explain_traps() {
    std::set<Index> portals;
    std::set<std::string> pits;
    for (const Trap& trap : reach_.traps) {
      if (!reached_[trap.cell]) continue;
      if (trap.portal != kNone && portals.insert(trap.portal).second) {
        report_.problems.push_back(level_.portal_sources[trap.portal] +
                                   ": this portal is a trap: beyond it there is no way back to the start, and no exit");
      } else if (trap.portal == kNone && pits.insert(label_of(trap.beyond).where).second &&
                 pits.size() <= kMostProblems) {
        report_.warnings.push_back(std::format(
            "{}: whoever comes into {} at {}{} has no way back to the start, and no exit", label_of(trap.beyond).where,
            describe_room(label_of(trap.beyond).name), describe(trap.cell, world_.edges[trap.edge].start),
            size_class(trap.scale) == 0 ? "" : std::format(" at {:.2g} times their size", trap.scale)));
      }
    }
  }

  // A counter that nothing changes is most often a slip of the pen in another rule.
  void check_counters() {
    std::vector<bool> is_changed(world_.counters.size());
    for (const Effect& effect : world_.effects) {
      if (effect.kind >= Effect::Kind::kSet && effect.kind <= Effect::Kind::kRoll) is_changed[effect.other] = true;
    }
    for (std::size_t i = 0; i < is_changed.size(); ++i) {
      if (!is_changed[i])
        report_.warnings.push_back(
            std::format("{}: no rule here changes the counter \"{}\"", level_.where, level_.counter_names[i]));
    }
  }

  const Level& level_;
  const World& world_;
  Stage stage_{world_};
  Scene scene_ = stage_.scene();
  Terrain terrain_;
  Reach reach_;
  Report report_;
  std::vector<bool> reached_;     // for each cell
  std::optional<Widths> widths_;  // unless nothing is narrow
  std::vector<bool> room_reached_;
};

}  // namespace

Report check(const Level& level) { return Checker(level).check(); }

Report& Report::operator+=(const Report& other) {
  rooms += other.rooms;
  cells += other.cells;
  portals += other.portals;
  floor_area += other.floor_area;
  unreachable_rooms += other.unreachable_rooms;
  problems.insert(problems.end(), other.problems.begin(), other.problems.end());
  warnings.insert(warnings.end(), other.warnings.begin(), other.warnings.end());
  return *this;
}

std::vector<std::string> check_in_story(const Level& level, const Story& story) {
  std::vector<std::string> problems;
  bool has_way_on = !level.exits.empty();
  for (const Effect& effect : level.world.effects) {
    has_way_on |= effect.kind >= Effect::Kind::kGo;
    if (effect.kind == Effect::Kind::kGo && story.find(level.texts[effect.other]) == nullptr)
      problems.push_back(std::format(R"({}: a rule goes to "{}", which is not among the levels in game.toml)",
                                     level.where, level.texts[effect.other]));
  }
  if (!has_way_on)
    problems.push_back(level.where + R"(: the level never ends; give it an [[exit]], or a rule with "go" or "end")");
  return problems;
}

}  // namespace liminal
