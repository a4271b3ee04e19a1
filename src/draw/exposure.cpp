#include "draw/exposure.hpp"

#include <algorithm>
#include <ranges>

#include "core/random.hpp"
#include "core/verdict.hpp"

namespace liminal {
namespace {

constexpr int kTexels = Tile::kSide * Tile::kSide;

constexpr auto kColumns = each_probe<kTexels>([](int i) { return i % Tile::kSide; });
constexpr auto kRows = each_probe<kTexels>([](int i) { return i / Tile::kSide; });

// Whether any of a patch in the light's frame can be within its reach and its cone.
inline bool is_in_range(const Light& light, const Shaft& shaft, const Patch& patch, Heights between) {
  const Vec2 gap{std::max(std::abs(patch.centre.x) - patch.spread({1, 0}), 0.0F),
                 std::max(std::abs(patch.centre.y) - patch.spread({0, 1}), 0.0F)};
  const float rise = std::clamp(0.0F, between.floor, between.ceiling);
  if (dot(gap, gap) + rise * rise >= light.reach * light.reach) return false;
  if (light.kind == Light::Kind::kPanel) return between.floor < 0;
  if (light.kind != Light::Kind::kSpot) return true;

  // The cone lies wholly behind the plane that touches it on the side where the patch is.
  const Vec2 axis = shaft.axis;
  const Vec2 cone = shaft.cone;
  const float z = (between.floor + between.ceiling) / 2;
  const Vec2 aside{patch.centre.x, cross(axis, {patch.centre.y, z})};
  const Vec2 outwards = aside * (cone.x / std::max(length(aside), 1e-6F));
  const Vec2 upright = left_of(axis) * outwards.y - axis * cone.y;
  const Vec2 level{outwards.x, upright.x};
  return dot(patch.centre, level) + z * upright.y < patch.spread(level) + (between.ceiling - z) * std::abs(upright.y);
}

using Bytes = std::byte[];  // NOLINT(modernize-avoid-c-arrays): the one kind of array that is left untouched

}  // namespace

Beam::Beam()
    : memory_(std::make_unique_for_overwrite<Bytes>(kMostShafts * sizeof(Shaft) + kMostObstacles * sizeof(Obstacle))),
      shafts_({reinterpret_cast<Shaft*>(memory_.get()), kMostShafts}),
      obstacles_({reinterpret_cast<Obstacle*>(memory_.get() + kMostShafts * sizeof(Shaft)), kMostObstacles}) {}

void Beam::trace(const Scene& scene, Index light) {
  shafts_.clear();
  obstacles_.clear();
  trace_light(scene, light, shafts_, obstacles_);
}

void Arrivals::add(std::span<const Shaft> shafts, std::span<const Obstacle> obstacles) {
  for (const Shaft& shaft : shafts) all_.push_back({&shaft, obstacles.data() + shaft.obstacles.first});
}

// Sums of floats depend on their order, so it is fixed.
void Arrivals::sort() {
  std::ranges::sort(all_, {}, [](const Arrival& arrival) {
    return std::tuple(arrival.shaft->source.cell, arrival.shaft->light, arrival.shaft);
  });
}

std::span<const Arrival> Arrivals::in(Index cell) const {
  return std::ranges::equal_range(all_, cell, {}, [](const Arrival& arrival) { return arrival.shaft->source.cell; });
}

Exposure::Exposure() {
  entries_.reserve(4 * Beam::kMostShafts);
  obstacles_.reserve(4 * Beam::kMostObstacles);
}

void Exposure::consider(const Scene& scene, const Shaft& shaft, const auto& obstacles, const Patch& patch,
                        Heights between) {
  const Pose& source = shaft.source;
  const Light& light = scene.state.lights[shaft.light];
  const Patch local{shaft.local(patch.centre - source.position), shaft.local(patch.first), shaft.local(patch.second)};
  const Heights local_between{(between.floor - source.z) * shaft.per_scale,
                              (between.ceiling - source.z) * shaft.per_scale};
  if (!is_in_range(light, shaft, local, local_between)) return;
  const std::size_t first = obstacles_.size();
  for (const Obstacle* obstacle : obstacles) {
    const Verdict verdict = judge(*obstacle, local, local_between, light.radius);
    if (verdict == Verdict::kDark) return obstacles_.resize(first);
    if (verdict == Verdict::kPartly) obstacles_.push_back(obstacle);
  }
  entries_.push_back({&shaft, {static_cast<Index>(first), static_cast<Index>(obstacles_.size() - first)}});
}

void Exposure::gather(const Scene& scene, std::span<const Arrival> arrivals, const Patch& patch, Heights between) {
  entries_.clear();
  obstacles_.clear();
  for (const auto& [shaft, obstacles] : arrivals) {
    consider(scene, *shaft, std::views::iota(obstacles, obstacles + shaft->obstacles.count), patch, between);
  }
}

void Exposure::narrow(const Scene& scene, const Exposure& wider, const Patch& patch, Heights between) {
  entries_.clear();
  obstacles_.clear();
  for (const Entry& entry : wider.entries()) consider(scene, *entry.shaft, wider.obstacles_of(entry), patch, between);
}

std::uint32_t Exposure::signature() const {
  std::uint32_t sum = 0;
  for (const Entry& entry : entries_) {
    std::uint32_t one = entry.shaft->signature;
    for (const Obstacle* obstacle : obstacles_of(entry)) one += obstacle->signature;
    sum += scrambled(one);
  }
  return sum;
}

Probes probes_of(const Scene& scene, const Tile& tile, std::array<float, 128>& angles) {
  constexpr float kPictureWrap = 0.7F;
  Probes probes{kColumns.data(), kRows.data(), kRows.data(), kTexels,
                tile.origin,     tile.across,  {},           heights_of(scene, tile).floor,
                tile.rise};
  if (tile.kind == Tile::Kind::kWall) {
    probes.normal = tile.other;
  } else if (tile.kind == Tile::Kind::kPicture) {
    probes.wrap = kPictureWrap;
  } else if (tile.kind == Tile::Kind::kPillar) {
    Vec2 angle{1, 0};
    for (std::size_t i = 0; i < kTexels; ++i) {
      angle = i % Tile::kSide == 0 ? Vec2{1, 0} : rotated(angle, tile.other);
      angles[i] = angle.x;
      angles[kTexels + i] = angle.y;
    }
    probes.s = angles.data();
    probes.t = angles.data() + kTexels;
    probes.other = left_of(tile.across);
    probes.outwards = 1 / length(tile.across);
  } else {
    probes.other = tile.other;
    probes.normal_z = tile.kind == Tile::Kind::kFloor ? 1 : -1;
  }
  return probes;
}

Patch extent_of(const Tile& tile) {
  constexpr float kHalf = (Tile::kSide - 1) / 2.0F;
  if (tile.kind == Tile::Kind::kPillar) return {tile.origin, tile.across, left_of(tile.across)};
  const Vec2 second = tile.kind == Tile::Kind::kWall ? Vec2{} : tile.other * kHalf;
  return {tile.origin + tile.across * kHalf + second, tile.across * kHalf, second};
}

Heights heights_of(const Scene& scene, const Tile& tile) {
  const auto [floor, ceiling] = scene.heights_of(tile.cell);
  if (tile.kind == Tile::Kind::kFloor) return {floor, floor};
  if (tile.kind == Tile::Kind::kCeiling) return {ceiling, ceiling};
  return {tile.z, tile.z + tile.rise * (Tile::kSide - 1)};
}

}  // namespace liminal
