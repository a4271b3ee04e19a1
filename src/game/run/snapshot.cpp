#include "game/run/snapshot.hpp"

#include <utility>

#include "core/crossing.hpp"
#include "core/random.hpp"
#include "level/height_ranges.hpp"

namespace liminal {
namespace {

// Cells are only a hint, for a place that lies on an edge. They are left out of the checksum.
const std::string kCells = "cells";
constexpr double kFar = 1e9;

class Writing {
 public:
  Writing(const Level& level, Snapshot& snapshot) : level_(level), snapshot_(snapshot) {}

  void part(const std::string& name) { numbers_ = &snapshot_.parts[name]; }
  void number(const auto& value, double /*least*/ = 0, double /*most*/ = 0) {
    numbers_->push_back(static_cast<double>(value));
  }
  void index(Index value, std::size_t /*count*/) { number(value == kNone ? -1.0 : value); }
  void place(const Pose& pose) {
    number(level_.zone_of(pose.cell));
    snapshot_.parts[kCells].push_back(pose.cell);
  }

 private:
  const Level& level_;
  Snapshot& snapshot_;
  std::vector<double>* numbers_ = nullptr;
};

class Restoring {
 public:
  Restoring(const Level& level, const Snapshot& snapshot) : level_(level), snapshot_(snapshot), cells_(find(kCells)) {}

  void part(const std::string& name) { numbers_ = find(name); }

  template <class T>
  void number(T& value, double least = -kFar, double most = kFar) {
    const double given = take(numbers_);
    const bool is_fit = given >= least && given <= most;
    if (is_fit) value = static_cast<T>(given);
    is_whole &= is_fit;
  }

  void index(Index& value, std::size_t count) {
    std::int64_t given = -1;
    number(given, -1, static_cast<double>(count) - 1);
    value = static_cast<Index>(given);
  }

  void place(Pose& pose) {
    Index zone = 0;
    number(zone, 0, static_cast<double>(level_.zones.size()) - 1);
    const auto [first, count] = level_.zones[zone].cells;
    const double hint = take(cells_);
    if (hint >= first && hint < first + count) pose.cell = static_cast<Index>(hint);
    is_whole &= std::abs(length(pose.ahead) - 1) < 0.01F;
    if (level_.zone_of(pose.cell) == zone && length(nudged_inside(level_.world, pose).position - pose.position) < 0.01F)
      return;
    const auto found = level_.locate(zone, level_.zones[zone].origin + Point{pose.position.x, pose.position.y});
    if (found) pose.cell = found->cell;
    is_whole &= found.has_value();
  }

  bool is_whole = true;

 private:
  [[nodiscard]] std::span<const double> find(const std::string& name) const {
    const auto found = snapshot_.parts.find(name);
    return found != snapshot_.parts.end() ? found->second : std::span<const double>();
  }

  static double take(std::span<const double>& numbers) {
    return numbers.empty() ? HUGE_VAL : std::exchange(numbers, numbers.subspan(1)).front();
  }

