// Materials that show one object, or that can be seen through.
#include "draw/sketch.hpp"
#include "level/materials/brush.hpp"

namespace liminal::materials {
namespace {

// The brightness across something round, lit from the front left; `across` runs from -1 to 1.
float rounded(float across) {
  const float x = std::clamp(across, -1.0F, 1.0F);
  return 0.5F + 0.5F * std::sqrt(1 - x * x) - 0.12F * x;
}

// Coats a shape turned on a lathe, between two heights and with a radius at each.
void turn(Paint& paint, const Spot& spot, float centre, Vec2 bottom, Vec2 top, Colour colour) {
  const float share = std::clamp((spot.at.y - bottom.y) / (top.y - bottom.y), 0.0F, 1.0F);
  const float radius = bottom.x + (top.x - bottom.x) * share;
  const float across = spot.at.x - centre;
  const float outside = std::max({std::abs(across) - radius, bottom.y - spot.at.y, spot.at.y - top.y});
  paint.coat(colour * rounded(across / radius), spot.within(outside));
}

}  // namespace

Material grate() {
  return paint({0.5F, 0.5F}, 128, [](const Spot& spot) {
    const float rising = off_grid(spot.at.x - spot.at.y, 0.125F) * 0.707F;
    const float falling = off_grid(spot.at.x + spot.at.y, 0.125F) * 0.707F;
    Paint wire = kClear;
    for (const float across : {rising, falling})
      wire.coat(grey(0.55F) * rounded(across / 0.006F), spot.within(std::abs(across) - 0.005F));
    return wire;
  });
}

Material glass() {
  return paint({2, 2}, 64,
               [](const Spot& spot) { return Paint{{0.55F, 0.68F, 0.66F}, 0.12F + 0.025F * spot.clouds(1, 1)}; });
}

Material door() {
  return paint({1, 2.125F}, 256, [](const Spot& spot) {
    const float leaf = outside_box(spot.at, {0.5F, 1.03F}, {0.43F, 1.02F});
    const Vec2 folded{std::abs(spot.at.x - 0.5F), spot.at.y};
    const float panel = std::min(outside_box(folded, {0.19F, 1.48F}, {0.125F, 0.43F}),
                                 outside_box(folded, {0.19F, 0.52F}, {0.125F, 0.32F}));
    const float relief = 0.3F * ramp(0.01F, 0, std::abs(panel)) - 0.1F * ramp(0.012F, 0, std::abs(panel + 0.03F));
    Paint paint{Colour{0.82F, 0.80F, 0.73F} * (1 - 0.15F * ramp(0.05F, 0.07F, leaf))};
    paint.coat(grey(0.1F), spot.within(leaf - 0.005F));
    paint.coat(Colour{0.50F, 0.33F, 0.20F} * (1 + 0.12F * spot.clouds(10, 1) - relief), spot.within(leaf));
    paint.coat(grey(0.12F), 0.5F * ramp(0.045F, 0.02F, length(spot.at - Vec2{0.862F, 0.955F})));
    const Vec2 knob = (spot.at - Vec2{0.86F, 0.97F}) / 0.03F;
    paint.coat(Colour{0.85F, 0.72F, 0.38F} * (1.15F - 0.45F * length(knob - Vec2{-0.3F, 0.4F})),
               spot.within((length(knob) - 1) * 0.03F));
    return paint;
  });
}

Material exit_sign() {
  Material sign = paint({0.5F, 0.2F}, 200, [](const Spot& spot) {
    const float face = outside_box(spot.at, {0.25F, 0.1F}, {0.235F, 0.085F}, 0.01F);
    return blend(grey(0.78F), {0.03F, 0.55F, 0.27F}, spot.within(face));
  });
  draw_text(sign.image.canvas(), "EXIT", {100 - text_width("EXIT", 44) / 2, 62}, 44, {});
  return sign;
}

Material painting() {
  return paint({1, 0.75F}, 256, [](const Spot& spot) {
    const float sun = length(spot.at - Vec2{0.68F, 0.5F});
    Paint paint{
        blend({0.93F, 0.74F, 0.52F}, {0.42F, 0.58F, 0.70F}, ramp(0.3F, 0.75F, spot.at.y + 0.06F * spot.clouds(1, 4)))};
    paint.coat({1, 0.95F, 0.8F}, std::max(spot.within(sun - 0.045F), 0.4F * ramp(0.2F, 0, sun)));
    Spot ridge = spot;
    ridge.share = {spot.share.x / 2, 0};
    for (int hill = 0; hill < 4; ++hill) {
      const float near = static_cast<float>(hill) / 3;
      const float top = 0.40F - 0.22F * near + 0.07F * ridge.clouds(1, 1, hill + 1);
      paint.coat(blend({0.56F, 0.56F, 0.60F}, {0.16F, 0.26F, 0.19F}, near) * (1 + 0.08F * spot.clouds(5, 9)),
                 spot.within(spot.at.y - top));
    }
    const float frame = outside_box(spot.at, {0.5F, 0.375F}, {0.445F, 0.32F});
    paint.coat(Colour{0.36F, 0.24F, 0.12F} * rounded(frame / 0.0275F - 1), spot.within(-frame));
    return paint;
  });
}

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

}  // namespace liminal::materials
