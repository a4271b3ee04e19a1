// Darkens corners: the less of the room a texel faces, the less of the room's light it gets.
#include <algorithm>
#include <bit>

#include "core/sprites.hpp"
#include "core/surroundings.hpp"
#include "draw/exposure.hpp"
#include "level/compiler/stages.hpp"

namespace liminal::compiler {
namespace {

constexpr float kRange = 0.9F;       // metres over which a corner fades
constexpr float kDarkening = 0.5F;   // right against one long wall
constexpr float kFullHeight = 0.5F;  // a step this high counts as a wall

float closeness(float distance) {
  const float share = std::min(std::max(1 - distance * (1 / kRange), 0.0F), 1.0F);
  return share * share * (0.5F + 0.5F * share * share);
}

// In the frame of the tile's centre.
struct Screen {
  Vec2 from;
  Vec2 along;  // unit length; the open side is to its right
  float size = 0;
  float weight = 0;
  const Edge* edge = nullptr;

  // By the sine of the angle that it spans, which adds up however a wall is cut into pieces.
  [[nodiscard]] float hides(Vec2 point, float behind_allowed) const {
    const float distance = cross(point - from, along);
    const auto sine = [&](float offset) { return offset / length({offset, std::max(distance, 0.0F) + 0.1F}); };
    const float start = dot(from - point, along);
    return (distance < -behind_allowed ? 0 : weight) * closeness(distance) * (sine(start + size) - sine(start)) / 2;
  }
};

// The part of a screen that is in front of a wall through the origin.
Screen in_front_of(Vec2 normal, Screen screen) {
  const float start = dot(screen.from, normal);
  const float climb = dot(screen.along, normal);
  const float crossing = std::abs(climb) > 1e-3F ? std::clamp(-start / climb, 0.0F, screen.size) : 0;
  if (climb > 0) screen.from = screen.from + screen.along * crossing;
  screen.size = climb < -1e-3F ? crossing : screen.size - crossing;
  screen.weight *= 1 - std::max(dot(-left_of(screen.along), normal), 0.0F);
  if (std::abs(climb) <= 1e-3F && start < 0.01F) screen.weight = 0;
  return screen;
}

float weight_of(const Scene& scene, const Border& border, Tile::Kind kind) {
  if (border.exit.beyond == nullptr) return 1;
  const Heights near = local_heights(scene, border.wedge.eye);
  const Heights gap = opening(scene, border.wedge.eye, *border.exit.beyond, border.exit.portal);
  if (kind == Tile::Kind::kFloor) return std::min((gap.floor - near.floor) / kFullHeight, 1.0F);
  return kind == Tile::Kind::kCeiling ? std::min((near.ceiling - gap.ceiling) / kFullHeight, 1.0F) : 0;
}

struct Surroundings {
  std::array<Screen, 32> screen_memory;
  std::array<std::pair<Vec2, float>, 16> pillar_memory;
  BoundedVector<Screen> screens{screen_memory};
  BoundedVector<std::pair<Vec2, float>> pillars{pillar_memory};

  Surroundings(const Scene& scene, const Tile& tile, const Pose& centre, float reach) {
    const auto visit = [&](const Border& border) {
      const float weight = border.distance < reach ? weight_of(scene, border, tile.kind) : 0;
      if (weight < 0.01F) return true;
      const auto in_centre_frame = [&](Vec2 point) {
        return border.centre.local_point(border.wedge.eye.cell_point(point));
      };
      const Vec2 from = in_centre_frame(border.exit.left_end);
      const Vec2 span = in_centre_frame(border.exit.right_end) - from;
      const Screen screen{from, normalized(span), length(span), weight, &border.exit.edge};
      if (screens.spare() > 0 && !std::ranges::contains(screens.items(), screen.edge, &Screen::edge)) {
        screens.push(tile.kind == Tile::Kind::kWall ? in_front_of(tile.other, screen) : screen);
      }
      return weight < 1;
    };
    NearbyWedges memory;
    walk_surroundings(scene, centre, reach, Traveller::kLight, memory, visit, [&](const Pose& there) {
      for_each_pillar(scene, there, [&](Index thing, Vec2 at, float radius) {
        const auto is_same = [&](const auto& known) { return length(known.first - at) < 0.01F; };
        const bool counts = scene.world.things[thing].prop == kNone && length(at) < reach + radius;
        if (counts && pillars.spare() > 0 && std::ranges::none_of(pillars.items(), is_same)) pillars.push({at, radius});
      });
    });
  }

