#include "demos/app/speaker.hpp"

#include <SFML/Audio.hpp>

#include <cmath>
#include <iostream>
#include <list>
#include <map>
#include <sstream>

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include "demos/app/tone.hpp"

namespace demo {
namespace {

constexpr std::size_t mostVoices = 96;

/// While it lives, stderr goes nowhere. ALSA would write nine lines there of a missing device.
class QuietErrors {
#ifdef __linux__
public:
    QuietErrors() {
        const int nowhere = open("/dev/null", O_WRONLY);
        if (nowhere < 0) return;
        if (usual_ >= 0) dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    QuietErrors(const QuietErrors&) = delete;
    QuietErrors& operator=(const QuietErrors&) = delete;
    ~QuietErrors() {
        if (usual_ < 0) return;
        dup2(usual_, STDERR_FILENO);
        close(usual_);
    }

private:
    int usual_ = dup(STDERR_FILENO);
#endif
};

bool loadTone(sf::SoundBuffer& buffer, float pitch) {
    const std::vector<std::int16_t> samples = toneOf(pitch);
#if SFML_VERSION_MAJOR >= 3
    return buffer.loadFromSamples(samples.data(), samples.size(), 1, toneRate,
                                  {sf::SoundChannel::Mono});
#else
    return buffer.loadFromSamples(samples.data(), samples.size(), 1, toneRate);
#endif
}

}  // namespace

struct Speaker::State {
    // SFML keeps the device open only while there is a sound.
    sf::SoundBuffer silence;
    sf::Sound keeper{silence};
    std::map<float, sf::SoundBuffer> tones;
    std::list<sf::Sound> voices;  // The oldest is first.
};

Speaker::Speaker() = default;
Speaker::~Speaker() = default;

void Speaker::open() {
    hasLooked_ = true;
    // SFML tells of a missing device only in words.
    std::stringbuf complaints;
    std::streambuf* const usual = sf::err().rdbuf(&complaints);
    {
        [[maybe_unused]] const QuietErrors quiet{};
        state_ = std::make_unique<State>();
    }
    if (complaints.str().find("device") != std::string::npos) state_.reset();
    sf::err().rdbuf(usual);
    if (!state_) std::cerr << "demos/run: there is no audio device, so the scenes are silent\n";
}

void Speaker::play(const Note& note) {
    if (!hasLooked_) open();
    if (!state_) return;
    const auto [tone, isNew] = state_->tones.try_emplace(note.pitch);
    if (isNew && !loadTone(tone->second, note.pitch)) return;

    std::list<sf::Sound>& voices = state_->voices;
    voices.remove_if(
        [](const sf::Sound& it) { return it.getStatus() != sf::Sound::Status::Playing; });
    if (voices.size() == mostVoices) voices.pop_front();
    sf::Sound& voice = voices.emplace_back(tone->second);
    voice.setVolume(25 * note.loudness);  // That leaves room for a chord.
    voice.setPosition({std::sin(note.pan), 0, -std::cos(note.pan)});
    voice.play();
}

void Speaker::hush() {
    if (state_) state_->voices.clear();
}

}  // namespace demo
