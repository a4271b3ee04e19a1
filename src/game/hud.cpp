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

float letter_size(const Canvas& canvas) { return std::max(6.0F, static_cast<float>(canvas.height) / 54); }

void draw_help(const Canvas& canvas, std::span<const KeyHelp> keys, float size) {
  const Vec2 panel = Vec2{38, static_cast<float>(2 * keys.size() + 3)} * size;
  const Vec2 corner = (Vec2{static_cast<float>(canvas.width), static_cast<float>(canvas.height)} - panel) / 2;
  draw_box(canvas, corner, panel, kBacking);
  for (Vec2 baseline = corner + Vec2{2, 3} * size; const auto& [key, meaning] : keys) {
    draw_text(canvas, key, baseline, size, kAccent);
    draw_text(canvas, meaning, baseline + Vec2{12 * size, 0}, size, kText);
    baseline.y += 2 * size;
  }
}

void draw_caption(const Canvas& canvas, std::string_view text, float size) {
  size *= std::min(1.0F, static_cast<float>(canvas.width) / (text_width(text, size) + 3 * size));
  const float width = text_width(text, size);
  const Vec2 baseline{(static_cast<float>(canvas.width) - width) / 2, static_cast<float>(canvas.height) - 3 * size};
  draw_box(canvas, baseline - Vec2{1, 1.8F} * size, {width + 2 * size, 2.7F * size}, kBacking);
  draw_text(canvas, text, baseline, size, kText);
}

}  // namespace

void draw_complaint(const Canvas& canvas, std::string_view text) {
  const float size = letter_size(canvas);
  const auto width = static_cast<float>(canvas.width);
  const float spacing = std::ceil(2.2F * size);
  for (int line = 0; !text.empty() && static_cast<float>(line) * spacing < static_cast<float>(canvas.height); ++line) {
    const float top = static_cast<float>(line) * spacing;
    std::size_t fits = std::min<std::size_t>(text.size(), 400);
    while (fits > 1 && text_width(text.substr(0, fits), size) > width - 2 * size) {
      const std::size_t blank = text.rfind(' ', fits - 2);
      fits = blank != std::string_view::npos && blank > fits / 2 ? blank + 1 : fits - 1;
    }
    draw_box(canvas, {0, top}, {width, spacing}, {{0.45F, 0.05F, 0.05F}, 0.92F});
    draw_text(canvas, text.substr(0, fits), {size, top + 1.55F * size}, size, kText);
    text.remove_prefix(fits);
  }
}

Hud::Hud(std::span<const KeyHelp> keys) : keys_(keys) { notice_.reserve(128); }

void Hud::advance(const Input& input, float seconds, std::string_view hint) {
  input.toggle(Action::kHelp, shows_help_);
  input.toggle(Action::kFrameTimes, shows_frame_times_);
  frame_seconds_ += (seconds - frame_seconds_) / 20;
  notice_left_ -= seconds;
  hint_ = hint;
}

void Hud::announce(std::string_view text, float seconds) {
  notice_ = text;
  notice_left_ = seconds;
}

void Hud::draw(const Canvas& canvas, float seconds_drawing) {
  drawing_seconds_[frames_++ % drawing_seconds_.size()] = seconds_drawing;
  const float size = letter_size(canvas);
  if (shows_frame_times_) draw_frame_times(canvas, size);
  if (shows_help_) draw_help(canvas, keys_, size);
  if (const std::string_view caption = notice_left_ > 0 ? notice_ : hint_; !caption.empty()) {
    draw_caption(canvas, caption, size);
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
