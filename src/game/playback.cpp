#include "game/playback.hpp"

#include <utility>

#include "liminal/error.hpp"

namespace liminal {
namespace {

[[noreturn]] void refuse(const Level& level) {
  throw InputError(level.where, "the replay was recorded in another level, or this one has been changed since");
}

}  // namespace

std::uint32_t replayed_hash(const Level& level, const Take& take) {
  std::optional<Run> run = restore(level, take.start);
  if (!run) refuse(level);
  for (const Command& command : take.commands) run->tick(command);
  return run->hash();
}

Playback::Playback(std::span<const Take> takes, Loader load, Settings settings)
    : takes_(takes), load_(std::move(load)), settings_(std::move(settings)) {
  begin_take();
}

void Playback::begin_take() {
  const Take& take = std::exchange(takes_, takes_.subspan(1)).front();
  venue_ = std::make_unique<Venue>(std::make_unique<Level>(load_(take.level)), std::nullopt, settings_);
  if (!venue_->session().resume(take.start)) refuse(venue_->level());
  commands_ = take.commands;
}

void Playback::advance(const Input& input, float seconds) {
  if (is_between_takes()) begin_take();
  venue_->session().replay(commands_, seconds);
  if (!input.was_pressed(Action::kMenu)) return;
  takes_ = {};
  commands_ = {};
}

}  // namespace liminal
