#pragma once

#include <future>

#include "game/venue.hpp"
#include "liminal/generate.hpp"

namespace liminal {

/// Backrooms with no edge. Only the nine blocks round the player exist. On crossing into another block, the nine round
/// that one are made behind the scenes, and swapped in well before the old edge could come out of the fog.
class Endless final : public Venue {
 public:
  /// Without `surfaces` it cannot be drawn, but is quick to walk.
  Endless(const GenerateOptions& options, Settings& settings, bool surfaces = true);

  void tend(const Input& input, float seconds) override;
  /// When the blocks are swapped depends on the machine.
  [[nodiscard]] bool can_be_recorded() const override { return false; }

 private:
  struct Made {
    Made(BlockIndex middle, const GenerateOptions& options, const CompileOptions& compiling);

    BlockIndex centre;
    std::unique_ptr<Level> level;
    std::unique_ptr<Stage> stage;
    Pose start;
  };

  Endless(Made first, GenerateOptions options, Settings& settings, bool surfaces);

  GenerateOptions options_;
  bool surfaces_;
  BlockIndex centre_;
  std::future<Made> making_;
  std::future<void> clearing_;
};

}  // namespace liminal
