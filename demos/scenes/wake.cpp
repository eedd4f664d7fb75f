// Lattice Boltzmann flow past a cylinder. The flow drags a ribbon of springs, which stirs it back.

#include <cmath>
#include <vector>

#include "demos/stage/field_light.hpp"

namespace demo {
namespace {

class Wake : public ParticleScene {
public:
    Wake() {
        sliders = {{"Reynolds", &reynolds_, 20, 600}};
        toggles = {{"streamlines", &lines_}, {"erase", &erasing_}};
        const traer::Sides sides(traer::Boundary::inflow(speed), traer::Boundary::open(), {}, {});
        flow_ = physics.add(traer::LatticeBoltzmann({240, 160, 4, sides}, 1, 1.0 / 900));
        flow_->domain.block(cylinder_);
        flow_->stir({230, 320}, 70, {100, 260});  // A nudge, so that it sheds at once.

        ribbon_ = makeChain(physics, traer::Vec3F(198, 320, 0), traer::Vec3F(540, 320, 0), 47,
                            {1.2e5, 200})
                      .particles;
        ribbon_[0]->fixed = true;
        physics.add(traer::Bending{ribbon_, 4e4});
        physics.add(cylinder_);
        physics.addForce(traer::FlowDrag{flow_, 22});
        physics.add(traer::Stir{flow_, 3});
        hand_ = physics.add(traer::Grab{reach});
        hand_->maximumForce = 1e5;
    }

    void step(const Pointer& pointer, float dt) override {
        drawWalls(flow_->domain, pointer, erasing_);
        flow_->viscosity = speed * 2 * cylinder_.radius / reynolds_;
        hand_->reach = pointer.reach(reach);
        hand_->update(pointer.at.x, pointer.at.y, pointer.down);
        if (pointer.down && !hand_->held(physics))
            flow_->stir(pointer.at, 30, (pointer.at - pointer.before) / dt, 0.25);
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        const traer::Grid<double> spin = flow_->vorticity();
        paintCells(canvas, flow_->domain,
                   [&](int x, int y) { return diverging(0.5 + spin(x, y) / 34); });
        for (int line = 0; lines_ && line < 32; ++line) {
            std::vector<Vertex> path;
            for (const traer::Vec2 at : traer::streamline(flow_, {0, 10 + 20 * line}, 0.03, 150)) {
                if (at.x < size.x) path.push_back({at, fade(palette::cream, 0.3F)});
            }
            canvas.stroke(path, 1);
        }
        std::vector<Vertex> band;
        for (const Particle& p : ribbon_) band.push_back({p->position, palette::teal});
        canvas.stroke(band, 6);
        canvas.ball(Point(cylinder_.position), 49, palette::steel);
        diverging.drawKey(canvas, {12, 12}, "anticlockwise", "clockwise");
    }

private:
    static constexpr float reach = 20;
    static constexpr double speed = 300;

    traer::Sphere cylinder_{{150, 320, 0}, 46};
    std::vector<Particle> ribbon_;
    traer::ForceHandleOf<traer::LatticeBoltzmann> flow_;
    traer::ForceHandleOf<traer::Grab> hand_;
    float reynolds_ = 200;
    bool lines_ = true, erasing_ = false;
};

}  // namespace

SceneEntry wake() {
    return {"wake",
            "Vortices behind a cylinder",
            "Drag the ribbon, or stir the flow. Right-drag to draw walls.",
            make<Wake>,
            {{Tool::left, "Drag", "Drag the ribbon, or stir the flow."},
             {Tool::right, "Wall", "Drag to draw walls, or with erase on to rub them out."}}};
}

}  // namespace demo
