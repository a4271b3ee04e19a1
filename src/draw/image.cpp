#include "liminal/image.hpp"

#include <algorithm>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace liminal {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kHugePage = std::size_t{2} << 20U;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= kHugePage ? kHugePage : kCacheLine};
}

}  // namespace

// An odd number of cache lines to a row spreads a column over every set of the cache.
Image::Image(int width, int height, Pixel fill)
    : width_(width),
      height_(height),
      stride_(std::ptrdiff_t{(width + 15) / 32 * 2 + 1} * 16),
      pixels_(static_cast<std::size_t>(stride_ * height), fill) {}

void* Image::allocate_aligned(std::size_t bytes) {
  void* memory = ::operator new(bytes, alignment_for(bytes));
#ifdef __linux__
  // Walls are drawn downwards, and with small pages every row would be on a page of its own.
  if (bytes >= kHugePage) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void Image::free_aligned(void* memory, std::size_t bytes) { ::operator delete(memory, alignment_for(bytes)); }

Pixel to_pixel(Colour colour, float alpha) {
  const auto byte = [](float value) { return static_cast<Pixel>(std::clamp(value, 0.0F, 1.0F) * 510 + 1) / 2; };
  return byte(alpha) << 24U | byte(colour.r) << 16U | byte(colour.g) << 8U | byte(colour.b);
}

Colour colour_of(Pixel pixel) {
  const auto channel = [&](unsigned shift) { return static_cast<float>(pixel >> shift & 0xFFU) / 255; };
  return {channel(16), channel(8), channel(0)};
}

}  // namespace liminal
