// The pictures of tiles.
#pragma once

#include <set>

#include "formats/tiled/map.hpp"

namespace liminal::tiled {

/// One tile of one layer.
struct Coat {
  Gid gid = 0;
  const Layer* layer = nullptr;
};

class Art {
 public:
  Art(const Map& map, Plan& plan) : map_(map), plan_(plan) {}

  /// Flipped as the number says. A picture that cannot be had is a placeholder.
  const Image& picture(Gid gid);
  /// The tiles of one square, laid over each other from the first up, with no holes left. A wall fills its picture.
  Image square(std::span<const Coat> coats, bool is_wall);

  /// Why each placeholder was needed.
  [[nodiscard]] const std::set<std::string>& missing() const { return missing_; }

 private:
  const Image& sheet(const std::filesystem::path& file, const std::string& colour_key);
  std::optional<Image> cut_out(Gid number);
  void count(const Image& image);

  const Map& map_;
  Plan& plan_;
  std::map<std::filesystem::path, Image> sheets_;
  std::map<Gid, Image> pictures_;
  std::set<std::string> missing_;
  std::size_t texels_ = 0;
};

}  // namespace liminal::tiled