  const Level& level_;
  const Snapshot& snapshot_;
  std::span<const double> cells_;
  std::span<const double> numbers_;
};

// NOLINTBEGIN(misc-const-correctness): what one archive only reads, the other writes
void transfer_pose(auto& archive, Pose& pose) {
  for (float* value : {&pose.position.x, &pose.position.y, &pose.z, &pose.ahead.x, &pose.ahead.y})
    archive.number(*value, -1e5, 1e5);
  archive.number(pose.scale, 1e-5, 1e5);
  archive.number(pose.mirrored);
  archive.place(pose);
}

void transfer_player(auto& archive, Player& player, const World& world) {
  Body& body = player.body;
  archive.part("player");
  transfer_pose(archive, body.pose);
  for (float* value : {&body.velocity.x, &body.velocity.y, &body.rise_speed, &player.yaw, &player.eye_height})
    archive.number(*value, -1e4, 1e4);
  archive.number(player.pitch, -Camera::kSteepestPitch, Camera::kSteepestPitch);
  for (bool* flag : {&body.grounded, &body.crouched, &body.jump_held, &player.use_held, &player.flashlight_on})
    archive.number(*flag);
  archive.index(player.carrying, world.props.size());
  archive.index(player.last_room, world.rooms.size());
  archive.number(player.ticks, 0, UINT32_MAX);
}

void transfer_architecture(auto& archive, const Scene& scene) {
  const auto& [world, state] = scene;
  archive.part("heights");
  for (std::size_t room = 0; const HeightRange& range : height_ranges(world)) {
    Heights& heights = state.heights[room++];
    if (!range.moves) continue;
    archive.number(heights.floor, range.lowest_floor, range.highest_floor);
    archive.number(heights.ceiling, -1e5, range.highest_ceiling);
  }
  archive.part("motions");
  for (Progress& progress : state.progress) {
    auto phase = std::to_underlying(progress.phase);
    archive.number(phase, 0, std::to_underlying(Progress::Phase::kReturning));
    progress.phase = static_cast<Progress::Phase>(phase);
    archive.number(progress.home, -1e5, 1e5);
    archive.number(progress.waited);
  }
  archive.part("portals");
  for (Index& portal : state.portals) archive.index(portal, world.portals.size());
}

void transfer_furniture(auto& archive, const Scene& scene) {
  const auto& [world, state] = scene;
  archive.part("props");
  for (std::size_t i = 0; i < state.props.size(); ++i) {
    if (world.props[i].round_trip == 0) transfer_pose(archive, state.props[i]);
    archive.number(state.prop_modes[i].shown);
    archive.number(state.prop_modes[i].following);
  }
  archive.part("lights");
  for (const Index index : world.varying) {
    Light& light = state.lights[index];
    if (light.kind == Light::Kind::kBounce) continue;
    for (float* value :
         {&light.power, &light.goal, &light.fade, &light.flicker, &light.colour.r, &light.colour.g, &light.colour.b})
      archive.number(*value, 0, 1e6);
  }
  archive.part("sounds");
  for (std::size_t i = 0; i < world.emitters.size() && world.emitters[i].light == kNone; ++i)
    archive.number(state.sounding[i], 0, 1);
}

// Materials are numbered as the rules name them, so that adding some other material to a level spoils no save.
void transfer_materials(auto& archive, const Scene& scene) {
  std::vector<Index> changing;
  std::vector<Index> named;
  std::map<Index, Index> numbers{{kNone, kNone}};
  for (const Effect& effect : scene.world.effects) {
    if (effect.kind != Effect::Kind::kChange) continue;
    changing.push_back(effect.subject.index);
    for (const Index texture : {effect.subject.index, effect.other}) {
      if (numbers.try_emplace(texture, static_cast<Index>(named.size())).second) named.push_back(texture);
    }
  }
  archive.part("materials");
  for (const Index texture : changing) {
    Index number = numbers.at(scene.state.textures[texture]);
    archive.index(number, named.size());
    scene.state.textures[texture] = number == kNone ? kNone : named[number];
  }
}

// The one list of what a run is made of, for both ways.
void transfer(auto& archive, Run& run) {
  const Scene scene = run.scene();
  transfer_player(archive, run.player, scene.world);
  transfer_architecture(archive, scene);
  transfer_furniture(archive, scene);
  transfer_materials(archive, scene);
  archive.part("counters");
  for (std::int32_t& counter : scene.state.counters) archive.number(counter, -Rule::kLargestCount, Rule::kLargestCount);
  archive.part("rules");
  for (RuleState& rule : scene.state.rules) {
    archive.number(rule.held, 0, UINT32_MAX);
    archive.number(rule.due, 0, UINT32_MAX);
    archive.number(rule.spent);
  }
}
// NOLINTEND(misc-const-correctness)

std::uint32_t layout_of(const World& world) {
  std::uint32_t layout = 0;
  const auto take = [&](auto... values) { layout = signature_of(layout, static_cast<float>(values)...); };
  take(world.sides.size(), world.portals.size(), world.props.size(), world.motions.size(), world.counters.size(),
       world.emitters.size());
  for (const Room& room : world.rooms) take(room.heights.floor, room.heights.ceiling);
  for (const Rule& rule : world.rules) take(rule.conditions.count, rule.effects.count);
  for (const Effect& effect : world.effects) take(std::to_underlying(effect.kind));
  return layout;
}

// Only a picture can be hidden; anything else needs a texture to be drawn with.
bool shows_every_surface(const Scene& scene) {
  std::vector<bool> may_hide(scene.world.textures.size());
  for (const Effect& effect : scene.world.effects) {
    if (effect.kind == Effect::Kind::kChange && effect.other == kNone) may_hide[effect.subject.index] = true;
  }
  for (Index i = 0; i < may_hide.size(); ++i) {
    if (scene.shown(i) == kNone && !may_hide[i] && !scene.world.textures[i].hidden) return false;
  }
  return true;
}

}  // namespace

std::uint32_t Snapshot::checksum() const {
  std::uint32_t hash = layout;
  for (const auto& [name, numbers] : parts) {
    if (name == kCells) continue;
    for (const double number : numbers) {
      const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);
      hash = signature_of(hash, static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U));
    }
  }
  return hash;
}

Snapshot take_snapshot(Run& run) {
  // Drawing leaves what is carried somewhere between two ticks.
  arrange(run.scene(), run.player);
  Snapshot snapshot{layout_of(run.level().world)};
  Writing archive(run.level(), snapshot);
  transfer(archive, run);
  return snapshot;
}

std::optional<Run> restore(const Level& level, const Snapshot& snapshot, std::unique_ptr<Stage> stage) {
  if (snapshot.layout != layout_of(level.world)) return std::nullopt;
  Run run(level, level.start, std::move(stage));
  Restoring archive(level, snapshot);
  transfer(archive, run);
  if (!archive.is_whole || !is_scale_allowed(run.player.body.pose.scale) || !shows_every_surface(run.scene()))
    return std::nullopt;
  Player& player = run.player;
  player.last_eye = player.body.pose;
  player.last_eye.z += player.eye_height * player.last_eye.scale;
  arrange(run.scene(), player);
  return run;
}

}  // namespace liminal
