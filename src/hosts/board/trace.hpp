// What the firmware writes to trace.bin: a `FrameRecord` for each frame, and then a `Summary`.
#pragma once

#include "core/random.hpp"
#include "liminal/board.hpp"

namespace liminal::firmware {

inline constexpr int kWidth = 320;
inline constexpr int kHeight = 240;
inline constexpr int kTicksPerFrame = 2;
/// The strips of one frame in so many are written to strips.bin.
inline constexpr std::uint32_t kFramesPerPicture = 60;

struct FrameRecord {
  std::uint32_t instructions = 0;  ///< its ticks included
  std::uint32_t checksum = 0;
};

struct Summary {
  std::uint32_t hash = 0;
  std::uint32_t code_bytes = 0;
  std::uint32_t static_bytes = 0;  ///< with only as much of the board's memory as it asked for
  std::uint32_t stack_bytes = 0;
};

inline std::uint32_t with_strip(std::uint32_t checksum, const Strip& strip) {
  for (const std::uint16_t pixel : strip.pixels) checksum = checksum * 0x9E3779B1U + pixel;
  return scrambled(checksum);
}

}  // namespace liminal::firmware
