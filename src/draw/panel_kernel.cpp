// Glowing ceiling panels. They are a formula and not a texture, so they stay sharp and steady at any distance.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/panel_kernel.cpp"
#include <hwy/foreach_target.h>

#include "draw/groups-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace liminal::HWY_NAMESPACE {
namespace {

constexpr float kFrameWidth = 0.03F;

// One of a panel's two axes, under a row of pixels.
struct Extent {
  Floats inside;  // metres from the nearer edge
  Floats blur;    // the metres that a pixel covers
  Floats per_blur;
  float half_size;

  // The share of a pixel that is inside the panel, less a margin all round.
  [[nodiscard]] HWY_INLINE Floats coverage(float margin) const {
    const Floats most = hn::Min(floats(2 * (half_size - margin)) * per_blur, floats(1));
    return hn::ZeroIfNegative(hn::Min((inside - floats(margin)) * per_blur + floats(0.5F), most));
  }
};

HWY_INLINE Pixels panel_row(const View& view, const PanelSpan& span, Floats slope, int row) {
  const float drop = std::max(std::abs(view.projection.drop(row)), 0.5F);
  const float per_column = span.height / drop;
  const float depth = per_column * view.projection.lens.focal;
  const auto extent = [&](float origin, float ahead, float right, float half_size) HWY_ATTR {
    const Floats per_depth = floats(ahead) + slope * floats(right);
    const Floats blur = hn::Abs(per_depth) * floats(depth / drop) + floats(std::abs(right) * per_column + 1e-6F);
    return Extent{floats(half_size) - hn::Abs(floats(origin) + per_depth * floats(depth)), blur, floats(1) / blur,
                  half_size};
  };
  const auto& [origin, ahead, right] = span.on_panel;
  const Extent x = extent(origin.x, ahead.x, right.x, span.half_size.x);
  const Extent y = extent(origin.y, ahead.y, right.y, span.half_size.y);
  const Floats whole = x.coverage(0) * y.coverage(0);
  const Floats diffuser = x.coverage(kFrameWidth) * y.coverage(kFrameWidth);

  // The diffuser dims towards its edges, and the eye sees a halo round something so bright.
  const Floats rim = hn::Clamp((hn::Min(x.inside + x.blur, y.inside + y.blur)) * floats(9), floats(0), floats(1));
  const Floats out_x = hn::Min(x.inside, floats(0));
  const Floats out_y = hn::Min(y.inside, floats(0));
  const Floats near =
      hn::ZeroIfNegative(floats(1) - hn::Sqrt(out_x * out_x + out_y * out_y) * floats(1 / PanelSpan::kHalo));
  const Floats halo = near * near * near * floats(0.3F * span.glow) * (floats(1) - whole);
  const Floats bright = diffuser * (floats(0.1F) + floats(span.glow) * (floats(0.78F) + floats(0.42F) * rim)) +
                        (whole - diffuser) * floats(0.07F + 0.55F * span.glow) + halo;

  // Lamps carry further through haze than what they light does.
  const Atmosphere& air = view.scene.world.atmosphere;
  const Floats clear = hn::Sqrt(clearness(air, floats(depth))) * floats(255 * span.clarity);
  const auto byte = [&](Floats value) HWY_ATTR { return truncated(hn::Min(value * clear, floats(255))); };
  const Ints colour = hn::ShiftLeft<16>(byte(bright * floats(span.colour.r))) |
                      hn::ShiftLeft<8>(byte(bright * floats(span.colour.g))) | byte(bright * floats(span.colour.b));
  return hn::BitCast(kPixels, colour) | hn::ShiftLeft<24>(hn::BitCast(kPixels, byte(whole)));
}

HWY_FLATTEN void blend_panel(const Target& target, const PanelSpan& span) {
  for_each_group(target, span.region, [&](const Group& group) HWY_ATTR {
    const Floats slope = group.slopes(target.view.projection.lens);
    group.put_rows<true>([&](int row) HWY_ATTR { return panel_row(target.view, span, slope, row); });
  });
}

}  // namespace
}  // namespace liminal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace liminal {

HWY_EXPORT(blend_panel);

void blend_panel(const Target& target, const PanelSpan& span) { HWY_DYNAMIC_DISPATCH(blend_panel)(target, span); }

}  // namespace liminal
#endif
