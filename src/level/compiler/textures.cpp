#include <array>

#include "level/compiler/stages.hpp"

namespace liminal::compiler {
namespace {

// Blue, green, red and alpha, from 0 to 255, the colours multiplied by alpha.
using Texel = std::array<float, 4>;

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<Texel> texels;

  [[nodiscard]] const Texel& at(int x, int y) const { return texels.data()[y * width + x]; }
};

Picture premultiplied(const Image& image) {
  Picture picture{image.width(), image.height(), {}};
  picture.texels.reserve(image.area());
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const Pixel pixel = image.at(x, y);
      const auto alpha = static_cast<float>(alpha_of(pixel));
      const auto channel = [&](unsigned shift) { return static_cast<float>(pixel >> shift & 0xFFU) * alpha / 255; };
      picture.texels.push_back({channel(0), channel(8), channel(16), alpha});
    }
  }
  return picture;
}

// Halves the width with a box filter, which at an odd width takes parts of texels, and swaps the axes.
Picture halved_and_transposed(const Picture& from) {
  Picture to{from.height, std::max(from.width / 2, 1), {}};
  to.texels.resize(static_cast<std::size_t>(to.width) * static_cast<std::size_t>(to.height));
  for (int x = 0; x < to.height; ++x) {
    // In units of 1 / to.height of a source texel.
    const int start = x * from.width;
    const int end = start + from.width;
    for (int source = start / to.height; source * to.height < end; ++source) {
      const int covered = std::min(end, (source + 1) * to.height) - std::max(start, source * to.height);
      const float weight = static_cast<float>(covered) / static_cast<float>(from.width);
      for (int y = 0; y < from.height; ++y) {
        Texel& sum = to.texels.data()[x * to.width + y];
        for (std::size_t channel = 0; channel < 4; ++channel) sum[channel] += from.at(source, y)[channel] * weight;
      }
    }
  }
  return to;
}

// Repeats or blends texels to make the width `factor` times as large, and swaps the axes.
Picture widened_and_transposed(const Picture& from, int factor, bool smooth) {
  Picture to{from.height, from.width * factor, {}};
  for (int x = 0; x < to.height; ++x) {
    const int halves = 2 * x + 1 - factor + 2 * to.height;  // past the centre of a source texel
    const float weight = static_cast<float>(halves % (2 * factor)) / static_cast<float>(2 * factor);
    for (int y = 0; y < from.height; ++y) {
      Texel texel = from.at(x / factor, y);
      for (std::size_t channel = 0; smooth && channel < 4; ++channel) {
        const int left = halves / (2 * factor);
        texel[channel] =
            std::lerp(from.at(left % from.width, y)[channel], from.at((left + 1) % from.width, y)[channel], weight);
      }
      to.texels.push_back(texel);
    }
  }
  return to;
}

// Light is applied to texels, so large ones would show it in steps.
Picture fine_enough_for_light(Picture picture, const Material& material) {
  constexpr float kLargestTexel = 0.035F;
  constexpr int kLargestSide = 512;
  const auto factor = [](float metres, int texels) {
    const float wanted = std::min(std::ceil(metres / static_cast<float>(texels) / kLargestTexel), 1.0F * kLargestSide);
    return std::max(std::min(static_cast<int>(wanted), kLargestSide / texels), 1);
  };
  const int across = factor(material.size.x, picture.width);
  const int up = factor(material.size.y, picture.height);
  if (across == 1 && up == 1) return picture;
  return widened_and_transposed(widened_and_transposed(picture, across, material.smooth), up, material.smooth);
}

void add_level(const Picture& picture, WorldArrays& arrays) {
  const MipLevel level{static_cast<Index>(arrays.texels.size()), picture.width, picture.height};
  arrays.mip_levels.push_back(level);
  arrays.texels.resize(arrays.texels.size() + static_cast<std::size_t>(level.pitch() * (level.height + 1)));
  Pixel* row = &arrays.texels[level.first_texel];
  for (int y = 0; y <= level.height; ++y, row += level.pitch()) {
    for (int x = 0; x < level.width; ++x) {
      const Texel& texel = picture.at(x, y % level.height);
      const auto byte = [&](unsigned channel) {
        return static_cast<Pixel>(static_cast<int>(2 * texel[channel] + 1) / 2) << 8 * channel;
      };
      row[x] = byte(0) | byte(1) | byte(2) | byte(3);
    }
    for (int x = level.width; x < level.pitch(); ++x) row[x] = row[x - level.width];
  }
}

}  // namespace

void add_texture(const Material& material, bool lit, WorldArrays& arrays) {
  const auto first = static_cast<Index>(arrays.mip_levels.size());
  Picture picture = premultiplied(material.image);
  if (lit) picture = fine_enough_for_light(std::move(picture), material);
  for (;; picture = halved_and_transposed(halved_and_transposed(picture))) {
    add_level(picture, arrays);
    if (picture.width == 1 && picture.height == 1) break;
  }
  const Slice levels{first, static_cast<Index>(arrays.mip_levels.size()) - first};
  arrays.textures.push_back({.levels = levels, .smooth = material.smooth, .skirted = material.skirted});
}

namespace {

void join_textures(const Plan& plan, std::vector<WorldArrays>& made, WorldArrays& arrays) {
  std::size_t texels = 0;
  for (const WorldArrays& one : made) texels += one.texels.size();
  arrays.texels.reserve(texels);
  for (WorldArrays& one : made) {
    const Material& material = plan.materials[arrays.textures.size()];
    Texture& texture = arrays.textures.emplace_back(one.textures.front());
    texture.levels.first = static_cast<Index>(arrays.mip_levels.size());
    texture.hidden = material.hidden;
    texture.footstep = material.footstep;
    for (const MipLevel& level : one.mip_levels)
      arrays.mip_levels.emplace_back(level).first_texel += static_cast<Index>(arrays.texels.size());
    arrays.texels.insert(arrays.texels.end(), one.texels.begin(), one.texels.end());
    one = {};
  }
}

}  // namespace

void add_textures(const Plan& plan, WorldArrays& arrays, Agenda& agenda) {
  const auto made = std::make_shared<std::vector<WorldArrays>>(plan.materials.size());
  agenda.share_out(made->size(), 1, [&plan, made, surfaces = agenda.options.surfaces](std::size_t index, std::size_t) {
    const Material blank{.image = Image(1, 1)};
    add_texture(surfaces ? plan.materials[index] : blank, plan.is_lit() && surfaces, (*made)[index]);
  });
  agenda.steps.emplace_back([&, made] { join_textures(plan, *made, arrays); });
}

}  // namespace liminal::compiler
