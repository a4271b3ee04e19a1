#include "game/sound/voice.hpp"

#include "game/sound/clips.hpp"

namespace liminal {

float Voice::loudness() const {
  constexpr float kHalvingDistance = 2.5F;
  constexpr float kHalvingBend = 240;
  if (!way) return 0;
  const float spent = way->distance / tone.reach;
  return strength * tone.volume * std::max(1 - spent * spent, 0.0F) / (1 + way->distance / kHalvingDistance) /
         (1 + way->bend / kHalvingBend);
}

Vec2 Voice::direction(Vec2 facing) const {
  if (!way) return {};
  // What is very near has no direction, or it would jump from ear to ear as one walked under it.
  return Vec2{cross(way->from, facing), dot(way->from, facing)} * (way->distance / (way->distance + 0.6F));
}

void Voice::mix(Vec2 facing, std::span<float> samples, std::span<float> echoing) {
  constexpr float kEasing = 0.0015F;
  constexpr float kAboveDenormal = 1e-15F;
  const std::span<const float> clip = clip_of(tone.sound);
  const auto size = static_cast<double>(clip.size());
  const float level = loudness();
  const Vec2 from = direction(facing);
  const Vec2 wanted = Vec2{std::sqrt(1 - 0.9F * from.x), std::sqrt(1 + 0.9F * from.x)} * level;
  // A room's echo is much the same all over it, so a far sound is mostly echo.
  const float wanted_send = way ? level * std::sqrt(1 + way->distance / 3) : 0;
  // Corners and the back of the head both take the treble off.
  const float brightness = way ? (1 + 0.65F * std::min(from.y, 0.0F)) / (1 + way->bend / 60) : 1;
  if (position == 0 && !is_endless(tone.sound)) std::tie(gains, send) = std::pair(wanted, wanted_send);
  for (std::size_t i = 0; i < echoing.size(); ++i, position += tone.pitch) {
    if (position >= size && !is_endless(tone.sound)) return;
    if (position >= size) position -= size;
    const auto whole = static_cast<std::size_t>(position);
    const float before = clip[whole];
    const float after = clip[whole + 1 == clip.size() ? 0 : whole + 1];
    dulled +=
        (before + (after - before) * static_cast<float>(position - static_cast<double>(whole)) - dulled) * brightness +
        kAboveDenormal;
    gains = gains + (wanted - gains) * kEasing + Vec2{kAboveDenormal, kAboveDenormal};
    send += (wanted_send - send) * kEasing + kAboveDenormal;
    samples[2 * i] += dulled * gains.x;
    samples[2 * i + 1] += dulled * gains.y;
    echoing[i] += dulled * send;
  }
}

}  // namespace liminal
