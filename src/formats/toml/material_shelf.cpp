#include <algorithm>
#include <format>

#include "formats/pictures.hpp"
#include "formats/text.hpp"
#include "formats/toml/reader.hpp"
#include "level/materials/built_in.hpp"

namespace liminal {

Material material_of(std::string name, Image image) {
  constexpr int kLargestPixelArt = 128;
  Material material{.name = std::move(name), .image = std::move(image)};
  material.size.y *= static_cast<float>(material.image.height()) / static_cast<float>(material.image.width());
  material.smooth = std::max(material.image.width(), material.image.height()) > kLargestPixelArt;
  return material;
}

namespace toml_format {

MaterialShelf::MaterialShelf(Plan& plan, PictureReader read, const std::optional<Value>& definitions)
    : plan_(plan), read_(std::move(read)) {
  if (!definitions) return;
  for (const auto& [name, value] : definitions->named_entries()) {
    known_[name] = define(name, value.table({"image", "size", "tint", "smooth", "footsteps"}));
  }
}

Index MaterialShelf::find(const Value& name) {
  const auto known = known_.find(name.name());
  if (known != known_.end()) return known->second;
  return known_[name.name()] = add(load(name), name.where());
}

Index MaterialShelf::find_default(const std::string& name) {
  const auto known = known_.find(name);
  return known != known_.end() ? known->second : known_[name] = plan_.built_in(name);
}

Index MaterialShelf::copy_of(const Value& name) {
  const auto known = known_.find(name.name());
  return add(known != known_.end() ? plan_.materials[known->second] : load(name), name.where());
}

Index MaterialShelf::add(Material material, const std::string& where) {
  texels_ += material.image.area();
  if (texels_ > Material::kMostTexels) {
    throw InputError(where,
                     std::format("the level's pictures pass the limit of {} pixels in all", Material::kMostTexels));
  }
  plan_.materials.push_back(std::move(material));
  return static_cast<Index>(plan_.materials.size() - 1);
}

void MaterialShelf::add_named(Material material, const std::string& where) {
  Index& index = known_[material.name];
  index = add(std::move(material), where);
}

Index MaterialShelf::define(const std::string& name, const Table& definition) {
  Material material = load(definition.require("image"));
  material.name = name;
  definition.read("smooth", material.smooth);
  if (const auto steps = definition.find("footsteps"))
    material.footstep = static_cast<Sound>(steps->choice(sound_names()));
  if (const auto colour = definition.find("tint")) material.tint(colour->colour());
  if (const auto size = definition.find("size"); size && size->is_number()) {
    material.size = material.size * (size->number(kSizeLimits) / material.size.x);
  } else if (size) {
    const std::vector<Value> both = size->list("a width in metres, or [width, height]", 2, 2);
    material.size = {both[0].number(kSizeLimits), both[1].number(kSizeLimits)};
  }
  return add(std::move(material), definition.where());
}

Material MaterialShelf::load(const Value& source) const {
  if (std::optional<Material> built_in = make_built_in_material(source.name())) return std::move(*built_in);
  const std::string path = source.text();
  if (!path.contains('.')) {
    std::vector<std::string> choices = keys_of(known_);
    for (const std::string_view name : built_in_material_names()) {
      if (!known_.contains(std::string(name))) choices.emplace_back(name);
    }
    source.reject(std::format("there is no material called \"{}\"{}", path, suggestion(path, choices)));
  }
  try {
    return material_of(path, read_(path));
  } catch (const InputError& error) {
    source.reject(error.what());
  }
}

}  // namespace toml_format
}  // namespace liminal
