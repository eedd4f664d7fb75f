// Twenty thousand grains in a glass, which you can turn over.

#include <cmath>
#include <vector>

#include <glm/gtc/constants.hpp>

#include <traer/soft.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

/// The glass stays still. Gravity turns, and the picture turns back.
class Hourglass : public ParticleScene {
public:
    Hourglass() {
        stepsPerSecond = 60;
        sliders = {{"steepness", &degrees_, 10, 50}, {"dampness", &dampness_, 0, 1}};
        keep(turn_, aim_, spin_);
        for (int i = -24; i <= 24; ++i) {
            const float y = halfHeight * static_cast<float>(i) / 24;
            side_.emplace_back(halfWidthAt(y), y);
        }
        std::vector<traer::Vec2> glass(side_.begin(), side_.end());
        for (const Point at : side_) glass.emplace_back(-at);
        glass.push_back(glass[0]);
        physics.add(traer::PolylineObstacle{glass});
        physics.gravity.y = gravity;
        fill();
        sand_ = physics.add(traer::Sand{grainSize});
        physics.setMaximumSubsteps(10);
    }

    void step(const Pointer& pointer, float dt) override {
        constexpr auto half = glm::pi<float>();
        const Point arm = pointer.at - size / 2.0F;
        if (pointer.cutting) {
            aim_ += std::remainder(std::atan2(arm.x, -arm.y) - aim_, half);
        } else {
            aim_ = half * std::round(aim_ / half);
        }
        if (pointer.pressed || (!pointer.present && hasRunOut())) aim_ += half;
        spin_ += (4 * (aim_ - turn_) - 3.8F * spin_) * dt;
        turn_ += spin_ * dt;
        physics.gravity = gravity * traer::Vec3F(std::sin(turn_), std::cos(turn_), 0);
        sand_->angleOfRepose = glm::radians(degrees_);
        sand_->cohesion = 6 * dampness_ * dampness_;
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow(size / 2.0F, 560, fade(palette::slate, 0.8F));
        // It shrinks as it turns, to stay in the picture.
        const float cosine = std::cos(turn_), sine = std::sin(turn_);
        const float scale = std::min(1.0F, 312 / (302 * std::abs(cosine) + 240 * std::abs(sine)));
        const glm::mat2 turn = scale * glm::mat2(cosine, sine, -sine, cosine);
        const auto shown = [&](Point at) { return turn * at + size / 2.0F; };
        const Color tint = fade(palette::sky, 0.09F);
        for (std::size_t i = 1; i < side_.size(); ++i) {
            const Point a = side_[i - 1], b = side_[i], mirror(-1, 1);
            canvas.quad({shown(a), tint}, {shown(b), tint}, {shown(b * mirror), tint},
                        {shown(a * mirror), tint});
        }
        for (std::size_t i = 0; i < colors_.size(); ++i) {
            const traer::ParticleF& grain = *physics.particles()[i];
            const Point at = shown(grain.position), x(1.15F * grain.radius, 0), y(0, x.x);
            const Color color = colors_[i];
            canvas.quad({at - x - y, color}, {at + x - y, color}, {at + x + y, color},
                        {at - x + y, color});
        }
        for (const float sign : {-1.0F, 1.0F}) {
            std::vector<Vertex> wall;
            for (const Point at : side_)
                wall.push_back({shown(sign * (at + Point(1.5F, 0))), fade(palette::cream, 0.65F)});
            canvas.stroke(wall, 2.5F);
            const Point post(226, halfHeight), end(236, halfHeight + 7);
            canvas.line(shown(sign * post), shown(sign * post * Point(1, -1)), 5, palette::slate);
            canvas.oval(shown(sign * end), shown(sign * end * Point(-1, 1)), 3.5F, 7,
                        palette::steel);
        }
    }

private:
    static constexpr float halfHeight = 290, grainSize = 1.8F, gravity = 150;
    static constexpr std::size_t grainCount = 20'000;

    static float halfWidthAt(float y) {
        const float t = std::abs(y) / halfHeight, end = std::max(t - 0.8F, 0.0F);
        return 10 + 200 * glm::smoothstep(-0.04F, 0.85F, t) - 700 * end * end;
    }

    /// In stripes, which show how it flows.
    void fill() {
        const Color stripes[] = {palette::amber, palette::cream, palette::coral, palette::amber,
                                 palette::teal};
        for (int row = 0; colors_.size() < grainCount; ++row) {
            const float y = -grainSize * static_cast<float>(row);
            const int most = static_cast<int>(halfWidthAt(y) / grainSize - 1);
            for (int i = -most; i <= most && colors_.size() < grainCount; ++i) {
                physics.makeParticle(1, grainSize * static_cast<float>(i), y);
                colors_.push_back(shade(stripes[row / 10 % 5], random(0.72F, 1)));
            }
        }
    }

    [[nodiscard]] bool hasRunOut() const {
        const auto isAbove = [this](const Particle& p) {
            return glm::dot(p->position, physics.gravity) < 0;
        };
        return std::abs(aim_ - turn_) < 0.01F &&
               std::count_if(physics.particles().begin(), physics.particles().end(), isAbove) < 150;
    }

    std::vector<Point> side_;
    std::vector<Color> colors_;
    traer::ForceHandleOf<traer::Sand> sand_;
    float turn_ = 0, aim_ = 0, spin_ = 0;
    float degrees_ = 30, dampness_ = 0;
};

}  // namespace

SceneEntry hourglass() {
    return {
        "hourglass",
        "20,000 grains of sand",
        "Click to turn it over. Right-drag to tilt it.",
        make<Hourglass>,
        {{Tool::left, "Turn", "Tap to turn it over."}, {Tool::right, "Tilt", "Drag to tilt it."}}};
}

}  // namespace demo
