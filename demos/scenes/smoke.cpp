// A fluid with three buoyant dyes, added to a system so that it advances with it and carries
// embers.

#include <cmath>

#include "demos/stage/field_light.hpp"

namespace demo {
namespace {

class Smoke : public ParticleScene {
public:
    Smoke() {
        sliders = {{"buoyancy", &buoyancy_, -200, 900}, {"fade", &fade_, 0.05F, 2}};
        toggles = {{"erase", &erasing_}};
        const traer::Sides sides({}, {}, traer::Boundary::open(), {});
        air_ = physics.add(traer::Fluid({192, 128, 5, sides}, 3));
        air_->tolerance = 1e-3;
        embers_ = physics.add(traer::Emitter{{480, 590, 0}, 450, 6});
        embers_->positionSpread = {330, 30, 0};
        physics.addForce(traer::FlowDrag{air_, 9});
        physics.add(traer::Bounds{{0, -4000, 0}, {960, 640, 0}});
    }

    void step(const Pointer& pointer, float dt) override {
        drawWalls(air_->domain, pointer, erasing_);
        const double t = physics.time();
        for (std::size_t i = 0; i < 3; ++i) {
            const double side = static_cast<double>(i) - 1;
            const traer::Vec2 vent(480 + 250 * side, 590);
            traer::Dye& dye = air_->dyes[i];
            dye.buoyancy = buoyancy_;
            dye.fade = fade_;
            dye.add(vent, 34, 5 * dt);
            air_->stir(vent, 34, {70 * std::sin((1.9 + 0.5 * side) * t + side) - 30 * side, -200},
                       0.4);
        }
        const traer::Vec2 hand = (pointer.at - pointer.before) / dt;
        if (pointer.present && hand != traer::Vec2(0))
            air_->stir(pointer.at, 44, hand / std::max(1.0, glm::length(hand) / 1500), 0.5);
        if (pointer.down) air_->dyes[static_cast<std::size_t>(t) % 3].add(pointer.at, 36, 22 * dt);
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        const Color colors[] = {palette::coral, palette::teal, palette::violet};
        paintCells(canvas, air_->domain, [&](int x, int y) {
            Color light(0);
            for (std::size_t i = 0; i < 3; ++i)
                light += colors[i] * colors[i] * static_cast<float>(4 * air_->dyes[i](x, y));
            return Color(glm::vec3(palette::ink + light / (0.85F + light)), 1);
        });
        embers_->forEach(physics, [&](const traer::ParticleF& ember, float age) {
            const float glow =
                glm::smoothstep(20.0F, 160.0F, glm::length(ember.velocity)) * (1 - age);
            canvas.spark(ember.position, 1.3F, fade(palette::amber, glow));
        });
    }

private:
    traer::ForceHandleOf<traer::Fluid> air_;
    traer::ForceHandleOf<traer::Emitter> embers_;
    float buoyancy_ = 420, fade_ = 0.22F;
    bool erasing_ = false;
};

}  // namespace

SceneEntry smoke() {
    return {"smoke",
            "Smoke and embers",
            "Move to stir it, and press to add more. Right-drag to draw walls.",
            make<Smoke>,
            {{Tool::left, "Smoke", "Drag to add smoke."},
             {Tool::none, "Stir", "Drag to stir it."},
             {Tool::right, "Wall", "Drag to draw walls, or with erase on to rub them out."}}};
}

}  // namespace demo
