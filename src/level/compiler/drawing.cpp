#include "level/compiler/drawing.hpp"

#include <algorithm>
#include <format>

#include "level/polygons.hpp"
#include "liminal/error.hpp"

namespace liminal::compiler {
namespace {

constexpr double kOriginSpacing = 512;

// Calls `visit(kind, index, from, to, where)` for each stroke, with outlines anticlockwise and holes clockwise.
void for_each_stroke_of(const Plan& plan, const ZoneParts& parts, auto visit) {
  const auto visit_loop = [&](Index room, const std::vector<Point>& loop, bool is_hole) {
    const bool is_clockwise = signed_area(loop) < 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      Point from = loop[i];
      Point to = loop[(i + 1) % loop.size()];
      if (is_clockwise != is_hole) std::swap(from, to);
      visit(Stroke::Kind::kOutline, room, from, to, plan.rooms[room].where);
    }
  };
  for (const Index room : parts.rooms) {
    visit_loop(room, plan.rooms[room].outline, false);
    for (const auto& hole : plan.rooms[room].holes) visit_loop(room, hole, true);
  }
  for (const Index i : parts.lines)
    visit(Stroke::Kind::kLine, i, plan.lines[i].from, plan.lines[i].to, plan.lines[i].where);
  for (const Index i : parts.sides)
    visit(Stroke::Kind::kSide, i, plan.sides[i].from, plan.sides[i].to, plan.sides[i].where);
}

Point choose_origin(const Plan& plan, const ZoneParts& parts) {
  Point low{HUGE_VAL, HUGE_VAL};
  Point high{-HUGE_VAL, -HUGE_VAL};
  for_each_stroke_of(plan, parts, [&](Stroke::Kind, Index, Point from, Point to, const std::string& where) {
    for (const Point point : {from, to}) {
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
      if (!std::isfinite(point.x + point.y) || std::max(high.x - low.x, high.y - low.y) > Plan::kWidestZone) {
        throw InputError(where,
                         std::format("({:g}, {:g}) makes its zone more than {} m across; use another zone and a portal",
                                     point.x, point.y, Plan::kWidestZone));
      }
    }
  });
  const auto rounded = [](double a, double b) {
    return a > b ? 0 : std::round((a + b) / 2 / kOriginSpacing) * kOriginSpacing;
  };
  return {rounded(low.x, high.x), rounded(low.y, high.y)};
}

}  // namespace

Drawing::Drawing(const Plan& plan, Index zone, const ZoneParts& parts) : origin(choose_origin(plan, parts)) {
  const auto on_lattice = [&](Point point) {
    return Node{static_cast<std::int32_t>(std::lround((point.x - origin.x) * kLatticePerMetre)),
                static_cast<std::int32_t>(std::lround((point.y - origin.y) * kLatticePerMetre))};
  };
  std::vector<Segment> segments;
  for_each_stroke_of(plan, parts, [&](Stroke::Kind kind, Index index, Point from, Point to, const std::string&) {
    segments.push_back({on_lattice(from), on_lattice(to), static_cast<Index>(strokes.size())});
    strokes.push_back({kind, index, segments.back().from, segments.back().to});
  });

  const std::optional<Noded> noded = node_segments(std::move(segments));
  if (!noded) {
    throw InputError(plan.where,
                     std::format("the lines of zone \"{}\" cross each other too often to be built", plan.zones[zone]));
  }
  for (const Crossing& crossing : noded->crossings) {
    const Stroke& first = strokes[crossing.first_source];
    const Stroke& second = strokes[crossing.second_source];
    if (first.kind == Stroke::Kind::kOutline && second.kind == first.kind && first.index == second.index) {
      const Plan::Room& room = plan.rooms[first.index];
      throw InputError(room.where, std::format("the outline of {} crosses itself{} at {}", describe_room(room.name),
                                               room.holes.empty() ? "" : " or a hole", describe(crossing.at)));
    }
  }
  for (const Segment& piece : noded->pieces) stroke_of_piece.push_back(piece.source);
  triangles = triangulate(noded->pieces);
}

std::string Drawing::describe(Node node) const {
  const auto to_millimetre = [](double metres) { return std::round(metres * 1000) / 1000 + 0.0; };
  return std::format("({}, {})", to_millimetre(origin.x + in_metres(node).x),
                     to_millimetre(origin.y + in_metres(node).y));
}

}  // namespace liminal::compiler
