#include "core/shafts.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "core/sprites.hpp"
#include "core/surroundings.hpp"
#include "core/verdict.hpp"

namespace liminal {
namespace {

using Kind = Obstacle::Kind;

// A hard shadow is a soft one too narrow to see, so that rays through a corner are shared out and never lost.
constexpr float kLeastRadius = 1e-4F;
constexpr float kMostRadiusPerDistance = 0.7F;  // to the nearest corner
constexpr float kTiny = 1e-4F;

Obstacle signed_off(Obstacle obstacle) {
  obstacle.signature =
      signature_of(obstacle.at.x, obstacle.at.y, obstacle.size, obstacle.height, static_cast<float>(obstacle.kind));
  return obstacle;
}

Vec2 cosine_and_sine(float sine) {
  const float held = std::clamp(sine, -1.0F, 1.0F);
  return {std::sqrt(1 - held * held), held};
}

Obstacle corner_at(Vec2 at, Kind kind, float light_radius, bool beside_light) {
  const float distance = std::max(length(at), 1e-9F);
  const Vec2 clear_side = left_of(at) / (kind == Kind::kLeftCorner ? -distance : distance);
  const Vec2 turn = cosine_and_sine(light_radius / distance);
  return signed_off({.kind = kind,
                     .beside_light = beside_light,
                     .at = at,
                     .first = rotated(clear_side, turn),
                     .second = rotated(clear_side, {turn.x, -turn.y})});
}

class Tracer {
 public:
  Tracer(const Scene& scene, Index light, BoundedVector<Shaft>& shafts, BoundedVector<Obstacle>& obstacles)
      : scene_(scene),
        world_(scene.world),
        index_(light),
        light_(scene.state.lights[light]),
        shafts_(shafts),
        obstacles_(obstacles) {}

  void trace() {
    const Pose source = nudged_inside(world_, light_.pose);
    const Heights room = local_heights(scene_, source);
    if (room.ceiling <= room.floor || !fit_radius(source)) return;
    std::size_t next = shafts_.size();
    add_shaft(source, obstacles_.size(), {}, {}, nullptr);
    for (; next < shafts_.size(); ++next) spread(shafts_.items()[next]);
  }

 private:
  // Returns false if the light is inside a pillar.
  bool fit_radius(const Pose& source) {
    bool is_free = true;
    for_each_pillar(scene_, source, [&](Index, Vec2 centre, float radius) { is_free &= length(centre) > radius; });
    radius_ = light_.radius;
    NearbyWedges memory;
    walk_surroundings(scene_, source, radius_ / kMostRadiusPerDistance, Traveller::kLight, memory,
                      [&](const Border& border) {
                        radius_ = std::min({radius_, kMostRadiusPerDistance * length(border.exit.left_end),
                                            kMostRadiusPerDistance * length(border.exit.right_end)});
                        return true;
                      });
    radius_ = std::max(radius_, kLeastRadius);
    return is_free;
  }

  void spread(const Shaft& shaft) {
    const Pose& source = shaft.source;
    const auto edges = world_.edges_of(source.cell);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const Passage way = passage(scene_, edges[i], Traveller::kLight);
      if (way.portal == nullptr && way.neighbour == kNone) continue;
      Vec2 right = source.local_point(edges[i].start);
      Vec2 left = source.local_point(edges[(i + 1) % edges.size()].start);
      if (source.mirrored) std::swap(left, right);
      const Vec2 along = normalized(left - right);
      const bool faces_light = cross(right, along) > -radius_;
      if (!faces_light || is_on_entry(shaft, right, left)) continue;
      if (way.portal == nullptr) {
        Pose beyond = source;
        beyond.cell = way.neighbour;
        if (!has_been_in(shaft, beyond)) cross_opening(shaft, beyond, nullptr, right, left);
      } else {
        cross_portal(shaft, *way.portal, right, left);
      }
    }
  }

  // A straight ray cannot cross one line twice.
  static bool is_on_entry(const Shaft& shaft, Vec2 right, Vec2 left) {
    const Vec2 entry = shaft.entry_to - shaft.entry_from;
    const float slack = 3e-3F * length(entry);
    return dot(entry, left - right) < 0 && std::abs(cross(entry, (left + right) / 2 - shaft.entry_from)) < slack &&
           std::abs(cross(entry, normalized(left - right))) < 10 * slack;
  }

  // Nor can it come back into a convex cell, as a wide light's might seem to by going round and round a corner.
  static bool has_been_in(const Shaft& shaft, const Pose& place) {
    for (const Shaft* step = &shaft; step != nullptr && step->source.position == place.position; step = step->before) {
      if (step->source == place) return true;
    }
    return false;
  }

