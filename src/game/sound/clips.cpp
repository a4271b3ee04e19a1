// Every sound is a few ringing tones and bursts of filtered noise.
#include "game/sound/clips.hpp"

#include <algorithm>
#include <numbers>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "game/app.hpp"

namespace liminal {
namespace {

constexpr float kRate = kSampleRate;

// Times are seconds and pitches hertz. Whatever runs past the end comes in at the start.
class Clip {
 public:
  explicit Clip(float seconds) : samples_(count(seconds)) {}

  /// A tone that dies by a factor of e in each `decay`, and whose pitch changes by `glide` of itself in each second.
  Clip& ring(float start, float pitch, float decay, float amount, float glide = 0) {
    Vec2 phase{amount, 0};
    Vec2 turn = direction(360 * pitch / kRate) * std::exp(-1 / (decay * kRate));
    const Vec2 bend{1, 2 * std::numbers::pi_v<float> * pitch * glide / (kRate * kRate)};
    add(start, 7 * decay, [&](float /*time*/) {
      turn = rotated(turn, bend);
      return (phase = rotated(phase, turn)).y;
    });
    return *this;
  }

  /// A tone throughout. Its pitch should fit the clip a whole number of times.
  Clip& hold(float pitch, float amount) {
    const Vec2 turn = direction(360 * pitch / kRate);
    Vec2 phase = direction(random_.between(0, 360)) * amount;
    for (float& sample : samples_) sample += (phase = rotated(phase, turn)).y;
    return *this;
  }

  Clip& burst(float start, float attack, float decay, Vec2 band, float amount) {
    Filter filter(band);
    float envelope = amount;
    add(start, attack + 6 * decay, [&, fall = std::exp(-1 / (decay * kRate))](float time) {
      return filter(random_.between(-1, 1)) * (time < attack ? amount * time / attack : envelope *= fall);
    });
    return *this;
  }

  /// Noise throughout, which swells so many times.
  Clip& hiss(Vec2 band, float amount, float swells = 0) {
    Filter filter(band);
    const Random first(random_.next());
    const Vec2 turn = direction(360 * swells / static_cast<float>(samples_.size()));
    // The first time round only brings the filter to where it will end, so that there is no click at the join.
    for (const float kept : {0.0F, amount}) {
      Random noise = first;
      Vec2 swell{0.7F, 0};
      for (float& sample : samples_)
        sample += kept * filter(noise.between(-1, 1)) * (1 + (swell = rotated(swell, turn)).y);
    }
    return *this;
  }

  /// A struck bar, with the overtones that make it sound like metal.
  Clip& strike(float start, float pitch, float decay, float amount) {
    return ring(start, pitch, decay, amount)
        .ring(start, 2.76F * pitch, decay / 3, amount / 4)
        .ring(start, 5.4F * pitch, decay / 9, amount / 8);
  }

  /// Calls `make(clip, start, pitch)` at random times and pitches.
  Clip& scatter(int times, float seconds, Vec2 pitches, auto make) {
    for (int i = 0; i < times; ++i) {
      const float start = random_.between(0, seconds);
      make(*this, start, random_.between(pitches.x, pitches.y));
    }
    return *this;
  }

  std::vector<float> peaking_at(float peak) {
    const float gain = peak / std::abs(std::ranges::max(samples_, {}, [](float sample) { return std::abs(sample); }));
    for (float& sample : samples_) sample *= gain;
    return std::move(samples_);
  }

 private:
  // Passes what lies between two pitches, at about the same strength however narrow that is.
  class Filter {
   public:
    explicit Filter(Vec2 band) : low_(share_for(band.x)), high_(share_for(band.y)) {}

    float operator()(float sample) {
      first_ += (sample - first_) * high_;
      second_ += (first_ - second_) * high_;
      floor_ += (second_ - floor_) * low_;
      return (second_ - floor_) * gain_;
    }

   private:
    static float share_for(float pitch) { return 1 - std::exp(-2 * std::numbers::pi_v<float> * pitch / kRate); }

