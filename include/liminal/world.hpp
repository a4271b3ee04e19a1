// The compiled world: flat, read-only arrays that refer to each other by index, and the little that changes in play.
#pragma once

#include <cstdint>
#include <span>

#include "liminal/geometry.hpp"
#include "liminal/light.hpp"
#include "liminal/rules.hpp"

namespace liminal {

/// One size of a texture. Each row is followed by `kPadding` more texels and the last row by one more row, repeating
/// the picture, so that vector loads and filters never have to wrap.
struct MipLevel {
  static constexpr int kPadding = 33;

  Index first_texel = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr int pitch() const { return width + kPadding; }
};

struct Texture {
  Slice levels;          ///< each half the size of the one before, rounded down, to 1x1
  bool smooth = false;   ///< blend between texels; otherwise they are crisp squares
  bool skirted = false;  ///< only the upper half repeats up a wall, so a skirting board shows once
  bool hidden = false;   ///< at the start
  Sound footstep = Sound::kStone;
};

/// The height at which a wall texture is pinned, so that it can ride on a door or stay put beside one.
enum class Anchor : std::uint8_t { kFloor, kCeiling, kFarFloor, kFarCeiling, kOpeningFloor, kOpeningCeiling };

/// A texture on a wall. Texture coordinates count repeats, u to the right and v downwards.
struct Skin {
  Index texture = kNone;  ///< with none, nothing is drawn and the floor or ceiling beyond runs over the gap
  Vec2 per_metre{1, 1};
  Vec2 offset;  ///< (u, v) where `Edge::along` is zero, at the anchor's height
  Anchor anchor = Anchor::kFloor;

  friend constexpr bool operator==(const Skin&, const Skin&) = default;
};

/// How a face's sheet is hung.
enum class Hanging : std::uint8_t {
  kFilling,  ///< repeated to fill the opening
  kOnce,     ///< one repeat high, and cut to the opening
  kPicture,  ///< one repeat high, and over the wall above and below the opening too
};

/// What an edge looks like and does, from inside its cell.
struct Face {
  Skin wall;                 ///< where there is no opening
  Skin upper;                ///< above the opening
  Skin lower;                ///< below the opening
  Skin sheet;                ///< across the opening or on the wall: a grate, a pane, a sign
  float lintel = kInfinity;  ///< the height above which `wall` shows instead of `upper`, which is a door
  float extra_brightness = 0;
  Index side = kNone;  ///< the portal side it belongs to
  Index on_use = kNone;
  Index on_cross = kNone;
  Index under = kNone;  ///< a face whose sheet hangs on the same stretch, behind this one's
  bool blocks_bodies = false;
  Hanging hanging = Hanging::kFilling;

  friend constexpr bool operator==(const Face&, const Face&) = default;
};

/// One edge of a cell. It ends where the cell's next edge starts, and the cell lies to its left.
struct Edge {
  Vec2 start;
  float along = 0;       ///< metres rightwards along the wall at `start`, which is the right end as seen from inside
  Index beyond = kNone;  ///< the neighbouring cell; none for a solid wall
  Index face = kNone;    ///< none for a seam inside one room
  Index chart = kNone;
};

/// A convex piece of a room, anticlockwise.
struct Cell {
  Slice edges;
  Index room = 0;
  Slice sprites;
  Index floor_chart = kNone;
  Index ceiling_chart = kNone;
  Slice blocks;  ///< the tiles of its own and its edges' charts
};

/// A texture on a floor or ceiling: (u, v) = offset + (dot(point, u_axis), dot(point, v_axis)).
struct Flat {
  Index texture = kNone;  ///< none for open sky
  Vec2 u_axis;
  Vec2 v_axis;
  Vec2 offset;

  friend constexpr bool operator==(const Flat&, const Flat&) = default;
};

struct Heights {
  float floor = 0;
  float ceiling = 0;

  friend constexpr bool operator==(Heights, Heights) = default;
};

/// Light that is the same all over a room.
struct Ambience {
  float brightness = 1;  ///< below zero, it eats into `Atmosphere::near_light`
  Colour tint{1, 1, 1};

  /// As an amount of light.
  [[nodiscard]] constexpr Colour amount() const { return tint * tint * (brightness > 0 ? brightness * brightness : 0); }

