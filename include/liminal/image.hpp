#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include "liminal/world.hpp"

namespace liminal {

/// Pixels that somebody else owns, in rows from the top.
struct Canvas {
  Pixel* pixels = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride = 0;  ///< pixels from one row to the next

  [[nodiscard]] Pixel* row(int y) const { return pixels + y * stride; }
};

/// Pixels in memory of their own, laid out as the renderer draws fastest: each row starts on a cache line.
class Image {
 public:
  Image() = default;
  Image(int width, int height, Pixel fill = 0);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::size_t area() const {
    return static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_);
  }
  [[nodiscard]] Pixel& at(int x, int y) { return pixels_.data()[y * stride_ + x]; }
  [[nodiscard]] const Pixel& at(int x, int y) const { return pixels_.data()[y * stride_ + x]; }
  [[nodiscard]] Canvas canvas() { return {pixels_.data(), width_, height_, stride_}; }
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }

  friend bool operator==(const Image&, const Image&) = default;

 private:
  static void* allocate_aligned(std::size_t bytes);
  static void free_aligned(void* memory, std::size_t bytes);

  template <class T>
  struct Allocator {
    using value_type = T;
    T* allocate(std::size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t count) { free_aligned(memory, count * sizeof(T)); }
    friend bool operator==(Allocator, Allocator) = default;
  };

  int width_ = 0;
  int height_ = 0;
  std::ptrdiff_t stride_ = 0;
  std::vector<Pixel, Allocator<Pixel>> pixels_;
};

/// Rounds to eight bits a channel, and holds each within range.
Pixel to_pixel(Colour colour, float alpha = 1);
Colour colour_of(Pixel pixel);
constexpr unsigned alpha_of(Pixel pixel) { return pixel >> 24U; }

}  // namespace liminal
