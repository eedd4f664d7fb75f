// A thousand particles, each attracted to one that follows the pointer.

#include "demos/stage/classic_scene.hpp"

namespace demo {
namespace {

class Cloud : public ClassicScene {
public:
    Cloud() : ClassicScene(0, 0.1) {
        sliders = {{"drag", &drag_, 0.01F, 0.3F}};
        offerIntegrators(ParticleSystem::RUNGE_KUTTA);
        pointer_ = physics.makeParticle();
        pointer_.makeFixed();
        for (int i = 0; i < 1000; ++i) {
            const Particle p = physics.makeParticle(1.0, random(-100, 500), random(0, 400), 0);
            physics.makeAttraction(pointer_, p, 5000, 50);
        }
    }

    void frame() override {
        physics.setDrag(drag_);
        pointer_.position().set(mouse.at.x, mouse.at.y, 0);
        if (mouse.pressed || (!mouse.present && frameCount % 70 == 20)) scatter();
        physics.tick();
    }

    void draw(Canvas& canvas) const override {
        canvas.glow(at(pointer_), 160, fade(palette::violet, 0.4F));
        for (int i = 1; i < physics.numberOfParticles(); ++i) {
            const Particle p = physics.getParticle(i);
            const float heat = glm::smoothstep(0.5F, 7.0F, p.velocity().length());
            const Color color = heat < 0.5F
                                    ? glm::mix(palette::sky, palette::coral, 2 * heat)
                                    : glm::mix(palette::coral, palette::amber, 2 * heat - 1);
            const Point tail = at(p) - 4.0F * Point(p.velocity().x(), p.velocity().y());
            canvas.stroke({{at(p), fade(color, 0.7F)}, {tail, fade(color, 0)}}, 1.2F);
            canvas.disc(at(p), 1.1F, color);
        }
    }

private:
    /// Left alone, they all end on the pointer.
    void scatter() {
        for (int i = 1; i < physics.numberOfParticles(); ++i) {
            const float angle = random(0, 6.2832F), speed = 24 * std::sqrt(random(0, 1));
            physics.getParticle(i).velocity().add(speed * std::cos(angle), speed * std::sin(angle),
                                                  0);
        }
    }

    Particle pointer_;
    float drag_ = 0.1F;
};

}  // namespace

SceneEntry cloud() {
    return {"cloud",
            "A thousand particles",
            "Move the pointer, and they follow. Click to scatter them.",
            make<Cloud>,
            {{Tool::none, "Lead", "Drag, and they follow."},
             {Tool::left, "Scatter", "Tap to scatter them."}}};
}

}  // namespace demo
