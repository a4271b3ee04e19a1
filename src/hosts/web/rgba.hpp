#pragma once

#include "liminal/image.hpp"

namespace liminal {

/// Swaps red and blue in place, since a page's canvas takes bytes in the other order.
inline void to_rgba(const Canvas& canvas) {
  using Bytes = std::uint8_t __attribute__((vector_size(16), may_alias));
  // Rows of an `Image` are whole cache lines.
  auto* const first = reinterpret_cast<Bytes*>(canvas.pixels);
  for (Bytes& four : std::span(first, static_cast<std::size_t>(canvas.stride * canvas.height / 4)))
    four = __builtin_shufflevector(four, four, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
}

}  // namespace liminal
