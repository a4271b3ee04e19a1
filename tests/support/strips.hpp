// A board's strips as pictures.
#pragma once

#include "liminal/board.hpp"
#include "liminal/image.hpp"

namespace liminal::test {

inline void paste(const Strip& strip, Image& image) {
  for (int i = 0; const std::uint16_t pixel : strip.pixels) {
    const auto share = [&](unsigned shift, unsigned most) {
      return static_cast<float>(pixel >> shift & most) / static_cast<float>(most);
    };
    image.at(strip.left + i % strip.width, i / strip.width) = to_pixel({share(11, 31), share(5, 63), share(0, 31)});
    ++i;
  }
}

}  // namespace liminal::test
