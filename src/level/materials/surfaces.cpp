// Materials that tile over walls, floors and ceilings.
#include "level/materials/brush.hpp"

namespace liminal::materials {
namespace {

// A skirting board with a rounded top, its shadow, and the grime that mops leave above it.
Colour with_skirting(const Spot& spot, Colour wall, Colour board) {
  constexpr float kTop = 0.105F;
  const float height = spot.at.y;
  const float grime = ramp(0.55F + 0.3F * spot.clouds(2, 1, 3), 0.05F, height);
  const float moulding = 0.16F * ramp(kTop - 0.022F, kTop - 0.006F, height) -
                         0.14F * ramp(0.007F, 0, std::abs(height - kTop + 0.028F)) - 0.5F * ramp(0.014F, 0, height);
  return blend(wall * (1 - 0.07F * grime - 0.2F * ramp(kTop + 0.01F, kTop, height)),
               board * (1 + moulding + 0.04F * spot.clouds(2, 16)), spot.within(height - kTop));
}

Colour emulsion(const Spot& spot) {
  return Colour{0.88F, 0.87F, 0.83F} *
         (1 + 0.012F * spot.clouds(1, 2) + 0.01F * spot.clouds(6, 6, 2) + 0.008F * spot.grain());
}

struct Pebble {
  float rim;    // how far inside its edge, in pebbles
  float shade;  // from -1 to 1, for the whole pebble
  Vec2 offset;  // from its middle
};

// A pattern of irregular cells that tiles.
class Pebbles {
 public:
  Pebbles(int across, int up) : across_(across), up_(up) {
    for (int y = -kBorder; y < up + kBorder; ++y) {
      for (int x = -kBorder; x < across + kBorder; ++x) {
        Random random(static_cast<std::uint32_t>((y + up) % up * 1000 + (x + across) % across));
        const Vec2 jitter{random.between(0.1F, 0.9F), random.between(0.1F, 0.9F)};
        seeds_.push_back({0, random.between(-1, 1), Vec2{static_cast<float>(x), static_cast<float>(y)} + jitter});
      }
    }
  }

  /// `share` may be a little outside 0 to 1.
  [[nodiscard]] Pebble at(Vec2 share) const {
    const Vec2 at{share.x * static_cast<float>(across_), share.y * static_cast<float>(up_)};
    const int pitch = across_ + 2 * kBorder;
    const Pebble* const corner =
        seeds_.data() + (static_cast<int>(at.y + kBorder - 1) * pitch + static_cast<int>(at.x + kBorder - 1));
    const Pebble* nearest = corner;
    float least = kInfinity;
    float next = kInfinity;
    for (const Pebble* row = corner; row < corner + std::ptrdiff_t{3} * pitch; row += pitch) {
      for (const Pebble& seed : std::span(row, 3)) {
        const float distance = dot(at - seed.offset, at - seed.offset);
        next = std::min(next, std::max(least, distance));
        nearest = distance < least ? &seed : nearest;
        least = std::min(least, distance);
      }
    }
    return {std::sqrt(next) - std::sqrt(least), nearest->shade, at - nearest->offset};
  }

 private:
  static constexpr int kBorder = 3;

