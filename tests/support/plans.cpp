#include "support/plans.hpp"

#include <complex>
#include <numbers>

#include "core/random.hpp"

namespace liminal::test {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

// On the compiler's lattice, so that the tracer and the engine are given the very same shape.
Point snapped(Point point) { return {std::round(point.x * 1024) / 1024, std::round(point.y * 1024) / 1024}; }

std::vector<Point> star(Random& random, Point centre, float least, float most, std::uint32_t corners) {
  std::vector<Point> outline;
  for (std::uint32_t i = 0; i < corners; ++i) {
    const Vec2 out =
        direction((static_cast<float>(i) + random.between(-0.2F, 0.2F)) * 360 / static_cast<float>(corners)) *
        random.between(least, most);
    outline.push_back(snapped({centre.x + out.x, centre.y + out.y}));
  }
  return outline;
}

void add_random_zone(Plan& plan, Random& random, Index zone) {
  const Point centre{random.between(-4, 4), random.between(-4, 4)};
  const float floor = random.between(-2, 2);
  Plan::Room hall = box_room({}, {}, {floor, floor + random.between(2.4F, 5)}, zone);
  hall.outline = star(random, centre, 8, 12, 8 + random.below(6));
  if (random.chance(0.25F)) hall.ceiling.material = kNone;
  for (std::size_t i = 0; i + 1 < hall.outline.size(); i += 2) {
    const Point from = hall.outline[i];
    const Point to = hall.outline[i + 1];
    const double share = random.chance(0.5F) ? 1 : 0.5;
    plan.sides.push_back(
        {.zone = zone, .from = from, .to = {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)}});
  }
  for (const Point offset : {Point{3, 3}, {-3, 3}, {-3, -3}, {3, -3}}) {
    const std::vector<Point> shape =
        star(random, {centre.x + offset.x, centre.y + offset.y}, 0.8F, 1.9F, 3 + random.below(5));
    const std::uint32_t kind = random.below(4);
    if (kind == 0) {
      hall.holes.push_back(shape);
    } else if (kind == 1) {
      plan.lines.push_back({.zone = zone, .from = shape[0], .to = shape[2]});
      plan.sides.push_back({.zone = zone, .from = shape[0], .to = shape[2]});
    } else {
      plan.rooms.push_back(box_room({}, {}, {floor + random.between(-0.6F, 1), floor + random.between(1.5F, 6)}, zone));
      plan.rooms.back().outline = shape;
    }
  }
  plan.rooms.push_back(hall);
  if (zone == 0) plan.start = {.at = centre};
}

Material blotches(Random& random, int width, int height, Vec2 size, bool smooth) {
  Material material{.image = Image(width, height), .size = size, .smooth = smooth};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) material.image.at(x, y) = random.next() | 0xFF000000;
  }
  return material;
}

// Adds the half of the room that lies from x = `west` to x = `west` + 6, placed as `how` says.
void add_half(Plan& plan, const CutRoom& how, double west, Index zone) {
  const auto scale = static_cast<float>(how.scale);
  const auto add_room = [&](Point low, Point high, Heights heights) {
    Plan::Room room = box_room(low, high, {how.lift + heights.floor * scale, how.lift + heights.ceiling * scale}, zone);
    for (std::size_t i = 0; i < 4; ++i) {
      const Point from = room.outline[i];
      const Point to = room.outline[(i + 1) % 4];
      if (from.x == 0 && to.x == 0) continue;
      Skin skin = plan.skin_of(1);
      if (how.mirrored) skin.offset.x = static_cast<float>(std::hypot(to.x - from.x, to.y - from.y)) * skin.per_metre.x;
      skin.per_metre = Vec2{how.mirrored ? -skin.per_metre.x : skin.per_metre.x, skin.per_metre.y} / scale;
      const Plan::Aspect aspect{{.wall = skin, .upper = skin, .lower = skin}};
      plan.lines.push_back({.zone = zone,
                            .from = how.moved(from),
                            .to = how.moved(to),
                            .left = aspect,
                            .right = aspect,
                            .solid = false});
    }
    for (Point& corner : room.outline) corner = how.moved(corner);
    room.floor = {2, how.shift, static_cast<float>(how.angle), scale, how.mirrored};
    room.ceiling = {1, how.shift, static_cast<float>(how.angle), scale, how.mirrored};
    plan.rooms.push_back(room);
  };
  add_room({west, -4}, {west + 6, 4}, {0, 3});
  add_room({west + 2, -3}, {west + 4, -1.5}, {0.25F, 2.5F});
  add_room({west + 0.125, 2}, {west + 1, 3}, {1.25F, 3});
  plan.things.push_back({.place = {.zone = zone, .at = how.moved({west == 0 ? 0.25 : -0.125, west == 0 ? 0.5 : -2})},
                         .material = 3,
                         .scale = scale,
                         .mirrored = how.mirrored});
}

}  // namespace

