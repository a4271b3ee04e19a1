#include "level/compiler/openness.hpp"

#include <algorithm>
#include <bit>

#include "core/crossing.hpp"
#include "core/sprites.hpp"
#include "draw/exposure.hpp"

namespace liminal::compiler {
namespace {

using Screen = CornerShader::Screen;

constexpr float kRange = 0.9F;          // metres over which a corner fades
constexpr float kDarkening = 0.5F;      // right against one long wall
constexpr float kFullHeight = 0.5F;     // a step this high counts as a wall
constexpr float kCoarsestShown = 0.6F;  // texels any farther apart would only smear a corner
constexpr std::size_t kMostCells = 48;
constexpr std::size_t kSide = Tile::kSide;

float closeness(float distance) {
  const float share = std::min(std::max(1 - distance * (1 / kRange), 0.0F), 1.0F);
  return share * share * (0.5F + 0.5F * share * share);
}

// By the sine of the angle that it spans, which adds up however a wall is cut into pieces.
[[gnu::always_inline]] inline float hidden_by(const Screen& screen, Vec2 point, float behind_allowed) {
  const float distance = cross(point - screen.from, screen.along);
  const float apart = std::max(distance, 0.0F) + 0.1F;
  const auto sine = [&](float offset) { return offset / length({offset, apart}); };
  const float start = dot(screen.from - point, screen.along);
  return (distance < -behind_allowed ? 0 : screen.weight) * closeness(distance) *
         (sine(start + screen.size) - sine(start)) / 2;
}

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

float weight_of(Heights near, Heights gap, Tile::Kind kind) {
  if (kind == Tile::Kind::kFloor) return std::min((gap.floor - near.floor) / kFullHeight, 1.0F);
  return kind == Tile::Kind::kCeiling ? std::min((near.ceiling - gap.ceiling) / kFullHeight, 1.0F) : 0;
}

// Whether a segment may darken any of a patch whose centre is the origin.
bool is_near(const Patch& extent, Vec2 from, Vec2 to, float thickness = 0) {
  const auto overlaps = [&](Vec2 axis) {
    const float a = dot(from, axis);
    const float b = dot(to, axis);
    return std::max(std::min(a, b), -std::max(a, b)) < extent.spread(axis) + kRange + thickness;
  };
  return overlaps({1, 0}) && overlaps({0, 1}) && (from == to || overlaps(left_of(normalized(to - from))));
}

void store(const Tile& tile, const std::array<float, kSide * kSide>& hidden, Pixel* texels) {
  std::array<Pixel, kSide * kSide> alphas;
  for (std::size_t i = 0; i < alphas.size(); ++i) {
    alphas[i] =
        static_cast<Pixel>(static_cast<int>(255.9F / (1 + std::max(hidden[i], 0.0F) * kDarkening / (1 - kDarkening))))
        << 24U;
  }
  for (std::uint64_t rest = tile.texels; rest != 0; rest &= rest - 1) {
    const auto i = static_cast<std::size_t>(std::countr_zero(rest));
    texels[tile.first_texel + i / kSide * static_cast<std::size_t>(tile.pitch) + i % kSide] = alphas[i];
  }
}

}  // namespace

void CornerShader::enter(const Pose& frame) {
  const auto is_same = [&](const Pose& known) {
    return known.cell == frame.cell && length(known.position - frame.position) < 0.01F;
  };
  if (frames_.size() < kMostCells && std::ranges::none_of(frames_, is_same)) frames_.push_back(frame);
}

// Goes on across an edge if it is not wholly a wall, and returns how much of one it is.
float CornerShader::cross_edge(const Scene& scene, const Pose& frame, const Edge& edge, const Patch& extent,
                               Tile::Kind kind) {
  const Passage way = passage(scene, edge, Traveller::kLight);
  Pose far = way.portal != nullptr ? frame.through(way.portal->far_from_near) : frame;
  float weight = 1;
  const auto cross_into = [&](Index cell) {
    far.cell = cell;
    const float own = weight_of(local_heights(scene, frame), opening(scene, frame, far, way.portal), kind);
    weight = std::min(weight, own);
    if (own < 1) enter(far);
  };
  if (way.neighbour != kNone) cross_into(way.neighbour);
  if (way.portal == nullptr) return weight;
  for (const Landing& landing : scene.world.sides[way.portal->to].landings.of(scene.world.landings)) {
    if (is_near(extent, far.local_point(landing.start), far.local_point(landing.end))) cross_into(landing.cell);
  }
  return weight;
}

void CornerShader::visit(const Scene& scene, const Pose& frame, const Patch& extent, Tile::Kind kind) {
  const auto edges = scene.world.edges_of(frame.cell);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    Vec2 from = frame.local_point(edges[i + 1 == edges.size() ? 0 : i + 1].start);
    Vec2 to = frame.local_point(edges[i].start);
    if (from == to || !is_near(extent, from, to)) continue;
    if (frame.mirrored) std::swap(from, to);
    // A portal that faces away from the block leads to nothing that is beside it.
    const bool is_portal = passage(scene, edges[i], Traveller::kLight).portal != nullptr;
    if (is_portal && cross(to - from, from) < -kRange * length(to - from)) continue;
    const float weight = cross_edge(scene, frame, edges[i], extent, kind);
    if (weight >= 0.01F) screens_.push_back({from, normalized(to - from), length(to - from), weight});
  }
  for_each_pillar(scene, frame, [&](Index thing, Vec2 at, float radius) {
    const auto is_same = [&](const Post& known) { return length(known.centre - at) < 0.01F; };
    if (scene.world.things[thing].prop == kNone && is_near(extent, at, at, radius) &&
        std::ranges::none_of(posts_, is_same))
      posts_.push_back({at, radius});
  });
}