  friend constexpr bool operator==(const Ambience&, const Ambience&) = default;
};

struct Water {
  float surface = -kInfinity;  ///< its height
  Colour tint{0.62F, 0.88F, 0.9F};

  friend constexpr bool operator==(const Water&, const Water&) = default;
};

struct Room {
  Heights heights;  ///< at the start; `State::heights` has the present ones
  Index floor = 0;  ///< a flat
  Index ceiling = 0;
  Ambience ambience;
  Water water;
};

/// One edge of a portal side.
struct Landing {
  Index cell = 0;
  Vec2 start;
  Vec2 end;
};

/// A straight run of edges that a portal can leave from or arrive at.
struct Side {
  Slice landings;        ///< in the direction of the edges
  Index portal = kNone;  ///< at the start; `State::portals` has the present one
};

/// What travels. A portal lets each through or not.
enum class Traveller : std::uint8_t { kSight, kBody, kLight, kSound };

/// A one-way link from a side to a side.
struct Portal {
  Transform far_from_near;
  Index to = 0;
  Heights aperture{-kInfinity, kInfinity};  ///< in near heights; wall is left above and below
  bool passes_sight = true;
  bool passes_bodies = true;
  bool passes_light = true;
  bool passes_sound = true;

  [[nodiscard]] constexpr bool passes(Traveller traveller) const {
    if (traveller == Traveller::kSight) return passes_sight;
    if (traveller == Traveller::kSound) return passes_sound;
    return traveller == Traveller::kBody ? passes_bodies : passes_light;
  }
};

enum class Shape : std::uint8_t {
  kNothing,  ///< only something for a light to ride on, or a rule to point at
  kPicture,  ///< it turns to face the eye
  kPillar,   ///< round, from floor to ceiling; it stops bodies and light
  kPanel,    ///< a light fitting that lies in the ceiling
};

/// Something that stands in a room without being part of its cells.
struct Thing {
  Shape shape = Shape::kPicture;
  Index cell = kNone;  ///< where it stands, unless it is a prop
  Index prop = kNone;
  Index texture = 0;
  Vec2 size;            ///< width and height; a pillar's diameter and the height of its texture; a panel's two sides
  float pivot = 0.5F;   ///< how far across the picture the thing's position is
  float elevation = 0;  ///< the gap to the floor, or to the ceiling if it hangs
  float repeats = 1;    ///< of a pillar's texture, round it
  bool hangs = false;
  bool glows = false;
  Index light = kNone;  ///< that it is the fitting of
  Index chart = kNone;

  /// How far it sticks out from its position.
  [[nodiscard]] float reach() const {
    return shape == Shape::kPanel ? length(size) / 2 + 0.4F : size.x * (0.5F + std::abs(pivot - 0.5F));
  }
};

/// A thing as found in one of the cells that it reaches into, perhaps through a portal.
struct Sprite {
  Index thing = 0;
  Pose pose;  ///< its z is where the thing's own height zero lies in this cell; for a prop, that is its foot
};

struct PropMode {
  bool shown = true;
  bool following = false;
};

/// A thing that moves: to and fro along a line, in the player's hand, or as a rule says.
struct Prop {
  static constexpr std::size_t kMostSprites = 12;