  int across_;
  int up_;
  std::vector<Pebble> seeds_;
};

Vec2 warped(const Spot& spot, float by) { return spot.share + Vec2{spot.clouds(1, 1, 3), spot.clouds(1, 1, 5)} * by; }

Material skirted(Material material) {
  material.skirted = true;
  return material;
}

}  // namespace

Material wallpaper() {
  return skirted(paint({2, 2}, 512, [](const Spot& spot) {
    constexpr float kPeriod = 1.0F / 6;
    const float across = std::abs(off_grid(spot.at.x, kPeriod));
    const float chevron =
        spot.within(std::abs(off_grid(spot.at.y + across * 1.1F, kPeriod / 2)) - 0.009F) * spot.within(across - 0.024F);
    const float pinstripes =
        spot.within(std::abs(across - 0.043F) - 0.002F) + spot.within(std::abs(across - 0.054F) - 0.0012F);
    const float dots = spot.within(length({kPeriod / 2 - across, off_grid(spot.at.y, kPeriod / 4)}) - 0.005F);
    const float seam = spot.within(std::abs(off_grid(spot.at.x - kPeriod / 2, 4 * kPeriod)) - 0.001F);
    const Colour paper = blend({0.86F, 0.79F, 0.47F}, {0.83F, 0.76F, 0.43F}, spot.within(across - 0.043F));
    const Colour printed =
        blend(paper, {0.66F, 0.60F, 0.32F}, 0.5F * chevron + 0.4F * pinstripes + 0.3F * dots + 0.3F * seam);
    const float wear = 0.014F * spot.clouds(1, 2) + 0.012F * spot.clouds(8, 2, 1) + 0.012F * spot.grain();
    return with_skirting(spot, printed * (1 + wear), {0.66F, 0.57F, 0.36F});
  }));
}

Material plaster() {
  return skirted(
      paint({2, 2}, 256, [](const Spot& spot) { return with_skirting(spot, emulsion(spot), {0.80F, 0.79F, 0.76F}); }));
}

Material damask() {
  return skirted(paint({2, 2}, 400, [](const Spot& spot) {
    static constexpr Vec2 kRepeat{0.25F, 1.0F / 3};
    const auto sprig = [&](Vec2 shift) {
      const Vec2 at{std::abs(off_grid(spot.at.x + shift.x, kRepeat.x)), off_grid(spot.at.y + shift.y, kRepeat.y)};
      return std::min({outside_limb(at, {0, 0.03F}, {0, 0.075F}, 0.013F, 0.002F),
                       outside_limb(at, {0, -0.02F}, {0.04F, 0.025F}, 0.002F, 0.011F),
                       outside_limb(at, {0, -0.03F}, {0.034F, -0.04F}, 0.002F, 0.008F),
                       outside_limb(at, {0, -0.07F}, {0, 0.03F}, 0.003F, 0.002F)});
    };
    const float print = spot.within(std::min(sprig({}), sprig(kRepeat / 2)));
    const float tone = 1 - 0.17F * print + 0.025F * direction(360 * spot.at.x * 8).x + 0.015F * spot.clouds(1, 2) +
                       0.01F * spot.grain();
    return with_skirting(spot, Colour{0.9F, 0.87F, 0.8F} * tone, {0.6F, 0.5F, 0.42F});
  }));
}

Material steel() {
  return paint({1, 2}, 160, [](const Spot& spot) {
    const float seam = std::abs(off_grid(spot.at.x - 0.5F, 1));
    return Colour{0.62F, 0.64F, 0.66F} *
           (1 + 0.07F * spot.clouds(2, 0) + 0.035F * spot.clouds(20, 1, 2) - 0.6F * spot.within(seam - 0.004F));
  });
}

Material grass() {
  return paint({4, 4}, 320, [](const Spot& spot) {
    return blend({0.3F, 0.44F, 0.2F}, {0.5F, 0.56F, 0.28F},
                 0.5F + 0.4F * spot.clouds(1, 1) + 0.2F * spot.clouds(7, 7, 2)) *
           (1 + 0.16F * spot.grain());
  });
}

Material books() {
  return paint({2, 2}, 400, [](const Spot& spot) {
    constexpr float kShelf = 1.0F / 3;
    const float shelf = spot.at.y / kShelf;
    const float up = kShelf * (shelf - std::floor(shelf));
    const float along = 22 * spot.at.x + 0.3F * direction(360 * (4.5F * spot.at.x + per_tile(0, shelf))).x + 1;
    const float hue = per_tile(along, shelf);
    const float top = 0.25F + 0.04F * per_tile(along + 99, shelf);
    const Colour cloth = hue < 0 ? blend({0.5F, 0.17F, 0.13F}, {0.62F, 0.52F, 0.34F}, hue * hue)
                                 : blend({0.17F, 0.3F, 0.24F}, {0.18F, 0.22F, 0.36F}, hue);
    const Colour spine =
        blend(cloth, {0.8F, 0.68F, 0.38F}, 0.6F * spot.within(std::abs(std::abs(up - top + 0.07F) - 0.025F) - 0.003F));
    const Colour book =
        blend({0.07F, 0.05F, 0.04F}, spine * rounded(2 * (along - std::floor(along)) - 1), spot.within(up - top));
    const float wood = std::min(up - 0.028F, std::abs(off_grid(spot.at.x, 1)) - 0.02F);
    return blend(book, Colour{0.4F, 0.26F, 0.15F} * (1 + 0.1F * spot.clouds(2, 12)), spot.within(wood));
  });
}

Material whitewash() { return paint({2, 2}, 256, emulsion); }

Material carpet() {
  return paint({4, 4}, 512, [](const Spot& spot) {
    const float wetness = spot.clouds(1, 1, 1) + 0.2F * spot.clouds(5, 5);
    const Colour pile = blend({0.64F, 0.56F, 0.35F}, {0.53F, 0.45F, 0.27F}, 0.55F * ramp(0.15F, 0.8F, wetness));
    return pile * (1 + 0.075F * spot.grain() + 0.035F * spot.clouds(9, 9, 2) + 0.02F * spot.clouds(2, 3, 4));
  });
}

Material ceiling_tiles() {
  return paint({2, 2}, 512, [](const Spot& spot) {
    constexpr float kTile = 0.5F;
    const float from_bar = std::min(std::abs(off_grid(spot.at.x, kTile)), std::abs(off_grid(spot.at.y, kTile)));
    const float fissures = ramp(0.5F, 0.9F, 0.7F * spot.clouds(29, 17, 1) + 0.55F * spot.grain());
    const float age = 0.5F + 0.3F * per_tile(spot.at.x / kTile, spot.at.y / kTile) + 0.25F * spot.clouds(1, 1, 2);
    const Colour tile = blend({0.88F, 0.87F, 0.80F}, {0.82F, 0.79F, 0.68F}, age) *
                        (1 - 0.12F * fissures + 0.015F * spot.grain() - 0.38F * ramp(0.026F, 0.01F, from_bar));
    return blend(tile, {0.80F, 0.79F, 0.74F}, spot.within(from_bar - 0.011F));
  });
}

Material floorboards() {
  return paint({2, 2}, 512, [](const Spot& spot) {
    constexpr float kBoard = 0.125F;
    const float row = spot.at.y / kBoard;
    const float along = spot.at.x + per_tile(0, row) + 2;
    const float board = per_tile(std::fmod(along, 2.0F) + 1, row);
    const float figure = spot.clouds(1, 24, static_cast<int>(8 + 8 * board));
    const float joint = std::min(std::abs(off_grid(spot.at.y, kBoard)), std::abs(off_grid(along, 1)));
    const Colour wood = blend({0.60F, 0.42F, 0.25F}, {0.44F, 0.28F, 0.16F}, 0.5F + 0.25F * board + 0.3F * figure);
    return wood * (1 + 0.015F * spot.grain() - 0.55F * spot.within(joint - 0.0015F));
  });
}

Material lino() {
  return paint({2, 2}, 256, [](const Spot& spot) {
    const float x = off_grid(spot.at.x, 1);
    const float y = off_grid(spot.at.y, 1);
    const Colour square = x * y > 0 ? Colour{0.80F, 0.78F, 0.70F} : Colour{0.30F, 0.40F, 0.36F};
    return square *
           (1 + 0.03F * per_tile(spot.at.x * 2, spot.at.y * 2) + 0.04F * spot.clouds(3, 9) + 0.02F * spot.grain());
  });
}

Material concrete() {
  return paint({4, 4}, 512, [](const Spot& spot) {
    const float joint = std::min(std::abs(off_grid(spot.at.x, 2)), std::abs(off_grid(spot.at.y, 1)));
    const float tie_hole = length({off_grid(spot.at.x - 0.5F, 1), off_grid(spot.at.y - 0.5F, 1)});
    const float pores = ramp(0.96F, 1, spot.grain());
    const float tone = 0.05F * spot.clouds(1, 1) + 0.03F * spot.clouds(7, 1, 2) + 0.025F * spot.clouds(6, 6, 5) +
                       0.03F * per_tile(spot.at.x / 2, spot.at.y) + 0.025F * spot.grain();
    return Colour{0.62F, 0.61F, 0.58F} *
           (1 + tone - 0.13F * pores - 0.22F * spot.within(joint - 0.004F) - 0.35F * spot.within(tie_hole - 0.016F));
  });
}

Material brick() {
  return paint({2, 2}, 512, [](const Spot& spot) {
    constexpr Vec2 kBrick{0.25F, 1.0F / 12};
    const float course = spot.at.y / kBrick.y;
    const float along = std::fmod(spot.at.x + std::floor(course) * kBrick.x / 2, 2.0F);
    const float above_joint = off_grid(spot.at.y, kBrick.y);
    const float joint =
        std::min(std::abs(off_grid(along, kBrick.x)), std::abs(above_joint)) + 0.002F * spot.clouds(12, 12);
    const Colour clay = blend({0.66F, 0.36F, 0.26F}, {0.45F, 0.26F, 0.21F},
                              0.5F + 0.4F * per_tile(along / kBrick.x, course) + 0.25F * spot.clouds(4, 6, 1));
    const Colour mortar = Colour{0.66F, 0.63F, 0.57F} *
                          (1 - 0.35F * ramp(-0.002F, 0.006F, above_joint) * ramp(0.012F, 0.008F, above_joint));
    return blend(clay, mortar, spot.within(joint - 0.005F)) * (1 + 0.05F * spot.grain());
  });
}

Material pool_tiles() {
  return paint({1, 1}, 256, [](const Spot& spot) {
    constexpr float kTile = 1.0F / 6;
    const Vec2 corner{off_grid(spot.at.x - kTile / 2, kTile), off_grid(spot.at.y - kTile / 2, kTile)};
    const float edge = outside_box(corner, {}, {kTile / 2 - 0.003F, kTile / 2 - 0.003F}, 0.008F);
    const float glaze =
        0.018F * per_tile(spot.at.x / kTile, spot.at.y / kTile) + 0.9F * corner.y * ramp(-0.012F, 0, edge);
    return blend({0.58F, 0.64F, 0.63F}, Colour{0.86F, 0.92F, 0.91F} * (1 + glaze), spot.within(edge));
  });
}

Material pipes() {
  Material wall = concrete();
  return paint(wall.size, wall.image.width(), [&](const Spot& spot) {
    Colour colour = colour_of(wall.image.at(static_cast<int>(spot.number - 1) % wall.image.width(),
                                            static_cast<int>(spot.number - 1) / wall.image.width()));
    colour = colour * blend({1, 1, 1}, {0.62F, 0.74F, 0.66F}, spot.within(spot.at.y - 1.1F));
    const bool is_bracket = std::abs(off_grid(spot.at.x - 0.7F, 2)) < 0.03F;
    for (const auto& [height, radius, coat] : {std::tuple{2.05F, 0.085F, Colour{0.62F, 0.25F, 0.18F}},
                                               {1.82F, 0.045F, grey(0.7F)},
                                               {1.68F, 0.03F, {0.75F, 0.62F, 0.2F}}}) {
      const float across = (spot.at.y - height) / radius;
      colour = colour * (1 - 0.45F * ramp(1.6F, 0.6F, std::abs(across + 1.1F)));
      const float lit = 0.62F + 0.3F * across + 0.45F * ramp(0.5F, 0, std::abs(across - 0.35F));
      colour = blend(colour, (is_bracket ? grey(0.35F) : coat) * (lit + 0.08F * spot.clouds(3, 9)),
                     spot.within(std::abs(spot.at.y - height) - radius));
    }
    return colour;
  });
}

Material rock() {
  return paint({4, 4}, 320, [slabs = Pebbles(4, 9)](const Spot& spot) {
    const Pebble slab = slabs.at(warped(spot, 0.035F));
    const float relief = spot.clouds(3, 5, 2) - Spot{.share = spot.share + Vec2{0, 0.004F}}.clouds(3, 5, 2);
    const float crack = ramp(0.09F, 0, slab.rim) * ramp(-0.4F, 0.3F, spot.clouds(2, 2, 7));
    return Colour{0.66F, 0.64F, 0.61F} * (1 + 0.05F * slab.shade + 0.13F * slab.offset.y + 0.09F * spot.clouds(1, 4) +
                                          0.22F * relief + 0.03F * spot.grain() - 0.42F * crack);
  });
}

Material gravel() {
  return paint({4, 4}, 320, [stones = Pebbles(34, 34)](const Spot& spot) {
    const Pebble stone = stones.at(spot.share);
    const float bare = ramp(0.15F, 0.4F, stone.rim) * ramp(0, 0.3F, spot.clouds(1, 1, 4) + 0.45F * stone.shade - 0.1F);
    const Colour sand = Colour{0.6F, 0.57F, 0.51F} * (1 + 0.07F * spot.clouds(2, 2) + 0.06F * spot.grain());
    return blend(sand, grey(0.58F + 0.1F * stone.shade + 0.3F * stone.offset.y), bare);
  });
}

Material water() {
  return paint({4, 4}, 256, [ripples = Pebbles(9, 9)](const Spot& spot) {
    const float glint = ramp(0.22F, 0, ripples.at(warped(spot, 0.05F)).rim);
    return blend(Colour{0.3F, 0.62F, 0.68F} * (1 + 0.08F * spot.clouds(1, 1)), {0.72F, 0.93F, 0.93F},
                 0.45F * glint * glint);
  });
}

}  // namespace liminal::materials
