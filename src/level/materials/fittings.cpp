// Materials that hang flat: doors, pictures, decals and what can be seen through.
#include "draw/sketch.hpp"
#include "level/materials/brush.hpp"

namespace liminal::materials {
namespace {

void add_frame(Paint& paint, const Spot& spot, float outside, Colour wood) {
  paint.coat(wood * rounded(outside / 0.0275F - 1), spot.within(-outside));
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
    add_frame(paint, spot, outside_box(spot.at, {0.5F, 0.375F}, {0.445F, 0.32F}), {0.36F, 0.24F, 0.12F});
    return paint;
  });
}

Material portrait() {
  return paint({0.625F, 0.8125F}, 200, [](const Spot& spot) {
    const float halo = length(spot.at - Vec2{0.3F, 0.5F});
    Paint paint{
        blend({0.5F, 0.46F, 0.33F}, {0.16F, 0.17F, 0.14F}, ramp(0.05F, 0.4F, halo + 0.05F * spot.clouds(2, 2)))};
    // The sitter is seen from behind.
    paint.coat(Colour{0.72F, 0.55F, 0.44F} * rounded((spot.at.x - 0.3125F) / 0.05F),
               spot.within(outside_box(spot.at, {0.3125F, 0.38F}, {0.042F, 0.1F})));
    paint.coat(Colour{0.13F, 0.15F, 0.22F} * (1 + 0.3F * spot.clouds(5, 1)),
               spot.within(outside_oval(spot.at, {0.3125F, 0.08F}, {0.22F, 0.27F})));
    paint.coat(Colour{0.28F, 0.17F, 0.1F} * (1 + 0.35F * spot.clouds(14, 1)) * rounded((spot.at.x - 0.3125F) / 0.1F),
               spot.within(outside_oval(spot.at, {0.3125F, 0.51F}, {0.092F, 0.118F})));
    add_frame(paint, spot, outside_box(spot.at, {0.3125F, 0.406F}, {0.2575F, 0.351F}), {0.62F, 0.48F, 0.2F});
    return paint;
  });
}

Material window() {
  return paint({1.25F, 1.25F}, 256, [](const Spot& spot) {
    Paint paint{blend({0.95F, 0.9F, 0.8F}, {0.7F, 0.8F, 0.92F}, spot.share.y) * (1 + 0.04F * spot.clouds(1, 2))};
    const float pane =
        outside_box({std::abs(spot.at.x - 0.625F), std::abs(spot.at.y - 0.64F)}, {0.27F, 0.27F}, {0.25F, 0.25F});
    paint.coat(grey(0.5F + 0.25F * ramp(0, 0.02F, pane)), spot.within(-pane));
    const float hem = 0.16F + 0.2F * spot.share.y * spot.share.y - std::min(spot.at.x, 1.25F - spot.at.x);
    const float fold = direction(360 * 14 * (hem + 0.01F * spot.clouds(2, 1))).x;
    paint.coat(Colour{0.5F, 0.2F, 0.18F} * (0.85F + 0.2F * fold), spot.within(-hem));
    return paint;
  });
}

// Its doorway is left clear, for a portal a quarter the size of a door.
Material dolls_house() {
  return paint({1.5F, 1.625F}, 384, [](const Spot& spot) {
    const Vec2 side{std::abs(spot.at.x - 0.75F), spot.at.y};
    const float course = side.y / 0.03F;
    const float joint =
        std::min(std::abs(off_grid(side.y, 0.03F)), std::abs(off_grid(spot.at.x + 0.04F * std::floor(course), 0.08F)));
    const float eaves = (side.y - 1.58F + 0.62F * side.x) * 0.85F;
    Paint paint = kClear;
    const Colour clay =
        Colour{0.68F, 0.38F, 0.28F} * (1 + 0.12F * per_tile(spot.at.x / 0.08F + std::floor(course) / 2, course));
    paint.coat(blend(clay, grey(0.72F), spot.within(joint - 0.002F)) * (1 - 0.4F * ramp(-0.12F, -0.04F, eaves)),
               spot.within(std::max(side.x - 0.68F, eaves)));
    paint.coat(Colour{0.25F, 0.27F, 0.33F} * (1 + 6 * eaves), spot.within(std::abs(eaves) - 0.035F));
    for (const Vec2 centre : {Vec2{0.42F, 0.38F}, Vec2{0.42F, 0.88F}, Vec2{0, 0.88F}}) {
      const Vec2 quarter{std::abs(side.x - centre.x), std::abs(side.y - centre.y)};
      paint.coat(grey(0.92F), spot.within(outside_box(quarter, {}, {0.135F, 0.145F})));
      paint.coat(Colour{1, 0.82F, 0.45F} * (1 - 1.5F * length(quarter)),
                 spot.within(outside_box(quarter, {0.06F, 0.065F}, {0.053F, 0.058F})));
    }
    paint.coat(grey(0.92F), spot.within(outside_box(side, {}, {0.155F, 0.56F})));
    paint.alpha *= spot.within(-outside_box(side, {}, {0.125F, 0.525F}));
    return paint;
  });
}

