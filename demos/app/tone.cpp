#include "demos/app/tone.hpp"

#include <algorithm>
#include <complex>

#include <glm/gtc/constants.hpp>

namespace demo {

std::vector<std::int16_t> toneOf(double pitch) {
    struct Mode {
        double ratio, strength, seconds;
    };
    // Those of a free bar. No tube is quite round, so the lowest is a pair, which beats.
    constexpr Mode modes[] = {{1, 0.42, 0.9},
                              {1.003, 0.16, 0.9},
                              {2.756, 0.24, 0.4},
                              {5.404, 0.12, 0.14},
                              {8.933, 0.06, 0.05}};
    constexpr double rate = toneRate;
    std::vector<double> wave(std::size_t{4} * toneRate);
    for (const Mode& mode : modes) {
        const double hertz = pitch * mode.ratio, decay = std::sqrt(pitch / 440) / mode.seconds;
        if (hertz > rate / 2) continue;
        const auto turn = std::polar(std::exp(-decay / rate), glm::two_pi<double>() * hertz / rate);
        std::complex<double> now = mode.strength;
        for (double& sample : wave) sample += (now *= turn).imag();
    }
    std::vector<std::int16_t> samples(wave.size());
    for (std::size_t i = 0; i < wave.size(); ++i) {
        // Both ends are eased, or they would click.
        const double ease = std::min({1.0, static_cast<double>(i) / (0.001 * rate),
                                      static_cast<double>(wave.size() - i) / rate});
        samples[i] = static_cast<std::int16_t>(32'000 * ease * wave[i]);
    }
    return samples;
}

}  // namespace demo
