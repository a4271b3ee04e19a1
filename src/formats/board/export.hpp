// Turns a plan into a pack for a microcontroller.
#pragma once

#include <filesystem>

#include "liminal/plan.hpp"

namespace liminal {

struct BoardOptions {
  int texture_size = 128;      ///< no texture has more texels than a square with this side
  float light_spacing = 0.4F;  ///< metres from one texel of light to the next
};

struct BoardPack {
  /// The engine's code on RV32IMAFC, with room to spare. `./dev board` checks it.
  static constexpr std::size_t kCodeBytes = std::size_t{128} * 1024;

  struct Need {
    std::string what;
    std::size_t bytes = 0;
    std::string remedy;
  };

  std::vector<std::uint32_t> words;
  std::size_t memory_bytes = 0;  ///< that `Board::start` needs for 240 rows
  std::vector<Need> flash;
  std::vector<Need> ram;
  std::vector<std::string> warnings;

  [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(words)); }
};

/// Each of these throws `InputError` when it cannot.
BoardPack make_board_pack(Plan plan, const BoardOptions& options = {});

/// The sum of some needs. If that is over the budget, the error lists them, largest first.
std::size_t total_within(std::vector<BoardPack::Need> needs, std::size_t budget, const std::string& memory,
                         const std::string& where);

/// Writes level.pack, and the same as C++ in level.cpp and level.hpp.
void write_board_pack(const std::filesystem::path& folder, const BoardPack& pack);

}  // namespace liminal