void CornerShader::gather(const Scene& scene, const Block& block, Tile::Kind kind) {
  centre_ = block.extent.centre;
  frames_.assign(1, {scene.world.tiles[block.tiles.first].cell, centre_});
  for (std::size_t next = 0; next < frames_.size();) visit(scene, Pose(frames_[next++]), block.extent, kind);
}

// For the first `Count` texels of a tile. One screen at a time, so that the compiler can take several points at once.
template <std::size_t Count>
std::array<float, Count> CornerShader::hidden_from(const Tile& tile) const {
  const Patch extent = extent_of(tile);
  const Vec2 middle = extent.centre - centre_;
  const float reach = kRange + length(extent.first + extent.second);
  const float behind_allowed = std::min(1.5F * length(tile.across), 0.12F);
  std::array<float, Count> xs;
  std::array<float, Count> ys;
  for (std::size_t i = 0; i < Count; ++i) {
    const std::size_t row = i / kSide;
    const Vec2 point = tile.origin - extent.centre + tile.across * static_cast<float>(i % kSide) +
                       tile.other * static_cast<float>(row);
    xs[i] = point.x;
    ys[i] = point.y;
  }
  std::array<float, Count> hidden{};
  for (Screen screen : screens_) {
    screen.from = screen.from - middle;
    const float spread = extent.spread(left_of(screen.along));
    const float before = cross(screen.along, screen.from);
    const float start = dot(screen.from, screen.along);
    if (before > kRange + spread || before < -behind_allowed - spread || start > reach || start + screen.size < -reach)
      continue;
    if (tile.kind == Tile::Kind::kWall) screen = in_front_of(tile.other, screen);
    for (std::size_t i = 0; i < Count; ++i) hidden[i] += hidden_by(screen, {xs[i], ys[i]}, behind_allowed);
  }
  for (const auto [centre, radius] : posts_) {
    if (length(centre - middle) > reach + radius) continue;
    for (std::size_t i = 0; i < Count; ++i) {
      const float distance = std::max(length(Vec2{xs[i], ys[i]} + middle - centre), radius);
      hidden[i] += closeness(distance - radius) * radius / distance;
    }
  }
  return hidden;
}

void CornerShader::darken(const Scene& scene, const Block& block, Pixel* texels) {
  const auto tiles = block.tiles.of(scene.world.tiles);
  const Tile::Kind kind = tiles.front().kind;
  if (kind == Tile::Kind::kPicture) return;
  screens_.clear();
  posts_.clear();
  if (kind != Tile::Kind::kPillar && length(tiles.front().across) < kCoarsestShown) gather(scene, block, kind);
  for (const Tile& tile : tiles) {
    if (kind == Tile::Kind::kFloor || kind == Tile::Kind::kCeiling) {
      if (!screens_.empty() || !posts_.empty()) store(tile, hidden_from<kSide * kSide>(tile), texels);
      continue;
    }
    const Heights room = scene.heights_of(tile.cell);
    const bool under_sky = scene.world.is_under_sky(tile.cell);
    const auto beside = kind == Tile::Kind::kWall ? hidden_from<kSide>(tile) : std::array<float, kSide>{};
    std::array<float, kSide * kSide> hidden;
    for (std::size_t y = 0; y < kSide; ++y) {
      const float z = tile.z + tile.rise * static_cast<float>(y);
      const float above_and_below = closeness(z - room.floor) * 0.7F + (under_sky ? 0 : closeness(room.ceiling - z));
      for (std::size_t x = 0; x < kSide; ++x) hidden[y * kSide + x] = beside[x] + above_and_below;
    }
    store(tile, hidden, texels);
  }
}

}  // namespace liminal::compiler
