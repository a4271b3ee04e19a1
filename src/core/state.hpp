#pragma once

#include "core/arena.hpp"
#include "liminal/world.hpp"

namespace liminal {

/// A world's state as it is at the start, with no live light. It is of no use unless the arena then `fits`.
State starting_state(const World& world, Arena& arena);

}  // namespace liminal
