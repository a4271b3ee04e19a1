#pragma once

#include <optional>
#include <vector>

#include "core/view.hpp"
#include "draw/exposure.hpp"
#include "draw/workers.hpp"

namespace liminal {

/// One thread's memory for lighting tiles.
struct LightDesk {
  Exposure for_block;
  Exposure for_tile;
  Irradiance irradiance;
  std::array<float, 128> angles;

  void gather(const Scene& scene, const Arrivals& arrivals, const Block& block);
  /// Narrows `for_block` to `for_tile`.
  void narrow(const Scene& scene, const Tile& tile);
  /// Writes the tile's texels, from `for_tile` and `ambient` on top of `base`.
  void light(const Scene& scene, const Tile& tile, Colour ambient, const Pixel* base, Pixel* texels);
};

/// Keeps `State::light` up to date with the lights that are not baked. A light is traced again only when it or its
/// surroundings change, and a tile is lit again only when it may be in view and what reaches it has changed.
class LiveLight {
 public:
  explicit LiveLight(const World& world);

  /// `desks` has one for each worker.
  void update(const View& view, int width, Workers& workers, std::span<LightDesk> desks);

  /// The amount of light that falls on the floor at a place, which must have a chart.
  Colour measure(const Scene& scene, const Pose& place);

 private:
  struct Tracked {
    Index light = 0;
    Light traced;  // as it was
    Beam beam;
    std::uint32_t props_signature = 0;
    std::uint32_t round = 0;  // in which it was last active
  };

  [[nodiscard]] static bool is_stale(const Scene& scene, Tracked& tracked);
  void trace_stale(const Scene& scene, Workers& workers);
  void index_reach(const Scene& scene, Workers& workers);
  /// Brings the lights that may reach `cells_` up to date.
  void retrace(const Scene& scene, Workers& workers);
  void want(const Scene& scene, Index cell);
  void relight_block(const Scene& scene, Index block, LightDesk& desk);
  void relight_prop(const Scene& scene, Index prop, LightDesk& desk);

  std::vector<Tracked> tracked_;
  std::vector<Tracked*> stale_;
  // A light that only flickers is left alone until a cell that it reaches is seen, so a large level costs no more.
  std::vector<std::pair<Index, Tracked*>> by_cell_;
  std::vector<Tracked*> restless_;  // all the others
  std::vector<Tracked*> active_;
  std::vector<Index> cells_;
  Arrivals arrivals_;
  std::optional<std::uint32_t> layout_signature_;  // of the heights and portals
  std::uint32_t round_ = 0;
  std::uint32_t edition_ = 1;                 // rises whenever any light is traced
  std::vector<std::uint32_t> cell_editions_;  // that each cell was last lit for
  std::vector<std::uint32_t> cell_frames_;
  std::vector<std::uint32_t> block_signatures_;
  std::vector<std::uint32_t> tile_signatures_;
  std::uint32_t frame_ = 0;
  std::vector<std::uint32_t> thing_frames_;  // in which each was last seen
  std::vector<Index> wanted_blocks_;
  std::vector<Index> wanted_props_;
  std::vector<Wedge> wedges_;
  Workers alone_{1};
  LightDesk own_desk_;
};

}  // namespace liminal
