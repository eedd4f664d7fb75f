// A curtain in a breeze, with a ball that pushes through it.

#include <algorithm>
#include <cmath>

#include "demos/stage/fabric.hpp"
#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Cloth : public ParticleScene {
public:
    Cloth() {
        sliders = {{"breeze", &breeze_, 0, 3},
                   {"gravity", &physics.gravity.y, 0, 1200},
                   {"tears at", &strain_, 0.3F, 3}};
        physics.gravity.y = 500;
        physics.drag = 0.3F;
        cloth_ = makeCloth(physics, {{96, 72, 0}, {768, 0, 0}, {0, 444, 0}, 65, 38}, {4e5, 150});
        // The hooks are closer than the cloth is wide, so it hangs in pleats.
        for (const Particle& p : cloth_.particles) {
            p->position = {480 + (p->position.x - 480) * 0.84F, p->position.y,
                           11 * std::sin(p->position.x / 15.28F)};
        }
        for (std::size_t x = 0; x < cloth_.columns; x += 4) cloth_.at(x, 0)->fixed = true;

        wind_ = physics.addForce(traer::Wind{cloth_, {0, 0, 0}, 0.017});
        wind_->gustSize = 260;
        ball_ = physics.add(traer::Sphere{{480, 380, -220}, 96, {0, 0.25}});
        tear_ = physics.add(traer::Tear{strain_});
        blade_ = physics.add(traer::Blade{});
        hand_ = physics.add(traer::Grab{reach});
        physics.add(traer::SpeedLimit{3000});  // Or scraps that snap off would fly out of sight.
    }

    void step(const Pointer& pointer, float dt) override {
        wind_->velocity = traer::Vec3(45, 0, 10) * static_cast<double>(breeze_);
        wind_->gusts = 60 * breeze_;
        tear_->strain = strain_;
        const double t = 0.55 * physics.time();
        ball_->position = {480 + 130 * std::sin(0.6 * t), 380, -300 * std::cos(t)};
        hand_->reach = pointer.reach(reach);
        hand_->update(pointer.at.x, pointer.at.y, pointer.down);
        blade_->update(pointer.at, pointer.cutting);
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        const glm::vec3 ball(ball_->position);
        canvas.glow({480, 260}, 700, fade(palette::slate, 0.7F));
        drawFabric(canvas, cloth_, dye, -1e9F, ball.z);
        canvas.ball(ball, 93, palette::sky);
        drawFabric(canvas, cloth_, dye, ball.z);
        canvas.line({canvas.view().low.x, 58}, {canvas.view().high.x, 58}, 5, palette::steel);
        for (std::size_t x = 0; x < cloth_.columns; x += 4) {
            canvas.ring({cloth_.at(x, 0)->position.x, 63}, 9, 2.5F, palette::amber);
        }
        if (const Particle held = hand_->held(physics))
            canvas.ring(held->position, 10, 2, palette::cream);
    }

private:
    static constexpr float reach = 40;

    static Color dye(std::size_t /*column*/, std::size_t row) {
        if (row == 27 || row == 33) return palette::cream;
        if (row > 28 && row < 32) return palette::teal;
        return glm::mix(palette::coral, palette::amber,
                        glm::smoothstep(8.0F, 40.0F, static_cast<float>(row)));
    }

    traer::ShapeF cloth_;
    traer::ForceHandleOf<traer::Wind> wind_;
    traer::ForceHandleOf<traer::Sphere> ball_;
    traer::ForceHandleOf<traer::Tear<>> tear_;
    traer::ForceHandleOf<traer::Grab> hand_;
    traer::ForceHandleOf<traer::Blade> blade_;
    float breeze_ = 1;
    float strain_ = 1.2F;
};

}  // namespace

SceneEntry cloth() {
    return {"cloth",
            "A curtain and a ball",
            "Drag it, and pull hard to tear it. Right-drag or Shift-drag to cut it.",
            make<Cloth>,
            {{Tool::left, "Drag", "Drag it, and pull hard to tear it."},
             {Tool::right, "Cut", "Swipe to cut it."}}};
}

}  // namespace demo
