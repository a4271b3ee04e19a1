// The simulation: a fixed tick, fed by small commands.
#pragma once

#include <cstdint>

#include "liminal/body.hpp"
#include "liminal/camera.hpp"

namespace liminal {

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kTickSeconds = 1.0F / kTicksPerSecond;

/// Rules take the player to see this many degrees across, so that what they call unseen is, whatever the settings.
inline constexpr float kWidestView = 120;

/// All that a player does in one tick.
struct Command {
  static constexpr int kFullSpeed = 127;
  static constexpr float kDegreesPerUnit = 360.0F / 65536;

  std::int8_t forward = 0;  ///< up to `kFullSpeed` either way
  std::int8_t right = 0;
  std::int16_t turn_left = 0;  ///< in `kDegreesPerUnit`
  std::int16_t look_up = 0;
  bool run = false;
  bool jump = false;
  bool crouch = false;
  bool use = false;
  bool switch_flashlight = false;

  friend constexpr bool operator==(const Command&, const Command&) = default;
};

struct Player {
  Body body;
  float yaw = 0;  ///< degrees anticlockwise from local x in the body's frame
  float pitch = 0;
  float eye_height = 0;  ///< above the feet; it lags behind on stairs and when crouching
  bool use_held = false;
  bool flashlight_on = false;
  Index carrying = kNone;   ///< a prop
  Index last_room = kNone;  ///< as the rules last knew it
  std::uint32_t ticks = 1;

  Pose last_eye;   ///< before the latest tick
  Vec2 eye_moved;  ///< by the latest tick, in the body's frame
  float eye_risen = 0;
};

/// A player who stands at `feet` and faces the way that pose does.
Player spawn_player(const Scene& scene, const Movement& movement, const Pose& feet);

/// Advances the player, doors, lifts and rules by one tick.
void tick(const Scene& scene, const Movement& movement, Player& player, const Command& command,
          Audience* audience = nullptr);

/// Whether using would do anything now, other than put down what is carried.
bool has_something_to_use(const Scene& scene, const Player& player);

/// Whether any of a room, side, picture or prop could be on the player's screen, at the widest field of view.
bool is_seen(const Scene& scene, const Player& player, Subject subject);

/// Whether the player is within a step of a place, with nothing between.
bool has_reached(const Scene& scene, const Player& player, const Pose& place);

/// A number that stands for all that decides what happens next. The same commands give the same one on every platform.
std::uint32_t hash_of(const Scene& scene, const Player& player);

/// The player's view `share` of the way through the latest tick, followed through any portals on the way.
Camera camera_of(const Scene& scene, const Player& player, float share = 1);

/// Puts props, flickering lights and the flashlight where they are `share` of the way through the latest tick. Call it
/// before drawing. It does not change what the next tick does, and nor does holding the lights `steady`.
void arrange(const Scene& scene, const Player& player, float share = 1, bool steady = false);

}  // namespace liminal
