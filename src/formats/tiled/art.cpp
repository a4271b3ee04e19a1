#include "formats/tiled/art.hpp"

#include <charconv>
#include <format>

#include "formats/pictures.hpp"
#include "level/materials/built_in.hpp"

namespace liminal::tiled {
namespace {

constexpr int kLargestSheet = 16384;

Image drawn(int width, int height, auto pixel_at) {
  Image image(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.at(x, y) = pixel_at(x, y);
  }
  return image;
}

// The diagonal flip comes first.
Image flipped(const Image& from, Gid flags) {
  const bool transposed = (flags & kTransposed) != 0;
  const int width = transposed ? from.height() : from.width();
  const int height = transposed ? from.width() : from.height();
  return drawn(width, height, [&](int x, int y) {
    if ((flags & kFlippedAcross) != 0) x = width - 1 - x;
    if ((flags & kFlippedDown) != 0) y = height - 1 - y;
    return transposed ? from.at(y, x) : from.at(x, y);
  });
}

Region painted_part(const Image& image) {
  int left = image.width();
  int top = image.height();
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (alpha_of(image.at(x, y)) < 128) continue;
      std::tie(left, top, right, bottom) =
          std::tuple(std::min(left, x), std::min(top, y), std::max(right, x + 1), y + 1);
    }
  }
  return right > 0 ? Region{left, top, right - left, bottom - top} : Region{0, 0, image.width(), image.height()};
}

Colour mean_of(const Image& image) {
  Colour sum{0.5F, 0.5F, 0.5F};
  float weight = 1;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const auto alpha = static_cast<float>(alpha_of(image.at(x, y)));
      sum = sum + colour_of(image.at(x, y)) * alpha;
      weight += alpha;
    }
  }
  return sum * (1 / weight);
}

}  // namespace

void Art::count(const Image& image) {
  texels_ += image.area();
  if (texels_ > 2 * Material::kMostTexels)
    throw InputError(map_.where,
                     std::format("its pictures pass the limit of {} pixels in all", 2 * Material::kMostTexels));
}

const Image& Art::sheet(const std::filesystem::path& file, const std::string& colour_key) {
  const auto [entry, is_new] = sheets_.try_emplace(file);
  Image& image = entry->second;
  if (!is_new) return image;
  plan_.files.push_back(file.string());
  try {
    image = read_picture(file, kLargestSheet);
  } catch (const InputError& error) {
    missing_.insert(error.what());
  }
  count(image);
  if (colour_key.size() < 6) return image;
  Pixel key = 0;
  std::from_chars(&colour_key[colour_key.size() - 6], colour_key.data() + colour_key.size(), key, 16);
  return image = drawn(image.width(), image.height(),
                       [&](int x, int y) { return (image.at(x, y) & 0xFFFFFFU) == key ? 0 : image.at(x, y); });
}

std::optional<Image> Art::cut_out(Gid number) {
  const TileInfo& info = map_.info_of(number);
  if (map_.tilesets.empty() || (info.image.empty() && map_.tileset_of(number).image.empty())) {
    missing_.insert("a tileset with no image");
    return std::nullopt;
  }
  const Tileset& set = map_.tileset_of(number);
  const Image& image = sheet(info.image.empty() ? set.image : info.image, set.colour_key);
  if (image.area() == 0) return std::nullopt;
  Region region = info.region.width > 0 ? info.region : Region{0, 0, image.width(), image.height()};
  if (info.image.empty()) {
    const int columns =
        std::max((image.width() - set.margin + set.spacing) / std::max(set.tile_width + set.spacing, 1), 1);
    const auto id = static_cast<int>(number - set.first);
    const std::int64_t top = set.margin + std::int64_t{id / columns} * (set.tile_height + set.spacing);
    region = {set.margin + id % columns * (set.tile_width + set.spacing),
              static_cast<int>(std::min<std::int64_t>(top, kLargestSheet)), set.tile_width, set.tile_height};
  }
  if (std::min({region.x, region.y, region.width - 1, region.height - 1}) < 0 ||
      region.x + region.width > image.width() || region.y + region.height > image.height() ||
      std::max(region.width, region.height) > Material::kLargestSide) {
    missing_.insert(
        std::format("tile {} of \"{}\", which is outside its image or over 4096 pixels", number - set.first, set.name));
    return std::nullopt;
  }
  return drawn(region.width, region.height, [&](int x, int y) { return image.at(region.x + x, region.y + y); });
}

const Image& Art::picture(Gid gid) {
  const auto [entry, is_new] = pictures_.try_emplace(gid);
  if (is_new) {
    const std::optional<Image> whole = cut_out(gid & kNumberBits);
    entry->second = whole ? flipped(*whole, gid) : make_placeholder(std::to_string(gid & kNumberBits));
    count(entry->second);
  }
  return entry->second;
}

Image Art::square(std::span<const Coat> coats, bool is_wall) {
  const Image& first = picture(coats.front().gid);
  const bool is_diamond = map_.is_isometric && !is_wall;
  const Region extent = is_wall ? painted_part(first) : Region{0, 0, first.width(), first.width()};
  Image image(extent.width, extent.height, to_pixel(mean_of(first) * 0.8F));
  for (const auto& [gid, layer] : coats) {
    const Image& source = picture(gid);
    Region part = is_wall && coats.size() == 1 ? painted_part(source) : Region{0, 0, source.width(), source.height()};
    if (is_diamond) {
      part.height =
          static_cast<int>(std::clamp(part.width * map_.tile_pixels.y / map_.tile_pixels.x, 1.0, 1.0 * part.height));
      const double drop = map_.tilesets.empty() ? 0 : map_.tileset_of(gid).offset.y;
      part.y = static_cast<int>(
          std::clamp(source.height() - part.height - drop, 0.0, 1.0 * (source.height() - part.height)));
    }
    image = drawn(image.width(), image.height(), [&](int x, int y) {
      Point share{(x + 0.5) / image.width(), (y + 0.5) / image.height()};
      if (is_diamond) share = {(1 + share.x - share.y) / 2, (share.x + share.y) / 2};
      const Pixel over =
          source.at(part.x + static_cast<int>(share.x * part.width), part.y + static_cast<int>(share.y * part.height));
      const float alpha = static_cast<float>(alpha_of(over)) / 255 * layer->opacity;
      return to_pixel(colour_of(over) * layer->tint * alpha + colour_of(image.at(x, y)) * (1 - alpha));
    });
  }
  return image;
}

}  // namespace liminal::tiled
