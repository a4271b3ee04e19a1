#include "sim/motions.hpp"

#include <algorithm>

#include "core/collision.hpp"

namespace liminal {
namespace {

using Phase = Progress::Phase;

float& height_moved_by(const Scene& scene, const Motion& motion) {
  Heights& heights = scene.state.heights[motion.room];
  return motion.moves_ceiling ? heights.ceiling : heights.floor;
}

bool move_the_same(const Motion& a, const Motion& b) { return a.room == b.room && a.moves_ceiling == b.moves_ceiling; }

bool is_under_way(const Scene& scene, const Motion& motion) {
  for (std::size_t i = 0; i < scene.world.motions.size(); ++i) {
    if (move_the_same(scene.world.motions[i], motion) && scene.state.progress[i].phase != Phase::kIdle) return true;
  }
  return false;
}

float spare_height(const Scene& scene, const Movement& movement, const Body& body) {
  const Heights room = clearance(scene, movement, body.pose, movement.step);
  return room.ceiling - std::max(room.floor, 0.0F) - height_of(body, movement);
}

void advance_motion(const Scene& scene, const Motion& motion, Progress& progress, float seconds, auto is_crushing) {
  if (progress.phase == Phase::kWaiting) {
    progress.waited += seconds;
    if (progress.waited >= motion.wait) progress.phase = Phase::kReturning;
    return;
  }
  const bool going = progress.phase == Phase::kGoing;
  const float goal = going ? motion.target : progress.home;
  float& height = height_moved_by(scene, motion);
  const float before = height;
  height = std::clamp(goal, before - motion.speed * seconds, before + motion.speed * seconds);
  const bool narrows = motion.moves_ceiling ? height < before : height > before;
  if (narrows && is_crushing()) {
    height = before;
    progress.phase = Phase::kGoing;
  } else if (height == goal) {
    progress.phase = going && motion.wait < kInfinity ? Phase::kWaiting : Phase::kIdle;
    progress.waited = 0;
  }
}

}  // namespace

void start_motions(const Scene& scene, const Trigger& trigger) {
  for (Index i = trigger.motions.first; i < trigger.motions.first + trigger.motions.count; ++i) {
    const Motion& motion = scene.world.motions[i];
    const float height = height_moved_by(scene, motion);
    if (height != motion.target && !is_under_way(scene, motion)) scene.state.progress[i] = {Phase::kGoing, height};
  }
}

void force_motion(const Scene& scene, Index motion) {
  const auto motions = scene.world.motions;
  const Progress before = scene.state.progress[motion];
  for (std::size_t i = 0; i < motions.size(); ++i) {
    if (move_the_same(motions[i], motions[motion])) scene.state.progress[i] = {};
  }
  // Started again on its way, it must still go back to where it first came from.
  const float home = before.phase == Phase::kIdle ? height_moved_by(scene, motions[motion]) : before.home;
  scene.state.progress[motion] = {Phase::kGoing, home};
}

float advance_motions(const Scene& scene, const Movement& movement, Body& body, float seconds) {
  const auto is_idle = [](const Progress& progress) { return progress.phase == Phase::kIdle; };
  if (std::ranges::all_of(scene.state.progress, is_idle)) return 0;

  const float least_spare = std::min(spare_height(scene, movement, body), 0.0F) - kHeightTolerance / 2;
  const auto is_crushing = [&] { return spare_height(scene, movement, body) < least_spare; };
  for (std::size_t i = 0; i < scene.world.motions.size(); ++i) {
    Progress& progress = scene.state.progress[i];
    if (!is_idle(progress)) advance_motion(scene, scene.world.motions[i], progress, seconds, is_crushing);
  }
  const float floor = clearance(scene, movement, body.pose, movement.step).floor;
  const bool rides = floor > 0 || (body.grounded && floor > -movement.step);
  if (!rides) return 0;
  body.pose.z += floor * body.pose.scale;
  return floor;
}

}  // namespace liminal
