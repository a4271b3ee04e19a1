#include "core/crossing.hpp"

namespace liminal {
namespace {

constexpr int kMostCrossings = 4096;

// Pushes the point away from each edge that it is too near. Returns whether any was.
bool push_from_edges(std::span<const Edge> edges, float scale, Vec2& point) {
  bool pushed = false;
  Vec2 start = edges.back().start;
  for (const Edge& next : edges) {
    const Vec2 along = next.start - start;
    const float size = length(along);
    // Rounding grows with the size of the numbers, so the margin must too.
    const float margin = 5e-5F * scale + 2.5e-7F * (size + std::abs(point.x) + std::abs(point.y));
    const float inside = cross(along, point - start) / size;
    if (inside < margin) {
      point = point + left_of(along) * ((1.5F * margin - inside) / size);
      pushed = true;
    }
    start = next.start;
  }
  return pushed;
}

bool is_strictly_inside(std::span<const Edge> edges, Vec2 point) {
  Vec2 start = edges.back().start;
  for (const Edge& next : edges) {
    if (cross(start - point, next.start - point) <= 0) return false;
    start = next.start;
  }
  return true;
}

struct Departure {
  const Edge* edge = nullptr;
  float share = 0;  // of the move, at which the line meets the edge
};

// The edge by which a line leaves a cell. Each corner is put on one side of the line by the same sum in every cell
// that shares it, so a line through a corner takes one consistent way round it.
Departure find_departure(std::span<const Edge> edges, Vec2 from, Vec2 move) {
  Departure farthest;
  const Edge* edge = &edges.back();
  float start_side = cross(move, edge->start - from);
  for (const Edge& next : edges) {
    const float end_side = cross(move, next.start - from);
    if (start_side <= 0 && end_side > 0) {
      const Vec2 meeting = edge->start - from + (next.start - edge->start) * (start_side / (start_side - end_side));
      const float share = dot(meeting, move) / dot(move, move);
      if (farthest.edge == nullptr || share > farthest.share) farthest = {edge, share};
    }
    edge = &next;
    start_side = end_side;
  }
  return farthest;
}

Index landing_cell(const World& world, const Portal& portal, Vec2 arrival) {
  const auto landings = world.sides[portal.to].landings.of(world.landings);
  const Vec2 along = landings.back().end - landings.front().start;
  return std::partition_point(landings.begin(), landings.end() - 1,
                              [&](const Landing& landing) { return dot(arrival - landing.end, along) > 0; })
      ->cell;
}

}  // namespace

Pose nudged_inside(const World& world, Pose pose) {
  const auto edges = world.edges_of(pose.cell);
  const Vec2 original = pose.position;
  for (int pass = 0; pass < 4; ++pass) {
    if (!push_from_edges(edges, pose.scale, pose.position)) return pose;
  }
  // In a sliver or a sharp corner the edges push against each other; the centre is always inside.
  Vec2 to_centre;
  for (const Edge& edge : edges) to_centre = to_centre + (edge.start - original) / static_cast<float>(edges.size());
  for (int halvings = 14; halvings >= 0 && !is_strictly_inside(edges, pose.position); --halvings) {
    pose.position = original + to_centre / static_cast<float>(1 << halvings);
  }
  return pose;
}

std::pair<float, float> extent_at_depth(std::span<const Edge> edges, const Pose& eye, float depth) {
  float left = kInfinity;
  float right = -kInfinity;
  Vec2 previous = eye.local_point(edges.back().start);
  for (const Edge& edge : edges) {
    const Vec2 corner = eye.local_point(edge.start);
    const Vec2 near = previous.y < corner.y ? previous : corner;
    const Vec2 far = previous.y < corner.y ? corner : previous;
    if (near.y <= depth && depth < far.y) {
      const float x = near.x + (far.x - near.x) * ((depth - near.y) / (far.y - near.y));
      left = std::min(left, x);
      right = std::max(right, x);
    }
    previous = corner;
  }
  return {left, right};
}

float travel(const Scene& scene, Pose& pose, Vec2 move, Traveller traveller, Gatekeeper& gatekeeper) {
  if (dot(move, move) < 1e-18F) return 1;
  // `pose` stays at the start of the line, in the coordinates of the cell reached so far.
  float made = 0;
  for (int crossing = 0; crossing < kMostCrossings; ++crossing) {
    const Vec2 line = pose.cell_vector(move);
    const auto edges = scene.world.edges_of(pose.cell);
    Departure departure = find_departure(edges, pose.position, line);
    if (departure.edge == nullptr) {  // rounding has left the line just outside the cell
      pose.position = pose.position + line * made;
      pose.position = nudged_inside(scene.world, pose).position - line * made;
      departure = find_departure(edges, pose.position, line);
      if (departure.edge == nullptr) break;
    }
    made = std::clamp(departure.share, made, 1.0F);
    if (departure.share >= 1) break;

    const Passage way = passage(scene, *departure.edge, traveller);
    Pose far = pose;
    far.cell = way.neighbour;
    if (way.portal != nullptr) {
      far = pose.through(way.portal->far_from_near);
      far.cell = landing_cell(scene.world, *way.portal, far.cell_point(move * made));
    }
    const bool open = far.cell != kNone;
    if (!gatekeeper.admits({*departure.edge, pose, open ? &far : nullptr, way.portal, made}) || !open) break;
    pose = far;
  }
  pose.position = pose.cell_point(move * made);
  return made;
}

}  // namespace liminal