Material button() {
  return paint({0.2F, 0.2F}, 96, [](const Spot& spot) {
    const float plate = outside_box(spot.at, {0.1F, 0.1F}, {0.09F, 0.09F}, 0.012F);
    const Vec2 dome = (spot.at - Vec2{0.1F, 0.1F}) / 0.048F;
    Paint paint{grey(0.75F - 0.3F * ramp(-0.012F, 0, plate)), spot.within(plate)};
    paint.coat(grey(0.15F), spot.within((length(dome) - 1.2F) * 0.048F));
    paint.coat(Colour{1, 0.25F, 0.18F} * (1.15F - 0.45F * length(dome - Vec2{-0.3F, 0.4F})),
               spot.within((length(dome) - 1) * 0.048F));
    return paint;
  });
}

Material clock_face() {
  return paint({0.4F, 0.4F}, 160, [](const Spot& spot) {
    const Vec2 at = spot.at - Vec2{0.2F, 0.2F};
    Paint paint{grey(0.16F), spot.within(length(at) - 0.195F)};
    paint.coat(Colour{0.95F, 0.93F, 0.86F} * (1 - 0.25F * ramp(0.15F, 0.175F, length(at))),
               spot.within(length(at) - 0.175F));
    const Vec2 hour = direction(30 * std::round(bearing(at) / 30));
    const float marks = std::min({outside_limb(at, hour * 0.135F, hour * 0.158F, 0.005F, 0.005F),
                                  outside_limb(at, {}, direction(-37) * 0.09F, 0.009F, 0.006F),
                                  outside_limb(at, {}, direction(6) * 0.14F, 0.007F, 0.004F)});
    paint.coat(grey(0.1F), spot.within(marks));
    return paint;
  });
}

Material extinguisher() {
  return paint({0.25F, 0.625F}, 96, [](const Spot& spot) {
    Paint paint = kClear;
    paint.coat(grey(0.1F), spot.within(std::min(outside_limb(spot.at, {0.12F, 0.53F}, {0.21F, 0.49F}, 0.009F, 0.009F),
                                                outside_limb(spot.at, {0.21F, 0.49F}, {0.22F, 0.2F}, 0.009F, 0.012F))));
    turn(paint, spot, 0.11F, {0.018F, 0.46F}, {0.018F, 0.56F}, grey(0.7F));
    paint.coat(grey(0.15F), spot.within(outside_limb(spot.at, {0.12F, 0.56F}, {0.03F, 0.6F}, 0.012F, 0.007F)));
    const bool on_label = std::abs(spot.at.y - 0.27F) < 0.07F && std::abs(spot.at.x - 0.11F) < 0.05F;
    paint.coat(
        (on_label ? grey(0.9F) : Colour{0.85F, 0.1F, 0.08F}) * rounded((spot.at.x - 0.11F) / 0.075F),
        spot.within(std::max(outside_limb(spot.at, {0.11F, 0}, {0.11F, 0.41F}, 0.075F, 0.075F), 0.01F - spot.at.y)));
    return paint;
  });
}

Material stain_mark() {
  return paint({1.5F, 1.5F}, 160, [](const Spot& spot) {
    const float run = 0.35F * ramp(-0.1F, 0.7F, spot.clouds(5, 0)) * ramp(1.1F, 0.5F, spot.at.y);
    const float inside =
        0.48F - length({spot.at.x - 0.75F, 0.9F * (spot.at.y - 0.9F)}) + 0.14F * spot.clouds(1, 1) + run;
    const float fade = ramp(0, 0.1F, std::min({spot.at.x, 1.5F - spot.at.x, spot.at.y, 1.5F - spot.at.y}));
    return Paint{{0.25F, 0.17F, 0.07F},
                 fade * ramp(0, 0.02F, inside) * (0.2F + 0.22F * ramp(0.08F, 0, inside) + 0.4F * inside)};
  });
}

Material arrow() {
  return paint({0.75F, 0.375F}, 160, [](const Spot& spot) {
    const Vec2 at = spot.at + Vec2{0, 0.01F * spot.clouds(1, 1)};
    const float stroke =
        std::min(outside_limb(at, {0.06F, 0.18F}, {0.68F, 0.19F}, 0.014F, 0.02F),
                 outside_limb({at.x, std::abs(at.y - 0.19F)}, {0.69F, 0}, {0.52F, 0.13F}, 0.02F, 0.012F));
    return Paint{{0.14F, 0.11F, 0.09F},
                 spot.within(stroke) * (0.78F + 0.15F * spot.clouds(6, 3) + 0.07F * spot.grain())};
  });
}

Material rug() {
  return paint({3, 2}, 384, [](const Spot& spot) {
    const float rim = -outside_box(spot.at, {1.5F, 1}, {1.5F, 1});
    const float lozenge = std::abs(off_grid(spot.at.x, 0.25F)) + std::abs(off_grid(spot.at.y, 0.25F));
    const float medallion = std::abs(spot.at.x - 1.5F) * 0.6F + std::abs(spot.at.y - 1);
    const bool on_border = rim < 0.3F;
    Colour wool = on_border || medallion < 0.45F ? Colour{0.16F, 0.2F, 0.32F} : Colour{0.5F, 0.16F, 0.13F};
    const float line = std::min(
        {std::abs(rim - 0.3F), std::abs(rim - 0.06F), std::abs(medallion - 0.45F), std::abs(medallion - 0.2F)});
    wool = blend(wool, {0.76F, 0.66F, 0.46F},
                 std::max(spot.within(line - 0.014F), 0.55F * spot.within(std::abs(lozenge - 0.06F) - 0.01F)));
    return wool * (1 + 0.07F * spot.grain() + 0.08F * spot.clouds(2, 2));
  });
}

}  // namespace liminal::materials
