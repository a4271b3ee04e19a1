#include <algorithm>
#include <format>
#include <map>
#include <utility>

#include "level/cell_index.hpp"
#include "level/compiler/stages.hpp"
#include "level/materials/built_in.hpp"
#include "liminal/error.hpp"

namespace liminal {
namespace compiler {
namespace {

std::vector<ZoneParts> parts_by_zone(const Plan& plan) {
  std::vector<ZoneParts> zones(plan.zones.size());
  for (Index i = 0; i < plan.rooms.size(); ++i) zones[plan.rooms[i].zone].rooms.push_back(i);
  for (Index i = 0; i < plan.lines.size(); ++i) zones[plan.lines[i].zone].lines.push_back(i);
  for (Index i = 0; i < plan.sides.size(); ++i) zones[plan.sides[i].zone].sides.push_back(i);
  const auto mark = [&](Index side) { zones[plan.sides[side].zone].marked_sides.push_back(side); };
  for (const Plan::Portal& portal : plan.portals) mark(portal.from);
  for (const Subject subject : handled_by_rules(plan)) {
    if (subject.kind == Subject::Kind::kSide) mark(subject.index);
  }
  return zones;
}

void add_sides(const Plan& plan, WorldArrays& arrays) {
  arrays.sides.resize(plan.sides.size());
  for (Index i = 0; i < plan.portals.size(); ++i) {
    const Plan::Portal& portal = plan.portals[i];
    if (portal.dormant) continue;
    const Index earlier = std::exchange(arrays.sides[portal.from].portal, i);
    if (earlier == kNone) continue;
    throw InputError(
        portal.where,
        std::format("a portal already leaves side \"{}\", at {}; only one-way portals can share a destination",
                    plan.sides[portal.from].name, plan.portals[earlier].where));
  }
}

Flat flat_of(const Plan& plan, const Plan::Covering& covering, Point zone_origin) {
  if (covering.material == kNone) return {};
  const Vec2 size = plan.materials[covering.material].size * covering.scale;
  const Vec2 east = direction(covering.angle);
  const Vec2 u_axis = east / size.x;
  const Vec2 v_axis = (covering.mirrored ? left_of(east) : -left_of(east)) / size.y;
  const auto offset = [&](Vec2 axis) {
    const double repeats = (zone_origin.x - covering.origin.x) * axis.x + (zone_origin.y - covering.origin.y) * axis.y;
    return static_cast<float>(repeats - std::floor(repeats));
  };
  return {covering.material, u_axis, v_axis, {offset(u_axis), offset(v_axis)}};
}

void add_rooms(const Plan& plan, Level& level) {
  // Equal flats share an index, which is how the view knows that a floor runs on into the next room.
  std::map<std::pair<Index, std::array<float, 6>>, Index> known;
  const auto add_flat = [&](const Flat& flat) {
    const auto& [texture, u, v, offset] = flat;
    const auto [entry, is_new] =
        known.try_emplace({texture, {u.x, u.y, v.x, v.y, offset.x, offset.y}}, static_cast<Index>(known.size()));
    if (is_new) level.arrays.flats.push_back(flat);
    return entry->second;
  };
  for (const Plan::Room& room : plan.rooms) {
    const Point origin = level.zones[room.zone].origin;
    level.arrays.rooms.push_back({.heights = room.heights,
                                  .floor = add_flat(flat_of(plan, room.floor, origin)),
                                  .ceiling = add_flat(flat_of(plan, room.ceiling, origin)),
                                  .ambience = room.ambience,
                                  .water = room.water});
    level.room_labels.push_back({room.name, room.where, room.scenery});
  }
}

void add_default_sky(Level& level) {
  Sky& sky = level.world.atmosphere.sky;
  if (sky.texture != kNone || !std::ranges::contains(level.arrays.flats, kNone, &Flat::texture)) return;
  sky.texture = static_cast<Index>(level.arrays.textures.size());
  add_texture(make_default_sky(), false, level.arrays);
}

void add_triggers(const Plan& plan, Level& level) {
  std::vector<Motion>& motions = level.arrays.motions;
  for (const Plan::Trigger& trigger : plan.triggers) {
    const auto count = static_cast<Index>(trigger.locked ? 0 : trigger.motions.size());
    Trigger added{.motions = {static_cast<Index>(motions.size()), count}};
    if (!trigger.locked) motions.insert(motions.end(), trigger.motions.begin(), trigger.motions.end());
    if (const auto& place = trigger.teleport)
      added.teleport = level.locate(place->zone, place->at, place->angle).value_or(Pose{});
    level.arrays.triggers.push_back(added);
  }
}

Pose default_start(const World& world) {
  Index best = 0;
  const auto merit = [&](Index cell) { return std::pair(~world.cells[cell].room, area_of(world, cell)); };
  for (Index cell = 1; cell < world.cells.size(); ++cell) {
    if (merit(cell) > merit(best)) best = cell;
  }
  return {best, centre_of(world, best), world.rooms[world.cells[best].room].heights.floor, direction(0)};
}

}  // namespace

void point_world_at_arrays(Level& level) {
  const WorldArrays& a = level.arrays;
  level.world = {a.cells,
                 a.edges,
                 a.faces,
                 a.rooms,
                 a.flats,
                 a.sides,
                 a.landings,
                 a.portals,
                 a.things,
                 a.sprites,
                 a.props,
                 a.lights,
                 a.varying,
                 a.charts,
                 a.tiles,
                 a.blocks,
                 a.baked_light,
                 a.motions,
                 a.triggers,
                 a.rules,
                 a.conditions,
                 a.effects,
                 a.subjects,
                 a.counters,
                 a.emitters,
                 a.textures,
                 a.mip_levels,
                 a.texels,
                 level.world.atmosphere};
}

}  // namespace compiler

class Compilation::Work {
 public:
  Work(const Plan& plan, const CompileOptions& options) : plan_(plan), agenda_(options) {}

