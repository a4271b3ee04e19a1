// Light at exact points, against geometry and brute force.
#include <gtest/gtest.h>

#include "core/random.hpp"
#include "support/fixture.hpp"
#include "support/plans.hpp"
#include "support/tracer.hpp"

namespace liminal::test {
namespace {

const CompileOptions kQuick{.surfaces = false};

Plan hall_with(const Plan::Light& light) {
  Plan plan = blank_plan();
  plan.rooms = {box_room({-12, -12}, {12, 12})};
  plan.lights = {light};
  return plan;
}

// The formula that the manual gives, for a floor at `offset` and `drop` from the light.
double unshadowed(const Plan::Light& light, Complex offset, double drop) {
  const double distance = std::hypot(std::abs(offset), drop);
  const double window = std::max(1 - std::pow(distance / light.reach, 4), 0.0);
  return light.brightness * window * window / (distance * distance + light.radius * light.radius) *
         std::max(drop, 0.0) / distance;
}

double share_lit(const Fixture& fixture, const Plan::Light& light, Point at) {
  const Point offset = at - light.place.at;
  return fixture.exact_light(fixture.place(at)) / unshadowed(light, {offset.x, offset.y}, light.elevation.value_or(0));
}

TEST(Shadow, OpenLightFallsOffByTheFormula) {
  const Plan plan = hall_with(bare_light({0, 0}, 2, 0.3F));
  const Fixture fixture(plan, kQuick);
  for (const double x : {0.0, 0.5, 3.0, 11.0}) EXPECT_NEAR(share_lit(fixture, plan.lights[0], {x, 0.25}), 1, 1e-3);
  EXPECT_EQ(fixture.exact_light(fixture.place({11, 11})), 0);
}

TEST(Shadow, APointCastsExactlyTheTangentCone) {
  Plan plan = hall_with(bare_light({0, 0}, 2));
  plan.pillars = {{.place = {.at = {3, 0}}, .radius = 1}};
  const Fixture fixture(plan, kQuick);
  for (const double x : {3.5, 6.0, 11.0}) {
    for (const double side : {-1, 1}) {
      const double edge = side * x * std::tan(std::asin(1.0 / 3));
      EXPECT_NEAR(share_lit(fixture, plan.lights[0], {x, edge * 0.999}), 0, 1e-3);
      EXPECT_NEAR(share_lit(fixture, plan.lights[0], {x, edge * 1.001}), 1, 1e-3);
    }
  }
  EXPECT_NEAR(share_lit(fixture, plan.lights[0], {1.99, 0}), 1, 1e-3);
}

TEST(Shadow, ADiscsPenumbraLiesBetweenTheCommonTangents) {
  Plan plan = hall_with(bare_light({0, 0}, 2, 0.5F));
  plan.pillars = {{.place = {.at = {4, 0}}, .radius = 1}};
  const Fixture fixture(plan, kQuick);
  // A tangent to the pillar that passes the light's centre at `miss`.
  const auto on_tangent = [](double miss) {
    const double angle = std::asin((1 - miss) / 4);
    return Point{10, miss / std::cos(angle) + 10 * std::tan(angle)};
  };
  for (const double miss : {0.51, 0.25, 0.0, -0.25, -0.51}) {
    EXPECT_NEAR(share_lit(fixture, plan.lights[0], on_tangent(miss)), std::clamp(0.5 - miss, 0.0, 1.0), 2e-3);
  }
}

// The share of rays from a point to the light's disc that nothing is in the way of.
double sampled_share(const Plan& plan, Complex point) {
  constexpr int kRays = 400;
  const Tracer tracer(plan);
  int clear = 0;
  for (int i = 0; i < kRays; ++i) {
    const double angle = std::asin(((i + 0.5) * 2 / kRays - 1) * plan.lights[0].radius / std::abs(point));
    const Complex step = -point * std::polar(std::cos(angle), angle);
    const auto blocks = [&](const Plan::Pillar& pillar) {
      const Complex share = (Complex(pillar.place.at.x, pillar.place.at.y) - point) / step;
      return std::abs(share - std::clamp(share.real(), 0.0, 1.0)) * std::abs(step) < pillar.radius;
    };
    clear += static_cast<int>(tracer.trace({0, point, 1, step}) > 1 && std::ranges::none_of(plan.pillars, blocks));
  }
  return static_cast<double>(clear) / kRays;
}

TEST(Shadow, SoftShadowsOfCirclesAndWallsMatchSampling) {
  int partial = 0;
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const auto somewhere = [&](float nearest, float farthest) {
      const Vec2 at = direction(random.between(0, 360)) * random.between(nearest, farthest);
      return Point{at.x, at.y};
    };
    Plan plan = hall_with(bare_light({0, 0}, 2, random.between(0.1F, 0.6F)));
    for (int i = 0; i < 8; ++i) plan.pillars.push_back({{.at = somewhere(2, 6)}, random.between(0.05F, 0.5F)});
    for (int i = 0; i < 4; ++i) {
      const Point from = somewhere(3, 6);
      plan.lines.push_back({.from = from, .to = from + somewhere(0.5F, 1.5F)});
    }
    const Fixture fixture(plan, kQuick);
    for (int i = 0; i < 60; ++i) {
      const Point at = somewhere(6.6F, 11);
      const double expected = sampled_share(plan, {at.x, at.y});
      partial += static_cast<int>(expected > 0.05 && expected < 0.95);
      EXPECT_NEAR(share_lit(fixture, plan.lights[0], at), expected, 0.02) << seed << ": " << at.x << ", " << at.y;
    }
  }
  EXPECT_GT(partial, 100);
}

// The light as it seems to stand beyond some portals: its own east and north, carried through them.
struct Likeness {
  Ray east;
  Ray north;
  int depth = 0;
};

std::vector<Likeness> likenesses_of(const Plan& plan, const Tracer& tracer, const Ray& light) {
  std::vector<Likeness> all{{{light.zone, light.from, light.z, 1}, {light.zone, light.from, light.z, {0, 1}}}};
  for (std::size_t i = 0; i < all.size() && all[i].depth < 4; ++i) {
    for (const Plan::Portal& portal : plan.portals) {
      const auto [east, north, depth] = all[i];
      if (plan.sides[portal.from].zone != east.zone) continue;
      all.push_back({tracer.through(east, portal), tracer.through(north, portal), depth + 1});
    }
  }
  return all;
}

// Aims at the point by way of each likeness, and counts the rays that arrive.
double traced_light(const Plan& plan, const Tracer& tracer, std::span<const Likeness> likenesses, const Ray& point,
                    int& through_portals) {
  std::vector<Complex> counted;
  double sum = 0;
  for (const auto& [east, north, depth] : likenesses) {
    const Complex offset{((point.from - east.from) / east.step).real(), ((point.from - east.from) / north.step).real()};
    const double drop = (east.z - point.z) / std::abs(east.step);
    if (east.zone != point.zone || unshadowed(plan.lights[0], offset, drop) == 0) continue;
    Ray ray = likenesses[0].east;
    ray.step = offset;
    ray.rise = -drop;
    const bool arrives = std::abs(tracer.follow(ray).value_or(0) - 1) < 1e-6 && ray.zone == point.zone &&
                         std::abs(ray.from + ray.step - point.from) < 1e-5;
    if (!arrives || std::ranges::any_of(counted, [&](Complex known) { return std::abs(known - offset) < 1e-5; }))
      continue;
    counted.push_back(offset);
    sum += unshadowed(plan.lights[0], offset, drop);
    through_portals += static_cast<int>(depth > 0);
  }
  return sum;
}

TEST(Shadow, LightMatchesTheTracerOnRandomPlans) {
  int wrong = 0;
  int tried = 0;
  int through_portals = 0;
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    Plan plan = random_plan(seed);
    const Tracer tracer(plan);
    Random random(seed);
    const auto on_floor = [&] {
      for (;;) {
        const Index zone = random.below(static_cast<Index>(plan.zones.size()));
        const Complex at(random.between(-12, 12), random.between(-12, 12));
        if (const Plan::Room* room = tracer.room_at(zone, at)) return Ray{zone, at, room->heights.floor};
      }
    };
    Ray light = on_floor();
    plan.lights = {bare_light({light.from.real(), light.from.imag()}, 1.2F, 0, light.zone)};
    const Fixture fixture(plan, kQuick);
    light.z = fixture.scene.state.lights[0].pose.z;
    const std::vector<Likeness> likenesses = likenesses_of(plan, tracer, light);
    for (int i = 0; i < 100; ++i, ++tried) {
      const Ray point = on_floor();
      const double expected = traced_light(plan, tracer, likenesses, point, through_portals);
      const double found = fixture.exact_light(fixture.place({point.from.real(), point.from.imag()}, 0, point.zone));
      wrong += static_cast<int>(std::abs(found - expected) > 0.01 * expected + 1e-5);
    }
  }
  EXPECT_GT(through_portals, 100);
  EXPECT_LE(wrong, tried / 500) << "only points on the very edge of a shadow may differ";
}

