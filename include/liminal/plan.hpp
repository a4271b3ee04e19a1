// A level as its author draws it. Every reader and generator makes one of these, and `compile` does the rest.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "liminal/body.hpp"
#include "liminal/image.hpp"

namespace liminal {

/// A position on a plan, in metres. It may be far from the origin.
struct Point {
  double x = 0;
  double y = 0;

  friend auto operator<=>(Point, Point) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double k) { return {a.x * k, a.y * k}; }
};

inline double distance(Point a, Point b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

enum class SignStyle : std::uint8_t { kPlate, kPaper, kPaint };

/// A picture and how big it is in the world.
struct Material {
  static constexpr int kLargestSide = 4096;
  static constexpr std::size_t kMostTexels = 100'000'000;  ///< in all of a level's materials

  /// How to paint it again, if it needs no file.
  struct Recipe {
    std::string built_in;
    std::string sign;  ///< its text
    Colour tint{1, 1, 1};
    SignStyle style = SignStyle::kPlate;
  };

  std::string name;
  Image image;  ///< its colours are not multiplied by alpha
  Vec2 size{2, 2};
  bool smooth = true;
  bool skirted = false;
  Recipe recipe;
  Sound footstep = Sound::kStone;
  bool hidden = false;  ///< at the start, for a picture that a rule shows

  [[nodiscard]] bool is_see_through() const;
  /// Multiplies the picture by a colour.
  void tint(Colour colour);
};

/// Fields named `where` say which part of the source to blame in a message. Indices refer to the plan's own lists.
struct Plan {
  /// The usual light in the rooms of a level that has lights.
  static constexpr float kAmbientWithLights = 0.12F;
  static constexpr double kWidestZone = 3500;

  /// A material on a floor or ceiling. At angle 0 its top is to the north.
  struct Covering {
    Index material = kNone;  ///< none for open sky
    Point origin;
    float angle = 0;
    float scale = 1;
    bool mirrored = false;
  };

  /// Rooms of one zone that touch are open to each other. One that lies inside another is cut out of it.
  struct Room {
    std::string name;
    std::string where;
    Index zone = 0;
    std::vector<Point> outline;  ///< either way round; empty if lines name the room instead
    std::vector<std::vector<Point>> holes;
    Heights heights{0, 2.8F};
    Covering floor;
    Covering ceiling;
    Index walls = 0;
    float wall_drop = 0;  ///< how far below the floor the walls' material starts
    Index riser = kNone;  ///< the step up into this room; by default, the neighbour's walls
    Ambience ambience;
    Index on_use = kNone;  ///< the trigger for using it from outside, as a door; its walls are then its leaf
    bool scenery = false;  ///< not meant to be reached
    int layer = 0;         ///< it covers rooms of lower layers, wherever it overlaps them
    Water water;

    /// Anticlockwise from the south-west corner.
    static std::vector<Point> rectangle(Point low, Point high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
  };

  /// One side of a line. Textures are materials, and u starts at the left end as seen from this side.
  struct Aspect {
    Face face;           ///< skins with no texture come from the room's walls, unless `room` is given
    Index room = kNone;  ///< for rooms with no outline: the room on this side
  };

  /// A wall, grate, picture or trigger. It may stand free or lie along an outline.
  struct Line {
    std::string where;
    Index zone = 0;
    Point from;
    Point to;
    Aspect left;
    Aspect right;
    bool solid = true;
    std::string name;  ///< of a picture, which then has a material to itself

    [[nodiscard]] bool names_rooms() const { return left.room != kNone || right.room != kNone; }
  };

  /// A stretch that a portal can use. It faces left, or towards `room` if that is given.
  struct Side {
    std::string name;
    std::string where;
    Index zone = 0;
    Point from;
    Point to;
    Index room = kNone;
  };

  /// One direction of a portal. Its turn, scale and height shift follow from the two sides and their floors.
  struct Portal {
    std::string where;
    Index from = 0;
    Index to = 0;
    bool mirrored = false;
    bool passes_sight = true;
    bool passes_bodies = true;
    bool passes_light = true;
    bool passes_sound = true;
    bool dormant = false;  ///< not in use at the start; `State::portals` can switch its side over to it
    Heights aperture{-kInfinity, kInfinity};  ///< above the floor at `from`
    float step = 0;                           ///< how much higher the far floor seems than the near one
  };

  struct Place {
    std::string where;
    Index zone = 0;
    Point at;
    float angle = 0;
  };

  /// How a thing, pillar or light can move.
  struct Roaming {
    std::optional<Point> to;  ///< it goes there and back without end, through any portals on the way
    float speed = 1;
    bool portable = false;  ///< the player can carry it
    bool loose = false;     ///< a program will move it, through `State::props`
    bool swings = false;
    bool hidden = false;           ///< at the start
    std::optional<float> follows;  ///< it is a figure, and comes this near

    [[nodiscard]] bool moves() const { return to || portable || loose || hidden || follows; }
  };

  struct Pillar {
    Place place;
    float radius = 0.3F;
    Index material = kNone;  ///< by default, the room's walls
    Roaming roaming;
    std::string name;
  };

  struct Light {
    Place place;
    liminal::Light::Kind kind = liminal::Light::Kind::kPoint;
    Colour colour{1, 1, 1};  ///< as displayed
    float brightness = 4;    ///< the amount of light at one metre; 1 shows a texture as it is
    float reach = 10;
    float radius = 0.1F;
    std::optional<float> elevation;  ///< by default, four fifths of the way to the ceiling
    Vec2 size{0.5F, 1};              ///< of a panel, across and along its angle
    float pitch = -45;
    float cone = 35;
    float flicker = 0;
    float bounce = 1;
    Index material = kNone;  ///< a picture that stands under it and glows
    float scale = 1;         ///< of that picture
    Roaming roaming;
    std::string name;
    float level = 1;           ///< at the start
    std::optional<float> hum;  ///< by default, only a panel hums

    /// Where a light of some brightness has grown too dim to miss.
    static float usual_reach(float brightness) { return std::max(5 * std::sqrt(brightness), 0.5F); }
  };

  struct Thing {
    Place place;
    Index material = 0;  ///< none for a spot that only rules know of
    float scale = 1;
    float pivot = 0.5F;
    float elevation = 0;
    bool hangs = false;
    bool glows = false;
    bool mirrored = false;
    Roaming roaming;
    std::string name;
  };

  struct Trigger {
    static constexpr float kDoorSpeed = 2.2F;
    static constexpr float kDoorWait = 6;

    std::vector<Motion> motions;
    std::optional<Place> teleport;
    bool locked = false;  ///< its motions only say how a rule would open the door
  };

  struct Emitter {
    std::optional<Place> place;  ///< with none, it is heard everywhere
    Tone tone;
    float every = 3;  ///< seconds, for a sound that ends
    bool sounding = true;
    std::string name;
  };

  struct Counter {
    std::string name;
    std::int32_t start = 0;
  };

  struct Condition {
    liminal::Condition test;
    std::vector<Subject> subjects;
    std::vector<Subject> agents;
  };

  /// It is done to each subject.
  struct Effect {
    liminal::Effect deed;  ///< its colour is as displayed
    std::vector<Subject> subjects;
    std::optional<Place> place;
    Motion motion;
  };

  struct Rule {
    std::string where;
    std::vector<Condition> conditions;
    std::vector<Effect> effects;
    float lasting = 0;  ///< seconds
    float every = 0;
    float delay = 0;
    bool once = false;
  };

  std::string title;
  std::string where;
  std::vector<std::string> zones{"main"};  ///< spaces that may overlap each other
  std::vector<Material> materials;
  std::vector<Room> rooms;
  std::vector<Line> lines;
  std::vector<Side> sides;
  std::vector<Portal> portals;
  std::vector<Thing> things;
  std::vector<Pillar> pillars;
  std::vector<Light> lights;
  std::vector<Trigger> triggers;
  std::vector<Emitter> emitters;
  std::vector<Counter> counters;
  std::vector<Rule> rules;
  std::vector<std::string> texts;  ///< that effects and captions refer to
  std::optional<Place> start;      ///< by default, the middle of the first room's largest cell
  std::vector<Place> exits;        ///< where the level is meant to end
  Atmosphere atmosphere{.half_distance = 50, .wall_shading = 0.3F};  ///< its sky's texture is a material
  float light_spacing = 1.0F / 12;  ///< how finely light is kept, in a level that is not too large for it
  Movement movement;
  /// For maps made for another engine: strays are dropped and unreachable rooms are only warned of.
  bool lenient = false;
  std::vector<std::string> warnings;
  std::vector<std::string> files;  ///< that it was read from, pictures too

  /// With any light, surfaces get charts, corners darken and the player has a flashlight.
  [[nodiscard]] bool is_lit() const { return !lights.empty(); }
  [[nodiscard]] float usual_ambient() const { return is_lit() ? kAmbientWithLights : 1; }

  /// Adds a room that is closed, and whose ceiling rises to its given height for a while when it is used.
  void add_door(Room room, bool locked = false);

  /// Adds a room whose floor goes up by `rise` and comes back without end.
  void add_lift(Room room, float rise);

  Index add_text(std::string text);

  /// Adds `portal` and the one that leads back.
  void link(const Portal& portal);
  [[nodiscard]] Portal reversed(const Portal& portal) const;

  /// A material at its own size on a wall, with its foot on the floor.
  [[nodiscard]] Skin skin_of(Index material) const;

  /// The line as a picture that is as wide as it is.
  [[nodiscard]] Line picture(Line line, Index material, float elevation) const;

  /// A room of the usual materials, with no shape yet.
  Room usual_room();

  /// The built-in material of that name, added if it is not there yet.
  Index built_in(std::string_view name);
};

}  // namespace liminal
