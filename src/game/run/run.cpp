#include "game/run/run.hpp"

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
  const auto is_reached = [&](const Pose& exit) { return has_reached(scene(), player, exit); };
  if (!outcome && std::ranges::any_of(level_->exits, is_reached)) outcome.emplace();
}

void Run::present(const Effect& effect) {
  presented_.push_back(effect);
  if (effect.kind < Effect::Kind::kGo || outcome) return;
  outcome = {effect.kind == Effect::Kind::kGo ? Outcome::Kind::kGo : Outcome::Kind::kEnd, level_->texts[effect.other]};
}

}  // namespace liminal