TEST(Shadow, ACutRoomIsLitLikeTheWholeOne) {
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    CutRoom room(seed);
    for (Plan* plan : {&room.whole, &room.cut}) {
      plan->lights = {bare_light({-2, 0.3}, 2, 0.2F), bare_light({-0.05, -3}, 1, 0.3F)};
      plan->pillars = {{.place = {.at = {-0.1, 1}}, .radius = 0.3F}};
    }
    const Fixture whole(room.whole, kQuick);
    const Fixture cut(room.cut, kQuick);
    Random random(seed);
    for (int i = 0; i < 100; ++i) {
      const Point at{random.between(0.01F, 5.9F), random.between(-3.9F, 3.9F)};
      const float expected = whole.exact_light(whole.place(at));
      EXPECT_NEAR(cut.exact_light(cut.place(room.moved(at), 0, 1)), expected, 0.02 * expected + 2e-3) << seed;
    }
  }
}

TEST(Shadow, TheLitAreaChangesSmoothlyAcrossAnEdgesExtension) {
  for (const float radius : {0.0F, 0.2F}) {
    std::vector<double> totals;
    for (int step = -4; step <= 4; ++step) {
      Plan plan = hall_with(bare_light({-3, 0.002 * step}, 2, radius));
      plan.rooms[0].holes = {Plan::Room::rectangle({0, 0}, {4, 3})};
      const Fixture fixture(plan, kQuick);
      double& total = totals.emplace_back();
      for (int y = -20; y < 20; ++y) total += fixture.exact_light(fixture.place({6, 0.1 * y + 0.05}));
    }
    for (std::size_t i = 1; i < totals.size(); ++i) EXPECT_NEAR(totals[i] / totals[i - 1], 1, 0.003);
  }
}

