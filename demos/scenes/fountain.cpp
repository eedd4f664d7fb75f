// Three emitters, a flow of noise, and obstacles for the drops to splash on.

#include <cmath>
#include <vector>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Fountain : public ParticleScene {
public:
    Fountain() {
        sliders = {{"rate", &rate_, 0, 1500},
                   {"swirl", &swirl_, 0, 900},
                   {"gravity", &physics.gravity.y, 100, 1000}};
        physics.gravity.y = 520;
        physics.drag = 0.2F;
        for (int i = 0; i < 3; ++i) {
            jets_.push_back(physics.add(
                traer::Emitter{{480 + 300 * (i - 1), 590, 0}, rate_, 3.2, {0, 0, 0}, {28, 45, 0}}));
        }
        flow_ = physics.addForce(traer::NoiseFlow{swirl_, 110, 0.4});
        pull_ = physics.addForce(traer::Attractor{{0, 0, 0}, 0, 130});
        whirl_ = physics.addForce(traer::Vortex{{0, 0, 0}, 0, 110});
        ball_ = physics.add(traer::Sphere{{480, 200, 0}, 42, {0.5, 0.05}});
        physics.add(traer::Plane{{0, 600, 0}, {0, -1, 0}, {0.35, 0.2}});
    }

    void step(const Pointer& pointer, float dt) override {
        const double t = physics.time();
        for (std::size_t i = 0; i < jets_.size(); ++i) {
            const double side = 1 - static_cast<double>(i);
            jets_[i]->rate = rate_;
            jets_[i]->velocity = {side * (190 + 70 * std::sin(1.1 * t)) + 30 * std::sin(2.3 * t),
                                  side == 0 ? -800 : -660, 0};
        }
        const Point aim = pointer.present ? pointer.at : Point(480 + 170 * std::sin(0.5 * t), 215);
        ball_->position += (traer::Vec3(aim, 0) - ball_->position) * (14.0 * dt);
        pull_->position = whirl_->position = ball_->position;
        pull_->strength = pointer.down || pointer.cutting ? 5e7 : 0;
        whirl_->strength = pointer.cutting ? 900 : 0;
        flow_->strength = swirl_;
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        const Color colors[] = {palette::teal, palette::amber, palette::violet};
        for (std::size_t i = 0; i < jets_.size(); ++i) {
            canvas.glow(Point(jets_[i]->position), 330, fade(colors[i], 0.3F));
        }
        for (std::size_t i = 0; i < jets_.size(); ++i) {
            jets_[i]->forEach(physics, [&](const traer::ParticleF& drop, float age) {
                const Color young = glm::mix(palette::cream, colors[i], std::min(1.0F, 7 * age));
                const Color color =
                    fade(glm::mix(young, i == 1 ? palette::coral : palette::sky, age),
                         1 - age * age * age);
                const Point tail = Point(drop.position - 0.028F * drop.velocity) + Point(2, 0);
                canvas.stroke({{drop.position, color}, {tail, fade(color, 0.1F)}}, 1.9F);
            });
        }
        canvas.box({{canvas.view().low.x, 600}, canvas.view().high}, palette::slate, palette::ink);
        for (const auto& jet : jets_)
            canvas.ball(Point(jet->position) + Point(0, 8), 11, palette::steel);
        canvas.ball(Point(ball_->position), 42, palette::coral);
    }

private:
    std::vector<traer::ForceHandleOf<traer::Emitter>> jets_;
    traer::ForceHandleOf<traer::NoiseFlow> flow_;
    traer::ForceHandleOf<traer::Attractor> pull_;
    traer::ForceHandleOf<traer::Vortex> whirl_;
    traer::ForceHandleOf<traer::Sphere> ball_;
    float rate_ = 550;
    float swirl_ = 160;
};

}  // namespace

SceneEntry fountain() {
    return {"fountain",
            "Emitters and forces",
            "Move the ball into the jets. Press to pull the drops, or right-press to whirl them.",
            make<Fountain>,
            {{Tool::none, "Move", "Drag the ball into the jets."},
             {Tool::left, "Pull", "Hold to pull the drops."},
             {Tool::right, "Whirl", "Hold to whirl the drops."}}};
}

}  // namespace demo