  // One screen at a time, so that the compiler can take several points at once.
  template <std::size_t Count>
  void hide(const std::array<float, Count>& xs, const std::array<float, Count>& ys, float behind_allowed,
            std::array<float, Count>& hidden) const {
    for (const Screen screen : screens.items()) {
      for (std::size_t i = 0; i < Count; ++i) hidden[i] += screen.hides({xs[i], ys[i]}, behind_allowed);
    }
    for (const auto [centre, radius] : pillars.items()) {
      for (std::size_t i = 0; i < Count; ++i) {
        const float distance = std::max(length(Vec2{xs[i], ys[i]} - centre), radius);
        hidden[i] += closeness(distance - radius) * radius / distance;
      }
    }
  }

  // For the first `Count` texels of a tile.
  template <std::size_t Count>
  [[nodiscard]] std::array<float, Count> hide(const Tile& tile, Vec2 centre) const {
    std::array<float, Count> xs;
    std::array<float, Count> ys;
    for (std::size_t i = 0; i < Count; ++i) {
      const std::size_t row = i / Tile::kSide;
      const Vec2 point = tile.origin - centre + tile.across * static_cast<float>(i % Tile::kSide) +
                         tile.other * static_cast<float>(row);
      xs[i] = point.x;
      ys[i] = point.y;
    }
    std::array<float, Count> hidden{};
    hide(xs, ys, 1.5F * length(tile.across), hidden);
    return hidden;
  }
};

}  // namespace

void darken_corners(const Scene& scene, const Tile& tile, Pixel* texels) {
  if (tile.kind == Tile::Kind::kPicture) return;
  const Patch extent = extent_of(tile);
  const bool is_level = tile.kind == Tile::Kind::kFloor || tile.kind == Tile::Kind::kCeiling;
  const Pose centre = nudged_inside(scene.world, {tile.cell, extent.centre});
  const Surroundings near(scene, tile, centre,
                          kRange + length(extent.first + extent.second) + length(centre.position - extent.centre));
  if (is_level && near.screens.empty() && near.pillars.empty()) return;

  constexpr std::size_t kSide = Tile::kSide;
  std::array<float, kSide * kSide> hidden{};
  if (is_level) {
    hidden = near.hide<kSide * kSide>(tile, centre.position);
  } else {
    const Heights room = scene.heights_of(tile.cell);
    const bool under_sky =
        scene.world.flats[scene.world.rooms[scene.world.cells[tile.cell].room].ceiling].texture == kNone;
    const auto beside =
        tile.kind == Tile::Kind::kWall ? near.hide<kSide>(tile, centre.position) : std::array<float, kSide>{};
    for (std::size_t y = 0; y < kSide; ++y) {
      const float z = tile.z + tile.rise * static_cast<float>(y);
      const float above_and_below = closeness(z - room.floor) * 0.7F + (under_sky ? 0 : closeness(room.ceiling - z));
      for (std::size_t x = 0; x < kSide; ++x) hidden[y * kSide + x] = beside[x] + above_and_below;
    }
  }
  for (std::uint64_t rest = tile.texels; rest != 0; rest &= rest - 1) {
    const auto i = static_cast<std::size_t>(std::countr_zero(rest));
    const float openness = 1 / (1 + std::max(hidden[i], 0.0F) * kDarkening / (1 - kDarkening));
    texels[tile.first_texel + i / kSide * static_cast<std::size_t>(tile.pitch) + i % kSide] =
        static_cast<Pixel>(openness * 255.9F) << 24U;
  }
}

}  // namespace liminal::compiler
