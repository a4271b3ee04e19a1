// Things, pillars and lights: what stands in the rooms.
#include <algorithm>
#include <numbers>
#include <utility>

#include "core/crossing.hpp"
#include "core/sprites.hpp"
#include "level/compiler/stages.hpp"
#include "liminal/player.hpp"

namespace liminal::compiler {
namespace {

constexpr float kUnderCeiling = 0.02F;
constexpr float kBounceRadius = 0.8F;
constexpr float kBounceCore = 2;

constexpr Light kFlashlight{.kind = Light::Kind::kSpot,
                            .colour = {16, 15, 12.5F},
                            .level = 0,
                            .power = 0,
                            .radius = 0.04F,
                            .core = 2.2F,
                            .reach = 20,
                            .cone = 32};

class Furnisher {
 public:
  Furnisher(const Plan& plan, Level& level) : plan_(plan), level_(level), arrays_(level.arrays) {}

  // Each of these returns its prop, if it is one.
  Index add(const Plan::Thing& thing) {
    if (plan_.lenient && !thing.roaming.loose && !level_.locate(thing.place.zone, thing.place.at)) return kNone;
    Pose pose = pose_at(level_, thing.place, "this thing");
    pose.mirrored = thing.mirrored;
    if (thing.material == kNone)
      return place({.shape = Shape::kNothing, .elevation = thing.elevation}, pose, thing.place.at, thing.roaming);
    const Vec2 size = plan_.materials[thing.material].size * thing.scale;
    // A prop stands on the floor wherever it goes.
    const bool is_propped = thing.hangs && thing.roaming.moves();
    const Heights room = room_at(pose).heights;
    return place({.texture = thing.material,
                  .size = size,
                  .pivot = thing.pivot,
                  .elevation = is_propped ? room.ceiling - room.floor - thing.elevation - size.y : thing.elevation,
                  .hangs = thing.hangs && !is_propped,
                  .glows = thing.glows},
                 pose, thing.place.at, thing.roaming);
  }

  Index add(const Plan::Pillar& pillar) {
    const Pose pose = pose_at(level_, pillar.place, "this pillar");
    const Index material = pillar.material != kNone ? pillar.material : room_at(pose).walls;
    const Vec2 size = plan_.materials[material].size;
    // A whole number of repeats has no seam. On a thin pillar that would squash them, and a seam is the lesser fault.
    const float round = 2 * std::numbers::pi_v<float> * pillar.radius / size.x;
    return place({.shape = Shape::kPillar,
                  .texture = material,
                  .size = {2 * pillar.radius, size.y},
                  .repeats = round < 0.75F ? round : std::round(round)},
                 pose, pillar.place.at, pillar.roaming);
  }

  Index add(const Plan::Light& given, bool bounces) {
    const Pose foot = pose_at(level_, given.place, "this light");
    const Heights room = room_at(foot).heights;
    const float height = std::max(room.ceiling - room.floor, 2 * kUnderCeiling);
    const bool is_panel = given.kind == Light::Kind::kPanel;
    const float radius = is_panel ? std::sqrt(given.size.x * given.size.y) / 2 : given.radius;
    Light light{.pose = foot,
                .kind = given.kind,
                .colour = given.colour * given.colour * given.brightness,
                .level = given.level,
                .power = given.level,
                .goal = given.level,
                .radius = radius,
                .core = radius,
                .reach = given.reach,
                .pitch = given.pitch,
                .cone = given.cone,
                .flicker = given.flicker,
                .flicker_seed = static_cast<Index>(arrays_.lights.size()),
                .lift = std::clamp(is_panel ? height : given.elevation.value_or(0.8F * height), kUnderCeiling,
                                   height - kUnderCeiling),
                .baked = given.flicker == 0 && !given.roaming.moves()};
    light.pose.z += light.lift;
    if (const Thing fitting = fitting_of(given); fitting.shape != Shape::kNothing || given.roaming.moves()) {
      light.prop = place(fitting, foot, given.place.at, given.roaming);
    }
    arrays_.lights.push_back(light);
    if (bounces && given.bounce > 0) arrays_.lights.push_back(bounce_of(light, given.bounce, height));
    return light.prop;
  }

  void list_sprites() {
    point_world_at_arrays(level_);
    Stage stage(level_.world);
    std::vector<Sprite> found(256);
    for (const auto& [thing, pose] : fixed_) {
      const std::size_t count = find_sprites(stage.scene(), thing, pose, found);
      arrays_.sprites.insert(arrays_.sprites.end(), found.data(), found.data() + count);
    }
    std::ranges::stable_sort(arrays_.sprites, {}, [](const Sprite& sprite) { return sprite.pose.cell; });
    for (Index i = 0; i < arrays_.sprites.size(); ++i) {
      Slice& sprites = arrays_.cells[arrays_.sprites[i].pose.cell].sprites;
      if (sprites.count++ == 0) sprites.first = i;
    }
  }

