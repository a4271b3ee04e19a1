#pragma once

#include <cassert>
#include <cstddef>
#include <span>

namespace liminal {

/// A vector in memory that somebody else owns, for code that may not allocate.
template <class T>
class BoundedVector {
 public:
  explicit BoundedVector(std::span<T> memory) : memory_(memory) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t spare() const { return memory_.size() - size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::span<T> items() const { return memory_.first(size_); }
  [[nodiscard]] T& back() const { return memory_[size_ - 1]; }

  /// Adds `count` entries with unspecified values.
  std::span<T> grow(std::size_t count) {
    assert(count <= spare());
    size_ += count;
    return memory_.subspan(size_ - count, count);
  }
  void push(const T& item) { grow(1)[0] = item; }
  void shrink(std::size_t count) { size_ -= count; }
  T pop() { return memory_[--size_]; }
  void clear() { size_ = 0; }

 private:
  std::span<T> memory_;
  std::size_t size_ = 0;
};

}  // namespace liminal
