#include "game/run/run.hpp"

#include "core/crossing.hpp"
#include "game/run/figures.hpp"

namespace liminal {

Run::Run(const Level& level, const Pose& start, std::unique_ptr<Stage> stage)
    : level_(&level), stage_(stage ? std::move(stage) : std::make_unique<Stage>(level.world)) {
  player = spawn_player(scene(), level.movement, start);
  presented_.reserve(level.world.effects.size() + level.world.props.size());
}

void Run::tick(const Command& command) {
  presented_.clear();
  liminal::tick(scene(), level_->movement, player, command, this);
  move_figures(scene(), level_->movement, player, *this);
  if (!outcome && std::ranges::any_of(level_->exits, [&](const Pose& exit) { return is_at(exit); })) outcome.emplace();
}

void Run::present(const Effect& effect) {
  presented_.push_back(effect);
  if (effect.kind < Effect::Kind::kGo || outcome) return;
  outcome = {effect.kind == Effect::Kind::kGo ? Outcome::Kind::kGo : Outcome::Kind::kEnd, level_->texts[effect.other]};
}

bool Run::is_at(const Pose& exit) const {
  constexpr float kNear = 0.8F;
  Pose feet = player.body.pose;
  const Vec2 way = feet.local_point(exit.position);
  if (length(way) > kNear || level_->zone_of(exit.cell) != level_->zone_of(feet.cell)) return false;
  const Scene now = scene();
  GapGate gate(now);
  return travel(now, feet, way, Traveller::kBody, gate) == 1;
}

}  // namespace liminal
