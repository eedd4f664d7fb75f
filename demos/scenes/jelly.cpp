// A jelly is a ring of particles with pressure inside. Their radii keep the jellies apart.

#include <vector>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Jelly : public ParticleScene {
public:
    Jelly() {
        sliders = {{"firmness", &firmness_, 0, 1},
                   {"inflation", &inflation_, 0.6F, 1.1F},
                   {"gravity", &physics.gravity.y, -300, 1500}};
        keep(gaze_);
        physics.gravity.y = 700;
        physics.drag = 0.15F;
        for (int i = 0; i < 9; ++i) {
            const int count = 20 + 4 * (i * 2 % 5);
            const int row = i / 5;
            const traer::Vec3 centre(120 + 180 * (i % 5) + 90 * row, 100 - 190 * row, 0);
            const auto skin =
                makeRing(physics, centre, 2.3 * count, count, {2e5, 200, 1, skinRadius}).particles;
            blobs_.push_back({skin, physics.add(traer::Pressure{skin, 2e4}),
                              physics.add(traer::Bending{skin, 0, true})});
        }
        physics.add(traer::Collisions{{0, 0.05}});
        for (const auto& ramp : ramps_)
            physics.add(traer::Capsule{{ramp.low, 0}, {ramp.high, 0}, 12, {0, 0.1}});
        physics.add(traer::Bounds{{0, -400, 0}, {960, 620, 0}, {0, 0.6}});
        hand_ = physics.add(traer::Grab{reach});
        hand_->maximumForce = 1.5e5;
    }

    void step(const Pointer& pointer, float dt) override {
        for (const Blob& blob : blobs_) {
            blob.pressure->inflation = inflation_;
            blob.bending->strength = 2e3 + 1e5 * firmness_ * firmness_;
        }
        gaze_ = pointer.present ? pointer.at : Point(480, 200);
        hand_->reach = pointer.reach(reach);
        hand_->update(pointer.at.x, pointer.at.y, pointer.down);
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({480, 380}, 700, fade(palette::slate, 0.7F));
        canvas.box({{0, 620}, {960, canvas.view().high.y}}, palette::slate, palette::night);
        for (const Rect& ramp : ramps_) canvas.oval(ramp.low, ramp.high, 6, 12, palette::slate);
        for (std::size_t i = 0; i < blobs_.size(); ++i)
            drawBlob(canvas, blobs_[i].skin, palette::accent(i));
    }

private:
    static constexpr float reach = 90;
    static constexpr float skinRadius = 6.8F;

    struct Blob {
        std::vector<Particle> skin;
        traer::ForceHandleOf<traer::Pressure> pressure;
        traer::ForceHandleOf<traer::Bending> bending;
    };

    void drawBlob(Canvas& canvas, const std::vector<Particle>& skin, Color color) const {
        Point centre(0);
        for (const Particle& p : skin)
            centre += Point(p->position) / static_cast<float>(skin.size());
        std::vector<Vertex>
            outline;  // Lit from above, and overlapping its start so that it closes.
        for (std::size_t i = 0; i < skin.size() + 2; ++i) {
            const Point at = skin[i % skin.size()]->position;
            outline.push_back({at, shade(color, 0.82F - 0.2F * std::tanh((at.y - centre.y) / 45))});
        }
        for (std::size_t i = 0; i < skin.size(); ++i) {
            canvas.triangle({centre, glm::mix(color, palette::cream, 0.3F)}, outline[i],
                            outline[i + 1]);
        }
        canvas.stroke(outline, 2 * skinRadius - 1);
        // The eyes ride on the skin, so they turn and squash with it.
        for (const std::size_t place : {skin.size() * 5 / 8, skin.size() * 7 / 8}) {
            const Point eye = glm::mix(centre, outline[place].at, 0.42F);
            canvas.disc(eye, 10, palette::cream);
            canvas.disc(eye + 4.5F * (gaze_ - eye) / (glm::distance(gaze_, eye) + 1), 5,
                        palette::ink);
        }
    }

    const Rect ramps_[2] = {{{70, 260}, {330, 350}}, {{890, 300}, {660, 380}}};
    std::vector<Blob> blobs_;
    traer::ForceHandleOf<traer::Grab> hand_;
    Point gaze_{480, 200};
    float firmness_ = 0.25F;
    float inflation_ = 0.92F;
};

}  // namespace

SceneEntry jelly() { return {"jelly", "Soft bodies", "Grab one and throw it.", make<Jelly>}; }

}  // namespace demo
