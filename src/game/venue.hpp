#pragma once

#include "game/level_job.hpp"
#include "game/session.hpp"

namespace liminal {

/// Owns a level and the session in it, and may swap the level as time goes by.
class Venue {
 public:
  /// By default, at the level's start.
  Venue(std::unique_ptr<Level> level, const std::optional<Pose>& start, Settings& settings,
        std::unique_ptr<Stage> stage = {})
      : level_(std::move(level)), session_(*level_, start.value_or(level_->start), settings, std::move(stage)) {}
  virtual ~Venue() = default;

  /// Call once in each frame.
  virtual void tend(const Input& /*input*/, float /*seconds*/) {}
  /// What is wrong with the level's file as it was last saved, if anything.
  [[nodiscard]] virtual std::string_view complaint() const { return {}; }
  [[nodiscard]] virtual bool can_be_recorded() const { return true; }

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] Session& session() { return session_; }

 protected:
  std::unique_ptr<Level> level_;
  Session session_;
};

}  // namespace liminal
