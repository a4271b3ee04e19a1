#include "game/sound/soundscape.hpp"

#include <ranges>

#include "game/app.hpp"
#include "game/sound/clips.hpp"
#include "level/cell_index.hpp"

namespace liminal {
namespace {

constexpr std::size_t kMostVoices = 24;
constexpr std::size_t kNearCorners = 24;
constexpr std::size_t kFarCorners = 600;
constexpr std::size_t kFarCornersPerTick = 6;
constexpr float kNearReach = 20;
constexpr int kTicksPerSurvey = 6;
constexpr int kTicksToFade = 12;
constexpr int kTicksOfCaption = 75;
constexpr float kStride = 1.15F;
constexpr Tone kMachinery{.sound = Sound::kMotor, .reach = 14};

// The share of sound that a room with such a floor soaks up at each bounce.
float absorption(Sound footstep) {
  if (footstep == Sound::kCarpet) return 0.32F;
  if (footstep == Sound::kWood) return 0.2F;
  return footstep == Sound::kTile || footstep == Sound::kSplash ? 0.07F : 0.11F;
}

}  // namespace

Soundscape::Soundscape(const Level& level) {
  clip_of(Sound::kHum);
  voices_.reserve(kMostVoices);
  enter(level);
}

void Soundscape::enter(const Level& level) {
  const World& world = level.world;
  hearing_ = std::make_unique<Hearing>(world, kNearCorners);
  far_ways_.clear();
  reach_ = kMachinery.reach;
  emitters_.clear();
  for (Index i = 0; i < world.emitters.size(); ++i) {
    const Emitter& emitter = world.emitters[i];
    const bool rides = emitter.light != kNone && world.lights[emitter.light].prop != kNone;
    const bool carries = emitter.pose.cell != kNone && emitter.tone.reach > kNearReach;
    if (carries) far_ways_[i];
    emitters_.emplace_back(rides || carries ? kNone : emitter.pose.cell, i);
    if (emitter.pose.cell != kNone) reach_ = std::max(reach_, emitter.tone.reach);
  }
  std::ranges::sort(emitters_);
  far_hearing_ = far_ways_.empty() ? nullptr : std::make_unique<Hearing>(world, kFarCorners);
  for (const Effect& effect : world.effects) {
    if (effect.kind == Effect::Kind::kPlay && effect.subject.index != kNone)
      reach_ = std::max(reach_, effect.tone.reach);
  }
  std::vector<Index> cell_of(world.rooms.size(), kNone);
  for (Index cell = 0; cell < world.cells.size(); ++cell) cell_of[world.cells[cell].room] = cell;
  motion_places_.clear();
  for (const Motion& motion : world.motions) {
    const Index cell = cell_of[motion.room];
    motion_places_.push_back(cell == kNone ? Pose{} : Pose{cell, centre_of(world, cell)});
  }
  for (Voice& voice : voices_) {
    voice.source = {};
    voice.key = voice.tone.caption = kNone;
  }
  ticks_to_survey_ = 0;
  before_.ticks = 0;
}

std::optional<Arriving> Soundscape::way_from(const Pose& source, Index key) const {
  if (source.cell == kNone) return Arriving{};
  const auto far = hearing_->is_cut_short() ? far_ways_.find(key) : far_ways_.end();
  return hearing_->from(source).or_else([&] { return far != far_ways_.end() ? far->second : std::nullopt; });
}

void Soundscape::survey_far(const Run& run) {
  const Scene scene = run.scene();
  if (far_ways_.empty() || !hearing_->is_cut_short() || !far_hearing_->go_on(scene, kFarCornersPerTick)) return;
  for (auto& [emitter, way] : far_ways_) way = far_hearing_->from(scene.world.emitters[emitter].pose);
  far_hearing_->begin(scene, run.player.body.pose, reach_);
}

// A place for a new voice, if it is louder than the quietest.
Voice* Soundscape::find_room(const Voice& voice) {
  if (voice.loudness() <= 0) return nullptr;
  if (voices_.size() < kMostVoices) return &voices_.emplace_back(voice);
  Voice& quietest = *std::ranges::min_element(voices_, {}, &Voice::loudness);
  return quietest.loudness() * 1.5F < voice.loudness() ? &(quietest = voice) : nullptr;
}

void Soundscape::play(const Tone& tone, const Pose& source, Index key) {
  const float seconds = static_cast<float>(clip_of(tone.sound).size()) / kSampleRate / tone.pitch;
  find_room({.tone = tone,
             .source = source,
             .way = way_from(source, key),
             .key = key,
             .ticks_left =
                 std::max(static_cast<int>(seconds * kTicksPerSecond), tone.caption == kNone ? 0 : kTicksOfCaption)});
}

void Soundscape::sustain(Index key, const Tone& tone, const Pose& source, float strength) {
  if (const auto known = std::ranges::find(voices_, key, &Voice::key); known != voices_.end()) {
    known->source = source;
    known->strength = strength;
    known->ticks_left = kTicksPerSurvey + kTicksToFade;
  } else if (Voice* const voice = find_room({tone, source, way_from(source, key), key, strength})) {
    voice->ticks_left = kTicksPerSurvey + kTicksToFade;
    if (tone.sound > Sound::kMotor) return;
    // Two of one sound in step would sound like one.
    voice->position = random_.below(static_cast<std::uint32_t>(clip_of(tone.sound).size()));
    voice->tone.pitch *= random_.between(0.996F, 1.004F);
  }
}

void Soundscape::offer(const Run& run, Index emitter) {
  const Scene scene = run.scene();
  const Emitter& source = scene.world.emitters[emitter];
  if (scene.state.sounding[emitter] == 0) return;
  if (source.light != kNone) {
    const Light& light = scene.state.lights[source.light];
    if (light.pose.cell != kNone) sustain(emitter, source.tone, light.pose, std::min(light.level, 1.0F));
  } else if (is_endless(source.tone.sound)) {
    sustain(emitter, source.tone, source.pose, 1);
  } else if ((run.player.ticks + scrambled(emitter) % 1024) % std::max<std::uint32_t>(source.every, kTicksPerSurvey) <
             kTicksPerSurvey) {
    Tone tone = source.tone;
    if (tone.sound == Sound::kDrip) tone.pitch *= random_.between(0.9F, 1.15F);
    play(tone, source.pose, emitter);
  }
}

void Soundscape::survey(const Run& run) {
  const Scene scene = run.scene();
  hearing_->begin(scene, run.player.body.pose, reach_);
  hearing_->go_on(scene);
  for (Voice& voice : voices_) {
    if (voice.source.cell != kNone) voice.way = way_from(voice.source, voice.key);
  }
  const auto offer_all_in = [&](Index cell) {
    for (const auto& [same, emitter] :
         std::ranges::equal_range(emitters_, cell, {}, [](auto entry) { return entry.first; }))
      offer(run, emitter);
  };
  offer_all_in(kNone);
  std::ranges::for_each(hearing_->cells(), offer_all_in);
  for (std::size_t i = 0; i < motion_places_.size(); ++i) {
    const Progress::Phase phase = scene.state.progress[i].phase;
    if ((phase == Progress::Phase::kGoing || phase == Progress::Phase::kReturning) && motion_places_[i].cell != kNone)
      sustain(static_cast<Index>(scene.world.emitters.size() + i), kMachinery, motion_places_[i], 1);
  }
  for (Voice& voice : voices_) {
    if (voice.ticks_left <= kTicksToFade && is_endless(voice.tone.sound)) voice.strength = 0;
  }
  measure_room(run);
}

// Sabine's formula, for a square room with the floor that can be seen.
void Soundscape::measure_room(const Run& run) {
  const Scene scene = run.scene();
  const Pose& feet = run.player.body.pose;
  const auto [floor, ceiling] = local_heights(scene, feet);
  const float area = std::max(hearing_->floor_area(), 1.0F);
  const float surface = 2 * area + 4 * std::sqrt(area) * (ceiling - floor);
  const bool is_outdoors = scene.world.is_under_sky(feet.cell);
  const float soaked = surface * absorption(scene.footstep_at(feet)) + (is_outdoors ? area : 0);
  const float seconds = std::clamp(0.16F * area * (ceiling - floor) / soaked, 0.15F, 4.0F);
  echo_length_ += (seconds - echo_length_) / 4;
  echo_.set_length(echo_length_);
}

void Soundscape::follow_feet(const Run& run) {
  const Player& player = run.player;
  const float before = strides_;
  const float moved = length(player.eye_moved);
  // Running lengthens the stride as well as quickening it.
  if (player.body.grounded)
    strides_ += moved / (kStride * std::max(std::sqrt(moved * kTicksPerSecond / Movement().speed), 0.5F));
  const bool lands = player.body.grounded && before_.body.rise_speed < -2.5F;
  if (lands || std::floor(strides_) != std::floor(before)) {
    const float effort = player.body.crouched ? 0.45F : random_.between(0.75F, 1);
    play({run.scene().footstep_at(player.body.pose), lands ? 1.5F : effort, random_.between(0.88F, 1.1F)});
  }
  if (player.flashlight_on != before_.flashlight_on || player.carrying != before_.carrying) play({Sound::kClick, 0.6F});
  last_stride_ = strides_ - before;
  strides_ = std::fmod(strides_, 1024.0F);
}

void Soundscape::follow(const Run& run) {
  if (before_.ticks == 0) before_ = run.player;
  if (--ticks_to_survey_ <= 0) {
    ticks_to_survey_ = kTicksPerSurvey;
    survey(run);
  } else {
    survey_far(run);
  }
  follow_feet(run);
  for (const Effect& effect : run.presented()) {
    if (effect.kind == Effect::Kind::kPlay)
      play(effect.tone, effect.subject.index == kNone ? Pose{} : run.scene().state.props[effect.subject.index]);
  }
  // The speakers run a little behind the game, so a voice lingers.
  std::erase_if(voices_, [](Voice& voice) { return --voice.ticks_left < -kTicksToFade; });
  before_ = run.player;
}

void Soundscape::mix(std::span<float> samples, Vec2 facing, float volume) {
  constexpr std::size_t kBlock = 256;
  const float wetness = std::min(0.1F + 0.07F * echo_length_, 0.26F);
  for (std::size_t first = 0; first < samples.size(); first += 2 * kBlock) {
    const std::size_t count = std::min(kBlock, (samples.size() - first) / 2);
    std::array<float, 2 * kBlock> dry{};
    std::array<float, kBlock> echoing{};
    for (Voice& voice : voices_) voice.mix(facing, dry, std::span(echoing).first(count));
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 sum = (Vec2{dry[2 * i], dry[2 * i + 1]} + echo_.next(echoing[i]) * wetness) * volume;
      // However many sounds meet, it only bends towards full scale.
      samples[first + 2 * i] += sum.x / std::sqrt(1 + sum.x * sum.x);
      samples[first + 2 * i + 1] += sum.y / std::sqrt(1 + sum.y * sum.y);
    }
  }
}

}  // namespace liminal
