#pragma once

#include <future>

#include "game/session.hpp"
#include "liminal/generate.hpp"

namespace liminal {

/// Backrooms with no edge. Only the nine blocks round the player exist. On crossing into another block, the nine round
/// that one are made behind the scenes, and swapped in well before the old edge could come out of the fog.
class Endless final : public App {
 public:
  /// Without `surfaces` it cannot be drawn, but is quick to walk.
  Endless(GenerateOptions options, const Settings& settings, bool surfaces = true);

  void advance(const Input& input, float seconds) override;
  void draw(const Canvas& canvas) override { session_.draw(canvas); }
  [[nodiscard]] const std::string& title() const override { return session_.title(); }
  [[nodiscard]] int magnification(int screen_height) const override { return session_.magnification(screen_height); }
  [[nodiscard]] bool steers_by_mouse() const override { return true; }

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] Session& session() { return session_; }

 private:
  struct Made {
    BlockIndex centre;
    std::unique_ptr<Level> level;
    std::unique_ptr<Stage> stage;
  };

  [[nodiscard]] Made make(BlockIndex centre, int threads) const;

  GenerateOptions options_;
  bool surfaces_;
  BlockIndex centre_;
  std::unique_ptr<Level> level_;
  Session session_;
  std::future<Made> making_;
  std::future<void> clearing_;
};

}  // namespace liminal
