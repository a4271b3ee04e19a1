#include "core/surroundings.hpp"

namespace liminal {
namespace {

constexpr int kRaysPerQuarter = 1 << 20;
constexpr Lens kQuarterLens{.focal = kRaysPerQuarter / 2.0F, .centre = kRaysPerQuarter / 2.0F};

struct QuarterVisitor {
  Explorer& explorer;
  float reach;
  Vec2 turn;   // from the quarter's frame to the centre's
  Vec2 nudge;  // where the walk's origin is in the centre's frame
  Pose centre;

  void enter(const Wedge& wedge) {
    centre = wedge.eye.facing({turn.y, turn.x});
    centre.position = centre.cell_point(-nudge);
    explorer.enter(centre);
  }

  void leave(const Wedge& wedge, const Exit& exit, auto pass) {
    const auto [left, right] = exit.part_seen(kQuarterLens);
    const Vec2 from = nudge + rotated(left, turn);
    const Vec2 to = nudge + rotated(right, turn);
    const float distance = length(nearest_on_segment({}, from, to));
    if (explorer.visit({wedge, exit, centre, from, to, distance}) && distance < reach && exit.beyond != nullptr)
      pass(exit.columns);
  }
};

}  // namespace

void walk_surroundings(const Scene& scene, const Pose& centre, float reach, Traveller traveller,
                       std::span<Wedge> memory, Explorer& explorer) {
  const int budget = static_cast<int>(memory.size()) * 16;
  const Pose origin = nudged_inside(scene.world, centre);
  BeamWalk walk(scene, traveller, kQuarterLens, memory);
  for (const Vec2 turn : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    QuarterVisitor visitor{explorer, reach, turn, centre.local_point(origin.position)};
    walk.run(origin.facing(left_of(turn)), {0, kRaysPerQuarter}, budget, visitor);
  }
}

}  // namespace liminal
