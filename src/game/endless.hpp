#pragma once

#include "game/venue.hpp"
#include "liminal/generate.hpp"

namespace liminal {

/// Backrooms with no edge. Only the nine blocks round the player exist. On crossing into another block, the nine round
/// that one are made behind the scenes, and swapped in well before the old edge could come out of the fog.
class Endless final : public Venue {
 public:
  /// Of the nine blocks round one.
  static LevelJob::Planner planner(const GenerateOptions& options, BlockIndex centre = {});

  Endless(LevelJob::Made first, GenerateOptions options, Settings& settings, const CompileOptions& compiling = {});

  void tend(const Input& input, float seconds) override;
  /// When the blocks are swapped depends on the machine.
  [[nodiscard]] bool can_be_recorded() const override { return false; }

 private:
  GenerateOptions options_;
  CompileOptions compiling_;
  BlockIndex centre_;
  BlockIndex next_centre_;
  std::unique_ptr<LevelJob> making_;
  std::future<void> clearing_;
};

}  // namespace liminal