TEST(Shadow, NothingSlipsThroughACheckerCorner) {
  for (const float radius : {0.0F, 0.3F}) {
    Plan plan = hall_with(bare_light({-1, -1}, 2, radius));
    plan.rooms = {box_room({-2, -2}, {0, 0}), box_room({0, 0}, {2, 2})};
    const Fixture fixture(plan, kQuick);
    EXPECT_GT(fixture.exact_light(fixture.place({-0.01, -0.01})), 0.3);
    EXPECT_EQ(fixture.exact_light(fixture.place({1, 1})), 0);
  }
}

TEST(Shadow, AwkwardLightsGiveFiniteLight) {
  Plan plan = hall_with({});
  plan.rooms[0].holes = {Plan::Room::rectangle({4, 4}, {6, 6})};
  plan.pillars = {{.place = {.at = {-5, 5}}, .radius = 1}};
  plan.lines = {{.from = {0, -1}, .to = {0, 1}}, {.from = {0.1, -1}, .to = {0.1, 1}}};
  plan.sides = {{.from = {0, 1}, .to = {0, -1}}, {.from = {0.1, -1}, .to = {0.1, 1}}};
  plan.link({.from = 0, .to = 1});
  for (const Point at : {Point{4, 4}, {5, 4}, {0, 1}, {0, 0.5}, {0.05, 0}, {-12, -12}, {-5, 5}}) {
    plan.lights = {bare_light(at, 2, 0.2F)};
    const Fixture fixture(plan, kQuick);
    float brightest = 0;
    for (int i = 0; i < 81; ++i) {
      const int row = i / 9;
      const float light = fixture.exact_light(fixture.place({2.7 * (i % 9) - 9.9, 2.7 * row - 9.9}));
      EXPECT_TRUE(light >= 0 && light < 50) << at.x << ", " << at.y << " gives " << light;
      brightest = std::max(brightest, light);
    }
    EXPECT_EQ(brightest == 0, (at == Point{-5, 5})) << "only a light inside a pillar is hidden";
  }
}

}  // namespace
}  // namespace liminal::test
