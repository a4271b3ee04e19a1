#include "level/routes/terrain.hpp"

#include "core/collision.hpp"
#include "core/surroundings.hpp"
#include "liminal/player.hpp"

namespace liminal::routes {
namespace {

constexpr Index kNotYetSeen = kNone - 1;

// A jump that is taken in ticks falls a little short of the parabola.
float jump_height(const Movement& movement) {
  return movement.jump_speed * (movement.jump_speed / movement.gravity - kTickSeconds) / 2;
}

}  // namespace

int size_class(float scale) { return scale == 1 ? 0 : static_cast<int>(std::lround(std::log2(scale) * 12)); }

Terrain::Terrain(const Scene& scene, const Movement& movement, Doors doors)
    : scene_(scene),
      movement_(movement),
      highest_climb_(std::max(movement.step, jump_height(movement))),
      ranges_(height_ranges(scene.world)) {
  if (doors == Doors::kUsable) return;
  std::ranges::transform(scene.state.heights, ranges_.begin(),
                         [](Heights now) { return HeightRange{now.floor, now.floor, now.ceiling}; });
}

Gap Terrain::gap_between(Index near_cell, Index far_cell, const Portal* portal) const {
  const HeightRange& near = ranges_[world().cells[near_cell].room];
  const HeightRange& far = ranges_[world().cells[far_cell].room];
  Heights beyond{far.lowest_floor, far.highest_ceiling};
  if (portal != nullptr) {
    const Transform& transform = portal->far_from_near;
    const auto on_near_side = [&](float z) { return transform.from_z + (z - transform.to_z) / transform.scale; };
    beyond = overlap({on_near_side(beyond.floor), on_near_side(beyond.ceiling)}, portal->aperture);
  }
  const Heights gap = overlap({near.lowest_floor, near.highest_ceiling}, beyond);
  return {gap.floor - near.highest_floor, gap.ceiling - gap.floor};
}

bool Terrain::can_pass(Index near_cell, Index far_cell, float scale, const Portal* portal) const {
  if (far_cell == kNone || (portal != nullptr && !is_scale_allowed(scale * portal->far_from_near.scale))) return false;
  const Gap gap = gap_between(near_cell, far_cell, portal);
  return gap.climb <= (highest_climb_ + kHeightTolerance) * scale &&
         gap.headroom >= (movement_.crouch_height - kHeightTolerance) * scale;
}

const Pose* Terrain::teleport_at(const Edge& edge, bool or_using) const {
  if (edge.face == kNone || world().triggers.empty()) return nullptr;
  const Face& face = world().faces[edge.face];
  for (const Index trigger : {face.on_cross, or_using ? face.on_use : kNone}) {
    if (trigger != kNone && world().triggers[trigger].teleport.cell != kNone)
      return &world().triggers[trigger].teleport;
  }
  return nullptr;
}

bool Terrain::admits(const Threshold& threshold) {
  return threshold.far != nullptr && teleport_at(threshold.edge, false) == nullptr &&
         can_pass(threshold.near.cell, threshold.far->cell, threshold.near.scale, threshold.portal);
}

bool Terrain::has_room(const Pose& place) const {
  return can_pass(place.cell, place.cell, place.scale, nullptr) && is_clear(place, movement_.radius - kSlack, -1);
}

bool Terrain::is_clear(const Pose& place, float reach, float own) const {
  bool clear = true;
  NearbyWedges memory;
  const auto look_across = [&](const Border& border) {
    const Pose* beyond = border.exit.beyond;
    const Pose& near = border.wedge.eye;
    const bool is_open = beyond != nullptr && can_pass(near.cell, beyond->cell, near.scale, border.exit.portal);
    if (is_open || border.distance >= reach) return is_open;
    clear &= length(nearest_on_segment({}, border.exit.left_end, border.exit.right_end)) < own;
    return false;
  };
  walk_surroundings(scene_, place, reach, Traveller::kBody, memory, look_across, [&](const Pose& centre) {
    for_each_post(centre, [&](const Sprite&, Vec2 at, float radius) {
      clear &= length(at) >= reach + radius || length(at) < own;
    });
  });
  return clear;
}

Index Terrain::step(Spoke spoke, int by) const {
  const auto [first, count] = world().cells[spoke.cell].edges;
  if (by > 0) return spoke.edge + 1 == first + count ? first : spoke.edge + 1;
  return spoke.edge == first ? first + count - 1 : spoke.edge - 1;
}

// The same vertex in the cell across one of its two edges, if a body can go there and back.
std::optional<Terrain::Spoke> Terrain::across(Spoke spoke, Index edge, float scale) const {
  const Index far = passage(scene_, world().edges[edge], Traveller::kBody).neighbour;
  if (!can_pass(spoke.cell, far, scale, nullptr) || !can_pass(far, spoke.cell, scale, nullptr)) return std::nullopt;
  const auto edges = world().edges_of(far);
  const auto found = std::ranges::find(edges, world().edges[spoke.edge].start, &Edge::start);
  if (found == edges.end()) return std::nullopt;
  const Spoke next{far, world().cells[far].edges.first + static_cast<Index>(found - edges.begin())};
  const Edge& twin = world().edges[edge == spoke.edge ? step(next, -1) : next.edge];
  const bool is_plain = passage(scene_, twin, Traveller::kBody).neighbour == spoke.cell &&
                        teleport_at(twin, false) == nullptr && teleport_at(world().edges[edge], false) == nullptr;
  return is_plain ? std::optional(next) : std::nullopt;
}

Vec2 Terrain::wall_along(Spoke spoke, int by, float scale) const {
  const Edge& edge = world().edges[by > 0 ? spoke.edge : step(spoke, -1)];
  const Passage way = passage(scene_, edge, Traveller::kBody);
  if (way.portal != nullptr || can_pass(spoke.cell, way.neighbour, scale, nullptr)) return {};
  return world().edges[step(spoke, by)].start - world().edges[spoke.edge].start;
}

Index Terrain::corner_at(Index cell, Index edge, float scale) {
  std::vector<Index>& known = corners_by_edge_[size_class(scale)];
  if (known.empty()) known.resize(world().edges.size(), kNotYetSeen);
  if (known[edge] != kNotYetSeen) return known[edge];

  // Go clockwise round the vertex as far as the floor does, and then anticlockwise.
  Spoke first{cell, edge};
  for (std::optional<Spoke> next; (next = across(first, first.edge, scale));) {
    first = *next;
    if (first.edge == edge) return known[edge] = kNone;
  }
  Spoke last = first;
  const auto for_each_spoke = [&](auto visit) {
    for (std::optional<Spoke> next = first; next; next = across(*next, step(*next, -1), scale)) visit(*next);
  };
  for_each_spoke([&](Spoke spoke) { last = spoke; });

  const auto side_of = [&](Index index) {
    const Edge& bound = world().edges[index];
    return passage(scene_, bound, Traveller::kBody).portal != nullptr ? world().faces[bound.face].side : kNone;
  };
  const Index first_side = side_of(first.edge);
  const Index last_side = side_of(step(last, -1));
  const Vec2 from = wall_along(first, 1, scale);
  const Vec2 to = wall_along(last, -1, scale);
  const double turn = static_cast<double>(from.x) * to.y - static_cast<double>(from.y) * to.x;
  const bool juts = turn < 0 || (turn == 0 && dot(from, to) >= 0);
  Index index = kNone;
  if (juts && (first_side == kNone || first_side != last_side)) {
    const auto unit = [](Vec2 way) { return way == Vec2{} ? way : normalized(way); };
    index = static_cast<Index>(corners_.size());
    corners_.push_back({unit(from), unit(to), first_side != last_side});
  }
  for_each_spoke([&](Spoke spoke) { known[spoke.edge] = index; });
  return known[edge] = index;
}

Index Terrain::corner_of(const Sprite& pillar, float scale) {
  const auto [entry, is_new] =
      pillar_corners_.try_emplace({pillar.thing, pillar.pose.position.x, pillar.pose.position.y, size_class(scale)},
                                  static_cast<Index>(corners_.size()));
  if (is_new) corners_.emplace_back();
  return entry->second;
}

}  // namespace liminal::routes
