#include "game/menu/menu.hpp"

#include <algorithm>
#include <utility>

#include "game/inks.hpp"

namespace liminal {
namespace {

constexpr std::size_t kMostRows = 15;

// In pixels.
struct Layout {
  Layout(const Page& page, std::size_t picked, Vec2 canvas) {
    rows = std::min(page.items.size(), kMostRows);
    first = std::min(picked / kMostRows * kMostRows, page.items.size() - rows);
    const float unit = std::min(canvas.y, 0.8F * canvas.x);
    left = 0.09F * canvas.x;
    heading_size = std::min(unit / (page.is_title ? 9.5F : 22),
                            0.82F * canvas.x / std::max(text_width(page.heading, 1, lettering_of(page)), 1.0F));
    heading = canvas.y * (page.is_title ? 0.29F : 0.15F);
    top = heading + canvas.y * (page.is_title ? 0.15F : 0.06F);
    spacing = std::min((0.92F * canvas.y - top) / static_cast<float>(rows), std::max(unit / 16, canvas.y / 20));
    const bool has_values = std::ranges::any_of(page.items, [](const MenuItem& item) { return !item.value.empty(); });
    size = std::min({spacing / 2.05F, canvas.y / 38, canvas.x / (has_values ? 42.0F : 26.0F)});
    values = left + 19 * size;
  }

  static Lettering lettering_of(const Page& page) {
    return page.is_title ? Lettering{0.42F, 2.6F} : Lettering{0.75F, 1.5F};
  }

  std::size_t rows;
  std::size_t first;
  float left;
  float heading;
  float heading_size;
  float top;
  float spacing;
  float size;
  float values;
};

void draw_shadowed(const Canvas& canvas, std::string_view text, Vec2 at, float size, const Ink& ink,
                   Lettering lettering = {}) {
  draw_text(canvas, text, at + Vec2{1, 1} * std::max(size * lettering.weight / 14, 1.0F), size, {{}, 0.6F}, lettering);
  draw_text(canvas, text, at, size, ink, lettering);
}

std::size_t stepped(std::size_t picked, std::size_t count, const Input& input, float wheel) {
  if (input.was_pressed(Action::kMenuDown) || wheel < 0) ++picked;
  if (input.was_pressed(Action::kMenuUp) || wheel > 0) picked += count - 1;
  return picked % count;
}

}  // namespace

void Menu::advance(const Input& input) {
  const Page shown = page();
  if (shown.listen && !input.button.empty() && shown.listen(input.button)) return;
  std::size_t& picked = stack_.back().picked;
  // A trackpad sends small parts of a notch.
  wheel_ += input.wheel;
  picked = stepped(picked, shown.items.size(), input, std::abs(wheel_) >= 0.5F ? std::exchange(wheel_, 0.0F) : 0);

  const Layout layout(shown, picked, canvas_size_);
  const Vec2 at{input.pointer.x * canvas_size_.x, input.pointer.y * canvas_size_.y};
  const float row = (at.y - layout.top) / layout.spacing;
  const bool is_over = row >= 0 && row < static_cast<float>(layout.rows) && at.x < layout.values + 16 * layout.size;
  const bool clicks = is_over && input.was_pressed(Action::kGrab);
  const bool has_moved = std::exchange(stack_.back().pointer, input.pointer).value_or(input.pointer) != input.pointer;
  if ((has_moved && is_over) || clicks) picked = layout.first + static_cast<std::size_t>(row);

  const MenuItem& item = shown.items[picked];
  const bool clicks_value = clicks && at.x > layout.values - 2 * layout.size;
  const bool lowers = input.was_pressed(Action::kMenuLeft) || (clicks_value && at.x < layout.values + 2 * layout.size);
  const bool chooses = clicks || input.was_pressed(Action::kChoose);
  if (item.adjust && (lowers || clicks_value || input.was_pressed(Action::kMenuRight) || (chooses && !item.choose))) {
    item.adjust(lowers ? -1 : 1);
  } else if (chooses && item.choose) {
    item.choose();
  } else if ((input.was_pressed(Action::kMenu) || input.was_pressed(Action::kCancel)) && !shown.is_title) {
    back();
  }
}

void Menu::draw(const Canvas& canvas) {
  canvas_size_ = {static_cast<float>(canvas.width), static_cast<float>(canvas.height)};
  const Page shown = page();
  const Layout layout(shown, picked(), canvas_size_);
  const float size = layout.size;
  draw_shadowed(canvas, shown.heading, {layout.left, layout.heading}, layout.heading_size, kText,
                Layout::lettering_of(shown));
  const float note = shown.is_title ? layout.heading + 2.8F * size : 0.965F * canvas_size_.y;
  draw_shadowed(canvas, shown.note, {layout.left, note},
                std::min(0.8F * size, 0.86F * canvas_size_.x / std::max(text_width(shown.note, 1), 1.0F)), kQuietText);
  for (std::size_t row = 0; row < layout.rows; ++row) {
    const MenuItem& item = shown.items[layout.first + row];
    const bool is_picked = layout.first + row == picked();
    const Ink& ink = is_picked ? kAccent : kQuietText;
    const float middle = layout.top + (static_cast<float>(row) + 0.5F) * layout.spacing;
    const float baseline = std::round(middle + size / 2);
    if (is_picked) draw_line(canvas, {layout.left - 2 * size, middle}, {layout.left - size, middle}, size / 8, ink);
    draw_shadowed(canvas, item.label, {layout.left, baseline}, size, ink);
    draw_shadowed(canvas, item.value, {layout.values + 2 * size, baseline}, size, is_picked ? kAccent : kText);
    if (!is_picked || !item.adjust) continue;
    draw_text(canvas, "<", {layout.values, baseline}, size, ink);
    draw_text(canvas, ">", {layout.values + 3.2F * size + text_width(item.value, size), baseline}, size, ink);
  }
}

}  // namespace liminal
