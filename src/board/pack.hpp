// A level as it lies in flash: a head, and then each array as a count and its items, padded to whole words.
// Every field is four bytes or fewer, so the items are laid out alike on the desktop that writes them and on a board.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <expected>

#include "liminal/body.hpp"

namespace liminal::board {

static_assert(std::endian::native == std::endian::little);

/// A texture with a byte for each texel. Its sides are powers of two, and its texels go column by column.
struct Picture {
  static constexpr std::size_t kColours = 64;
  static constexpr int kMostBits = 8;
  static constexpr unsigned kTexelStep = 4;
  static constexpr unsigned kShadeStep = 4;
  static constexpr unsigned kWhite = 248;  ///< the top of five bits, at eight
  static constexpr unsigned kOpaque = 32;

  bool is_veil = false;  ///< it is as faint as glass, and is drawn as one colour
  Colour tint{1, 1, 1};  ///< multiplies its colours, which are scaled up to reach `kWhite`
  int width_bits = 1;
  int height_bits = 1;
  int last_level = 0;  ///< each mip level has half the sides of the one before, down to two texels
  std::array<Index, kMostBits> first_texels{};
  /// With one, a texel is its colour's number times `kTexelStep`, which makes it an offset into a channel. With none,
  /// all its colours are shades of the tint and a texel is how bright, in `kShadeStep`, which is quicker to draw.
  Index palette = kNone;
  int mean_shade = 0;
};

struct Palette {
  /// Red, green and blue, in the upper half of each word. They are not multiplied by alpha.
  std::array<std::array<std::uint32_t, Picture::kColours>, 3> channels{};
  std::array<std::uint8_t, Picture::kColours> alphas{};
};

struct Head {
  static constexpr std::array<char, 8> kMark{'L', 'I', 'M', 'B', 'O', 'A', 'R', 'D'};
  static constexpr std::uint32_t kVersion = 1;

  std::array<char, 8> mark = kMark;
  std::uint32_t version = kVersion;
  std::uint32_t layout = 0;
  std::uint32_t words = 0;  ///< that follow the head
  std::uint32_t checksum = 0;
};

/// What a pack has one of.
struct Setting {
  Atmosphere atmosphere;
  Movement movement;
  Pose start;
};

struct Contents {
  World world;  ///< with no tiles, blocks, mip levels or texels
  std::span<const Setting> setting;
  std::span<const Pose> exits;
  std::span<const Slice> texts;
  std::span<const char> letters;
  std::span<const Picture> pictures;  ///< one for each texture
  std::span<const Palette> palettes;
  std::span<const std::uint8_t> texels;
};

/// Calls `visit(span&)` for each array, in the pack's order.
constexpr void for_each_array(Contents& all, auto visit) {
  World& w = all.world;
  [&](auto&... arrays) { (visit(arrays), ...); }(
      all.setting, all.exits, all.texts, all.letters, all.pictures, all.palettes, all.texels, w.cells, w.edges, w.faces,
      w.rooms, w.flats, w.sides, w.landings, w.portals, w.things, w.sprites, w.props, w.lights, w.varying, w.charts,
      w.baked_light, w.motions, w.triggers, w.rules, w.conditions, w.effects, w.subjects, w.counters, w.emitters,
      w.textures);
}

/// The head that belongs before some words.
Head head_for(std::span<const std::uint32_t> words);

/// The bytes may run on past the pack's end, as a partition does.
std::expected<Contents, const char*> open_pack(std::span<const std::byte> bytes);

}  // namespace liminal::board
