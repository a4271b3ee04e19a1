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

void Plan::link(const Portal& portal) {
  const auto length_of = [&](Index side) {
    return std::hypot(sides[side].to.x - sides[side].from.x, sides[side].to.y - sides[side].from.y);
  };
  const auto scale = static_cast<float>(length_of(portal.to) / length_of(portal.from));
  Portal back = portal;
  std::swap(back.from, back.to);
  back.aperture = {portal.aperture.floor * scale, portal.aperture.ceiling * scale};
  portals.push_back(portal);
  if (portal.from != portal.to) portals.push_back(back);
}

Skin Plan::skin_of(Index material) const {
  const Vec2 size = materials[material].size;
  return {.texture = material, .per_metre = {1 / size.x, 1 / size.y}, .offset = {0, 1}};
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
