// Drawn lines become chains of springs, each tied to the pointer.

#include <vector>

#include "demos/stage/classic_scene.hpp"

namespace demo {
namespace {

class Tendrils : public ClassicScene {
public:
    Tendrils() : ClassicScene(0, 0.05) {
        sliders = {{"drag", &drag_, 0.01F, 0.4F}};
        keep(tendrils_);
        pointer_ = physics.makeParticle();
        pointer_.makeFixed();
        for (int arm = 0; arm < 5; ++arm) {  // A first few, as if drawn in a spiral.
            start({200, 200});
            for (int i = 1; i < 22; ++i) {
                const float angle =
                    1.2566F * static_cast<float>(arm) + 0.12F * static_cast<float>(i);
                extend(Point(std::cos(angle), std::sin(angle)) * (7.0F * static_cast<float>(i)) +
                       200.0F);
            }
        }
    }

    void frame() override {
        if (mouse.cutting || (!mouse.present && mouse.pressed && tendrils_.size() > 11)) {
            physics.clear();  // The pointer's particle is cleared too, and goes on as an anchor.
            tendrils_.clear();
        }
        pointer_.position().set(mouse.at.x, mouse.at.y, 0);
        const bool drawing = mouse.down && physics.numberOfParticles() < 3000;
        if (drawing && (mouse.pressed || tendrils_.empty())) start(mouse.at);
        if (drawing && glm::distance(at(tendrils_.back().back()), mouse.at) > 4) extend(mouse.at);
        physics.setDrag(drag_);
        if (!drawing) physics.tick();
    }

    void draw(Canvas& canvas) const override {
        canvas.glow(at(pointer_), 260, fade(palette::slate, 0.8F));
        for (std::size_t t = 0; t < tendrils_.size(); ++t) {
            const std::vector<Particle>& joints = tendrils_[t];
            for (std::size_t i = joints.size(); i-- > 0;) {
                const float out = static_cast<float>(i) / static_cast<float>(joints.size());
                const Color color = glm::mix(palette::accent(t), palette::cream, 0.5F * out * out);
                if (i > 0) canvas.line(at(joints[i - 1]), at(joints[i]), 2.5F - 2 * out, color);
                canvas.ball(at(joints[i]), 4.2F - 3.2F * out, color);
            }
        }
    }

private:
    void start(Point place) {
        tendrils_.push_back({physics.makeParticle(1.0, place.x, place.y, 0)});
        physics.makeSpring(pointer_, tendrils_.back()[0], 0.1, 0.1, 5);
    }

    void extend(Point place) {
        std::vector<Particle>& joints = tendrils_.back();
        const Particle p = physics.makeParticle(1.0, place.x, place.y, 0);
        physics.makeSpring(joints.back(), p, 1.0, 1.0, joints.back().distanceTo(p));
        joints.push_back(p);
    }

    Particle pointer_;
    std::vector<std::vector<Particle>> tendrils_;
    float drag_ = 0.05F;
};

}  // namespace

SceneEntry tendrils() {
    return {"tendrils",
            "Lines that follow the pointer",
            "Drag to draw a tendril. Right-click to clear.",
            make<Tendrils>,
            {{Tool::left, "Draw", "Drag to draw a tendril."},
             {Tool::none, "Lead", "Drag, and they follow."},
             {Tool::right, "Clear", "Tap to clear."}}};
}

}  // namespace demo
