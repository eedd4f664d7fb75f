// Traer's first sketch: a bob, an anchor and a spring.

#include "demos/stage/classic_scene.hpp"
#include "demos/stage/trail.hpp"

namespace demo {
namespace {

class Pendulum : public ClassicScene {
public:
    Pendulum() : ClassicScene(1, 0.05) {
        sliders = {{"strength", &strength_, 0.02F, 2}, {"rest length", &restLength_, 10, 150}};
        keep(trail_);
        bob_ = physics.makeParticle(1.0, 200, 200, 0);
        anchor_ = physics.makeParticle(1.0, 200, 200, 0);
        anchor_.makeFixed();
        spring_ = physics.makeSpring(bob_, anchor_, strength_, 0.1, restLength_);
    }

    void frame() override {
        spring_.setStrength(strength_);
        spring_.setRestLength(restLength_);
        if (mouse.down) {
            bob_.makeFixed();
            bob_.position().set(mouse.at.x, mouse.at.y, 0);
        } else {
            bob_.makeFree();
        }
        physics.tick();
        trail_.add(at(bob_));
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({200, 220}, 380, fade(palette::slate, 0.7F));
        trail_.draw(canvas, 5, fade(palette::coral, 0.12F));
        trail_.draw(canvas, 1.2F, palette::amber);
        const Point along = at(bob_) - at(anchor_);
        const Point across = Point(-along.y, along.x) / std::max(1.0F, spring_.currentLength());
        std::vector<Vertex> coil;
        for (int i = 0; i <= 200; ++i) {
            const float t = static_cast<float>(i) / 200;
            const float turn = 62.83F * t;
            const float radius =
                8 * glm::smoothstep(0.0F, 0.12F, t) * glm::smoothstep(0.0F, 0.25F, 1 - t);
            coil.push_back({at(anchor_) + along * t + across * radius * std::sin(turn),
                            shade(palette::cream, 0.7F + 0.3F * std::cos(turn))});
        }
        canvas.stroke(coil, 1.2F);
        canvas.ball(at(anchor_), 4, palette::steel);
        canvas.glow(at(bob_), 60, fade(palette::coral, 0.5F));
        canvas.ball(at(bob_), 15, palette::coral);
    }

private:
    Particle bob_, anchor_;
    Spring spring_;
    Trail trail_{200};
    float strength_ = 0.5F;
    float restLength_ = 75;
};

}  // namespace

SceneEntry pendulum() {
    return {"pendulum",
            "A bob on a spring",
            "Press to grab the bob.",
            make<Pendulum>,
            {{Tool::left, "Drag", "Drag the bob, and let go."}}};
}

}  // namespace demo
