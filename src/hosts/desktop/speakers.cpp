#include "hosts/desktop/speakers.hpp"

namespace liminal {

Speakers::Speakers() {
  const SDL_AudioSpec format{SDL_AUDIO_F32, 2, kSampleRate};
  if (SDL_InitSubSystem(SDL_INIT_AUDIO))
    stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, nullptr, nullptr);
  if (stream_ != nullptr) SDL_ResumeAudioStreamDevice(stream_);
}

Speakers::~Speakers() { SDL_DestroyAudioStream(stream_); }

void Speakers::feed(App& app, float seconds) {
  // Enough to outlast a slow frame and the device's own buffer, and no more, since all of it is delay.
  constexpr float kLeastLead = 0.045F;
  if (stream_ == nullptr) return;
  longest_frame_ = std::min(std::max(seconds, 0.995F * longest_frame_), 0.1F);
  const int queued = SDL_GetAudioStreamQueued(stream_) / static_cast<int>(2 * sizeof(float));
  const int wanted = static_cast<int>((kLeastLead + longest_frame_) * kSampleRate) - queued;
  samples_.assign(2 * static_cast<std::size_t>(std::max(wanted, 0)), 0);
  app.mix(samples_);
  SDL_PutAudioStreamData(stream_, samples_.data(), static_cast<int>(samples_.size() * sizeof(float)));
}

}  // namespace liminal
