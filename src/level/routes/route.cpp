#include "liminal/route.hpp"

#include "level/routes/search.hpp"

namespace liminal {
namespace {

using namespace routes;

constexpr float kLongestChord = 22.5F;  // degrees of an arc that one waypoint stands for

// Walks a way again, and notes where it bends and where it crosses portals.
class Surveyor final : public Gatekeeper {
 public:
  Surveyor(Terrain& terrain, float tested_radius) : terrain_(terrain), tested_radius_(tested_radius) {}

  std::vector<Waypoint> survey(std::span<const Approach> way, bool mirrored) && {
    pose_ = way.front().pose;
    flipped_ = pose_.mirrored != mirrored;
    note(pose_, 0, false);
    for (std::size_t i = 1; i < way.size(); ++i) {
      const Approach& from = way[i - 1];
      flipped_ = flipped_ != (pose_.mirrored != from.pose.mirrored);
      pose_ = from.pose;
      distance_ = static_cast<float>(from.cost);
      bend(from.corner == kNone ? 0 : from.radius + tested_radius_, way[i].turn);
      advance(way[i].run);
      if (!way[i].teleported) continue;
      note(pose_, 0, false);
      flipped_ = false;
      pose_ = way[i].pose;
      note(pose_, 0, true);
    }
    note(pose_, 0, false);
    return std::move(waypoints_);
  }

  bool admits(const Threshold& threshold) override {
    if (!terrain_.admits(threshold)) return false;
    if (threshold.portal != nullptr) {
      note(threshold.near, threshold.share * stride_, false);
      note(*threshold.far, threshold.share * stride_, true);
    }
    return true;
  }

 private:
  void note(Pose pose, float ahead, bool crossed) {
    pose.position = pose.cell_point({0, ahead});
    pose.z = terrain_.scene().heights_of(pose.cell).floor;
    pose.mirrored = pose.mirrored != flipped_;
    const bool is_repeat = !crossed && !waypoints_.empty() && distance_ + ahead - waypoints_.back().distance < kSlack &&
                           length(pose.position - waypoints_.back().pose.position) < kSlack * pose.scale;
    if (is_repeat) {
      waypoints_.back().pose.ahead = pose.ahead;
    } else {
      waypoints_.push_back({pose, distance_ + ahead, crossed});
    }
  }

  void advance(float metres) {
    stride_ = metres;
    travel(terrain_.scene(), pose_, {0, metres}, Traveller::kBody, *this);
    distance_ += metres;
  }

  void bend(float orbit, float degrees) {
    if (orbit > 0 && std::abs(degrees) < 0.01F) return void(pose_ = pose_.facing(direction(90 + degrees)));
    const float longest = orbit > 10 * kSlack ? kLongestChord : 4.1F * kLongestChord;
    const int pieces = orbit == 0 ? 1 : static_cast<int>(std::ceil(std::abs(degrees) / longest));
    const float each = degrees / static_cast<float>(pieces);
    const Vec2 half = direction(each / 2);
    const float tangent = orbit == 0 ? 0 : std::max(orbit * half.y / half.x, 0.0F);
    for (int piece = 0; piece < pieces; ++piece) {
      advance(tangent);
      pose_ = pose_.facing(direction(90 + each));
      note(pose_, 0, false);
      advance(tangent);
    }
  }

  Terrain& terrain_;
  float tested_radius_;
  Pose pose_;
  bool flipped_ = false;  // the search has mirrored the pose, to keep a corner on its left
  float distance_ = 0;
  float stride_ = 0;
  std::vector<Waypoint> waypoints_;
};

}  // namespace

bool has_room(const Scene& scene, const Movement& movement, const Pose& place) {
  return Terrain(scene, movement).has_room(place);
}

std::optional<Route> find_route(const Scene& scene, const Movement& movement, const Pose& from, const Pose& to,
                                Doors doors) {
  Terrain terrain(scene, movement, doors);
  if (!terrain.has_room(from)) return std::nullopt;
  Search search(terrain);
  const std::vector<Approach> way = search.shortest(from, to);
  if (way.empty()) return std::nullopt;
  return Route{way.back().cost, Surveyor(terrain, search.radius()).survey(way, from.mirrored)};
}

}  // namespace liminal
