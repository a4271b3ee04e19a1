// The names that the reader and the writer of our format share.
#pragma once

#include <array>

#include "formats/toml/fields.hpp"

namespace liminal::toml_format {

inline constexpr int kVersion = 1;

/// In the order of a rectangle's sides, anticlockwise from its south-west corner.
inline std::vector<std::string> compass() { return {"south", "east", "north", "west"}; }

// Each in the order of its enumeration.
inline std::vector<std::string> light_kinds() { return {"point", "spot", "panel"}; }
inline std::vector<std::string> hangings() { return {"filling", "once", "picture"}; }
inline std::vector<std::string> sign_styles() { return {"plate", "paper", "paint"}; }
inline std::vector<std::string> sound_names() { return {kSoundNames.begin(), kSoundNames.end()}; }
inline std::vector<std::string> anchors() {
  return {"floor", "ceiling", "far_floor", "far_ceiling", "opening_floor", "opening_ceiling"};
}

inline constexpr auto kSkinKeys = std::to_array<std::pair<std::string_view, Skin Face::*>>(
    {{"wall", &Face::wall}, {"upper", &Face::upper}, {"lower", &Face::lower}, {"sheet", &Face::sheet}});

struct ConditionKey {
  std::string_view name;
  Condition::Kind kind;
  bool negated = false;
};

/// Those that name something.
inline constexpr auto kConditionKeys = std::to_array<ConditionKey>({
    {"carrying", Condition::Kind::kCarrying},
    {"not_carrying", Condition::Kind::kCarrying, true},
    {"enter", Condition::Kind::kEnter},
    {"leave", Condition::Kind::kLeave},
    {"cross", Condition::Kind::kCross},
    {"use", Condition::Kind::kUse},
    {"in", Condition::Kind::kIn},
    {"outside", Condition::Kind::kIn, true},
    {"near", Condition::Kind::kNear},
    {"seen", Condition::Kind::kSeen},
    {"unseen", Condition::Kind::kSeen, true},
    {"look_at", Condition::Kind::kLookAt},
    {"lit", Condition::Kind::kLit},
    {"dark", Condition::Kind::kLit, true},
});

struct MovementKey {
  std::string_view name;
  float Movement::* field;
  Limits limits;
};

inline constexpr Limits kBodySize{0.05, 10};
inline constexpr Limits kRate{0, 100};
inline constexpr auto kMovementKeys = std::to_array<MovementKey>({
    {"radius", &Movement::radius, kBodySize},
    {"height", &Movement::height, kBodySize},
    {"eye_height", &Movement::eye_height, kBodySize},
    {"crouch_height", &Movement::crouch_height, kBodySize},
    {"step", &Movement::step, {0, 10}},
    {"step_down", &Movement::step_down, {0, 10}},
    {"speed", &Movement::speed, kRate},
    {"run_speed", &Movement::run_speed, kRate},
    {"crouch_speed", &Movement::crouch_speed, kRate},
    {"acceleration", &Movement::acceleration, kRate},
    {"friction", &Movement::friction, kRate},
    {"ledge_friction", &Movement::ledge_friction, kRate},
    {"stop_speed", &Movement::stop_speed, kRate},
    {"air_speed", &Movement::air_speed, kRate},
    {"gravity", &Movement::gravity, {0.1, 100}},
    {"jump_speed", &Movement::jump_speed, kRate},
});

}  // namespace liminal::toml_format
