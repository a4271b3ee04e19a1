// From shafts to amounts of light. Baking, relighting and the lab all come through here.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/beam.hpp"
#include "core/shafts.hpp"

namespace liminal {

/// One light's shafts, in memory of their own that is kept from one tracing to the next.
class Beam {
 public:
  /// A light whose ways through the cells outnumber these loses the farthest.
  static constexpr std::size_t kMostShafts = 1024;
  static constexpr std::size_t kMostObstacles = 8 * kMostShafts;

  /// Reserves its memory without touching it.
  Beam();

  void trace(const Scene& scene, Index light);

  [[nodiscard]] std::span<const Shaft> shafts() const { return shafts_.items(); }
  [[nodiscard]] std::span<const Obstacle> obstacles() const { return obstacles_.items(); }

 private:
  std::unique_ptr<std::byte[]> memory_;  // NOLINT(modernize-avoid-c-arrays)
  BoundedVector<Shaft> shafts_;
  BoundedVector<Obstacle> obstacles_;
};

/// A shaft with its obstacles.
struct Arrival {
  const Shaft* shaft = nullptr;
  const Obstacle* obstacles = nullptr;
};

/// The arrivals of many lights, found by cell.
class Arrivals {
 public:
  explicit Arrivals(std::size_t most = 0) { all_.reserve(most); }

  void clear() { all_.clear(); }
  void add(std::span<const Shaft> shafts, std::span<const Obstacle> obstacles);
  /// Call after adding and before looking up.
  void sort();

  [[nodiscard]] std::span<const Arrival> in(Index cell) const;

 private:
  std::vector<Arrival> all_;
};

/// The light that can matter to some part of a cell. Narrowing it down part by part is what makes lighting fast.
class Exposure {
 public:
  struct Entry {
    const Shaft* shaft;
    Slice obstacles;
  };

  Exposure();

  /// Keeps what can reach a patch of the cell between two heights.
  void gather(const Scene& scene, std::span<const Arrival> arrivals, const Patch& patch, Heights between);
  void narrow(const Scene& scene, const Exposure& wider, const Patch& patch, Heights between);

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] bool has_obstacles() const { return !obstacles_.empty(); }
  [[nodiscard]] std::span<const Obstacle* const> obstacles_of(const Entry& entry) const {
    return entry.obstacles.of(std::span(obstacles_));
  }

  /// Changes whenever the light that it gives would, and is zero for none.
  [[nodiscard]] std::uint32_t signature() const;

 private:
  void consider(const Scene& scene, const Shaft& shaft, const auto& obstacles, const Patch& patch, Heights between);

  std::vector<Entry> entries_;
  std::vector<const Obstacle*> obstacles_;
};

/// Points to be lit, all in one cell. Point i is at `origin + s[i] * across + t[i] * other`, at height
/// `z + row[i] * rise`.
struct Probes {
  static constexpr int kMost = 256;

  const float* s = nullptr;
  const float* t = nullptr;
  const float* row = nullptr;
  int count = 0;  ///< a multiple of 16
  Vec2 origin;
  Vec2 across;
  Vec2 other;
  float z = 0;
  float rise = 0;
  Vec2 normal;
  float normal_z = 0;
  float outwards = 0;  ///< adds this times the offset from `origin` to the normal
  float wrap = 0;      ///< the share of light that is taken whichever way it comes
};

template <std::size_t Count>
constexpr std::array<float, Count> each_probe(auto value_of) {
  std::array<float, Count> values{};
  for (int i = 0; float& value : values) value = static_cast<float>(value_of(i++));
  return values;
}

/// Red, green and blue for each probe.
struct Irradiance {
  alignas(64) std::array<std::array<float, Probes::kMost>, 3> channels;
};

/// Sets `result` to `ambient` plus all the light of the exposure.
void shine(const Scene& scene, const Exposure& exposure, const Probes& probes, Colour ambient, Irradiance& result);

/// The probes of a tile. `angles` is memory for a pillar's.
Probes probes_of(const Scene& scene, const Tile& tile, std::array<float, 128>& angles);
Patch extent_of(const Tile& tile);
Heights heights_of(const Scene& scene, const Tile& tile);

/// Writes a tile's texels: the light in `base`, plus `added` dimmed by each texel's openness. They may be one array.
void store_tile(const Tile& tile, const Irradiance& added, const Pixel* base, Pixel* texels);

inline constexpr int kDevelopedWidth = 32;

/// Light as the lab shows it: the square root of e / (1 + e), dithered. The probes are rows of `kDevelopedWidth`, and
/// `rows` says which of each to write. No amount may be zero.
void develop(const Irradiance& light, std::span<const Columns> rows, Pixel* to, std::ptrdiff_t stride);

}  // namespace liminal
