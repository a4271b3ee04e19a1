#pragma once

#include "board/pack.hpp"
#include "liminal/level.hpp"

namespace liminal {

/// A level's textures as a board has them.
struct BoardTextures {
  std::vector<board::Picture> pictures;
  std::vector<board::Palette> palettes;
  std::vector<std::uint8_t> texels;

  /// Adds a compiled texture, as near as it can be to `width` by `height` with at most `most_texels`.
  void add(const World& world, const Texture& texture, int width, int height, int most_texels);

 private:
  void share_with_twin();
};

}  // namespace liminal
