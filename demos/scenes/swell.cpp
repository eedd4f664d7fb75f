// Every column is the same oscillator, a little later than the one to its left.

#include <cmath>
#include <string>

#include <traer/water.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Swell : public Scene {
public:
    Swell() {
        stepsPerSecond = 60;
        sliders = {{"stiffness", &stiffness_, 0.02F, 1}, {"offset", &offset_, 1, 6}};
        keep(row_, settings_, built_);
    }

    void step(const Pointer& pointer, float /*dt*/) override {
        if (pointer.down) settings_.z = std::min(220.0F, std::abs(pointer.at.y - level));
        settings_ = {stiffness_, std::round(offset_), settings_.z};
        if (settings_ != built_) row_ = makeRow(built_ = settings_);
        row_.tick();
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({480, level}, 700, fade(palette::slate, 0.7F));
        for (int i = 0; i < columns; ++i) {
            const Point top(columnWidth * (static_cast<float>(i) + 0.5F), level + row_.height(i));
            const float lift = glm::smoothstep(-120.0F, 120.0F, level - top.y);
            const Color color = i == columns / 2
                                    ? palette::amber
                                    : glm::mix(shade(palette::sky, 0.7F), palette::teal, lift);
            canvas.stroke({{top, color}, {{top.x, canvas.view().high.y}, fade(color, 0.04F)}},
                          columnWidth - 3);
            canvas.ball(top, columnWidth / 2, glm::mix(color, palette::cream, 0.5F));
        }
        const auto wavelength = static_cast<float>(row_.wavelength(columnWidth));
        canvas.line({40, 80}, {40 + wavelength, 80}, 2, palette::amber);
        canvas.text({40, 65 - 15 * canvas.textScale(15)},
                    "wavelength " + std::to_string(std::lround(wavelength)) + ", crests at " +
                        std::to_string(std::lround(60 * row_.crestSpeed(columnWidth))) +
                        " a second");
    }

private:
    static constexpr int columns = 96;
    static constexpr float columnWidth = 10, level = 350;

    /// From a stiffness, an offset and a height. The mass slows it to a swell.
    static traer::OffsetRow makeRow(glm::vec3 settings) {
        traer::Oscillator column(traer::RestSpring{settings.x}, traer::Damper{0}, 25);
        return {column.release(settings.z), columns, static_cast<int>(settings.y)};
    }

    float stiffness_ = 0.12F;
    float offset_ = 2;
    glm::vec3 settings_{stiffness_, offset_, 90};
    glm::vec3 built_ = settings_;
    traer::OffsetRow row_ = makeRow(settings_);
};

}  // namespace

SceneEntry swell() {
    return {
        "swell",
        "A wave that is not there",
        "Press to set its height. Watch the amber column: it only bobs.",
        make<Swell>,
        {{Tool::left, "Lift", "Touch to set its height. Watch the amber column: it only bobs."}}};
}

}  // namespace demo
