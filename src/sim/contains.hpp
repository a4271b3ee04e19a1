#pragma once

#include <algorithm>
#include <functional>

namespace liminal {

/// `std::ranges::contains`, which the GCC 12 of microcontroller toolchains lacks.
template <class Projection = std::identity>
constexpr bool contains(const auto& items, const auto& value, Projection projection = {}) {
  return std::ranges::find(items, value, projection) != items.end();
}

}  // namespace liminal
