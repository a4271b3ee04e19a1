// Materials that need no file: each is painted from a formula when a level asks for it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "liminal/plan.hpp"

namespace liminal {

std::vector<std::string_view> built_in_material_names();
std::optional<Material> make_built_in_material(std::string_view name);

Material make_default_sky();

/// A grey grid, tinted by the name so that different missing pictures can still be told apart.
Image make_placeholder(std::string_view name);

/// Lines of text, one metre wide.
Material make_sign(std::string_view text, SignStyle style = SignStyle::kPlate);

}  // namespace liminal
