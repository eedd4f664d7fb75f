// A flag is a cloth pinned along one side, and wind on its triangles.

#include <cmath>

#include "demos/stage/fabric.hpp"
#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Flag : public ParticleScene {
public:
    Flag() {
        sliders = {{"wind", &speed_, 0, 1500}, {"gusts", &gusts_, 0, 0.6F}};
        physics.gravity.y = 260;
        physics.drag = 0.05F;
        flag_ = makeCloth(physics, {{190, 90, 0}, {600, 0, 20}, {0, 360, 0}, 51, 31}, {3e5, 120},
                          {1e4, 2e3});
        for (std::size_t y = 0; y < 31; ++y) flag_.at(0, y)->fixed = true;
        wind_ = physics.addForce(traer::Wind{flag_, {0, 0, 0}, 0.05});
        wind_->gustSize = 210;
        // Air also rubs along the cloth, which is what holds a flag out.
        physics.addForce([this] {
            for (const Particle& p : flag_.particles) p->force.x += 1.1F * (speed_ - p->velocity.x);
        });
        blade_ = physics.add(traer::Blade{});
        hand_ = physics.add(traer::Grab{reach});
        hand_->maximumForce = 1e6;
    }

    void step(const Pointer& pointer, float dt) override {
        wind_->velocity.x = speed_;
        wind_->gusts = speed_ * gusts_;
        hand_->reach = pointer.reach(reach);
        hand_->update(pointer.at.x, pointer.at.y, pointer.down);
        blade_->update(pointer.at, pointer.cutting);
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({520, 260}, 750, fade(palette::slate, 0.8F));
        drawFabric(canvas, flag_, [](std::size_t column, std::size_t row) {
            if (column < 12)
                return (column / 3 + row / 3) % 2 == 0 ? palette::cream : palette::slate;
            return palette::accent(row / 6);
        });
        canvas.line({186, 76}, {186, canvas.view().high.y}, 9, shade(palette::steel, 0.7F));
        canvas.line({184.5F, 76}, {184.5F, canvas.view().high.y}, 3, palette::steel);
        canvas.ball({186, 70}, 12, palette::amber);
    }

private:
    static constexpr float reach = 40;

    traer::ShapeF flag_;
    traer::ForceHandleOf<traer::Wind> wind_;
    traer::ForceHandleOf<traer::Grab> hand_;
    traer::ForceHandleOf<traer::Blade> blade_;
    float speed_ = 700;
    float gusts_ = 0.3F;
};

}  // namespace

SceneEntry flag() {
    return {"flag",
            "A flag in a gale",
            "Drag it. Right-drag to cut it into streamers.",
            make<Flag>,
            {{Tool::left, "Drag", "Drag it."},
             {Tool::right, "Cut", "Swipe to cut it into streamers."}}};
}

}  // namespace demo
