// Each balloon is a closed mesh with pressure inside, on a string of rods.

#include <cmath>
#include <vector>

#include <traer/soft.hpp>

#include "demos/stage/orbit.hpp"

namespace demo {
namespace {

class Balloons : public ParticleScene {
public:
    Balloons() {
        sliders = {{"inflation", &inflation_, 0.4F, 1.8F},
                   {"lift", &lift_, 0, 2.2F},
                   {"wind", &breeze_, 0, 300}};
        keep(camera_);
        physics.gravity.y = 400;
        physics.drag = 0.6F;
        blade_ = physics.add(traer::Blade{});
        hand_ = physics.add(traer::Grab{reach});
        hand_->maximumForce = 2.5e5;
        const auto skins = physics.add(traer::ShapeCollisions{{0, 0.05}, traer::Group::none()});
        const Particle knot = physics.makeParticle();
        knot->fixed = true;
        for (int i = 0; i < 6; ++i) {
            const double out = i == 0 ? 0 : 135, angle = 1.2566 * i;
            const traer::Vec3 centre(out * std::cos(angle), i == 0 ? -395 : -250 - 12 * i,
                                     out * std::sin(angle));
            Balloon balloon{makeSphere(physics, centre, 50, 7, {1.2e4, 30}), {}, {}, {}};
            Particle neck = balloon.skin.particles[0];
            for (const Particle& p : balloon.skin.particles)
                neck = p->position.y > neck->position.y ? p : neck;
            balloon.string = makeChain(physics, knot, neck, 14, traer::Material::rods(0.4));
            balloon.air = physics.add(traer::MeshPressure{balloon.skin});
            balloon.wind = physics.addForce(traer::Wind{balloon.skin, {0, 0, 0}, 0.012});
            balloon.wind->gustSize = 260;
            skins->add(balloon.skin);
            balloons_.push_back(balloon);
        }
        physics.addForce([this] {
            for (const Balloon& balloon : balloons_) {
                if (balloon.air->hasBurst()) continue;
                for (const Particle& p : balloon.skin.particles)
                    p->force.y -= lift_ * physics.gravity.y;
            }
        });
        physics.add(traer::Bounds{{-420, -520, -420}, {420, 0, 420}, {0, 0.3}});
    }

    void step(const Pointer& pointer, float dt) override {
        const double t = physics.time();
        for (const Balloon& balloon : balloons_) {
            balloon.air->inflation += (inflation_ - balloon.air->inflation) * 3 * dt;
            balloon.wind->velocity =
                traer::Vec3(std::sin(0.7 * t), 0, std::cos(0.45 * t)) * (1.0 * breeze_);
            balloon.wind->gusts = 1.5 * breeze_;
        }
        hand_->reach = pointer.reach(reach);
        hand_->update(camera_.rayThrough(pointer.at), pointer.down);
        blade_->update(camera_.rayThrough(pointer.at), pointer.cutting);
        physics.advance(dt);
        camera_.update(pointer, !hand_->held(physics), dt);
    }

    void draw(Canvas& canvas) const override {
        DepthPainter painter(canvas, camera_, 620);
        for (std::size_t i = 0; i < balloons_.size(); ++i) {
            const Color color = i == 5 ? palette::cream : palette::accent(i);
            // Skins stay an edge apart, so each is drawn half an edge further out.
            painter.shape(
                balloons_[i].skin, [color](std::size_t /*triangle*/) { return color; }, 0.55F,
                balloons_[i].air->hasBurst() ? 0 : 7);
            for (const auto& rod : balloons_[i].string.rods) {
                if (!rod->isRemoved())
                    painter.line(rod->a->position, rod->b->position, fade(palette::cream, 0.8F));
            }
        }
        painter.finish();
    }

private:
    static constexpr float reach = 14;

    struct Balloon {
        traer::ShapeF skin, string;
        traer::ForceHandleOf<traer::MeshPressure> air;
        traer::ForceHandleOf<traer::Wind> wind;
    };

    Orbit camera_{{0, -225, 0}, 1080, 0.22F};
    std::vector<Balloon> balloons_;
    traer::ForceHandleOf<traer::Grab> hand_;
    traer::ForceHandleOf<traer::Blade> blade_;
    float inflation_ = 1.25F, lift_ = 1.5F, breeze_ = 70;
};

}  // namespace

SceneEntry balloon() {
    return {"balloon",
            "Balloons on strings",
            "Drag one, or the room to look round. Right-drag to cut or burst.",
            make<Balloons>,
            {{Tool::left, "Drag", "Drag one, or the room to look round."},
             {Tool::right, "Cut", "Swipe to cut a string or burst a balloon."}}};
}

}  // namespace demo
