// Pictures that levels name.
#pragma once

#include "liminal/files.hpp"

namespace liminal {

/// A path that a level gives, with either kind of slash, seen from a folder.
std::filesystem::path beside(const std::filesystem::path& folder, std::string path);

/// PNG, or XPM if the name ends so.
Image read_picture(const std::filesystem::path& file, int largest_side = Material::kLargestSide);
Image parse_png(std::string_view bytes, const std::string& where, int largest_side = Material::kLargestSide);
Image parse_xpm(std::string_view text, const std::string& where);

/// Two metres wide, and crisp if it is small enough to be pixel art.
Material material_of(std::string name, Image image);

}  // namespace liminal
