#include "game/lab/lab.hpp"

#include <chrono>

#include "core/sprites.hpp"
#include "game/lab/marks.hpp"
#include "liminal/error.hpp"
#include "sim/props.hpp"

namespace liminal::lab {
namespace {

constexpr float kGrabMargin = 8;  // pixels

constexpr auto kKeys = std::to_array<KeyHelp>({
    {"Drag", "move a thing, an end or the view"},
    {"Wheel", "resize, or zoom"},
    {"1, 2, 3", "add a light, circle or wall"},
    {"4, 5", "add a mirror or a pair of portals"},
    {"C", "colour"},
    {"B", "bounce or stand still"},
    {"Right click, Del", "delete"},
    {"Space", "pause"},
    {"R", "single rays"},
    {"S", "save as a level"},
    {"Enter", "step in, and out again"},
    {"F3", "frame times"},
    {"Esc", "quit"},
});

Vec2 as_vector(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

}  // namespace

Opening::Opening(int width, int height, std::vector<Disc> lights, std::vector<Disc> circles) {
  const double metres = kWidth / std::max(width, height);  // in a pixel
  const Point size{width * metres, height * metres};
  const auto unit = static_cast<float>(std::min(size.x, size.y));
  std::vector<Disc> all;
  for (std::vector<Disc>* discs : {&lights, &circles}) {
    for (Disc& disc : *discs) {
      all.push_back(disc = {Point{disc.at.x, height - disc.at.y} * metres, disc.radius * static_cast<float>(metres)});
    }
  }
  plan = empty_field(size, all);
  shown = {{}, as_vector(size)};
  if (lights.empty()) lights.push_back({{0.25 * size.x, 0.5 * size.y}, unit / 36});
  for (const Disc& light : lights) add_light(plan, 0, light);
  for (Plan::Light& light : plan.lights) light.colour = plan.lights.front().colour;
  for (const Disc& circle : circles) add_circle(plan, 0, circle);
  if (!all.empty()) return;
  add_circle(plan, 0, {{0.56 * size.x, unit / 9}, unit / 9});
  toggle_bounce(plan, {Handle::Kind::kCircle, 0}, size.y - 2 * unit / 9);
}

Lab::Lab(Plan plan, Options options)
    : plan_(std::move(plan)),
      options_(std::move(options)),
      built_(std::make_unique<Built>(plan_)),
      settings_{.threads = options_.threads},
      field_(options_.threads),
      shows_rays_(options_.rays > 0) {
  const auto [low, high] = built_->spread.whole;
  shown_ = options_.shown.value_or(Zone::Box{low - (high - low) / 40, high + (high - low) / 40});
  if (options_.shown) ticks_ = kTicksPerSecond;  // so that the first picture has the circle well inside it
}

int Lab::magnification(int screen_height) const { return visit_ ? settings_.magnification(screen_height) : 1; }

Viewport Lab::viewport() const {
  const Vec2 size = shown_.high - shown_.low;
  const float scale = std::min(canvas_size_.x / size.x, canvas_size_.y / size.y);
  return {(shown_.low + shown_.high + Vec2{-canvas_size_.x, canvas_size_.y} / scale) / 2, scale};
}

Plan::Place Lab::place_at(Vec2 on_sheet) const {
  const Spread& spread = built_->spread;
  const auto holds = [&](const Zone::Box& box) {
    return on_sheet.x >= box.low.x && on_sheet.x <= box.high.x && on_sheet.y >= box.low.y && on_sheet.y <= box.high.y;
  };
  const auto zone =
      static_cast<std::size_t>(std::ranges::find_if(spread.boxes, holds) - spread.boxes.begin()) % spread.boxes.size();
  const Vec2 at = on_sheet - spread.shifts[zone];
  return {.zone = static_cast<Index>(zone), .at = built_->level.zones[zone].origin + Point{at.x, at.y}};
}

std::optional<Handle> Lab::handle_at(Vec2 on_sheet) const {
  const Level& level = built_->level;
  const Scene scene = built_->stage.scene();
  const float pixel = 1 / viewport().pixels_per_metre;
  const auto planned = [&](Index zone, Point at) {
    return as_vector(at - level.zones[zone].origin) + built_->spread.shifts[zone];
  };
  const auto posed = [&](const Pose& pose) { return planned(level.zone_of(pose.cell), level.point_of(pose)); };
  const auto is_near = [&](Vec2 point, float radius) {
    return length(point - on_sheet) < radius + kGrabMargin * pixel;
  };
  for (auto i = static_cast<Index>(plan_.lights.size()); i-- > 0;) {
    const Light& light = scene.state.lights[i];
    if (is_near(posed(light.pose), disc_of(light, viewport()) * pixel)) return Handle{Handle::Kind::kLight, i};
  }
  for (auto i = static_cast<Index>(plan_.lines.size()); i-- > 0;) {
    const Plan::Line& line = plan_.lines[i];
    if (!line.solid || line.names_rooms()) continue;
    const Vec2 from = planned(line.zone, line.from);
    const Vec2 to = planned(line.zone, line.to);
    if (is_near(from, 0)) return Handle{Handle::Kind::kLineStart, i};
    if (is_near(to, 0)) return Handle{Handle::Kind::kLineEnd, i};
    if (is_near(nearest_on_segment(on_sheet, from, to), 0)) return Handle{Handle::Kind::kLine, i};
  }
  for (auto i = static_cast<Index>(plan_.pillars.size()); i-- > 0;) {
    const Plan::Pillar& pillar = plan_.pillars[i];
    const Index prop = scene.world.things[i].prop;
    const Vec2 at = prop == kNone ? planned(pillar.place.zone, pillar.place.at) : posed(scene.state.props[prop]);
    if (is_near(at, pillar.radius)) return Handle{Handle::Kind::kCircle, i};
  }
  return std::nullopt;
}

void Lab::edit(const std::function<void()>& change) {
  auto editable = std::tie(plan_.lights, plan_.pillars, plan_.lines, plan_.sides, plan_.portals);
  const auto before = std::make_tuple(plan_.lights, plan_.pillars, plan_.lines, plan_.sides, plan_.portals);
  change();
  try {
    built_ = std::make_unique<Built>(plan_);
  } catch (const InputError&) {
    editable = before;
    hud_.announce("There is no room for it there");
  }
}

void Lab::follow_pointer(const Input& input, Vec2 pointer) {
  if (input.was_pressed(Action::kGrab)) {
    const std::optional<Handle> handle = handle_at(pointer);
    grip_ = {handle, pointer, handle ? anchor_of(plan_, *handle) : Point{}};
  }
  if (!grip_) return;
  const Vec2 moved = pointer - grip_->pointer;
  const Point goal = grip_->anchor + Point{moved.x, moved.y};
  if (const std::optional<Handle> handle = grip_->handle; !handle) {
    shown_ = {shown_.low - moved, shown_.high - moved};
  } else if (distance(goal, anchor_of(plan_, *handle)) > 1e-6) {
    edit([&] { move_to(plan_, *handle, goal); });
  }
  if (!input.is_down(Action::kGrab)) grip_.reset();
}

void Lab::apply_keys(const Input& input, Vec2 pointer) {
  const Plan::Place place = place_at(pointer);
  const float unit = std::min(canvas_size_.y / viewport().pixels_per_metre / 9, 1.0F);
  const auto on = [&](Action action, const std::function<void()>& change) {
    if (input.was_pressed(action)) edit(change);
  };
  if (const std::optional<Handle> handle = grip_ ? grip_->handle : handle_at(pointer)) {
    if (input.wheel != 0) edit([&] { resize(plan_, *handle, input.wheel); });
    on(Action::kColour, [&] { recolour(plan_, *handle); });
    on(Action::kBounce, [&] { toggle_bounce(plan_, *handle, input.pointer.y < 0.5F ? -4 * unit : 4 * unit); });
    on(Action::kDelete, [&] {
      if (!plan_.rules.empty()) return hud_.announce("Rules may name it, so remove it in the level's file.");
      remove(plan_, *handle);
      grip_.reset();
    });
  } else if (const float factor = std::exp2(-input.wheel / 4), span = length(shown_.high - shown_.low) * factor;
             span > 1 && span < 1e5F) {
    shown_ = {pointer + (shown_.low - pointer) * factor, pointer + (shown_.high - pointer) * factor};
  }
  on(Action::kAddLight, [&] { add_light(plan_, place.zone, {place.at, 0.15F * unit}); });
  on(Action::kAddCircle, [&] { add_circle(plan_, place.zone, {place.at, 0.5F * unit}); });
  on(Action::kAddWall, [&] { add_wall(plan_, place.zone, place.at, unit); });
  on(Action::kAddMirror, [&] { add_mirror(plan_, place.zone, place.at, unit); });
  on(Action::kAddPortals, [&] { add_portals(plan_, place.zone, place.at, unit); });
}

void Lab::step_in(Plan::Place place) {
  if (!plan_.lights.empty()) place.angle = bearing(as_vector(plan_.lights.front().place.at - place.at));
  auto level = std::make_unique<Level>(compile(plan_, {.threads = options_.threads}));
  const std::optional<Pose> start = level->locate(place.zone, place.at, place.angle);
  visit_ = std::make_unique<Venue>(std::move(level), start, settings_);
  announce("Enter goes back to the lab.");
}

void Lab::mix(std::span<float> samples) {
  if (visit_) visit_->session().mix(samples);
}

void Lab::advance(const Input& input, float seconds) {
  if (visit_) {
    visit_->session().advance(input, seconds);
    if (input.was_pressed(Action::kStepIn) || input.was_pressed(Action::kMenu)) visit_.reset();
    return;
  }
  is_done_ = input.was_pressed(Action::kMenu);
  has_been_used_ |= input.pressed.any();
  hud_.advance(input, seconds, has_been_used_ ? "" : "Drag the light. F1 lists the keys.");
  input.toggle(Action::kPause, paused_);
  input.toggle(Action::kRays, shows_rays_);
  const Vec2 pointer = viewport().on_sheet({input.pointer.x * canvas_size_.x, input.pointer.y * canvas_size_.y});
  follow_pointer(input, pointer);
  if (input.pressed.any() || input.wheel != 0) apply_keys(input, pointer);
  const bool holds_circle = grip_ && grip_->handle && grip_->handle->kind == Handle::Kind::kCircle;
  if (!paused_ && !holds_circle) ticks_ += std::min(seconds, kLongestFrame) * kTicksPerSecond;
  try {
    if (input.was_pressed(Action::kSave)) hud_.announce("Saved as " + options_.save(plan_), 4);
    if (input.was_pressed(Action::kStepIn)) step_in(place_at(pointer));
  } catch (const InputError& error) {
    hud_.announce(error.what(), 8);
  }
}

void Lab::draw_scene(const Canvas& canvas) {
  canvas_size_ = {static_cast<float>(canvas.width), static_cast<float>(canvas.height)};
  const Outlook outlook{plan_, built_->level, built_->spread, built_->stage.scene(), viewport()};
  roam(outlook.scene, static_cast<std::uint32_t>(ticks_) + 1, static_cast<float>(ticks_ - std::floor(ticks_)));
  follow_props(outlook.scene);
  field_.draw(outlook, canvas, !shows_rays_);
  if (shows_rays_) draw_rays(outlook, canvas, options_.rays > 0 ? options_.rays : Options::kUsualRays);
  draw_marks(outlook, canvas);
}

void Lab::draw(const Canvas& canvas) {
  if (visit_) return visit_->session().draw(canvas);
  const auto began = std::chrono::steady_clock::now();
  draw_scene(canvas);
  hud_.draw(canvas, kKeys, std::chrono::duration<float>(std::chrono::steady_clock::now() - began).count());
}

}  // namespace liminal::lab
