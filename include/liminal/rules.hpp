// Rules: what a level does when something happens. They are data, so they run wherever the world does.
#pragma once

#include "liminal/sound.hpp"

namespace liminal {

/// A part of a level that a rule speaks of. Things, pillars and lights' fittings are all props once compiled.
struct Subject {
  enum class Kind : std::uint8_t { kRoom, kSide, kPicture, kSound, kLight, kThing, kPillar, kProp };

  Kind kind = Kind::kRoom;
  Index index = kNone;  ///< for a picture, its texture

  friend constexpr bool operator==(Subject, Subject) = default;
};

/// It holds if it does for any of its subjects.
struct Condition {
  /// In order of cost, which is the order that they are tried in.
  enum class Kind : std::uint8_t {
    kCounter,  ///< is in the range
    kSize,     ///< the player's scale is in the range
    kMirrored,
    kCarrying,
    kEnter,  ///< this and the next three hold for one tick
    kLeave,
    kCross,
    kUse,
    kIn,
    kNear,    ///< in plain view, at `most` metres
    kSeen,    ///< could be on the screen
    kLookAt,  ///< is near the middle of the screen, at `most` metres
    kLit,     ///< gets at `least` so much direct light
  };

  Kind kind = Kind::kCounter;
  bool negated = false;
  Index counter = kNone;
  float least = -kInfinity;
  float most = kInfinity;
  Slice subjects;
  Slice agents;  ///< the props that are to be in a room instead of the player, or the only lights that count

  [[nodiscard]] constexpr bool is_event() const { return kind >= Kind::kEnter && kind <= Kind::kUse; }
};

struct Effect {
  enum class Kind : std::uint8_t {
    kLink,     ///< the portal `other`, or none, now leaves a side
    kMove,     ///< starts the motion `other`
    kDim,      ///< takes a light to `amount` over `seconds`
    kColour,   ///< of a light
    kFlicker,  ///< of a light
    kChange,   ///< the texture `other`, or none, now shows in place of a picture
    kShow,     ///< a prop, or hides it if `amount` is zero
    kStart,    ///< a sound or a figure, or stops it if `amount` is zero
    kPut,      ///< a prop at `place`
    kTeleport,
    kSet,  ///< the counter `other`
    kAdd,
    kRoll,  ///< to a number from 1 to `amount`
    kPlay,  ///< this and the rest are for the `Audience`
    kSay,   ///< the text `other`, for `seconds`
    kGo,    ///< to the level that the text `other` names
    kEnd,
  };

  Kind kind = Kind::kSet;
  Subject subject;
  Index other = kNone;
  float amount = 0;
  float seconds = 0;
  Colour colour;
  Pose place;
  Tone tone;
};

/// It fires when its conditions have all come to hold. Each rule is tried once in a tick, in order, so rules that set
/// each other off take a tick for each round and cannot hang one.
struct Rule {
  static constexpr std::int32_t kLargestCount = 1'000'000;

  Slice conditions;
  Slice effects;
  std::uint32_t lasting = 0;  ///< ticks that the conditions must hold for
  std::uint32_t every = 0;    ///< ticks after which it fires again, while they hold
  std::uint32_t delay = 0;    ///< ticks from firing to the effects
  bool once = false;
};

struct RuleState {
  std::uint32_t held = 0;  ///< ticks
  std::uint32_t due = 0;   ///< the tick of its effects, if they are waiting
  bool spent = false;
};

/// Is told of the effects that change nothing in the world.
class Audience {
 public:
  virtual void present(const Effect& effect) = 0;

 protected:
  ~Audience() = default;
};

}  // namespace liminal
