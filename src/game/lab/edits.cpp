#include "game/lab/edits.hpp"

#include <format>

namespace liminal::lab {
namespace {

using Kind = Handle::Kind;

constexpr double kMargin = 2;  // between what the window shows at first and the hall's walls
constexpr float kHallHeight = 3.2F;
constexpr float kBounceSpeed = 2.4F;

constexpr auto kColours = std::to_array<Colour>(
    {{1, 0.8F, 0.2F}, {1, 0.2F, 0.2F}, {0.2F, 1, 0.4F}, {0.2F, 0.4F, 1}, {1, 0.2F, 0.8F}, {0.2F, 1, 1}, {1, 1, 1}});

Colour colour_after(Colour colour) {
  const auto known = static_cast<std::size_t>(std::ranges::find(kColours, colour) - kColours.begin());
  return kColours[known + 1 >= kColours.size() ? 0 : known + 1];
}

Index next_paint(Plan& plan, Index material) {
  const Colour colour = colour_after(material == kNone ? Colour{} : plan.materials[material].recipe.tint);
  const std::string name = std::format("paint_{:06x}", to_pixel(colour, 0));
  const auto known = std::ranges::find(plan.materials, name, &Material::name);
  if (known != plan.materials.end()) return static_cast<Index>(known - plan.materials.begin());
  Material paint = plan.materials[plan.built_in("whitewash")];
  paint.name = name;
  paint.tint(colour);
  plan.materials.push_back(std::move(paint));
  return static_cast<Index>(plan.materials.size() - 1);
}

// Calls `edit(place, roaming, radius)` if the handle is a light or a circle.
bool edit_disc(auto& plan, Handle handle, auto edit) {
  const auto apply = [&](auto& item) { edit(item.place, item.roaming, item.radius); };
  if (handle.kind == Kind::kLight) apply(plan.lights[handle.index]);
  if (handle.kind == Kind::kCircle) apply(plan.pillars[handle.index]);
  return handle.kind == Kind::kLight || handle.kind == Kind::kCircle;
}

bool lies_on(const Plan::Side& side, const Plan::Line& line) {
  return side.zone == line.zone && std::minmax(side.from, side.to) == std::minmax(line.from, line.to);
}

void place_line(Plan& plan, Plan::Line& line, Point from, Point to) {
  for (Plan::Side& side : plan.sides) {
    if (lies_on(side, line))
      std::tie(side.from, side.to) = side.from == line.from ? std::pair(from, to) : std::pair(to, from);
  }
  line.from = from;
  line.to = to;
}

// Returns its left side. The right one follows.
Index add_sided_wall(Plan& plan, Index zone, Point at, double half) {
  add_wall(plan, zone, at, half);
  const Plan::Line& line = plan.lines.back();
  plan.sides.push_back({.zone = zone, .from = line.from, .to = line.to});
  plan.sides.push_back({.zone = zone, .from = line.to, .to = line.from});
  return static_cast<Index>(plan.sides.size() - 2);
}

void remove_line(Plan& plan, Index index) {
  std::vector<Plan::Line> doomed{plan.lines[index]};
  for (const Plan::Portal& portal : plan.portals) {
    if (!lies_on(plan.sides[portal.from], plan.lines[index])) continue;
    std::ranges::copy_if(plan.lines, std::back_inserter(doomed),
                         [&](const Plan::Line& line) { return lies_on(plan.sides[portal.to], line); });
  }
  const auto goes = [&](const Plan::Side& side) {
    return std::ranges::any_of(doomed, [&](const Plan::Line& line) { return lies_on(side, line); });
  };
  std::erase_if(plan.portals, [&](const Plan::Portal& portal) {
    return goes(plan.sides[portal.from]) || goes(plan.sides[portal.to]);
  });
  for (Plan::Portal& portal : plan.portals) {
    for (Index* side : {&portal.from, &portal.to}) {
      *side -= static_cast<Index>(std::ranges::count_if(std::span(plan.sides).first(*side), goes));
    }
  }
  std::erase_if(plan.sides, goes);
  std::erase_if(plan.lines,
                [&](const Plan::Line& line) { return goes({.zone = line.zone, .from = line.from, .to = line.to}); });
}

}  // namespace

Plan empty_field(Point size, std::span<const Disc> discs) {
  Point low;
  Point high = size;
  for (const auto& [at, radius] : discs) {
    low = {std::min(low.x, at.x - radius), std::min(low.y, at.y - radius)};
    high = {std::max(high.x, at.x + radius), std::max(high.y, at.y + radius)};
  }
  Plan plan{.title = "Light lab", .start = Plan::Place{.at = {0, size.y / 2}}};
  plan.rooms.push_back({.name = "field",
                        .outline = Plan::Room::rectangle(low - Point{kMargin, kMargin}, high + Point{kMargin, kMargin}),
                        .heights = {0, kHallHeight},
                        .floor = {plan.built_in("concrete")},
                        .ceiling = {plan.built_in("concrete")},
                        .walls = plan.built_in("whitewash"),
                        .ambience = {Plan::kAmbientWithLights}});
  return plan;
}

void add_light(Plan& plan, Index zone, Disc disc) {
  plan.lights.push_back({.place = {.zone = zone, .at = disc.at},
                         .colour = kColours[plan.lights.size() % kColours.size()],
                         .brightness = 12,
                         .reach = 60,
                         .radius = disc.radius,
                         .elevation = 1.6F,
                         .bounce = 0.3F});
}

void add_circle(Plan& plan, Index zone, Disc disc) {
  plan.pillars.push_back({.place = {.zone = zone, .at = disc.at}, .radius = disc.radius});
}

void add_wall(Plan& plan, Index zone, Point at, double half) {
  const Plan::Aspect aspect{{.blocks_bodies = true}};
  plan.lines.push_back({"", zone, at - Point{0, half}, at + Point{0, half}, aspect, aspect});
}

void add_mirror(Plan& plan, Index zone, Point at, double half) {
  const Index left = add_sided_wall(plan, zone, at, half);
  for (const Index side : {left, left + 1})
    plan.link({.from = side, .to = side, .mirrored = true, .passes_bodies = false});
}

void add_portals(Plan& plan, Index zone, Point at, double half) {
  const Index first = add_sided_wall(plan, zone, at, half);
  const Index second = add_sided_wall(plan, zone, at + Point{1.5 * half, 0}, half);
  plan.link({.from = first, .to = second + 1});
  plan.link({.from = first + 1, .to = second});
}

Point anchor_of(const Plan& plan, Handle handle) {
  Point anchor;
  if (edit_disc(plan, handle, [&](const Plan::Place& place, const Plan::Roaming&, float) { anchor = place.at; }))
    return anchor;
  return handle.kind == Kind::kLineEnd ? plan.lines[handle.index].to : plan.lines[handle.index].from;
}

void move_to(Plan& plan, Handle handle, Point to) {
  const Point shift = to - anchor_of(plan, handle);
  const auto move_disc = [&](Plan::Place& place, Plan::Roaming& roaming, float) {
    place.at = to;
    if (roaming.to) roaming.to = *roaming.to + shift;
  };
  if (edit_disc(plan, handle, move_disc)) return;
  Plan::Line& line = plan.lines[handle.index];
  place_line(plan, line, handle.kind == Kind::kLineEnd ? line.from : line.from + shift,
             handle.kind == Kind::kLineStart ? line.to : line.to + shift);
}

void resize(Plan& plan, Handle handle, float notches) {
  constexpr float kBias = 0.1F;  // lets a light shrink to a point, and grow from one
  const float factor = std::exp2(notches / 5);
  const auto resize_disc = [&](Plan::Place&, Plan::Roaming&, float& radius) {
    radius = std::clamp((radius + kBias) * factor - kBias, handle.kind == Kind::kLight ? 0 : 0.03F, 10.0F);
  };
  if (edit_disc(plan, handle, resize_disc)) return;
  Plan::Line& line = plan.lines[handle.index];
  const double grown = std::max<double>(factor, 0.2 / distance(line.from, line.to));
  const Point added = (line.to - line.from) * ((grown - 1) / 2);
  place_line(plan, line, line.from - added, line.to + added);
}

void recolour(Plan& plan, Handle handle) {
  if (handle.kind == Kind::kLight) {
    plan.lights[handle.index].colour = colour_after(plan.lights[handle.index].colour);
  } else if (handle.kind == Kind::kCircle) {
    plan.pillars[handle.index].material = next_paint(plan, plan.pillars[handle.index].material);
  } else {
    Plan::Line& line = plan.lines[handle.index];
    line.left.face.wall = line.right.face.wall = plan.skin_of(next_paint(plan, line.left.face.wall.texture));
  }
}

void toggle_bounce(Plan& plan, Handle handle, double rise) {
  edit_disc(plan, handle, [&](const Plan::Place& place, Plan::Roaming& roaming, float) {
    roaming = roaming.to ? Plan::Roaming{} : Plan::Roaming{place.at + Point{0, rise}, kBounceSpeed};
  });
}

void remove(Plan& plan, Handle handle) {
  if (handle.kind == Kind::kLight) {
    plan.lights.erase(plan.lights.begin() + static_cast<int>(handle.index));
  } else if (handle.kind == Kind::kCircle) {
    plan.pillars.erase(plan.pillars.begin() + static_cast<int>(handle.index));
  } else {
    remove_line(plan, handle.index);
  }
}

}  // namespace liminal::lab
