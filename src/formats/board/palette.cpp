#include "formats/board/palette.hpp"

#include <map>
#include <optional>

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

// Sets the picture's tint to the brightest of each channel, and scales the colours up by as much.
board::Palette palette_of(std::vector<Mean> colours, Picture& picture) {
  board::Palette palette;
  std::array<double, 3> brightest{1e-3, 1e-3, 1e-3};
  for (std::size_t i = 0; Mean& colour : colours) {
    palette.alphas[i++] = static_cast<std::uint8_t>(std::lround(colour[3] / 255 * Picture::kOpaque));
    for (std::size_t channel = 0; channel < brightest.size(); ++channel) {
      colour[channel] = std::min(colour[channel] / std::max(colour[3], 1.0), 1.0);
      brightest[channel] = std::max(brightest[channel], colour[channel]);
    }
  }
  for (std::size_t channel = 0; channel < brightest.size(); ++channel) {
    for (std::size_t i = 0; i < colours.size(); ++i)
      palette.channels[channel][i] =
          static_cast<std::uint32_t>(std::lround(colours[i][channel] / brightest[channel] * Picture::kWhite)) << 16U;
  }
  picture.tint = {static_cast<float>(brightest[0]), static_cast<float>(brightest[1]), static_cast<float>(brightest[2])};
  return palette;
}

Colour colour_of(Shade shade) {
  return Colour{static_cast<float>(shade[0]), static_cast<float>(shade[1]), static_cast<float>(shade[2])} *
         (1.0F / 255);
}

// How many times the tint is nearest to a colour.
float share_of(Colour tint, Colour colour) {
  const auto sum = [](Colour product) { return product.r + product.g + product.b; };
  return sum(tint * colour) / std::max(sum(tint * tint), 1e-9F);
}

// The colour that all are shades of, if RGB565 could hardly tell, scaled to the brightest of them.
std::optional<Colour> common_tint(std::span<const Swatch> swatches, const Mean& mean) {
  constexpr float kUsualError = 3.0F / 255;
  constexpr float kWorstError = 14.0F / 255;
  const Colour tint{static_cast<float>(mean[0] / 255), static_cast<float>(mean[1] / 255),
                    static_cast<float>(mean[2] / 255)};
  double excess = 0;
  float brightest = 1e-3F;
  for (const auto& [shade, weight] : swatches) {
    const float share = share_of(tint, colour_of(shade));
    const Colour off = colour_of(shade) + tint * -share;
    const float error = std::max({std::abs(off.r), std::abs(off.g), std::abs(off.b)});
    if (shade[3] < 255 || error > kWorstError) return std::nullopt;
    excess += (error - kUsualError) * weight;
    brightest = std::max(brightest, share);
  }
  const Colour top = tint * brightest;
  if (excess > 0) return std::nullopt;
  return Colour{std::min(top.r, 1.0F), std::min(top.g, 1.0F), std::min(top.b, 1.0F)};
}

// Rounded up, unless it is only just over a power of two.
int bits_for(int texels) {
  return std::clamp(std::bit_width(static_cast<unsigned>(texels * 5 / 6)), 1, Picture::kMostBits);
}

}  // namespace

// Tints of one picture come to the same shades, give or take rounding.
void BoardTextures::share_with_twin() {
  Picture& newest = pictures.back();
  const std::span own = std::span(texels).subspan(newest.first_texels[0]);
  const auto is_twin = [&](const Picture& other) {
    return other.palette == kNone && other.width_bits == newest.width_bits && other.height_bits == newest.height_bits &&
           std::equal(own.begin(), own.end(), &texels[other.first_texels[0]],
                      [](int a, int b) { return std::abs(a - b) <= 2; });
  };
  const Picture& twin = *std::ranges::find_if(pictures, is_twin);
  if (&twin == &newest) return;
  texels.resize(newest.first_texels[0]);
  newest.first_texels = twin.first_texels;
}

void BoardTextures::add(const World& world, const Texture& texture, int width, int height, int most_texels) {
  Picture& picture = pictures.emplace_back(Picture{.width_bits = bits_for(width), .height_bits = bits_for(height)});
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
  const Mean mean = Cluster(swatches).mean;
  if (const std::optional<Colour> tint = common_tint(swatches, mean)) {
    picture.tint = *tint;
    // What rounding leaves over goes to the next texel, so that a gentle texture shows no contours.
    constexpr float kSteps = static_cast<float>(Picture::kWhite) / Picture::kShadeStep;
    for (float owed = 0; const Shade shade : shades) {
      owed += std::min(share_of(*tint, colour_of(shade)), 1.0F) * kSteps;
      owed -= static_cast<float>(texels.emplace_back(std::clamp(std::round(owed), 0.0F, kSteps)));
    }
    picture.mean_shade = texels.back();
    share_with_twin();
    return;
  }
  const auto is_faint = [](const Swatch& swatch) { return swatch.shade[3] > 0 && swatch.shade[3] < 128; };
  picture.is_veil = std::ranges::all_of(swatches, is_faint);
  const std::vector<Mean> colours = picture.is_veil ? std::vector{mean} : choose_colours(swatches);
  std::map<Shade, std::uint8_t> nearest;
  for (const Swatch& swatch : swatches) nearest[swatch.shade] = nearest_texel(colours, swatch.shade);
  for (const Shade shade : shades) texels.push_back(nearest[shade]);
  picture.palette = static_cast<Index>(palettes.size());
  palettes.push_back(palette_of(colours, picture));
}

}  // namespace liminal
