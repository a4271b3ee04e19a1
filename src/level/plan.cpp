#include "liminal/plan.hpp"

#include <algorithm>

#include "level/materials/built_in.hpp"
#include "liminal/error.hpp"

namespace liminal {

bool Material::is_see_through() const {
  for (int y = 0; y < image.height(); ++y) {
    const Pixel* row = &image.at(0, y);
    if (std::any_of(row, row + image.width(), [](Pixel pixel) { return alpha_of(pixel) < 255; })) return true;
  }
  return false;
}

void Material::tint(Colour colour) {
  std::array<Pixel, 256> tinted;
  for (Pixel level = 0; level < tinted.size(); ++level) tinted[level] = to_pixel(colour_of(level * 0x010101) * colour);
  for (int y = 0; y < image.height(); ++y) {
    for (Pixel& pixel : std::span(&image.at(0, y), static_cast<std::size_t>(image.width()))) {
      const auto channel = [&](unsigned shift) { return tinted[pixel >> shift & 0xFFU] & 0xFFU << shift; };
      pixel = (pixel & 0xFF000000) | channel(16) | channel(8) | channel(0);
    }
  }
  recipe.tint = recipe.tint * colour;
}

void Plan::add_door(Room room, bool locked) {
  room.on_use = static_cast<Index>(triggers.size());
  triggers.push_back(
      {{{static_cast<Index>(rooms.size()), true, room.heights.ceiling, Trigger::kDoorSpeed, Trigger::kDoorWait}},
       {},
       locked});
  room.heights.ceiling = room.heights.floor;
  rooms.push_back(std::move(room));
}

void Plan::add_lift(Room room, float rise) {
  constexpr float kSpeed = 1;
  constexpr float kWait = 3;
  const Motion trip{static_cast<Index>(rooms.size()), false, room.heights.floor + rise, kSpeed, kWait};
  const float round_trip = 2 * (std::abs(rise) / kSpeed + kWait);
  rules.push_back({room.where, {}, {{.deed = {liminal::Effect::Kind::kMove}, .motion = trip}}, kWait, round_trip});
  rooms.push_back(std::move(room));
}

Index Plan::add_text(std::string text) {
  texts.push_back(std::move(text));
  return static_cast<Index>(texts.size() - 1);
}

Plan::Portal Plan::reversed(const Portal& portal) const {
  const auto length_of = [&](Index side) { return distance(sides[side].from, sides[side].to); };
  const auto scale = static_cast<float>(length_of(portal.to) / length_of(portal.from));
  Portal back = portal;
  std::swap(back.from, back.to);
  back.aperture = {(portal.aperture.floor - portal.step) * scale, (portal.aperture.ceiling - portal.step) * scale};
  back.step = -portal.step * scale;
  return back;
}

void Plan::link(const Portal& portal) {
  portals.push_back(portal);
  if (portal.from != portal.to) portals.push_back(reversed(portal));
}

Skin Plan::skin_of(Index material) const {
  const Vec2 size = materials[material].size;
  return {.texture = material, .per_metre = {1 / size.x, 1 / size.y}, .offset = {0, 1}};
}

Plan::Line Plan::picture(Line line, Index material, float elevation) const {
  Skin skin = skin_of(material);
  skin.per_metre = skin.per_metre / (skin.per_metre.x * static_cast<float>(distance(line.from, line.to)));
  skin.offset.y += elevation * skin.per_metre.y;
  line.left.face = line.right.face = {.sheet = skin, .hanging = Hanging::kPicture};
  line.solid = false;
  return line;
}

Plan::Room Plan::usual_room() {
  return {.floor = {built_in("carpet")}, .ceiling = {built_in("ceiling_tiles")}, .walls = built_in("wallpaper")};
}

Index Plan::built_in(std::string_view name) {
  const auto known = std::ranges::find(materials, name, &Material::name);
  if (known != materials.end()) return static_cast<Index>(known - materials.begin());
  std::optional<Material> material = make_built_in_material(name);
  if (!material) throw InputError(where, "there is no built-in material called \"" + std::string(name) + '"');
  materials.push_back(std::move(*material));
  return static_cast<Index>(materials.size() - 1);
}

}  // namespace liminal
