#include "level/materials/built_in.hpp"

#include <array>
#include <mutex>
#include <ranges>

#include "draw/sketch.hpp"
#include "level/materials/brush.hpp"

namespace liminal {
namespace {

using namespace materials;

struct Recipe {
  std::string_view name;
  Material (*make)();
  Sound footstep = Sound::kStone;
};

constexpr auto kRecipes = std::to_array<Recipe>({
    {"plain", [] { return Material{.image = Image(1, 1, 0xFFFFFFFF)}; }},
    {"wallpaper", wallpaper},
    {"carpet", carpet, Sound::kCarpet},
    {"ceiling_tiles", ceiling_tiles},
    {"plaster", plaster},
    {"whitewash", whitewash},
    {"floorboards", floorboards, Sound::kWood},
    {"lino", lino, Sound::kTile},
    {"concrete", concrete},
    {"brick", brick},
    {"pool_tiles", pool_tiles, Sound::kTile},
    {"pipes", pipes},
    {"rock", rock},
    {"gravel", gravel, Sound::kGravel},
    {"water", water, Sound::kSplash},
    {"damask", damask},
    {"steel", steel, Sound::kTile},
    {"grass", grass, Sound::kCarpet},
    {"books", books},
    {"rug", rug, Sound::kCarpet},
    {"dolls_house", dolls_house},
    {"button", button},
    {"clock", clock_face},
    {"window", window},
    {"portrait", portrait},
    {"extinguisher", extinguisher},
    {"stain", stain_mark},
    {"arrow", arrow},
    {"figure", figure},
    {"key", key},
    {"telephone", telephone},
    {"duck", duck},
    {"tree", tree},
    {"pendant", pendant},
    {"grate", grate},
    {"glass", glass},
    {"door", door},
    {"exit_sign", exit_sign},
    {"painting", painting},
    {"plant", plant},
    {"cone", cone},
    {"lamp", lamp},
    {"lantern", lantern},
    {"chair", chair},
    {"crystals", crystals},
    {"stalagmite", stalagmite},
    {"evening", make_default_sky},
});

}  // namespace

std::vector<std::string_view> built_in_material_names() {
  std::vector<std::string_view> names;
  for (const Recipe& recipe : kRecipes) names.push_back(recipe.name);
  return names;
}

std::optional<Material> make_built_in_material(std::string_view name) {
  const auto* const recipe = std::ranges::find(kRecipes, name, &Recipe::name);
  if (recipe == kRecipes.end()) return std::nullopt;
  // Painting takes longer than the rest of loading a small level, and a level is loaded again each time it is saved.
  static std::mutex mutex;
  static std::array<std::optional<Material>, kRecipes.size()> painted;
  const std::scoped_lock lock(mutex);
  std::optional<Material>& material = painted[static_cast<std::size_t>(recipe - kRecipes.begin())];
  if (!material) {
    material = recipe->make();
    material->name = material->recipe.built_in = name;
    material->footstep = recipe->footstep;
  }
  return material;
}

Material make_default_sky() {
  return paint({2, 1}, 512, [](const Spot& spot) {
    const float up = 2 * spot.share.y - 1;
    const Colour clear = blend({0.80F, 0.72F, 0.64F}, {0.22F, 0.33F, 0.52F}, ramp(-0.1F, 0.7F, up));
    const float cloud = ramp(0, 0.8F, spot.clouds(2, 6)) * ramp(0.95F, 0.4F, up) * ramp(0, 0.15F, up);
    return blend(clear, {0.78F, 0.74F, 0.74F}, 0.55F * cloud);
  });
}

Image make_placeholder(std::string_view name) {
  constexpr int kSide = 64;
  unsigned hash = 0;
  for (const char letter : name) hash = hash * 31 + static_cast<unsigned char>(letter);
  const Colour tone = Colour{0.42F, 0.42F, 0.42F} + colour_of(hash * 0x9E3779B9U >> 8U) * 0.2F;
  Image image(kSide, kSide);
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const float shade = x / 32 == y / 32 ? 1 : 0.88F;
      image.at(x, y) = to_pixel(tone * (x % 32 == 0 || y % 32 == 0 ? 0.7F : shade));
    }
  }
  return image;
}

Material make_sign(std::string_view text, SignStyle style) {
  constexpr int kWidth = 384;
  constexpr Colour kInk{0.12F, 0.1F, 0.1F};
  constexpr float kLargestLetter = 60;
  constexpr float kLineSpacing = 1.7F;
  float letter = kLargestLetter;
  float lines = 0;
  for (const auto line : std::views::split(text, '\n')) {
    letter = std::min(letter, 0.86F * kWidth / std::max(text_width(std::string_view(line), 1), 1.0F));
    ++lines;
  }
  const float height = std::ceil(letter * (kLineSpacing * lines + 0.9F)) / kWidth;
  Material sign = paint({1, height}, kWidth, [&](const Spot& spot) {
    const float edge = outside_box(spot.at, {0.5F, height / 2}, {0.495F, height / 2 - 0.005F}, 0.02F);
    if (style == SignStyle::kPaint) return Paint{kInk, 0};
    if (style == SignStyle::kPaper)
      return Paint{Colour{0.93F, 0.91F, 0.84F} * (1 + 0.03F * spot.clouds(1, 1) - 0.2F * ramp(-0.02F, 0, edge)),
                   spot.within(edge)};
    return Paint{Colour{0.17F, 0.16F, 0.14F} * (1 + ramp(-0.012F, 0, edge)), spot.within(edge)};
  });
  float baseline = letter * 1.75F;
  for (const auto line : std::views::split(text, '\n')) {
    const float left = (kWidth - text_width(std::string_view(line), letter)) / 2;
    draw_text(sign.image.canvas(), std::string_view(line), {left, baseline}, letter,
              {style == SignStyle::kPlate ? Colour{0.93F, 0.91F, 0.84F} : kInk});
    baseline += letter * kLineSpacing;
  }
  sign.recipe.sign = text;
  sign.recipe.style = style;
  return sign;
}

}  // namespace liminal
