#include "liminal/renderer.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <numbers>

#include "core/random.hpp"
#include "support/fixture.hpp"
#include "support/plans.hpp"

namespace liminal::test {
namespace {

// Views of crisp and smooth textures, sprites, sheets and sky, at a size that ends inside a band.
void for_each_sample_view(auto visit) {
  const Fixture gallery(read_plan(kSourceFolder / "levels/gallery.toml"));
  for (const auto& [at, angle] :
       {std::pair{Point{2.5, 5.6}, 12.0F}, {{33, 0.5}, 10.0F}, {{3, 17}, 0.0F}, {{9, 11}, 100.0F}}) {
    visit(gallery, gallery.camera_at(at, angle));
  }
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    const Fixture fixture(random_plan(seed));
    visit(fixture, camera_of(fixture.scene, spawn_player(fixture.scene, {}, fixture.level.start)));
  }
}

TEST(Renderer, ThePictureIsTheSameForAnyNumberOfThreads) {
  for_each_sample_view([](const Fixture& fixture, const Camera& camera) {
    const Image expected = fixture.picture(camera, 1001, 403);
    for (const int threads : {2, 3, 11}) {
      Image image(1001, 403);
      Renderer(threads).draw(fixture.scene, camera, image.canvas());
      EXPECT_EQ(image, expected) << threads << " threads";
    }
  });
}

TEST(Renderer, EveryInstructionSetDrawsTheSamePictureWithinRounding) {
  const std::int64_t supported = hwy::SupportedTargets();
  for_each_sample_view([&](const Fixture& fixture, const Camera& camera) {
    const Image expected = fixture.picture(camera, 645, 363);
    for (std::int64_t rest = supported; rest != 0; rest &= rest - 1) {
      hwy::SetSupportedTargetsForTest(rest);
      EXPECT_LT(share_differing(fixture.picture(camera, 645, 363), expected, 2), 1e-4) << hwy::TargetName(rest & -rest);
    }
    hwy::SetSupportedTargetsForTest(0);
  });
}

TEST(Renderer, WritesEveryPixelOfACanvasAndNoneBesideIt) {
  constexpr Pixel kUntouched = 0x00123456;
  const Fixture fixture(random_plan(4));
  Renderer renderer(2);
  for (const int width : {1, 15, 16, 193, 401}) {
    Image image(width + 6, 40, kUntouched);
    const Canvas inner{&image.at(3, 1), width, 38, image.stride()};
    renderer.draw(fixture.scene, camera_of(fixture.scene, spawn_player(fixture.scene, {}, fixture.level.start)), inner);
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const bool inside = x >= 3 && x < width + 3 && y >= 1 && y < 39;
        ASSERT_TRUE(inside ? alpha_of(image.at(x, y)) == 255 : image.at(x, y) == kUntouched)
            << x << ", " << y << " of " << width;
      }
    }
  }
}

// Red counts texels across and green counts them down, so a pixel tells which texel it shows.
Plan room_of_numbered_texels(bool smooth) {
  Plan plan = blank_plan();
  plan.atmosphere = {};
  plan.materials[0] = {.image = Image(12, 10), .size = {3, 2.5F}, .smooth = smooth};
  for (Pixel y = 0; y < 10; ++y) {
    for (Pixel x = 0; x < 12; ++x)
      plan.materials[0].image.at(static_cast<int>(x), static_cast<int>(y)) = 0xFF000000 | x * 20 << 16U | y * 20 << 8U;
  }
  plan.rooms = {box_room({-3, -3}, {3, 3}, {0, 2.5F})};
  return plan;
}

// Where a pixel's ray lands in that room, in texels.
Vec2 texel_under(Vec2 eye, Vec2 ray, float rise) {
  const float to_east_or_west = (std::copysign(3.0F, ray.x) - eye.x) / ray.x;
  const float to_north_or_south = (std::copysign(3.0F, ray.y) - eye.y) / ray.y;
  const float to_flat = ((rise > 0 ? 2.5F : 0) - 1.6F) / rise;
  const float depth = std::min({to_east_or_west, to_north_or_south, to_flat});
  const Vec2 hit = eye + ray * depth;
  const float rightwards = depth == to_east_or_west ? -hit.y * hit.x / 3 : hit.x * hit.y / 3;
  const Vec2 metres = depth == to_flat ? Vec2{hit.x, -hit.y} : Vec2{rightwards, -(1.6F + rise * depth)};
  return {std::fmod(metres.x * 4 + 120, 12.0F), std::fmod(metres.y * 4 + 100, 10.0F)};
}

