// Pictures that levels name.
#pragma once

#include <functional>

#include "liminal/files.hpp"

namespace liminal {

/// These let a level's pictures be kept somewhere other than in files. The writer is given a name to go by, and returns
/// the picture's path from the level.
using PictureReader = std::function<Image(const std::string& path)>;
using PictureWriter = std::function<std::string(const std::string& name, const Image& picture)>;

Plan parse_level(std::string_view text, const std::filesystem::path& file, const PictureReader& read);
std::string spell_level(const Plan& plan, const PictureWriter& write);

/// For the pictures of a level in a folder. It notes each file in `files`.
PictureReader pictures_in(const std::filesystem::path& folder, std::vector<std::string>& files);

/// A path that a level gives, with either kind of slash, seen from a folder.
std::filesystem::path beside(const std::filesystem::path& folder, std::string path);

/// PNG, or XPM if the name ends so.
Image read_picture(const std::filesystem::path& file, int largest_side = Material::kLargestSide);
Image parse_png(std::string_view bytes, const std::string& where, int largest_side = Material::kLargestSide);
Image parse_xpm(std::string_view text, const std::string& where);

/// Two metres wide, and crisp if it is small enough to be pixel art.
Material material_of(std::string name, Image image);

}  // namespace liminal
