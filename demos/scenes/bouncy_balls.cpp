// Two balls are drawn to the pointer, repel each other and bounce off the walls.

#include "demos/stage/classic_scene.hpp"
#include "demos/stage/trail.hpp"

namespace demo {
namespace {

class BouncyBalls : public ClassicScene {
public:
    BouncyBalls() {
        sliders = {{"pull", &pull_, 0, 30000}};
        keep(trails_[0], trails_[1]);
        offerIntegrators(ParticleSystem::RUNGE_KUTTA);
        pointer_ = physics.makeParticle();
        pointer_.makeFixed();
        for (Particle& ball : balls_) {
            ball = physics.makeParticle(1.0, random(20, 380), random(20, 380), 0);
            physics.makeAttraction(pointer_, ball, pull_, 10);
        }
        physics.makeAttraction(balls_[0], balls_[1], -10000, 5);
    }

    void frame() override {
        pointer_.position().set(mouse.at.x, mouse.at.y, 0);
        for (int i = 0; i < 2; ++i) physics.getAttraction(i).setStrength(pull_);
        physics.tick();
        for (int i = 0; i < 2; ++i) {
            bounce(balls_[i]);
            trails_[i].add(at(balls_[i]));
        }
    }

    void draw(Canvas& canvas) const override {
        canvas.box({{0, 0}, size}, fade(palette::slate, 0.45F), fade(palette::slate, 0.15F));
        canvas.glow(at(pointer_), 110, fade(palette::amber, 0.5F));
        canvas.ring(at(pointer_), 10, 1.5F, palette::amber);
        for (int i = 0; i < 2; ++i) {
            const Color color = i == 0 ? palette::coral : palette::teal;
            trails_[i].draw(canvas, 2.5F, fade(color, 0.7F));
            canvas.ball(at(balls_[i]), radius, color);
        }
    }

private:
    static constexpr float radius = 17;

    static void bounce(const Particle& p) {
        const Point inside = glm::clamp(at(p), radius, 400 - radius);
        if (inside.x != p.position().x()) p.velocity().setX(-0.9 * p.velocity().x());
        if (inside.y != p.position().y()) p.velocity().setY(-0.9 * p.velocity().y());
        p.position().set(inside.x, inside.y, 0);
    }

    Particle pointer_, balls_[2];
    Trail trails_[2] = {Trail(45), Trail(45)};
    float pull_ = 10000;
};

}  // namespace

SceneEntry bouncyBalls() {
    return {"bouncy-balls",
            "Two balls chase the pointer",
            "Move the pointer. They repel each other.",
            make<BouncyBalls>,
            {{Tool::none, "Lead", "Lead them with a finger. They repel each other."}}};
}

}  // namespace demo