TEST(Renderer, TexelsLandWhereGeometryPutsThem) {
  Random random(7);
  for (int view = 0; view < 16; ++view) {
    const bool smooth = view % 2 == 1;
    const Fixture fixture(room_of_numbered_texels(smooth));
    const Camera camera = fixture.camera_at({random.between(-1.5F, 1.5F), random.between(-1.5F, 1.5F)},
                                            view < 4 ? 90 : random.between(0, 360));
    const Image image = fixture.picture(camera, 640, 480);
    int wrong = 0;
    for (int y = 0; y < 480; ++y) {
      for (int x = 0; x < 640; ++x) {
        const Vec2 texel =
            texel_under(camera.eye.position, camera.eye.cell_vector({(static_cast<float>(x) - 319.5F) / 320, 1}),
                        (239.5F - static_cast<float>(y)) / 320);
        const auto shows = [&](float channel, float place, float size) {
          const bool on_an_edge =
              smooth ? place < 1.5F || place > size - 1.5F : std::abs(place - std::round(place)) < 0.15F;
          return on_an_edge || std::abs(channel * 255 - 20 * (smooth ? place - 0.5F : std::floor(place))) < 2.5F;
        };
        const Colour colour = colour_of(image.at(x, y));
        wrong += static_cast<int>(!shows(colour.r, texel.x, 12) || !shows(colour.g, texel.y, 10));
      }
    }
    EXPECT_LT(wrong, 20) << "view " << view;
  }
}

TEST(Renderer, AFineCheckerFadesToGreyInsteadOfShimmering) {
  for (const bool smooth : {false, true}) {
    Plan plan = blank_plan();
    plan.atmosphere = {};
    plan.materials[0] = {.image = Image(64, 64, 0xFF000000), .size = {0.25F, 0.25F}, .smooth = smooth};
    for (int i = 0; i < 64 * 32; ++i) plan.materials[0].image.at(i % 32 * 2 + i / 32 % 2, i / 32) = 0xFFFFFFFF;
    plan.rooms = {box_room({-30, -4}, {30, 4}, {0, 3.5F})};
    const Fixture fixture(plan);
    EXPECT_EQ(share_differing(fixture.picture(fixture.camera_at({0, 0}, 20)), Image(320, 180, 0xFF808080), 2), 0);
  }
}

TEST(Renderer, FogAndSheetsBlendByTheirFormulas) {
  Plan plan = blank_plan();
  plan.atmosphere = {.fog = {0, 0, 1}, .half_distance = 10, .fog_distance = 20};
  plan.materials = {flat_material(0xFFFF0000), flat_material(0x8000FF00)};
  plan.rooms = {box_room({-1, -20}, {10, 20})};
  const auto centre = [&] {
    const Fixture fixture(plan);
    return fixture.picture(fixture.camera_at({0, 0}), 1, 1);
  };
  EXPECT_EQ(share_differing(centre(), Image(1, 1, to_pixel({0.125F, 0, 0.875F})), 1), 0);
  plan.atmosphere = {};
  plan.lines.push_back({.from = {5, -20}, .to = {5, 20}, .left = {{.sheet = plan.skin_of(1)}}, .solid = false});
  EXPECT_EQ(share_differing(centre(), Image(1, 1, to_pixel({0.5F, 0.5F, 0})), 1), 0) << std::hex << centre().at(0, 0);
}

TEST(Renderer, TheSkyStaysPutAsTheViewTurns) {
  Plan plan = blank_plan();
  plan.materials.push_back({.image = Image(256, 1)});
  for (Pixel x = 0; x < 256; ++x) plan.materials[1].image.at(static_cast<int>(x), 0) = 0xFF000000 | x;
  plan.atmosphere.sky.texture = 1;
  plan.rooms = {box_room({-50, -50}, {50, 50})};
  plan.rooms[0].ceiling.material = kNone;
  const Fixture fixture(plan);
  for (const float angle : {70.0F, 180.0F, 250.0F}) {
    const Image image = fixture.picture(fixture.camera_at({0, 0}, angle));
    for (int x = 0; x < 320; ++x) {
      const double bearing = angle + std::atan((159.5 - x) / 160) * 180 / std::numbers::pi;
      ASSERT_NEAR(image.at(x, 10) & 255U, bearing / 360 * 256 - 0.5, 1.1);
    }
  }
}

TEST(Renderer, ExtremeViewsStayWithinTheirMemory) {
  Random random(11);
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    Plan plan = random_plan(seed);
    for (Material& material : plan.materials)
      material.size = {std::exp2(random.between(-6, 10)), std::exp2(random.between(-6, 10))};
    plan.things.push_back({.place = plan.start.value_or(Plan::Place{}), .material = 1});
    const Fixture fixture(plan);
    const auto cell = random.below(static_cast<Index>(fixture.level.world.cells.size()));
    const Heights heights = fixture.scene.heights_of(cell);
    const Pose eye{cell, fixture.level.world.edges_of(cell)[0].start,
                   seed % 3 == 0 ? heights.floor : random.between(heights.floor, heights.ceiling),
                   direction(random.between(0, 360)), std::exp2(random.between(-4, 4))};
    const Image image =
        fixture.picture({eye, random.between(-45, 45), random.between(1, 170)}, 1 + static_cast<int>(random.below(400)),
                        1 + static_cast<int>(random.below(400)));
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) ASSERT_EQ(alpha_of(image.at(x, y)), 255) << seed;
    }
  }
}

}  // namespace
}  // namespace liminal::test
