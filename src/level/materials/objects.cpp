// Materials for things: one object each, standing on the lower edge.
#include "draw/sketch.hpp"
#include "level/materials/brush.hpp"

namespace liminal::materials {

Material plant() {
  Material material = paint({1, 1.4F}, 256, [](const Spot&) { return kClear; });
  Random random(5);
  constexpr int kLeaves = 46;
  constexpr int kDabs = 28;
  for (int leaf = 0; leaf < kLeaves; ++leaf) {
    const float lean = random.between(-1, 1);
    const float light = 0.5F + 0.5F * static_cast<float>(leaf) / kLeaves;
    const Colour green = blend({0.16F, 0.40F, 0.17F}, {0.40F, 0.56F, 0.22F}, random.between(0, 1)) * light;
    const float stride = random.between(5.5F, 9.2F) * (1 - 0.25F * std::abs(lean));
    Vec2 at{128 + lean * 12, 270};
    for (int dab = 0; dab < kDabs; ++dab) {
      const float along = static_cast<float>(dab) / kDabs;
      const Vec2 next = at + direction(lean * (8 + 105 * along * along) - 90) * stride;
      draw_line(material.image.canvas(), at, next, 1.5F + 30 * along * (1 - along) * along * 2,
                {green * (0.7F + 0.45F * along)});
      at = next;
    }
  }
  const Material pot = paint({1, 1.4F}, 256, [](const Spot& spot) {
    Paint clay = kClear;
    turn(clay, spot, 0.5F, {0.12F, 0}, {0.165F, 0.33F}, {0.70F, 0.40F, 0.27F});
    turn(clay, spot, 0.5F, {0.18F, 0.31F}, {0.185F, 0.37F}, {0.78F, 0.46F, 0.31F});
    return clay;
  });
  for (int y = 0; y < pot.image.height(); ++y) {
    for (int x = 0; x < pot.image.width(); ++x) {
      stain(material.image.at(x, y), {colour_of(pot.image.at(x, y))},
            static_cast<float>(alpha_of(pot.image.at(x, y))) / 255);
    }
  }
  return material;
}

Material cone() {
  return paint({0.5F, 0.75F}, 128, [](const Spot& spot) {
    const bool on_band = std::abs(spot.at.y - 0.47F + 4 * (spot.at.x - 0.25F) * (0.25F - spot.at.x) * 0.5F) < 0.07F;
    Paint paint = kClear;
    turn(paint, spot, 0.25F, {0.15F, 0.03F}, {0.028F, 0.72F}, on_band ? grey(0.95F) : Colour{1, 0.38F, 0.1F});
    turn(paint, spot, 0.25F, {0.21F, 0}, {0.2F, 0.04F}, grey(0.16F));
    return paint;
  });
}

Material chair() {
  return paint({0.5F, 0.875F}, 128, [](const Spot& spot) {
    const Colour cloth = Colour{0.55F, 0.24F, 0.18F} * (1 + 0.05F * spot.grain());
    Paint paint = kClear;
    for (const float x : {0.095F, 0.405F}) turn(paint, spot, x, {0.011F, 0.07F}, {0.011F, 0.8F}, grey(0.4F));
    for (const float x : {0.05F, 0.45F}) turn(paint, spot, x, {0.013F, 0}, {0.013F, 0.43F}, grey(0.6F));
    paint.coat(cloth * (0.35F + 0.85F * spot.at.y),
               spot.within(outside_box(spot.at, {0.25F, 0.73F}, {0.19F, 0.125F}, 0.05F)));
    paint.coat(cloth * (0.6F + 0.6F * ramp(0.42F, 0.47F, spot.at.y)),
               spot.within(outside_box(spot.at, {0.25F, 0.455F}, {0.23F, 0.045F}, 0.035F)));
    return paint;
  });
}

Material crystals() {
  return paint({1, 1}, 160, [](const Spot& spot) {
    Paint paint = kClear;
    for (const auto& [angle, size] : {std::pair{128.0F, 0.55F},
                                      {55.0F, 0.62F},
                                      {104.0F, 0.95F},
                                      {78.0F, 0.78F},
                                      {145.0F, 0.36F},
                                      {35.0F, 0.33F},
                                      {92.0F, 0.4F}}) {
      const Vec2 axis = direction(angle);
      const Vec2 from_root = spot.at - Vec2{0.5F + 0.15F * axis.x, -0.02F};
      const float half = std::min(0.035F + 0.045F * size, 0.6F * (size - dot(from_root, axis)));
      const float aside = cross(axis, from_root);
      const float facet =
          0.62F + 0.2F * spot.within(aside - 0.3F * half) + 0.2F * spot.within(std::abs(aside) - 0.3F * half);
      paint.coat(grey(facet * (0.55F + 0.5F * dot(from_root, axis) / size)), spot.within(std::abs(aside) - half));
    }
    return paint;
  });
}

Material stalagmite() {
  return paint({0.75F, 1.5F}, 96, [](const Spot& spot) {
    Paint paint = kClear;
    const Colour stone = Colour{0.68F, 0.65F, 0.6F} * (1 + 0.12F * spot.clouds(1, 6) + 0.03F * spot.grain());
    const float bulge = 0.012F * spot.clouds(0, 3);
    turn(paint, spot, 0.33F + bulge, {0.19F + bulge, 0}, {0.012F, 1.48F}, stone);
    turn(paint, spot, 0.57F - bulge, {0.13F, 0}, {0.012F, 0.66F}, stone);
    turn(paint, spot, 0.14F + bulge, {0.1F, 0}, {0.012F, 0.33F}, stone);
    return paint;
  });
}

Material lantern() {
  return paint({0.25F, 0.375F}, 160, [](const Spot& spot) {
    constexpr Colour kIron{0.2F, 0.17F, 0.14F};
    const float from_flame = length({(spot.at.x - 0.125F) * 1.7F, spot.at.y - 0.135F});
    Paint paint = kClear;
    paint.coat(kIron, spot.within(std::abs(length(spot.at - Vec2{0.125F, 0.3F}) - 0.062F) - 0.003F) *
                          spot.within(0.275F - spot.at.y));
    turn(paint, spot, 0.125F, {0.058F, 0.04F}, {0.066F, 0.235F},
         blend({1.1F, 0.7F, 0.3F}, {1.5F, 1.4F, 1.2F}, ramp(0.1F, 0.01F, from_flame)));
    for (const float x : {0.063F, 0.187F}) turn(paint, spot, x, {0.005F, 0.03F}, {0.005F, 0.24F}, kIron);
    turn(paint, spot, 0.125F, {0.082F, 0}, {0.066F, 0.045F}, kIron * 1.6F);
    turn(paint, spot, 0.125F, {0.085F, 0.23F}, {0.025F, 0.29F}, kIron * 1.6F);
    return paint;
  });
}

Material lamp() {
  return paint({0.5F, 1.625F}, 128, [](const Spot& spot) {
    constexpr Colour kBrass{0.42F, 0.33F, 0.17F};
    const float glow = 1.25F - 1.4F * std::abs(spot.at.y - 1.42F);
    Paint paint = kClear;
    turn(paint, spot, 0.25F, {0.012F, 0}, {0.01F, 1.3F}, kBrass);
    turn(paint, spot, 0.25F, {0.15F, 0}, {0.03F, 0.05F}, kBrass);
    turn(paint, spot, 0.25F, {0.23F, 1.28F}, {0.13F, 1.6F}, Colour{1, 0.86F, 0.62F} * glow);
    return paint;
  });
}

Material pendant() {
  return paint({0.5F, 0.75F}, 128, [](const Spot& spot) {
    Paint paint = kClear;
    turn(paint, spot, 0.25F, {0.005F, 0.2F}, {0.005F, 0.75F}, grey(0.2F));
    paint.coat({1, 0.97F, 0.88F}, spot.within(length(spot.at - Vec2{0.25F, 0.07F}) - 0.05F));
    turn(paint, spot, 0.25F, {0.21F, 0.07F}, {0.05F, 0.25F}, Colour{1, 0.88F, 0.66F} * (1.3F - 2.2F * spot.at.y));
    return paint;
  });
}

// Somebody in a long coat, with their head a little on one side.
Material figure() {
  return paint({0.75F, 1.875F}, 160, [](const Spot& spot) {
    const Vec2 at{spot.at.x - 0.375F, spot.at.y};
    const Vec2 side{std::abs(at.x), at.y};
    const float legs = std::min(outside_limb(side, {0.085F, 0.7F}, {0.075F, 0.06F}, 0.07F, 0.042F),
                                outside_limb(side, {0.075F, 0.035F}, {0.11F, 0.03F}, 0.035F, 0.03F));
    const float hem = std::max(
        {side.x - 0.165F - 0.06F * ramp(1.15F, 0.45F, at.y), 0.5F - at.y + 0.015F * spot.clouds(3, 0), at.y - 1.42F});
    const float arms = std::min(outside_limb(side, {0.03F, 1.5F}, {0.175F, 1.43F}, 0.06F, 0.055F),
                                outside_limb(side, {0.185F, 1.42F}, {0.245F, 0.86F}, 0.055F, 0.036F));
    const float skin = std::min({outside_limb(at, {0.012F, 1.665F}, {0.03F, 1.74F}, 0.068F, 0.088F),
                                 outside_limb(side, {0.247F, 0.84F}, {0.24F, 0.73F}, 0.028F, 0.018F),
                                 outside_limb(at, {0, 1.52F}, {0.008F, 1.62F}, 0.045F, 0.04F)});
    Paint paint = kClear;
    paint.coat(grey(0.12F), spot.within(legs));
    paint.coat(
        Colour{0.52F, 0.5F, 0.47F} * (0.6F + 0.4F * ramp(0, -0.06F, skin) - 1.2F * at.x * ramp(1.5F, 1.6F, at.y)),
        spot.within(skin));
    const float coat = std::min(hem, arms);
    const float crease = 1 - 0.4F * ramp(0.012F, 0, std::min(std::abs(arms) + ramp(1.3F, 1.4F, at.y), side.x));
    paint.coat(
        Colour{0.25F, 0.25F, 0.27F} * (0.55F + 0.45F * ramp(0, -0.07F, coat) + 0.18F * spot.clouds(6, 1)) * crease,
        spot.within(coat));
    return paint;
  });
}

Material key() {
  return paint({0.25F, 0.125F}, 128, [](const Spot& spot) {
    const float metal = std::min({std::abs(length(spot.at - Vec2{0.05F, 0.065F}) - 0.033F) - 0.01F,
                                  outside_limb(spot.at, {0.09F, 0.065F}, {0.235F, 0.065F}, 0.009F, 0.008F),
                                  outside_box(spot.at, {0.22F, 0.04F}, {0.008F, 0.024F}),
                                  outside_box(spot.at, {0.193F, 0.045F}, {0.008F, 0.018F})});
    return Paint{Colour{1, 0.8F, 0.35F} * (0.6F + 0.4F * ramp(0, -0.008F, metal)), spot.within(metal)};
  });
}

Material telephone() {
  return paint({0.3125F, 0.1875F}, 128, [](const Spot& spot) {
    constexpr Colour kCase{0.75F, 0.14F, 0.1F};
    const Vec2 side{std::abs(spot.at.x - 0.156F), spot.at.y};
    Paint paint = kClear;
    turn(paint, spot, 0.156F, {0.115F, 0}, {0.065F, 0.125F}, kCase);
    const float handset = std::min(outside_limb(side, {0, 0.16F}, {0.1F, 0.15F}, 0.016F, 0.017F),
                                   outside_oval(side, {0.115F, 0.128F}, {0.036F, 0.028F}));
    paint.coat(kCase * (0.6F + 0.55F * ramp(0, -0.016F, handset)), spot.within(handset));
    const Vec2 dial = spot.at - Vec2{0.156F, 0.062F};
    paint.coat(grey(0.85F), spot.within(length(dial) - 0.043F));
    paint.coat(grey(0.15F),
               spot.within(length(dial - direction(36 * std::round(bearing(dial) / 36)) * 0.03F) - 0.0065F));
    return paint;
  });
}

Material duck() {
  return paint({0.25F, 0.25F}, 96, [](const Spot& spot) {
    const float body = std::min({outside_oval(spot.at, {0.115F, 0.055F}, {0.095F, 0.065F}),
                                 length(spot.at - Vec2{0.155F, 0.15F}) - 0.05F,
                                 outside_limb(spot.at, {0.06F, 0.07F}, {0.018F, 0.125F}, 0.035F, 0.008F)});
    Paint paint = kClear;
    paint.coat({1, 0.45F, 0.1F}, spot.within(outside_oval(spot.at, {0.21F, 0.138F}, {0.032F, 0.014F})));
    paint.coat(Colour{1, 0.85F, 0.15F} * (0.7F + 0.3F * ramp(0, -0.03F, body)), spot.within(body));
    paint.coat(grey(0.05F), spot.within(length(spot.at - Vec2{0.173F, 0.163F}) - 0.007F));
    return paint;
  });
}

Material tree() {
  return paint({6, 7}, 320, [](const Spot& spot) {
    Paint paint = kClear;
    const Vec2 side{std::abs(spot.at.x - 3 + 0.08F * spot.clouds(0, 2)), spot.at.y};
    const float wood = std::min(outside_limb(side, {0, -0.2F}, {0, 4}, 0.26F, 0.1F),
                                outside_limb(side, {0, 1.8F}, {1.3F, 3.8F}, 0.12F, 0.04F));
    paint.coat(Colour{0.27F, 0.22F, 0.17F} * (1 + 0.3F * spot.clouds(24, 2)), spot.within(wood));
    const float clumps = spot.clouds(2, 3, 1);
    const float crown =
        outside_oval(spot.at, {3, 4.5F}, {2.3F, 1.85F}) - 0.55F * clumps + 0.4F * spot.clouds(11, 13, 2);
    const float light = 0.45F + 0.45F * clumps + 0.12F * (spot.at.y - 4.5F) + 0.3F * spot.clouds(17, 19, 3);
    paint.coat(blend({0.1F, 0.2F, 0.12F}, {0.46F, 0.56F, 0.26F}, std::clamp(light, 0.0F, 1.0F)), spot.within(crown));
    return paint;
  });
}

}  // namespace liminal::materials
