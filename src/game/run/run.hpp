#pragma once

#include "liminal/level.hpp"
#include "liminal/player.hpp"

namespace liminal {

/// How a level was left.
struct Outcome {
  enum class Kind : std::uint8_t { kExit, kGo, kEnd };

  Kind kind = Kind::kExit;
  std::string text;  ///< the level to go to, or the last words
};

/// All of a level in play that decides what happens next. The same commands give the same run on every platform.
class Run final : private Audience {
 public:
  /// A `stage` for the level may be made beforehand.
  Run(const Level& level, const Pose& start, std::unique_ptr<Stage> stage = {});

  void tick(const Command& command);

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] Scene scene() const { return stage_->scene(); }
  [[nodiscard]] std::uint32_t hash() const { return hash_of(scene(), player); }
  /// The sounds and words of the latest tick.
  [[nodiscard]] std::span<const Effect> presented() const { return presented_; }

  Player player;
  std::optional<Outcome> outcome;

 private:
  void present(const Effect& effect) override;

  const Level* level_;
  std::unique_ptr<Stage> stage_;
  std::vector<Effect> presented_;
};

}  // namespace liminal
