#include "formats/doom/art.hpp"

#include <algorithm>
#include <bit>
#include <format>

#include "formats/doom/map.hpp"
#include "formats/pictures.hpp"
#include "level/materials/built_in.hpp"

namespace liminal::doom {
namespace {

constexpr int kFlatSide = 64;

bool is_png(const Lump& lump) { return lump.bytes(0, lump.size()).starts_with("\x89PNG"); }

// Ports take a PNG wherever Doom has a picture of its own kind.
std::optional<Image> png_in(const Lump& lump) {
  return is_png(lump) ? std::optional(parse_png(lump.bytes(0, lump.size()), lump.where())) : std::nullopt;
}

void paste(const Image& picture, Image& onto, int left, int top) {
  for (int y = std::max(top, 0); y < std::min(top + picture.height(), onto.height()); ++y) {
    for (int x = std::max(left, 0); x < std::min(left + picture.width(), onto.width()); ++x) {
      if (alpha_of(picture.at(x - left, y - top)) > 0) onto.at(x, y) = picture.at(x - left, y - top);
    }
  }
}

}  // namespace

Art::Art(std::span<const Wad* const> wads, Plan& plan) : plan_(plan) {
  for (const Wad* wad : wads) index_lumps(*wad);
  if (!lumps_.contains("PLAYPAL")) {  // only PNGs can be decoded without it
    lumps_.clear();
    for (auto* found : {&flat_lumps_, &loose_textures_}) {
      std::erase_if(*found, [](const auto& entry) { return !is_png(*entry.second); });
    }
    return;
  }
  const Lump& palette = *lumps_["PLAYPAL"];
  for (std::size_t i = 0; i < palette_.size(); ++i) {
    palette_[i] =
        0xFF000000 | Pixel{palette.u8(3 * i)} << 16U | Pixel{palette.u8(3 * i + 1)} << 8U | palette.u8(3 * i + 2);
  }
  for (const char* list : {"TEXTURE1", "TEXTURE2"}) {
    if (lumps_.contains(list) && lumps_.contains("PNAMES")) index_textures(*lumps_[list]);
  }
}

void Art::index_lumps(const Wad& wad) {
  bool among_flats = false;
  bool among_textures = false;
  for (const Lump& lump : wad.lumps()) {
    const std::string& name = lump.name();
    if (name == "F_START" || name == "FF_START") among_flats = true;
    if (name == "F_END" || name == "FF_END") among_flats = false;
    if (name == "TX_START" || name == "TX_END") among_textures = name == "TX_START";
    if (lump.size() > 0 && among_textures) loose_textures_[name] = &lump;
    if (lump.size() > 0) (among_flats ? flat_lumps_ : lumps_)[name] = &lump;
  }
}

void Art::index_textures(const Lump& list) {
  for (std::size_t i = 0; i < list.u32(0); ++i) {
    const std::size_t offset = list.u32(4 + 4 * i);
    definitions_.try_emplace(list.name_at(offset), Definition{&list, offset});
  }
}

Image Art::blank(const Lump& source, int width, int height) {
  if (std::min(width, height) < 1 || std::max(width, height) > Material::kLargestSide) {
    source.reject(
        std::format("a picture is {}x{}, but each side must be from 1 to {}", width, height, Material::kLargestSide));
  }
  return {width, height};
}

// A patch is columns of posts: a first row, a length, and that many palette indices between two unused bytes.
void Art::stamp(const Lump& patch, Image& onto, int left, int top) const {
  constexpr int kEndOfColumn = 0xFF;
  if (const std::optional<Image> png = png_in(patch)) return paste(*png, onto, left, top);
  for (int x = std::max(left, 0); x < std::min(left + patch.i16(0), onto.width()); ++x) {
    int start = -1;
    for (std::size_t post = patch.u32(8 + 4 * static_cast<std::size_t>(x - left)); patch.u8(post) != kEndOfColumn;
         post += patch.u8(post + 1) + 4U) {
      // In patches taller than 254 rows, a post that seems to go back counts from the one before.
      const int given = patch.u8(post);
      start = given <= start ? start + given : given;
      if (top + start >= onto.height()) break;
      for (int y = top + start; const char index : patch.bytes(post + 3, patch.u8(post + 1))) {
        if (y >= 0 && y < onto.height()) onto.at(x, y) = palette_[static_cast<unsigned char>(index)];
        ++y;
      }
    }
  }
}

Image Art::decode_patch(const Lump& patch) const {
  if (std::optional<Image> png = png_in(patch)) return std::move(*png);
  Image image = blank(patch, patch.i16(0), patch.i16(2));
  stamp(patch, image, 0, 0);
  return image;
}

std::optional<Image> Art::compose(const std::string& name) const {
  if (const auto loose = loose_textures_.find(name); loose != loose_textures_.end())
    return decode_patch(*loose->second);
  const auto found = definitions_.find(name);
  if (found == definitions_.end()) return std::nullopt;
  const auto& [list, at] = found->second;
  // Doom wraps a texture at the largest power of two within its width.
  Image image = blank(*list, std::bit_floor(list->u16(at + 12)), list->u16(at + 14));
  for (std::size_t i = 0; i < list->u16(at + 20); ++i) {
    const std::size_t entry = at + 22 + 10 * i;
    const auto patch = lumps_.find(lumps_.at("PNAMES")->name_at(4 + std::size_t{8} * list->u16(entry + 4)));
    if (patch == lumps_.end()) return std::nullopt;
    stamp(*patch->second, image, list->i16(entry), list->i16(entry + 2));
  }
  return image;
}

std::optional<Image> Art::decode_flat(const std::string& name) const {
  const auto found = flat_lumps_.find(name);
  if (found == flat_lumps_.end()) return std::nullopt;
  if (std::optional<Image> png = png_in(*found->second)) return png;
  Image image = blank(*found->second, kFlatSide, kFlatSide);
  for (int i = 0; const char index : found->second->bytes(0, std::size_t{kFlatSide} * kFlatSide)) {
    image.at(i % kFlatSide, i / kFlatSide) = palette_[static_cast<unsigned char>(index)];
    ++i;
  }
  return image;
}

Index Art::add(const std::string& name, std::optional<Image> image, float metres_per_row) {
  if (!image) {
    missing_.insert(name);
    image = make_placeholder(name);
  }
  texels_ += image->area();
  if (texels_ > Material::kMostTexels)
    throw InputError(plan_.where,
                     std::format("its pictures pass the limit of {} pixels in all", Material::kMostTexels));
  const Vec2 size{static_cast<float>(image->width()) / kUnitsPerMetre,
                  static_cast<float>(image->height()) * metres_per_row};
  plan_.materials.push_back({.name = name, .image = std::move(*image), .size = size, .smooth = false});
  return static_cast<Index>(plan_.materials.size() - 1);
}

Index Art::wall(const std::string& name) {
  if (name.empty() || name.starts_with('-')) return kNone;
  const auto [entry, is_new] = walls_.try_emplace(name);
  if (is_new) entry->second = add(name, compose(name).or_else([&] { return decode_flat(name); }), kMetresPerHeightUnit);
  return entry->second;
}

Index Art::flat(const std::string& name) {
  if (name == "F_SKY1") return kNone;
  const auto [entry, is_new] = flats_.try_emplace(name);
  if (is_new) entry->second = add(name, decode_flat(name).or_else([&] { return compose(name); }), 1 / kUnitsPerMetre);
  return entry->second;
}

std::optional<Art::Sprite> Art::sprite(const std::string& name) {
  const auto found = lumps_.find(name + "0");
  if (found == lumps_.end()) return std::nullopt;
  const Lump& patch = *found->second;
  const auto [entry, is_new] = sprites_.try_emplace(name);
  if (is_new) entry->second = add(name, decode_patch(patch), kMetresPerHeightUnit);
  if (is_png(patch)) return Sprite{entry->second, 0.5F};
  // Doom draws a sprite's foot over the floor in front of it. Here the floor would hide it, so it is lifted instead.
  return Sprite{entry->second, static_cast<float>(patch.i16(4)) / static_cast<float>(patch.i16(0)),
                static_cast<float>(std::max(patch.i16(6) - patch.i16(2), 0)) * kMetresPerHeightUnit};
}

Sky Art::sky(const std::string& name) {
  constexpr int kFadingRows = 32;
  constexpr float kHorizonRow = 100;
  constexpr float kRowsPerSlope = 160 / 1.2F;
  constexpr float kColumnsPerTurn = 1024;
  const std::optional<Image> drawn = compose(name);
  if (!drawn) return {};
  const auto width = static_cast<float>(drawn->width());
  Colour zenith;
  for (int x = 0; x < drawn->width(); ++x) zenith = zenith + colour_of(drawn->at(x, 0)) * (1 / width);

  // Doom cannot look up, so above its picture the sky fades to one colour. Below, it repeats as it does in Doom.
  Image tall(drawn->width(), std::min(kFadingRows + 2 * drawn->height(), Material::kLargestSide));
  for (int y = 0; y < tall.height(); ++y) {
    const float kept = std::min(static_cast<float>(y) / kFadingRows, 1.0F);
    for (int x = 0; x < tall.width(); ++x) {
      tall.at(x, y) =
          to_pixel(colour_of(drawn->at(x, std::abs(y - kFadingRows) % drawn->height())) * kept + zenith * (1 - kept));
    }
  }
  const auto height = static_cast<float>(tall.height());
  return {add(name, std::move(tall), 1), kColumnsPerTurn / width, (kFadingRows + kHorizonRow) / height,
          kRowsPerSlope / height};
}

}  // namespace liminal::doom