  void cross_portal(const Shaft& shaft, const Portal& portal, Vec2 right, Vec2 left) {
    Pose beyond = shaft.source.through(portal.far_from_near);
    if (beyond.scale < 1e-4F || beyond.scale > 1e4F) return;
    const Vec2 along = left - right;
    const auto landings = world_.sides[portal.to].landings.of(world_.landings);
    for (const Landing& landing : landings) {
      const auto share_of = [&](Vec2 point) {
        return dot(beyond.local_point(point) - right, along) / dot(along, along);
      };
      const auto [first, last] = std::minmax({share_of(landing.start), share_of(landing.end)});
      if (std::min(last, 1.0F) - std::max(first, 0.0F) < kTiny) continue;
      beyond.cell = landing.cell;
      cross_opening(shaft, beyond, &portal, first < kTiny ? right : right + along * first,
                    last > 1 - kTiny ? left : right + along * last);
    }
  }

  void cross_opening(const Shaft& from, const Pose& beyond, const Portal* portal, Vec2 right, Vec2 left) {
    const float distance = length(nearest_on_segment({}, right, left));
    const Heights gap = opening(scene_, from.source, beyond, portal);
    if (distance >= light_.reach || gap.ceiling <= gap.floor || obstacles_.spare() < from.obstacles.count + 4) return;

    const std::size_t first = obstacles_.size();
    const Patch span{(left + right) / 2, (left - right) / 2, {}};
    for (const Obstacle& obstacle : from.obstacles.of(obstacles_.items())) {
      const bool is_level = obstacle.kind == Kind::kSill || obstacle.kind == Kind::kLintel;
      const Verdict verdict = is_level ? Verdict::kPartly : judge(obstacle, span, gap, light_.radius);
      if (verdict == Verdict::kDark) return obstacles_.shrink(obstacles_.size() - first);
      // A corner that this opening shares with the last is listed afresh below.
      const bool is_renewed = (obstacle.kind == Kind::kLeftCorner && obstacle.at == left) ||
                              (obstacle.kind == Kind::kRightCorner && obstacle.at == right);
      if (verdict == Verdict::kPartly && !is_renewed) obstacles_.push(obstacle);
    }
    obstacles_.push(corner_at(left, Kind::kLeftCorner, radius_, distance < radius_));
    obstacles_.push(corner_at(right, Kind::kRightCorner, radius_, distance < radius_));

    const Heights near = local_heights(scene_, from.source);
    const Heights far = local_heights(scene_, beyond);
    const Vec2 normal = -left_of(normalized(left - right));
    const auto add_level = [&](Kind kind, float height) {
      obstacles_.push(
          signed_off({.kind = kind, .at = normal, .size = std::max(dot(normal, left), 0.0F), .height = height}));
    };
    if (gap.floor > std::min(near.floor, far.floor) + kTiny) add_level(Kind::kSill, gap.floor);
    if (gap.ceiling < std::max(near.ceiling, far.ceiling) - kTiny) add_level(Kind::kLintel, gap.ceiling);
    add_shaft(beyond, first, right, left, &from);
  }

  // Its obstacles are those from `first` on, and the cell's own pillars.
  void add_shaft(const Pose& source, std::size_t first, Vec2 entry_from, Vec2 entry_to, const Shaft* before) {
    bool fits = shafts_.spare() > 0;
    const std::size_t inherited = obstacles_.size() - first;
    for_each_pillar(scene_, source, [&](Index, Vec2 centre, float radius) {
      const float distance = length(centre);
      const auto is_same = [&](const Obstacle& known) {
        return known.kind == Kind::kPillar && length(known.at - centre) < 0.01F * radius;
      };
      if (distance - radius > light_.reach || distance <= radius ||
          std::ranges::any_of(obstacles_.items().subspan(first, inherited), is_same))
        return;
      fits &= obstacles_.spare() > 0;
      if (!fits) return;
      obstacles_.push(signed_off({.kind = Kind::kPillar,
                                  .at = centre,
                                  .size = radius,
                                  .first = cosine_and_sine((radius + radius_) / distance),
                                  .second = cosine_and_sine((radius - radius_) / distance),
                                  .away = centre / distance}));
    });
    if (!fits) return obstacles_.shrink(obstacles_.size() - first);
    shafts_.push({source,
                  index_,
                  radius_,
                  {static_cast<Index>(first), static_cast<Index>(obstacles_.size() - first)},
                  entry_from,
                  entry_to,
                  before,
                  source.right() / source.scale,
                  source.ahead / source.scale,
                  1 / source.scale,
                  direction(light_.pitch),
                  direction(light_.cone),
                  signature_of(source.position.x, source.position.y, source.z, source.ahead.x, source.ahead.y,
                               source.scale, light_.colour.r, light_.colour.g, light_.colour.b, light_.level,
                               light_.radius, light_.reach, light_.pitch, light_.cone)});
  }

  const Scene& scene_;
  const World& world_;
  Index index_;
  const Light& light_;
  BoundedVector<Shaft>& shafts_;
  BoundedVector<Obstacle>& obstacles_;
  float radius_ = 0;
};

}  // namespace

void trace_light(const Scene& scene, Index light, BoundedVector<Shaft>& shafts, BoundedVector<Obstacle>& obstacles) {
  const Light& traced = scene.state.lights[light];
  if (traced.level > 0 && traced.colour != Colour{} && traced.pose.cell != kNone)
    Tracer(scene, light, shafts, obstacles).trace();
}

}  // namespace liminal
