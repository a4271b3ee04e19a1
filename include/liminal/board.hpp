// The engine on a microcontroller: no heap, no exceptions and no frame buffer. docs/board.md says how to use it.
#pragma once

#include <cstddef>
#include <expected>
#include <string_view>

#include "liminal/player.hpp"

namespace liminal {

/// Some columns of the picture, at its full height.
struct Strip {
  static constexpr int kWidth = 40;  ///< the last of a frame may be narrower

  int left = 0;
  int width = 0;
  std::span<const std::uint16_t> pixels;  ///< RGB565 in the processor's byte order, in rows from the top
};

/// A level in play. It is a handle to the host's memory, so copies of it are one game.
class Board {
 public:
  /// The most that any of its functions needs, with room for the host's callback.
  static constexpr std::size_t kStackBytes = std::size_t{14} * 1024;
  static constexpr int kLargestSide = 1024;

  /// `pack` is what `liminal export board` wrote, at an address that four divides. It is read in place, and it and
  /// `memory` must outlive the board. The error says why it cannot start.
  static std::expected<Board, const char*> start(std::span<const std::byte> pack, std::span<std::byte> memory,
                                                 int width = 320, int height = 240);

  /// The bytes of memory that `start` needs for a picture of some height, or why the pack is refused.
  static std::expected<std::size_t, const char*> memory_needed(std::span<const std::byte> pack, int height = 240);

  /// Call it `kTicksPerSecond` times a second. The audience is told of sounds, words and endings.
  void tick(const Command& command, Audience* audience = nullptr);

  /// Calls `send(const Strip&)` for each strip from left to right, showing `share` of the way through the latest tick.
  /// Two buffers take turns, so `send` may return with its strip still on the way, once the one before has gone.
  template <class Send>
  void draw(Send send, float share = 1) {
    begin_frame(share);
    for (int left = 0; left < width_; left += Strip::kWidth) send(draw_strip(left));
  }

  /// How many cells one strip may visit before it has faded into fog. Less is quicker.
  void set_budget(int cells);

  [[nodiscard]] Scene scene() const;
  [[nodiscard]] Player& player() const;
  [[nodiscard]] bool is_at_exit() const;
  /// The words of an `Effect`, by its `other`.
  [[nodiscard]] std::string_view text(Index index) const;

 private:
  struct Parts;

  Board(Parts* parts, int width) : parts_(parts), width_(width) {}
  void begin_frame(float share);
  Strip draw_strip(int left);

  Parts* parts_;
  int width_;
};

}  // namespace liminal