    float low_;
    float high_;
    float gain_ = 2 / std::sqrt(high_);
    float first_ = 0;
    float second_ = 0;
    float floor_ = 0;
  };

  static std::size_t count(float seconds) { return static_cast<std::size_t>(std::lround(seconds * kRate)); }

  void add(float start, float seconds, auto sample_at) {
    std::size_t at = count(start) % samples_.size();
    for (std::size_t i = 0, end = count(seconds); i < end; ++i, at = at + 1 == samples_.size() ? 0 : at + 1)
      samples_[at] += sample_at(static_cast<float>(i) / kRate);
  }

  std::vector<float> samples_;
  Random random_{7};
};

void bubble(Clip& clip, float start, float pitch) { clip.ring(start, pitch, 8 / pitch, 0.5F, 9); }

std::vector<float> tube() {
  Clip clip(1);
  for (int harmonic = 1; harmonic < 24; ++harmonic) {
    const auto number = static_cast<float>(harmonic);
    clip.hold(100 * number, (harmonic % 2 == 0 ? 0.55F : 1) / (number * std::sqrt(number)));
  }
  return clip.hiss({3000, 7000}, 0.035F, 100).peaking_at(0.07F);
}

std::vector<float> telephone() {
  Clip clip(3);
  for (const float start : {0.0F, 0.6F}) {
    for (int hit = 0; hit < 10; ++hit)
      clip.strike(start + 0.04F * static_cast<float>(hit), hit % 2 == 0 ? 1040.0F : 1290.0F, 0.11F, 1);
  }
  return clip.peaking_at(0.4F);
}

// A waltz in A minor that never comes home. The numbers are semitones above A.
std::vector<float> music_box() {
  constexpr float kBeat = 0.4F;
  constexpr int kRest = 99;
  constexpr std::array kTune{7, kRest, 3, 2, 3, 0, 8, kRest, 12, 7,  kRest, kRest,
                             5, 8,     5, 3, 7, 3, 2, kRest, 5,  -1, kRest, kRest};
  constexpr std::array kBass{-12, -12, -16, -9, -7, -12, -10, -17};
  Clip clip(kBeat * kTune.size());
  const auto pitch_of = [](int note) { return 880 * std::exp2(static_cast<float>(note) / 12); };
  for (std::size_t beat = 0; beat < kTune.size(); ++beat) {
    const float start = kBeat * static_cast<float>(beat);
    if (kTune[beat] != kRest) clip.strike(start, pitch_of(kTune[beat]), 0.3F, 1);
    if (beat % 3 == 0) clip.strike(start + 0.02F, pitch_of(kBass[beat / 3]), 0.45F, 0.6F);
  }
  return clip.peaking_at(0.3F);
}

std::vector<float> creak() {
  Clip clip(0.9F);
  for (int slip = 0; slip < 44; ++slip) {
    const float share = static_cast<float>(slip) / 44;
    clip.strike(0.7F * share * (1.4F - 0.4F * share), 310 + 190 * share, 0.006F, direction(180 * share).y);
  }
  return clip.peaking_at(0.25F);
}

// A heel, and then a softer toe.
std::vector<float> footstep(Vec2 band, float decay, float body, float peak) {
  Clip clip(0.4F);
  return clip.burst(0, 0.002F, decay, band, 1)
      .ring(0, body, 0.022F, 0.9F)
      .burst(0.075F, 0.012F, decay, band, 0.4F)
      .peaking_at(peak);
}

std::vector<float> synthesise(Sound sound) {
  switch (sound) {
    case Sound::kHum:
      return tube();
    case Sound::kDrone:
      return Clip(4)
          .hold(55, 1)
          .hold(55.25F, 0.5F)
          .hold(82.5F, 0.45F)
          .hold(110.25F, 0.4F)
          .hold(165, 0.12F)
          .hiss({40, 160}, 0.5F, 1)
          .peaking_at(0.14F);
    case Sound::kWind:
      return Clip(6).hiss({120, 420}, 1, 1).hiss({500, 900}, 0.45F, 2).peaking_at(0.4F);
    case Sound::kWater:
      return Clip(4).hiss({500, 3500}, 0.09F, 3).scatter(190, 4, {450, 1900}, bubble).peaking_at(0.3F);
    case Sound::kMotor:
      return Clip(1)
          .hold(62, 1)
          .hold(124, 0.6F)
          .hold(187, 0.35F)
          .hold(496, 0.06F)
          .hiss({100, 700}, 0.5F, 12)
          .peaking_at(0.2F);
    case Sound::kClock:
      return Clip(2)
          .strike(0.1F, 1500, 0.007F, 1)
          .ring(0.1F, 420, 0.02F, 0.4F)
          .strike(1.1F, 1150, 0.008F, 0.9F)
          .ring(1.1F, 330, 0.02F, 0.4F)
          .peaking_at(0.3F);
    case Sound::kPhone:
      return telephone();
    case Sound::kMusicBox:
      return music_box();
    case Sound::kDrip:
      return Clip(0.3F).ring(0, 950, 0.03F, 1, 14).burst(0, 0.0005F, 0.002F, {2000, 8000}, 0.3F).peaking_at(0.4F);
    case Sound::kChime:
      return Clip(3.2F).strike(0, 659, 0.4F, 1).strike(0.3F, 523, 0.4F, 1).peaking_at(0.35F);
    case Sound::kBell:
      return Clip(6.4F)
          .ring(0, 220, 0.9F, 0.6F)
          .ring(0, 441.5F, 0.7F, 0.5F)
          .ring(0, 523, 0.5F, 0.6F)
          .strike(0, 440, 0.6F, 0.8F)
          .ring(0, 880, 0.4F, 0.7F)
          .peaking_at(0.55F);
    case Sound::kKnock:
      return Clip(0.9F)
          .strike(0, 170, 0.03F, 1)
          .strike(0.24F, 176, 0.03F, 0.9F)
          .strike(0.5F, 168, 0.035F, 1)
          .peaking_at(0.45F);
    case Sound::kClick:
      return Clip(0.15F).strike(0, 1900, 0.004F, 1).strike(0.04F, 900, 0.008F, 0.7F).peaking_at(0.25F);
    case Sound::kThud:
      return Clip(1).ring(0, 70, 0.11F, 1, -0.6F).burst(0, 0.004F, 0.06F, {60, 500}, 0.7F).peaking_at(0.5F);
    case Sound::kCreak:
      return creak();
    case Sound::kCarpet:
      return footstep({90, 650}, 0.03F, 75, 0.13F);
    case Sound::kWood:
      return footstep({180, 1500}, 0.014F, 150, 0.2F);
    case Sound::kTile:
      return footstep({1100, 5200}, 0.008F, 260, 0.17F);
    case Sound::kStone:
      return footstep({500, 3000}, 0.016F, 110, 0.17F);
    case Sound::kGravel:
      return Clip(0.4F)
          .scatter(46, 0.16F, {900, 4000},
                   [](Clip& clip, float start, float pitch) {
                     clip.burst(start, 0.0005F, 0.004F, {pitch, 1.5F * pitch}, 1 - 5 * start);
                   })
          .ring(0, 85, 0.025F, 0.7F)
          .peaking_at(0.17F);
    case Sound::kSplash:
      return Clip(0.8F)
          .burst(0, 0.05F, 0.09F, {450, 3200}, 0.7F)
          .scatter(14, 0.35F, {400, 1500}, bubble)
          .peaking_at(0.2F);
  }
  std::unreachable();
}

}  // namespace

std::span<const float> clip_of(Sound sound) {
  static const auto kClips = [] {
    std::array<std::vector<float>, kSoundNames.size()> clips;
    for (std::size_t i = 0; i < clips.size(); ++i) clips[i] = synthesise(static_cast<Sound>(i));
    return clips;
  }();
  return kClips[std::to_underlying(sound)];
}

}  // namespace liminal
