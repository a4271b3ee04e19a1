// Darkens corners: the less of the room a texel faces, the less of the room's light it gets.
#pragma once

#include <array>
#include <vector>

#include "liminal/world.hpp"

namespace liminal::compiler {

/// One thread's memory for the walls and pillars near a block.
class CornerShader {
 public:
  /// Writes how open to the room each of the block's texels is.
  void darken(const Scene& scene, const Block& block, Pixel* texels);

  /// A wall or step, in the coordinates of the block's cell.
  struct Screen {
    Vec2 from;
    Vec2 along;  ///< unit length; the open side is to its right
    float size = 0;
    float weight = 0;
  };

 private:
  struct Post {
    Vec2 centre;
    float radius;
  };

  void gather(const Scene& scene, const Block& block, Tile::Kind kind);
  void visit(const Scene& scene, const Pose& frame, const Patch& extent, Tile::Kind kind);
  float cross_edge(const Scene& scene, const Pose& frame, const Edge& edge, const Patch& extent, Tile::Kind kind);
  void enter(const Pose& frame);
  template <std::size_t Count>
  [[nodiscard]] std::array<float, Count> hidden_from(const Tile& tile) const;

  std::vector<Pose> frames_;  // the block's coordinates, as seen in each nearby cell
  std::vector<Screen> screens_;
  std::vector<Post> posts_;
  Vec2 centre_;
};

}  // namespace liminal::compiler
