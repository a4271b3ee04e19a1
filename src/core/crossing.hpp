// What lies across an edge, and how a point travels from cell to cell.
#pragma once

#include <algorithm>

#include "liminal/world.hpp"

namespace liminal {

/// Where an edge leads: through a portal, into a neighbouring cell, or nowhere.
struct Passage {
  const Portal* portal = nullptr;
  Index neighbour = kNone;
};

/// Where an edge with a face would lead if `portal`, which may be none, left it.
inline Passage passage_with(const World& world, const Edge& edge, Index portal, Traveller traveller) {
  if (portal != kNone) return {.portal = world.portals[portal].passes(traveller) ? &world.portals[portal] : nullptr};
  return {.neighbour = traveller == Traveller::kBody && world.faces[edge.face].blocks_bodies ? kNone : edge.beyond};
}

inline Passage passage(const Scene& scene, const Edge& edge, Traveller traveller) {
  if (edge.face == kNone) return {.neighbour = edge.beyond};
  const Index side = scene.world.faces[edge.face].side;
  return passage_with(scene.world, edge, side == kNone ? kNone : scene.state.portals[side], traveller);
}

/// The floor and ceiling of the pose's cell, measured from the pose in its own frame.
inline Heights local_heights(const Scene& scene, const Pose& pose) {
  const Heights heights = scene.heights_of(pose.cell);
  return {pose.local_height(heights.floor), pose.local_height(heights.ceiling)};
}

inline Heights overlap(Heights a, Heights b) { return {std::max(a.floor, b.floor), std::min(a.ceiling, b.ceiling)}; }

/// The gap between two cells, given one traveller's pose in each, in the traveller's frame.
inline Heights opening(const Scene& scene, const Pose& near, const Pose& far, const Portal* portal) {
  const Heights gap = overlap(local_heights(scene, near), local_heights(scene, far));
  if (portal == nullptr) return gap;
  return overlap(gap, {near.local_height(portal->aperture.floor), near.local_height(portal->aperture.ceiling)});
}

/// The pose moved just enough to lie strictly inside its cell, so that no edge is seen exactly end on.
Pose nudged_inside(const World& world, Pose pose);

/// The least and greatest local x at which the line across the view at `depth` is inside a cell; reversed if it misses.
/// Two cells get the same answer for the edge they share, so what is cut there is neither cracked nor doubled.
std::pair<float, float> extent_at_depth(std::span<const Edge> edges, const Pose& eye, float depth);

/// An edge that a travelling point has come to.
struct Threshold {
  const Edge& edge;
  const Pose& near;
  const Pose* far;  ///< null at a wall
  const Portal* portal;
  float share;  ///< of the move, made on reaching it
};

/// Decides which edges a travelling point crosses.
class Gatekeeper {
 public:
  /// Asked at walls too, where the answer is ignored.
  virtual bool admits(const Threshold& threshold) = 0;

 protected:
  ~Gatekeeper() = default;
};

/// Lets a point through any gap. One that is already known to fit needs no more.
class GapGate final : public Gatekeeper {
 public:
  explicit GapGate(const Scene& scene) : scene_(scene) {}

  bool admits(const Threshold& threshold) override {
    if (threshold.far == nullptr) return false;
    const Heights gap = opening(scene_, threshold.near, *threshold.far, threshold.portal);
    return gap.ceiling > gap.floor;
  }

 private:
  const Scene& scene_;
};

/// Carries a pose along `move`, a vector of its own frame, until that is used up or an edge stops it.
/// Returns the share of the move that was made.
float travel(const Scene& scene, Pose& pose, Vec2 move, Traveller traveller, Gatekeeper& gatekeeper);

}  // namespace liminal
