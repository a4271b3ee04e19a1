#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace liminal {

/// Hands out arrays from one block of memory. Past its end it goes on counting, so with no memory at all it measures.
class Arena {
 public:
  explicit Arena(std::span<std::byte> memory = {}) : memory_(memory) {}

  /// Empty if it does not fit.
  template <class T>
  std::span<T> take(std::size_t count) {
    used_ += (0 - reinterpret_cast<std::uintptr_t>(memory_.data()) - used_) % alignof(T) + count * sizeof(T);
    if (!fits()) return {};
    const std::span items(reinterpret_cast<T*>(memory_.data() + used_) - count, count);
    std::uninitialized_value_construct(items.begin(), items.end());
    return items;
  }

  [[nodiscard]] std::size_t used() const { return used_; }
  [[nodiscard]] bool fits() const { return used_ <= memory_.size(); }

 private:
  std::span<std::byte> memory_;
  std::size_t used_ = 0;
};

}  // namespace liminal
