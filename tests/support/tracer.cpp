#include "support/tracer.hpp"

#include <algorithm>

namespace liminal::test {
namespace {

constexpr double kHair = 1e-7;

Complex complex_of(Point point) { return {point.x, point.y}; }
double cross(Complex a, Complex b) { return (std::conj(a) * b).imag(); }

bool encloses(const std::vector<Point>& loop, Complex point) {
  bool inside = false;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Complex a = complex_of(loop[i]) - point;
    const Complex b = complex_of(loop[(i + 1) % loop.size()]) - point;
    if ((a.imag() > 0) != (b.imag() > 0) && (cross(a, b) > 0) == (b.imag() > 0)) inside = !inside;
  }
  return inside;
}

}  // namespace

Tracer::Tracer(const Plan& plan) : plan_(plan) {
  for (const Plan::Room& room : plan.rooms) {
    std::vector<std::vector<Point>> loops = room.holes;
    loops.push_back(room.outline);
    for (const auto& loop : loops) {
      for (std::size_t i = 0; i < loop.size(); ++i)
        strokes_.push_back({room.zone, complex_of(loop[i]), complex_of(loop[(i + 1) % loop.size()])});
    }
  }
  for (const Plan::Line& line : plan.lines)
    strokes_.push_back({line.zone, complex_of(line.from), complex_of(line.to), line.solid});
  for (const Plan::Portal& portal : plan.portals) {
    const Plan::Side& side = plan.sides[portal.from];
    strokes_.push_back({side.zone, complex_of(side.from), complex_of(side.to), false, &portal});
  }
}

const Plan::Room* Tracer::room_at(Index zone, Complex point) const {
  const Plan::Room* found = nullptr;
  for (const Plan::Room& room : plan_.rooms) {
    if (room.zone != zone || !encloses(room.outline, point)) continue;
    if (std::ranges::any_of(room.holes, [&](const auto& hole) { return encloses(hole, point); })) continue;
    if (found == nullptr || encloses(found->outline, complex_of(room.outline[0]))) found = &room;
  }
  return found;
}

Tracer::Meeting Tracer::next_meeting(const Ray& ray, double after) const {
  Meeting first;
  for (const Stroke& stroke : strokes_) {
    const double closing = cross(ray.step, stroke.to - stroke.from);
    if (stroke.zone != ray.zone || closing == 0) continue;
    const double at = cross(stroke.from - ray.from, stroke.to - stroke.from) / closing;
    const double share = cross(stroke.from - ray.from, ray.step) / closing;
    if (at <= after + kHair || share < 0 || share > 1 || at > first.at + kHair) continue;
    if (at < first.at - kHair) first = {at};
    first.solid |= stroke.solid;
    if (stroke.portal != nullptr && closing > 0) first.portal = stroke.portal;
  }
  return first;
}

double Tracer::floor_before(const Plan::Side& side) const {
  const Complex span = complex_of(side.to) - complex_of(side.from);
  return room_at(side.zone, complex_of(side.from) + span * Complex(0.5, 1e-5))->heights.floor;
}

Ray Tracer::through(const Ray& ray, const Plan::Portal& portal) const {
  const Plan::Side& near = plan_.sides[portal.from];
  const Plan::Side& far = plan_.sides[portal.to];
  const Complex near_span = complex_of(near.to) - complex_of(near.from);
  const Complex far_span = complex_of(far.to) - complex_of(far.from);
  const auto carry = [&](Complex point) {
    const Complex share = (point - complex_of(near.from)) / near_span;
    return complex_of(far.from) + far_span * (portal.mirrored ? std::conj(share) : 1.0 - share);
  };
  const double scale = std::abs(far_span) / std::abs(near_span);
  return {far.zone, carry(ray.from), floor_before(far) + (ray.z - floor_before(near)) * scale,
          carry(ray.from + ray.step) - carry(ray.from), ray.rise * scale};
}

// Carries the ray over what it has met, or says where it ends there.
std::optional<double> Tracer::pass(Ray& ray, const Meeting& meeting, const Plan::Room*& room) const {
  const double at = meeting.at;
  const double z = ray.z + ray.rise * at;
  const bool open_above = room->ceiling.material == kNone;
  if (z < room->heights.floor) return (room->heights.floor - ray.z) / ray.rise;
  if (z > room->heights.ceiling && !open_above) return (room->heights.ceiling - ray.z) / ray.rise;
  const double at_wall = z > room->heights.ceiling ? HUGE_VAL : at;

  bool capped = false;
  if (meeting.portal != nullptr) {
    const double above_floor = z - floor_before(plan_.sides[meeting.portal->from]);
    if (above_floor < meeting.portal->aperture.floor || above_floor > meeting.portal->aperture.ceiling) return at_wall;
    capped = meeting.portal->aperture.ceiling < kInfinity;
    ray = through(ray, *meeting.portal);
  } else if (meeting.solid) {
    return at_wall;
  }
  room = room_at(ray.zone, ray.from + ray.step * (at + kHair));
  if (room == nullptr) return at_wall;
  const double far_z = ray.z + ray.rise * at;
  if (open_above && room->ceiling.material == kNone && !capped) {
    if (far_z > room->heights.ceiling) return HUGE_VAL;
  } else if (far_z > room->heights.ceiling || at_wall == HUGE_VAL) {
    return at_wall;
  }
  return far_z < room->heights.floor ? std::optional(at) : std::nullopt;
}

std::optional<double> Tracer::follow(Ray& ray) const {
  const Plan::Room* room = room_at(ray.zone, ray.from);
  Meeting meeting{0};
  // The engine gives up on a view that has shrunk or grown far more than this.
  for (int crossings = 0; crossings < 12 && std::abs(std::log2(std::abs(ray.step))) < 12;) {
    meeting = next_meeting(ray, meeting.at);
    if (const std::optional<double> end = pass(ray, meeting, room)) return end;
    crossings += static_cast<int>(meeting.portal != nullptr);
  }
  return std::nullopt;
}

}  // namespace liminal::test