 private:
  [[nodiscard]] const Plan::Room& room_at(const Pose& pose) const { return plan_.rooms[arrays_.cells[pose.cell].room]; }

  // Returns the prop, if it is one.
  Index place(Thing thing, Pose pose, Point at, const Plan::Roaming& roaming) {
    const auto index = static_cast<Index>(arrays_.things.size());
    if (roaming.moves()) {
      const Point to = roaming.to.value_or(at);
      const Vec2 path = pose.local_vector({static_cast<float>(to.x - at.x), static_cast<float>(to.y - at.y)});
      const float ticks = std::min(2 * length(path) / roaming.speed * kTicksPerSecond, 1e7F);
      thing.prop = static_cast<Index>(arrays_.props.size());
      arrays_.props.push_back({index,
                               pose,
                               path,
                               static_cast<std::uint32_t>(std::ceil(ticks)),
                               roaming.portable,
                               roaming.swings,
                               {!roaming.hidden, roaming.follows.has_value()},
                               roaming.speed,
                               roaming.follows.value_or(0)});
    } else {
      thing.cell = pose.cell;
      pose.z = 0;
      fixed_.emplace_back(index, pose);
    }
    arrays_.things.push_back(thing);
    return thing.prop;
  }

  [[nodiscard]] Thing fitting_of(const Plan::Light& light) const {
    const auto index = static_cast<Index>(arrays_.lights.size());
    if (light.kind == Light::Kind::kPanel) return {.shape = Shape::kPanel, .size = light.size, .light = index};
    if (light.material == kNone) return {.shape = Shape::kNothing};
    return {.texture = light.material,
            .size = plan_.materials[light.material].size * light.scale,
            .glows = true,
            .light = index};
  }

  [[nodiscard]] Colour reflectance(Index material) const {
    if (material == kNone) return {};
    const Slice levels = arrays_.textures[material].levels;
    const Colour mean = colour_of(arrays_.texels[arrays_.mip_levels[levels.first + levels.count - 1].first_texel]);
    return mean * mean;
  }

  // A broad, soft light low down, in the colour of the floor and walls. It is what lights the ceiling.
  [[nodiscard]] Light bounce_of(Light light, float strength, float room_height) const {
    const Plan::Room& room = room_at(light.pose);
    // Roughly the share of a sphere that each kind shines into.
    float spread = light.kind == Light::Kind::kPanel ? 0.5F : 1;
    if (light.kind == Light::Kind::kSpot) spread = (1 - direction(light.cone).x) / 4;
    const Colour tint = reflectance(room.floor.material) + reflectance(room.walls) + reflectance(room.ceiling.material);
    const float lift = std::min(0.45F * room_height, 2.5F);
    light.kind = Light::Kind::kBounce;
    light.share = tint * (strength * spread / 3);
    light.colour = light.colour * light.share;
    light.radius = kBounceRadius;
    light.core = kBounceCore;
    light.pose.z += lift - std::exchange(light.lift, lift);
    return light;
  }

  const Plan& plan_;
  Level& level_;
  WorldArrays& arrays_;
  std::vector<std::pair<Index, Pose>> fixed_;
};

}  // namespace

Furniture add_things(const Plan& plan, Level& level, const CompileOptions& options) {
  Furnisher furnisher(plan, level);
  Furniture made;
  for (const auto [kind, index] : handled_by_rules(plan)) made.props[{kind, index}] = kNone;
  const auto add_all = [&](Subject::Kind kind, const auto& items, auto add) {
    for (Index i = 0; i < items.size(); ++i) {
      auto item = items[i];
      const auto handled = made.props.find({kind, i});
      item.roaming.loose |= handled != made.props.end();
      const Index prop = add(item);
      if (handled != made.props.end()) handled->second = prop;
    }
  };
  add_all(Subject::Kind::kPillar, plan.pillars, [&](const Plan::Pillar& pillar) { return furnisher.add(pillar); });
  add_all(Subject::Kind::kLight, plan.lights, [&](const Plan::Light& light) {
    made.lights.push_back(static_cast<Index>(level.arrays.lights.size()));
    return furnisher.add(light, options.surfaces);
  });
  add_all(Subject::Kind::kThing, plan.things, [&](const Plan::Thing& thing) { return furnisher.add(thing); });
  if (plan.is_lit()) level.arrays.lights.push_back(kFlashlight);
  furnisher.list_sprites();
  return made;
}

}  // namespace liminal::compiler
