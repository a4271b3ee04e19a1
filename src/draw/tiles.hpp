// Cuts charts into tiles.
#pragma once

#include <array>

#include "core/crossing.hpp"

namespace liminal {

/// The pose from which a point near `start` is lit: `start` itself, in the coordinates of the last cell that the line
/// to that point gets into.
inline Pose owner_of(const Scene& scene, const Pose& start, Vec2 offset, Gatekeeper& gatekeeper) {
  Pose owner = start;
  const Vec2 move = start.local_vector(offset);
  const float made = travel(scene, owner, move, Traveller::kLight, gatekeeper);
  owner.position = owner.cell_point(-move * made);
  return owner;
}

/// Gathers the texels of one tile by where they are lit from, and gives a tile for each such place.
class TileSplitter {
 public:
  explicit TileSplitter(const Tile& whole) : whole_(whole) {}

  /// `start` and `owner` are one pose, in the coordinates of the tile's own cell and of the one that lights the texels.
  void add(std::uint64_t texels, const Pose& start, const Pose& owner) {
    Tile part = whole_;
    part.cell = owner.cell;
    const bool through_portal = owner.ahead != start.ahead || owner.scale != start.scale || owner.z != start.z ||
                                owner.mirrored != start.mirrored || length(owner.position - start.position) > 0.01F;
    if (through_portal) {
      const auto carried = [&](Vec2 vector) { return owner.cell_vector(start.local_vector(vector)); };
      part.origin = owner.cell_point(start.local_point(whole_.origin));
      part.across = carried(whole_.across);
      part.other = whole_.kind == Tile::Kind::kWall ? normalized(carried(whole_.other)) : carried(whole_.other);
      if (whole_.kind == Tile::Kind::kPillar)
        part.other = {whole_.other.x, owner.mirrored == start.mirrored ? whole_.other.y : -whole_.other.y};
      part.z = owner.z + start.local_height(whole_.z) * owner.scale;
      part.rise = whole_.rise * owner.scale / start.scale;
    }
    Tile* const end = parts_.data() + count_;
    Tile* same = std::find_if(parts_.data(), end, [&](const Tile& known) {
      return known.cell == part.cell && length(known.origin - part.origin) < 0.02F;
    });
    if (same == end) same = count_ < parts_.size() ? &(parts_[count_++] = part) : parts_.data();
    same->texels |= texels;
  }

  [[nodiscard]] std::span<const Tile> parts() const { return std::span(parts_).first(count_); }

 private:
  Tile whole_;
  std::array<Tile, 12> parts_;
  std::size_t count_ = 0;
};

/// Calls `visit(tile, x, y)` for each tile of a chart, with the place of its first texel. Only its memory is filled in.
void for_each_tile_of(const Chart& chart, auto visit) {
  for (int y = 0; y < chart.height; y += Tile::kSide) {
    for (int x = 0; x < chart.width; x += Tile::kSide) {
      visit(Tile{.first_texel = chart.first_texel + static_cast<Index>(y * chart.width + x), .pitch = chart.width}, x,
            y);
    }
  }
}

/// The bits for one column of a tile whose first row is `y`.
inline std::uint64_t column_bits(const Chart& chart, int column, int y) {
  const int unused_rows = std::max(y + Tile::kSide - chart.height, 0);
  return std::uint64_t{0x0101010101010101} >> (unused_rows * Tile::kSide) << column;
}

/// Calls `visit(Tile)` for the tiles of a picture or pillar that stands at `pose`.
void for_each_thing_tile(const Scene& scene, const Thing& thing, const Chart& chart, const Pose& pose, auto visit) {
  constexpr float kProud = 1.002F;  // keeps a pillar's surface out of its own shadow
  const bool is_pillar = thing.shape == Shape::kPillar;
  const float foot = pose.z + scene.foot_of(thing) * pose.scale;
  const Heights extent = is_pillar ? scene.heights_of(pose.cell) : Heights{foot, foot + thing.size.y * pose.scale};
  const auto outwards = [&](int column) {
    const Vec2 local = direction(360 * static_cast<float>(column) * chart.spacing.x - 180);
    return is_pillar ? pose.cell_vector(local * (kProud * thing.size.x / 2)) : Vec2{};
  };
  GapGate gate(scene);
  for_each_tile_of(chart, [&](Tile tile, int x, int y) {
    tile.kind = is_pillar ? Tile::Kind::kPillar : Tile::Kind::kPicture;
    tile.origin = pose.position;
    tile.across = outwards(x);
    if (is_pillar) tile.other = direction((pose.mirrored ? -360.0F : 360.0F) * chart.spacing.x);
    tile.rise = (extent.ceiling - extent.floor) * chart.spacing.y;
    tile.z = extent.floor + tile.rise * static_cast<float>(y);
    TileSplitter splitter(tile);
    for (int column = x; column < std::min(x + Tile::kSide, chart.width); ++column) {
      splitter.add(column_bits(chart, column - x, y), pose, owner_of(scene, pose, outwards(column), gate));
    }
    for (const Tile& part : splitter.parts()) visit(part);
  });
}

}  // namespace liminal