Material flat_material(Pixel colour) { return {.image = Image(1, 1, colour)}; }

Plan::Light bare_light(Point at, float elevation, float radius, Index zone) {
  return {.place = {.zone = zone, .at = at}, .reach = 14, .radius = radius, .elevation = elevation, .bounce = 0};
}

Plan blank_plan() { return {.where = "test", .materials = {flat_material(0xFF808080)}}; }

Plan::Room box_room(Point low, Point high, Heights heights, Index zone) {
  return {.zone = zone,
          .outline = {low, {high.x, low.y}, high, {low.x, high.y}},
          .heights = heights,
          .floor = {0},
          .ceiling = {0}};
}

Plan random_plan(std::uint32_t seed) {
  Random random(seed);
  Plan plan = blank_plan();
  plan.materials = {blotches(random, 37, 50, {1.3F, 1.7F}, false), blotches(random, 300, 128, {2, 1}, true),
                    flat_material(0xFF6080C0)};
  plan.atmosphere.sky.texture = 2;
  plan.zones.resize(1 + random.below(3));
  for (Index zone = 0; zone < plan.zones.size(); ++zone) add_random_zone(plan, random, zone);
  for (Plan::Room& room : plan.rooms) {
    room.walls = random.below(2);
    room.floor.material = random.below(2);
  }
  const auto sides = static_cast<Index>(plan.sides.size());
  for (Index side = 0; side + 1 < sides; side += 2) {
    std::swap(plan.sides[side + 1], plan.sides[side + 1 + random.below(sides - side - 1)]);
    Plan::Portal portal{.from = side, .to = side + 1, .mirrored = random.chance(0.3F)};
    if (random.chance(0.3F)) portal.aperture = {random.between(0, 0.3F), random.between(2, 2.4F)};
    if (random.chance(0.6F)) {
      plan.link(portal);
    } else {
      plan.portals.push_back(portal);
      plan.portals.push_back(
          {.from = side + 1, .to = side + 1, .mirrored = true, .passes_bodies = random.chance(0.5F)});
    }
  }
  return plan;
}

CutRoom::CutRoom(std::uint32_t seed) : whole(blank_plan()) {
  Random random(seed);
  whole.materials.push_back(blotches(random, 5, 7, {2.5F, 3.5F}, true));
  whole.materials.push_back(blotches(random, 6, 4, {3, 2}, false));
  whole.materials.push_back(blotches(random, 4, 4, {2, 1.5F}, true));
  add_half(whole, *this, -6, 0);
  cut = whole;
  add_half(whole, *this, 0, 0);

  shift = {random.between(-20, 20), random.between(-20, 20)};
  angle = random.between(0, 360);
  scale = std::exp2(random.between(-1.5F, 1.5F));
  lift = random.between(-5, 5);
  mirrored = seed % 2 == 1;
  cut.zones.emplace_back("east");
  add_half(cut, *this, 0, 1);
  cut.sides = {{.from = {0, -4}, .to = {0, 4}}, {.zone = 1, .from = moved({0, -4}), .to = moved({0, 4}), .room = 3}};
  cut.link({.from = 0, .to = 1, .mirrored = mirrored});
}

Point CutRoom::moved(Point point) const {
  const auto turned =
      std::complex(point.x, mirrored ? -point.y : point.y) * std::polar(scale, angle * kRadiansPerDegree);
  return {shift.x + turned.real(), shift.y + turned.imag()};
}

Point CutRoom::restored(Point point) const {
  const auto turned = std::complex(point.x - shift.x, point.y - shift.y) / std::polar(scale, angle * kRadiansPerDegree);
  return {turned.real(), mirrored ? -turned.imag() : turned.imag()};
}

}  // namespace liminal::test
