// The colours that all text over the picture shares.
#pragma once

#include "draw/sketch.hpp"

namespace liminal {

inline constexpr Ink kText{{0.96F, 0.95F, 0.9F}};
inline constexpr Ink kQuietText{{0.8F, 0.79F, 0.74F}};
inline constexpr Ink kAccent{{1, 0.86F, 0.45F}};

}  // namespace liminal
