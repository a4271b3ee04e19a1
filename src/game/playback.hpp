// Replays, checked or watched.
#pragma once

#include "game/app.hpp"
#include "game/storage/records.hpp"
#include "game/venue.hpp"

namespace liminal {

/// The hash of the state that a take's commands lead to. Throws `InputError` if it is not of this level.
std::uint32_t replayed_hash(const Level& level, const Take& take);

class Playback final : public App {
 public:
  using Loader = std::function<Level(const std::string& level)>;

  /// It needs at least one take. Throws `InputError` on coming to one that is not of its level.
  Playback(std::span<const Take> takes, Loader load, Settings settings);

  void advance(const Input& input, float seconds) override;
  void draw(const Canvas& canvas) override { venue_->session().draw(canvas); }
  void mix(std::span<float> samples) override { venue_->session().mix(samples); }
  void announce(std::string_view text) override { venue_->session().hud().announce(text); }
  [[nodiscard]] const std::string& title() const override { return venue_->level().title; }
  [[nodiscard]] const Bindings& bindings() const override { return settings_.bindings; }
  [[nodiscard]] int magnification(int screen_height) const override { return settings_.magnification(screen_height); }
  [[nodiscard]] bool steers_by_mouse() const override { return false; }
  [[nodiscard]] bool is_done() const override { return takes_.empty() && commands_.empty(); }
  /// Whether the next `advance` loads a level.
  [[nodiscard]] bool is_between_takes() const { return commands_.empty() && !takes_.empty(); }

 private:
  void begin_take();

  std::span<const Take> takes_;  // that are still to come
  std::span<const Command> commands_;
  Loader load_;
  Settings settings_;
  std::unique_ptr<Venue> venue_;
};

}  // namespace liminal
