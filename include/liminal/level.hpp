// A compiled level: the memory behind a `World`, and the names that people know its parts by.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "liminal/plan.hpp"

namespace liminal {

struct WorldArrays {
  std::vector<Cell> cells;
  std::vector<Edge> edges;
  std::vector<Face> faces;
  std::vector<Room> rooms;
  std::vector<Flat> flats;
  std::vector<Side> sides;
  std::vector<Landing> landings;
  std::vector<Portal> portals;
  std::vector<Thing> things;
  std::vector<Sprite> sprites;
  std::vector<Prop> props;
  std::vector<Light> lights;
  std::vector<Index> varying;
  std::vector<Chart> charts;
  std::vector<Tile> tiles;
  std::vector<Block> blocks;
  std::vector<Pixel> baked_light;
  std::vector<Motion> motions;
  std::vector<Trigger> triggers;
  std::vector<Rule> rules;
  std::vector<Condition> conditions;
  std::vector<Effect> effects;
  std::vector<Subject> subjects;
  std::vector<std::int32_t> counters;
  std::vector<Emitter> emitters;
  std::vector<Texture> textures;
  std::vector<MipLevel> mip_levels;
  std::vector<Pixel> texels;
};

/// One space of a level. Its cells' coordinates are measured from `origin`, which keeps them small.
struct Zone {
  struct Box {
    Vec2 low{kInfinity, kInfinity};
    Vec2 high{-kInfinity, -kInfinity};

    void take_in(Vec2 point) {
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
  };

  std::string name;
  Point origin;
  Slice cells;
  std::vector<Box> boxes;  ///< a binary tree over the cells, for `Level::locate`
};

struct RoomLabel {
  std::string name;
  std::string where;
  bool scenery = false;
};

/// Such as `room "hall"`, for messages.
std::string describe_room(const std::string& name);

/// It can be moved but not copied, because `world` points into `arrays`.
struct Level {
  Level() = default;
  Level(Level&&) = default;
  Level& operator=(Level&&) = default;

  std::string title;
  std::string where;
  WorldArrays arrays;
  World world;
  std::vector<Zone> zones;
  std::vector<RoomLabel> room_labels;
  std::vector<std::string> portal_sources;  ///< where each portal was given
  std::vector<std::string> counter_names;
  std::vector<std::string> texts;  ///< that rules and captions show, and the names of levels to go to
  Pose start;
  std::vector<Pose> exits;
  Movement movement;
  bool lenient = false;
  std::vector<std::string> warnings;

  /// A pose on the floor at a point of a zone, or nothing if no room is there.
  [[nodiscard]] std::optional<Pose> locate(Index zone, Point at, float angle = 0) const;
  /// The same, but throws `InputError` about `what` if no room is there.
  [[nodiscard]] Pose require(const Plan::Place& place, const std::string& what) const;
  [[nodiscard]] Index zone_of(Index cell) const;
  /// Where a pose is on its zone's plan.
  [[nodiscard]] Point point_of(const Pose& pose) const;
};

/// Owns the `State` of a world, as it is at the start. The world must outlive it.
class Stage {
 public:
  explicit Stage(const World& world);

  ~Stage();

  // NOLINTNEXTLINE(readability-make-member-function-const): a scene changes its stage
  [[nodiscard]] Scene scene() { return {world_, state_}; }

  /// The amount of light that falls on the floor at a place, as things stand. 1 shows a texture as it is.
  [[nodiscard]] Colour light_at(const Pose& place);

 private:
  const World& world_;
  State state_;
  std::vector<std::byte> memory_;
  std::vector<Pixel> light_;
  std::unique_ptr<LiveLight> live_light_;
};

struct CompileOptions {
  /// Without them nothing is textured or baked, which is much quicker and enough for plans, routes and checks.
  bool surfaces = true;
  bool draft = false;   ///< coarse light, which is several times quicker to bake
  int threads = 0;      ///< to bake with; zero for one on each core
  bool sliced = false;  ///< a `Compilation` takes steps of a few milliseconds, which suits one thread
};

/// Turns a plan into convex cells, and bakes its light. Throws `InputError` if the plan cannot be built.
Level compile(const Plan& plan, const CompileOptions& options = {});

/// The same in steps, for a program that must go on drawing, show progress or give up. The plan must outlive it.
class Compilation {
 public:
  explicit Compilation(const Plan& plan, const CompileOptions& options = {});
  ~Compilation();

  /// Returns whether there is more to do.
  bool step();
  /// Roughly, from 0 to 1.
  [[nodiscard]] float progress() const;
  /// Once there is no more to do.
  Level take();

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace liminal
