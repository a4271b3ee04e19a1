#include "game/hud.hpp"

#include <algorithm>
#include <format>
#include <numeric>

#include "draw/sketch.hpp"

namespace liminal {
namespace {

constexpr Ink kBacking{{0, 0, 0}, 0.62F};
constexpr Ink kText{{0.96F, 0.95F, 0.9F}};
constexpr Ink kAccent{{1, 0.86F, 0.45F}};

constexpr auto kKeys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"W A S D", "walk"},
    {"Mouse, arrows", "look and turn"},
    {"Shift", "run"},
    {"Space", "jump"},
    {"C, Ctrl", "crouch"},
    {"E", "use, pick up, put down"},
    {"F", "flashlight"},
    {"Tab", "view from above"},
    {"F2", "pixel size"},
    {"F3", "frame times"},
    {"F4", "A and D turn or step"},
    {"F11", "full screen"},
    {"Esc", "free the mouse, then quit"},
});

void draw_help(const Canvas& canvas, float size) {
  const Vec2 panel = Vec2{34, 2 * kKeys.size() + 3} * size;
  const Vec2 corner = (Vec2{static_cast<float>(canvas.width), static_cast<float>(canvas.height)} - panel) / 2;
  draw_box(canvas, corner, panel, kBacking);
  for (Vec2 baseline = corner + Vec2{2, 3} * size; const auto& [key, meaning] : kKeys) {
    draw_text(canvas, key, baseline, size, kAccent);
    draw_text(canvas, meaning, baseline + Vec2{12 * size, 0}, size, kText);
    baseline.y += 2 * size;
  }
}

void draw_caption(const Canvas& canvas, std::string_view text, float size) {
  const float width = text_width(text, size);
  const Vec2 baseline{(static_cast<float>(canvas.width) - width) / 2, static_cast<float>(canvas.height) - 3 * size};
  draw_box(canvas, baseline - Vec2{1, 1.8F} * size, {width + 2 * size, 2.7F * size}, kBacking);
  draw_text(canvas, text, baseline, size, kText);
}

}  // namespace

void Hud::advance(float seconds, bool is_steering) {
  frame_seconds_ += (seconds - frame_seconds_) / 20;
  notice_left_ -= seconds;
  is_steering_ = is_steering;
}

void Hud::announce(std::string_view text) {
  notice_ = text;
  notice_left_ = 1.5F;
}

void Hud::draw(const Canvas& canvas, float seconds_drawing) {
  drawing_seconds_[frames_++ % drawing_seconds_.size()] = seconds_drawing;
  const float size = std::max(6.0F, static_cast<float>(canvas.height) / 54);
  if (shows_frame_times) draw_frame_times(canvas, size);
  if (shows_help) draw_help(canvas, size);
  if (notice_left_ > 0) {
    draw_caption(canvas, notice_, size);
  } else if (!is_steering_) {
    draw_caption(canvas, "Click to look around. F1 lists the keys.", size);
  }
}

void Hud::draw_frame_times(const Canvas& canvas, float size) const {
  const auto known = std::span(drawing_seconds_).first(std::min(frames_, drawing_seconds_.size()));
  const float mean = std::reduce(known.begin(), known.end()) / static_cast<float>(known.size());
  const float worst = std::max(std::ranges::max(known), 1e-6F);
  std::array<char, 96> line{};
  char* const end = std::format_to_n(line.data(), line.size(), "{}x{}  {:.0f} fps  draw {:.2f} ms  worst {:.2f}",
                                     canvas.width, canvas.height, 1 / frame_seconds_, mean * 1000, worst * 1000)
                        .out;
  draw_box(canvas, Vec2{1, 1} * size, Vec2{36, 7} * size, kBacking);
  draw_text(canvas, {line.data(), end}, Vec2{2, 3} * size, size, kText);
  const float bar = 34 * size / static_cast<float>(drawing_seconds_.size());
  for (std::size_t i = 0; i < drawing_seconds_.size(); ++i) {
    const float height = 3 * size * drawing_seconds_[(frames_ + i) % drawing_seconds_.size()] / worst;
    draw_box(canvas, {2 * size + bar * static_cast<float>(i), 7 * size - height}, {bar, height}, kAccent);
  }
}

}  // namespace liminal