  Index thing = 0;
  Pose home;
  Vec2 path;                     ///< to the far end, in the frame of `home`
  std::uint32_t round_trip = 0;  ///< in ticks; zero if it does not move by itself
  bool portable = false;
  bool swings = false;  ///< it slows towards each end
  PropMode mode;        ///< at the start
  float speed = 0;      ///< of a figure, which follows the player while it is unseen
  float keeps_off = 0;  ///< how near a figure comes
};

/// A floor or ceiling that travels when triggered: a door, a lift, a rising stair.
struct Motion {
  Index room = 0;
  bool moves_ceiling = false;
  float target = 0;
  float speed = 2;
  float wait = kInfinity;  ///< seconds before it goes back
};

/// What using or crossing a face does.
struct Trigger {
  Slice motions;
  Pose teleport;  ///< with no cell, nobody is moved
};

struct Sky {
  Index texture = kNone;
  float repeats = 1;         ///< in a full turn
  float horizon = 0.5F;      ///< v at eye level
  float v_per_slope = 0.5F;  ///< how far v moves as the view's slope changes by one
};

/// How distance changes what is seen. Distances are in the viewer's own metres.
struct Atmosphere {
  Colour fog;
  float half_distance = kInfinity;  ///< where haze hides half; it never hides all
  float fog_distance = kInfinity;   ///< where the fog becomes complete
  float near_light = 0;             ///< brightness added at one metre, falling as 1 / distance
  float near_light_limit = 0;       ///< the most that it adds
  float wall_shading = 0;           ///< how much darker a wall is when seen edge on
  Sky sky;
};

struct World {
  std::span<const Cell> cells;
  std::span<const Edge> edges;
  std::span<const Face> faces;
  std::span<const Room> rooms;
  std::span<const Flat> flats;
  std::span<const Side> sides;
  std::span<const Landing> landings;
  std::span<const Portal> portals;
  std::span<const Thing> things;
  std::span<const Sprite> sprites;
  std::span<const Prop> props;
  std::span<const Light> lights;   ///< the last is the player's flashlight
  std::span<const Index> varying;  ///< lights that flicker or that a rule changes
  std::span<const Chart> charts;
  std::span<const Tile> tiles;
  std::span<const Block> blocks;
  std::span<const Pixel> baked_light;
  std::span<const Motion> motions;
  std::span<const Trigger> triggers;
  std::span<const Rule> rules;
  std::span<const Condition> conditions;
  std::span<const Effect> effects;
  std::span<const Subject> subjects;
  std::span<const std::int32_t> counters;  ///< at the start
  std::span<const Emitter> emitters;
  std::span<const Texture> textures;
  std::span<const MipLevel> mip_levels;
  std::span<const Pixel> texels;
  Atmosphere atmosphere;

  /// Whether surfaces take their light from charts. If not, each room has one flat light.
  [[nodiscard]] bool is_lit() const { return !charts.empty(); }
  [[nodiscard]] bool is_under_sky(Index cell) const { return flats[rooms[cells[cell].room].ceiling].texture == kNone; }
  [[nodiscard]] std::span<const Edge> edges_of(Index cell) const { return cells[cell].edges.of(edges); }
};

/// How far a `Motion` has got.
struct Progress {
  enum class Phase : std::uint8_t { kIdle, kGoing, kWaiting, kReturning };

  Phase phase = Phase::kIdle;
  float home = 0;
  float waited = 0;
};

class LiveLight;

/// What changes in play. The host owns the memory.
struct State {
  std::span<Heights> heights;    ///< for each room
  std::span<Index> portals;      ///< for each side, the portal that leaves it
  std::span<Progress> progress;  ///< for each motion
  std::span<Pose> props;         ///< where each stands
  /// `Prop::kMostSprites` for each prop, in order of cell, with the unused ones last.
  std::span<Sprite> prop_sprites;
  std::span<PropMode> prop_modes;
  std::span<Index> textures;         ///< for each texture, the one that shows in its place; none hides a picture
  std::span<std::uint8_t> sounding;  ///< for each emitter
  std::span<std::int32_t> counters;
  std::span<RuleState> rules;
  std::span<Light> lights;
  std::span<Pixel> light;  ///< the baked light, with that of live lights added where it was last needed
  LiveLight* live_light = nullptr;
};

/// A world as it stands at one moment.
struct Scene {
  const World& world;
  State state;

  [[nodiscard]] Heights heights_of(Index cell) const { return state.heights[world.cells[cell].room]; }

  /// The texture that now shows in place of one, which may be none.
  [[nodiscard]] Index shown(Index texture) const { return texture == kNone ? kNone : state.textures[texture]; }

  [[nodiscard]] Sound footstep_at(const Pose& feet) const {
    const Room& room = world.rooms[world.cells[feet.cell].room];
    const Index texture = shown(world.flats[room.floor].texture);
    if (room.water.surface > feet.z) return Sound::kSplash;
    return texture == kNone ? Sound::kStone : world.textures[texture].footstep;
  }

  /// How far above its sprites' poses a picture's lower edge is, in its own metres.
  [[nodiscard]] float foot_of(const Thing& thing) const {
    if (thing.cell == kNone) return thing.elevation;
    const Heights home = heights_of(thing.cell);
    return thing.hangs ? home.ceiling - thing.elevation - thing.size.y : home.floor + thing.elevation;
  }
};

}  // namespace liminal
