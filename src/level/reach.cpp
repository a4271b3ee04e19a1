#include "level/reach.hpp"

#include <unordered_set>

#include "core/collision.hpp"
#include "core/crossing.hpp"
#include "level/height_ranges.hpp"

namespace liminal {
namespace {

// Sizes this close count as one, so that laps through a slightly scaling portal come to an end.
constexpr float kSizesPerDoubling = 8;

class Explorer {
 public:
  explicit Explorer(const Level& level)
      : level_(level),
        world_(level.world),
        stage_(world_),
        ranges_(height_ranges(world_)),
        reached_(world_.rooms.size()) {}

  std::vector<bool> explore() && {
    visit(level_.start.cell, 1);
    while (!open_.empty()) {
      const auto [cell, scale] = open_.back();
      open_.pop_back();
      for (const Edge& edge : world_.edges_of(cell)) try_edge(cell, scale, edge);
    }
    return std::move(reached_);
  }

 private:
  void visit(Index cell, float scale) {
    if (!is_scale_allowed(scale)) return;
    const auto size = static_cast<std::uint8_t>(std::lround(std::log2(scale) * kSizesPerDoubling));
    if (!seen_.insert(std::uint64_t{cell} << 8U | size).second) return;
    reached_[world_.cells[cell].room] = true;
    open_.emplace_back(cell, scale);
  }

  void try_edge(Index cell, float scale, const Edge& edge) {
    const auto teleport = [&](Index trigger) {
      if (trigger != kNone && world_.triggers[trigger].teleport.cell != kNone)
        visit(world_.triggers[trigger].teleport.cell, 1);
    };
    const auto try_cell = [&](Index far, const Portal& portal) {
      if (!can_pass(cell, far, scale, portal)) return;
      visit(far, scale * portal.far_from_near.scale);
      if (edge.face != kNone) teleport(world_.faces[edge.face].on_cross);
    };
    if (edge.face != kNone) teleport(world_.faces[edge.face].on_use);
    const Passage way = passage(stage_.scene(), edge, Traveller::kBody);
    if (way.neighbour != kNone) try_cell(way.neighbour, Portal{});
    if (way.portal == nullptr) return;
    for (const Landing& landing : world_.sides[way.portal->to].landings.of(world_.landings))
      try_cell(landing.cell, *way.portal);
  }

  [[nodiscard]] bool can_pass(Index near_cell, Index far_cell, float scale, const Portal& portal) const {
    const Movement& movement = level_.movement;
    const Transform& transform = portal.far_from_near;
    const auto on_near_side = [&](float far_z) {
      return transform.from_z + (far_z - transform.to_z) / transform.scale;
    };
    const HeightRange& near = ranges_[world_.cells[near_cell].room];
    const HeightRange& far = ranges_[world_.cells[far_cell].room];
    const Heights gap = overlap(overlap({near.lowest_floor, near.highest_ceiling}, portal.aperture),
                                {on_near_side(far.lowest_floor), on_near_side(far.highest_ceiling)});
    const float jump = movement.jump_speed * movement.jump_speed / (2 * movement.gravity);
    return gap.floor - near.highest_floor <= (std::max(movement.step, jump) + kHeightTolerance) * scale &&
           gap.ceiling - gap.floor >= (movement.crouch_height - kHeightTolerance) * scale;
  }

  const Level& level_;
  const World& world_;
  Stage stage_;
  std::vector<HeightRange> ranges_;
  std::vector<bool> reached_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<std::pair<Index, float>> open_;
};

}  // namespace

std::vector<bool> reachable_rooms(const Level& level) { return Explorer(level).explore(); }

}  // namespace liminal
