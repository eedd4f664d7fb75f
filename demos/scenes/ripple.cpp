// Every patch replays the struck one, as many ticks late as it is patches away.

#include <deque>

#include "demos/stage/scene.hpp"
#include "demos/stage/water_light.hpp"

namespace demo {
namespace {

class Ripples : public Scene {
public:
    Ripples() {
        stepsPerSecond = 60;
        sliders = {{"stiffness", &stiffness_, 0.03F, 0.8F}, {"damping", &damping_, 0.02F, 0.3F}};
        keep(ripples_, idle_);
        strike({680, 240});
    }

    void step(const Pointer& pointer, float /*dt*/) override {
        if (pointer.pressed) strike(pointer.at);
        if (++idle_ > 55) strike({random(100, 860), random(100, 540)});
        for (traer::Ripple& ripple : ripples_) ripple.tick();
    }

    void draw(Canvas& canvas) const override {
        traer::Grid<float> heights(columns, rows);
        for (const traer::Ripple& ripple : ripples_) {
            for (int i = 0; i < columns * rows; ++i)
                heights.data()[i] += static_cast<float>(ripple.height(i % columns, i / columns));
        }
        drawLitWater(canvas, {{0, 0}, size}, blurred(blurred(heights)), 0.35F);
    }

private:
    static constexpr int columns = 240, rows = 160;

    /// Delays are whole ticks, and light on the bare patches would show the steps.
    static traer::Grid<float> blurred(const traer::Grid<float>& sharp) {
        traer::Grid<float> soft = sharp;
        for (int y = 1; y < rows - 1; ++y) {
            for (int x = 1; x < columns - 1; ++x) {
                soft(x, y) = (sharp(x, y) + sharp(x - 1, y) + sharp(x + 1, y) + sharp(x, y - 1) +
                              sharp(x, y + 1)) /
                             5;
            }
        }
        return soft;
    }

    void strike(Point at) {
        const glm::ivec2 patch = glm::clamp(at / 4.0F, Point(0), Point(columns - 1, rows - 1));
        traer::Oscillator struck(traer::RestSpring{stiffness_}, traer::Damper{damping_});
        struck.velocity = 3;  // A blow, so that the ripple's front has no step in it.
        ripples_.emplace_back(struck, columns, rows, patch.x, patch.y);
        if (ripples_.size() > 7) ripples_.pop_front();
        idle_ = 0;
    }

    std::deque<traer::Ripple> ripples_;
    int idle_ = 0;
    float stiffness_ = 0.2F;
    float damping_ = 0.05F;
};

}  // namespace

SceneEntry ripple() {
    return {"ripple",
            "One spring, delayed",
            "Click to strike the sheet.",
            make<Ripples>,
            {{Tool::left, "Strike", "Tap to strike the sheet."}}};
}

}  // namespace demo
