#include "formats/board/palette.hpp"

#include <map>

namespace liminal {
namespace {

using board::Picture;

// Red, green, blue and alpha, from 0 to 255, the colours multiplied by alpha.
using Shade = std::array<std::uint8_t, 4>;
using Mean = std::array<double, 4>;

struct Swatch {
  Shade shade;
  double weight = 0;
};

// Each texel is the mean of the area that it covers. They go column by column.
std::vector<Shade> resampled(const World& world, const MipLevel& from, int width, int height) {
  // Calls `visit(source, share)` for the texels under one of `count`.
  const auto for_each_under = [](int place, int count, int sources, auto visit) {
    for (int source = place * sources / count; source * count < (place + 1) * sources; ++source) {
      const int covered =
          std::min((place + 1) * sources, (source + 1) * count) - std::max(place * sources, source * count);
      visit(source, static_cast<double>(covered) / sources);
    }
  };
  std::vector<Shade> shades;
  for (int i = 0; i < width * height; ++i) {
    Mean sum{0.5, 0.5, 0.5, 0.5};
    for_each_under(i % height, height, from.height, [&](int y, double down) {
      for_each_under(i / height, width, from.width, [&](int x, double across) {
        const Pixel texel = world.texels[from.first_texel + static_cast<Index>(y * from.pitch() + x)];
        for (std::size_t channel = 0; const unsigned shift : {16U, 8U, 0U, 24U})
          sum[channel++] += (texel >> shift & 0xFFU) * across * down;
      });
    });
    std::ranges::transform(sum, shades.emplace_back().begin(),
                           [](double value) { return static_cast<std::uint8_t>(value); });
  }
  return shades;
}

// Swatches that will share a colour.
struct Cluster {
  explicit Cluster(std::span<Swatch> members) : swatches(members) {
    double weight = 0;
    for (const Swatch& swatch : swatches) weight += swatch.weight;
    for (std::size_t channel = 0; channel < mean.size(); ++channel) {
      double spread = 0;
      for (const auto& [shade, share] : swatches) mean[channel] += shade[channel] * share / weight;
      for (const auto& [shade, share] : swatches) spread += std::pow(shade[channel] - mean[channel], 2) * share;
      if (spread <= error || swatches.size() == 1) continue;
      error = spread;
      widest = channel;
    }
  }

  std::span<Swatch> swatches;
  Mean mean{};
  double error = 0;
  std::size_t widest = 0;
};

// Splits the cluster with the most error at its mean, until there are enough.
std::vector<Mean> choose_colours(std::vector<Swatch> swatches) {
  // What is clear must stay so, or a sprite would stand in a faint box.
  const bool has_clear = swatches.size() > 1 && swatches.front().shade == Shade{};
  std::vector clusters{Cluster(std::span(swatches).subspan(has_clear ? 1 : 0))};
  if (has_clear) clusters.emplace_back(std::span(swatches).first(1));
  while (clusters.size() < Picture::kColours) {
    Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
    if (worst.error < 1e-6) break;
    const std::span<Swatch> upper = std::ranges::stable_partition(
        worst.swatches, [&](const Swatch& swatch) { return swatch.shade[worst.widest] < worst.mean[worst.widest]; });
    worst = Cluster(worst.swatches.first(worst.swatches.size() - upper.size()));
    clusters.emplace_back(upper);
  }
  std::vector<Mean> colours(clusters.size());
  std::ranges::transform(clusters, colours.begin(), &Cluster::mean);
  return colours;
}

std::uint8_t nearest_texel(const std::vector<Mean>& colours, Shade shade) {
  const auto distance = [&](const Mean& colour) {
    double sum = 0;
    for (std::size_t channel = 0; channel < shade.size(); ++channel)
      sum += std::pow(colour[channel] - shade[channel], 2);
    return sum;
  };
  return static_cast<std::uint8_t>((std::ranges::min_element(colours, {}, distance) - colours.begin()) *
                                   Picture::kTexelStep);
}

void set_palette(const std::vector<Mean>& colours, Picture& picture) {
  double brightest = 0.5;
  for (std::size_t i = 0; i < colours.size(); ++i) {
    const double alpha = std::max(colours[i][3], 1.0);
    picture.alphas[i] = static_cast<std::uint8_t>(std::lround(colours[i][3] / 255 * Picture::kOpaque));
    for (std::size_t channel = 0; channel < Picture::kWhite.size(); ++channel) {
      const double value = std::round(std::min(colours[i][channel] / alpha, 1.0) * Picture::kWhite[channel]);
      picture.channels[channel][i] = static_cast<std::uint32_t>(value) << 16U;
      brightest = std::max(brightest, value / Picture::kWhite[channel]);
    }
  }
  picture.headroom = static_cast<std::uint32_t>(Chart::kUnit / brightest);
}

// Rounded up, unless it is only just over a power of two.
int bits_for(int texels) {
  return std::clamp(static_cast<int>(std::bit_width(static_cast<unsigned>(texels * 5 / 6))), 1, Picture::kMostBits);
}

}  // namespace

Picture palettised(const World& world, const Texture& texture, int width, int height, int most_texels,
                   std::vector<std::uint8_t>& texels) {
  Picture picture{.width_bits = bits_for(width), .height_bits = bits_for(height)};
  while (1 << (picture.width_bits + picture.height_bits) > most_texels) {
    const bool is_finer_across = (height << picture.width_bits) > (width << picture.height_bits);
    --(picture.height_bits == 1 || (is_finer_across && picture.width_bits > 1) ? picture.width_bits
                                                                               : picture.height_bits);
  }
  picture.last_level = std::max(picture.width_bits, picture.height_bits) - 1;

  std::vector<Shade> shades;
  std::map<Shade, double> weights;
  for (int level = 0; level <= picture.last_level; ++level) {
    picture.first_texels[static_cast<std::size_t>(level)] = static_cast<Index>(texels.size() + shades.size());
    for (const Shade shade :
         resampled(world, world.mip_levels[texture.levels.first], 1 << std::max(picture.width_bits - level, 1),
                   1 << std::max(picture.height_bits - level, 1))) {
      weights[shades.emplace_back(shade)] += 1 << level;  // a small level covers as much of the screen as a large one
    }
  }
  std::vector<Swatch> swatches;
  for (const auto& [shade, weight] : weights) swatches.push_back({shade, weight});
  const std::vector<Mean> colours = choose_colours(swatches);
  std::map<Shade, std::uint8_t> nearest;
  for (const Swatch& swatch : swatches) nearest[swatch.shade] = nearest_texel(colours, swatch.shade);
  for (const Shade shade : shades) texels.push_back(nearest[shade]);
  set_palette(colours, picture);
  return picture;
}

}  // namespace liminal
