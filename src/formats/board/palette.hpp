#pragma once

#include "board/pack.hpp"
#include "liminal/level.hpp"

namespace liminal {

/// Makes a board's picture of a compiled texture, and adds its texels to the others. It is as near as it can be to
/// `width` by `height`, with at most `most_texels`.
board::Picture palettised(const World& world, const Texture& texture, int width, int height, int most_texels,
                          std::vector<std::uint8_t>& texels);

}  // namespace liminal
