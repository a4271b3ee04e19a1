// The pages that need nothing of a game.
#pragma once

#include "game/controls/settings.hpp"
#include "game/menu/menu.hpp"

namespace liminal {

Page settings_page(Menu& menu, Settings& settings);

/// Asks for a seed, and gives it to `begin`.
Menu::Maker seed_page(Menu& menu, std::uint32_t suggested, std::function<void(std::uint32_t)> begin);

MenuItem back_item(Menu& menu);

}  // namespace liminal