  bool step() {
    if (agenda_.steps.empty()) {
      (this->*kStages[begun_++].first)();
      steps_in_stage_ = agenda_.steps.size();
    } else {
      agenda_.steps.front()();
      agenda_.steps.pop_front();
    }
    return !agenda_.steps.empty() || begun_ < (is_lit() ? kStages.size() : kUnlitStages);
  }

  [[nodiscard]] float progress() const {
    if (begun_ == 0) return 0;
    const float left = static_cast<float>(agenda_.steps.size()) / static_cast<float>(steps_in_stage_ + 1);
    return std::lerp(kStages[begun_ - 1].second, begun_ > 1 ? kStages[begun_ - 2].second : 0, left);
  }

  Level level;

 private:
  [[nodiscard]] bool is_lit() const { return plan_.is_lit() && agenda_.options.surfaces; }

  void paint() {
    level.title = plan_.title;
    level.where = plan_.where;
    level.movement = plan_.movement;
    level.lenient = plan_.lenient;
    level.warnings = plan_.warnings;
    level.world.atmosphere = plan_.atmosphere;
    if (is_lit()) level.world.atmosphere.wall_shading = level.world.atmosphere.near_light = 0;
    compiler::add_textures(plan_, level.arrays, agenda_);
  }

  void cut_into_cells() {
    compiler::add_sides(plan_, level.arrays);
    for (Index zone = 0; compiler::ZoneParts& parts : compiler::parts_by_zone(plan_)) {
      agenda_.steps.emplace_back([this, zone = zone++, parts = std::move(parts)] {
        level.zones.push_back(add_zone(plan_, zone, parts, level.arrays));
      });
    }
  }

  void furnish() {
    using namespace compiler;
    if (level.arrays.cells.empty()) throw InputError(plan_.where, "the level has no rooms");
    add_rooms(plan_, level);
    if (agenda_.options.surfaces) add_default_sky(level);
    add_portals(plan_, level.arrays);
    point_world_at_arrays(level);
    for (Zone& zone : level.zones) zone.boxes = index_cells(level.world, zone.cells);
    add_triggers(plan_, level);
    add_rules(plan_, add_things(plan_, level, agenda_.options), level);
    point_world_at_arrays(level);
    const std::optional<Plan::Place>& start = plan_.start;
    const bool is_astray = plan_.lenient && start && !level.locate(start->zone, start->at);
    if (is_astray) level.warnings.push_back(plan_.where + ": the start is in no room, so it is moved to the first");
    level.start = start && !is_astray ? level.require(*start, "the start") : default_start(level.world);
    for (const Plan::Place& exit : plan_.exits) level.exits.push_back(level.require(exit, "the exit"));
    for (const Plan::Portal& portal : plan_.portals) level.portal_sources.push_back(portal.where);
  }

  void chart() {
    stage_ = std::make_unique<Stage>(level.world);
    scene_.state = stage_->scene().state;
    compiler::add_charts(plan_, scene_, level.arrays, agenda_);
  }

  void light() {
    compiler::point_world_at_arrays(level);
    compiler::bake(plan_, scene_, level.arrays, agenda_);
  }

  // Each with the share of the time that has usually gone by its end.
  static constexpr std::array<std::pair<void (Work::*)(), float>, 5> kStages{{{&Work::paint, 0.1F},
                                                                              {&Work::cut_into_cells, 0.15F},
                                                                              {&Work::furnish, 0.2F},
                                                                              {&Work::chart, 0.4F},
                                                                              {&Work::light, 1}}};
  static constexpr std::size_t kUnlitStages = 3;

  const Plan& plan_;
  std::unique_ptr<Stage> stage_;
  Scene scene_{level.world};
  compiler::Agenda agenda_;
  std::size_t begun_ = 0;
  std::size_t steps_in_stage_ = 0;
};

Compilation::Compilation(const Plan& plan, const CompileOptions& options)
    : work_(std::make_unique<Work>(plan, options)) {}
Compilation::~Compilation() = default;
bool Compilation::step() { return work_->step(); }
float Compilation::progress() const { return work_->progress(); }
Level Compilation::take() { return std::move(work_->level); }

Level compile(const Plan& plan, const CompileOptions& options) {
  Compilation compilation(plan, options);
  while (compilation.step()) {
  }
  return compilation.take();
}

}  // namespace liminal
