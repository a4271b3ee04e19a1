// Doom's pictures, as materials.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "formats/doom/wad.hpp"
#include "liminal/plan.hpp"

namespace liminal::doom {

/// Adds each picture to the plan when it is first asked for. One that no WAD has becomes a placeholder.
class Art {
 public:
  struct Sprite {
    Index material = 0;
    float pivot = 0;
    float elevation = 0;
  };

  /// Later WADs win.
  Art(std::span<const Wad* const> wads, Plan& plan);

  /// `kNone` for a name that means no texture.
  Index wall(const std::string& name);
  /// `kNone` for the sky.
  Index flat(const std::string& name);
  std::optional<Sprite> sprite(const std::string& name);
  /// With no such texture, the default sky is left to stand in.
  Sky sky(const std::string& name);

  [[nodiscard]] const std::set<std::string>& missing() const { return missing_; }

 private:
  struct Definition {
    const Lump* list = nullptr;
    std::size_t offset = 0;
  };

  void index_lumps(const Wad& wad);
  void index_textures(const Lump& list);
  [[nodiscard]] std::optional<Image> compose(const std::string& name) const;
  [[nodiscard]] std::optional<Image> decode_flat(const std::string& name) const;
  [[nodiscard]] Image decode_patch(const Lump& patch) const;
  [[nodiscard]] static Image blank(const Lump& source, int width, int height);
  void stamp(const Lump& patch, Image& onto, int left, int top) const;
  Index add(const std::string& name, std::optional<Image> image, float metres_per_row);

  Plan& plan_;
  std::map<std::string, const Lump*> lumps_;
  std::map<std::string, const Lump*> flat_lumps_;
  std::map<std::string, const Lump*> loose_textures_;
  std::map<std::string, Definition> definitions_;
  std::array<Pixel, 256> palette_{};
  std::map<std::string, Index> walls_;
  std::map<std::string, Index> flats_;
  std::map<std::string, Index> sprites_;
  std::set<std::string> missing_;
  std::size_t texels_ = 0;
};

}  // namespace liminal::doom
