#include "game/hud.hpp"

#include <algorithm>
#include <format>
#include <numeric>

#include "game/inks.hpp"

namespace liminal {
namespace {

constexpr Ink kBacking{{0, 0, 0}, 0.62F};

float letter_size(const Canvas& canvas) {
  return std::max(6.0F, static_cast<float>(std::min(canvas.height, canvas.width)) / 42);
}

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

void draw_notice(const Canvas& canvas, std::string_view text, float size, float opacity) {
  const float room = std::min(static_cast<float>(canvas.width) - 4 * size, 56 * size);
  const float spacing = std::ceil(2.1F * size);
  float top = std::floor(static_cast<float>(canvas.height) - 2.5F * size);
  for (std::string_view rest = text; !rest.empty(); take_line(rest, size, room)) top -= spacing;
  for (; !text.empty(); top += spacing) {
    const std::string_view line = take_line(text, size, room);
    const float width = text_width(line, size);
    const float left = (static_cast<float>(canvas.width) - width) / 2;
    draw_box(canvas, {left - size, top}, {width + 2 * size, spacing}, {kBacking.colour, kBacking.opacity * opacity});
    draw_text(canvas, line, {left, top + 1.5F * size}, size, {kText.colour, opacity});
  }
}

void draw_heading(const Canvas& canvas, std::string_view text, float size, float opacity) {
  constexpr Lettering kWide{.weight = 0.7F, .spacing = 2.2F};
  size = std::min(1.9F * size, 0.9F * static_cast<float>(canvas.width) / std::max(text_width(text, 1, kWide), 1.0F));
  const Vec2 baseline{(static_cast<float>(canvas.width) - text_width(text, size, kWide)) / 2,
                      static_cast<float>(canvas.height) * 0.7F};
  draw_text(canvas, text, baseline + Vec2{1, 1} * (size / 20), size, {{}, 0.5F * opacity * opacity}, kWide);
  draw_text(canvas, text, baseline, size, {kText.colour, opacity}, kWide);
}

}  // namespace

void draw_complaint(const Canvas& canvas, std::string_view text) {
  const float size = letter_size(canvas);
  const auto width = static_cast<float>(canvas.width);
  const float spacing = std::ceil(2.2F * size);
  for (int line = 0; !text.empty() && static_cast<float>(line) * spacing < static_cast<float>(canvas.height); ++line) {
    const float top = static_cast<float>(line) * spacing;
    draw_box(canvas, {0, top}, {width, spacing}, {{0.45F, 0.05F, 0.05F}, 0.92F});
    draw_text(canvas, take_line(text, size, width - 2 * size), {size, top + 1.55F * size}, size, kText);
  }
}

void draw_prompt(const Canvas& canvas, std::string_view key) {
  const float size = letter_size(canvas);
  const Vec2 box{text_width(key, size) + 1.4F * size, 2.1F * size};
  const Vec2 corner = Vec2{static_cast<float>(canvas.width) - box.x, static_cast<float>(canvas.height) + 5 * size} / 2;
  draw_box(canvas, corner, box, kBacking);
  draw_text(canvas, key, corner + Vec2{0.7F, 1.55F} * size, size, kAccent);
}

void draw_sound_caption(const Canvas& canvas, int line, std::string_view text, Vec2 from, float loudness) {
  const float size = letter_size(canvas);
  const Vec2 box{text_width(text, size) + 4.5F * size, 2.6F * size};
  const Vec2 corner{static_cast<float>(canvas.width) - box.x - 2 * size, (2 + 2.9F * static_cast<float>(line)) * size};
  const Ink ink{kText.colour * std::min(0.55F + 1.5F * std::sqrt(loudness), 1.0F)};
  draw_box(canvas, corner, box, kBacking);
  draw_text(canvas, text, corner + Vec2{3.4F, 1.8F} * size, size, ink);
  const Vec2 centre = corner + Vec2{1.7F, 1.3F} * size;
  if (length(from) < 0.5F) return draw_disc(canvas, centre, size / 4, ink.colour);
  const Vec2 way = normalized({from.x, -from.y}) * (0.85F * size);
  for (const Vec2 tail : {-way, way * 0.2F + left_of(way) * 0.6F, way * 0.2F - left_of(way) * 0.6F})
    draw_line(canvas, centre + tail, centre + way, size / 7, kAccent);
}

void draw_progress(const Canvas& canvas, float share) {
  const Vec2 size{static_cast<float>(canvas.width) / 5, std::max(static_cast<float>(canvas.height) / 360, 1.0F)};
  const Vec2 corner = Vec2{static_cast<float>(canvas.width) - size.x, static_cast<float>(canvas.height)} / 2;
  draw_box(canvas, corner, size, {kQuietText.colour, 0.2F});
  draw_box(canvas, corner, {size.x * share, size.y}, {kQuietText.colour, 0.7F});
}

void draw_epilogue(const Canvas& canvas, std::string_view text, float opacity) {
  const auto width = static_cast<float>(canvas.width);
  const auto height = static_cast<float>(canvas.height);
  const float size =
      std::min({height / 36, width / 36, std::sqrt(width * height / (3 * static_cast<float>(text.size()) + 1))});
  float baseline = height / 2 + 1.6F * size;
  for (std::string_view rest = text; !rest.empty(); take_line(rest, size, 0.8F * width)) baseline -= 1.1F * size;
  for (; !text.empty(); baseline += 2.2F * size) {
    const std::string_view line = take_line(text, size, 0.8F * width);
    draw_text(canvas, line, {(width - text_width(line, size)) / 2, baseline}, size, {kText.colour * opacity});
  }
}

Hud::Hud() { notice_.reserve(4096); }

void Hud::advance(const Input& input, float seconds, std::string_view hint) {
  input.toggle(Action::kHelp, shows_help_);
  input.toggle(Action::kFrameTimes, shows_frame_times_);
  frame_seconds_ += (seconds - frame_seconds_) / 20;
  notice_left_ -= seconds;
  heading_age_ += seconds;
  hint_ = hint;
}

void Hud::announce(std::string_view text, float seconds) {
  notice_ = text;
  notice_left_ = seconds > 0 ? seconds : 2 + static_cast<float>(text.size()) / 13;
}

void Hud::introduce(std::string_view heading) {
  heading_ = heading;
  heading_age_ = 0;
}

void Hud::draw(const Canvas& canvas, std::span<const KeyHelp> keys, float seconds_drawing) {
  drawing_seconds_[frames_++ % drawing_seconds_.size()] = seconds_drawing;
  const float size = letter_size(canvas);
  if (shows_frame_times_) draw_frame_times(canvas, size);
  if (const float opacity = std::min({heading_age_ - 0.5F, 5 - heading_age_, 1.0F}); opacity > 0)
    draw_heading(canvas, heading_, size, opacity);
  if (shows_help_) draw_help(canvas, keys, size);
  notice_left_ > 0 ? draw_notice(canvas, notice_, size, std::min(3 * notice_left_, 1.0F))
                   : draw_notice(canvas, hint_, size, 1);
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
