// Each new node is tied to a random older one and repels all others. A smoothed camera fits the
// tree.

#include <algorithm>
#include <vector>

#include "demos/stage/classic_scene.hpp"

namespace demo {
namespace {

class Arboretum : public ClassicScene {
public:
    Arboretum() : ClassicScene(0, 0.1) {
        sliders = {{"repulsion", &repulsion_, 100, 3000}};
        keep(limbs_);
        keepBy([this] {  // A smoother is a reference, as in Java.
            return [this, x = camera_.x(), y = camera_.y(), z = camera_.z()] {
                camera_.setValue(x, y, z);
            };
        });
        plant();
    }

    void frame() override {
        if (mouse.cutting) plant();
        const bool grow = mouse.down || (frameCount % 4 == 0 && physics.numberOfParticles() < 40);
        if (grow && physics.numberOfParticles() < 300) addNode();
        for (int i = 0; i < physics.numberOfAttractions(); ++i)
            physics.getAttraction(i).setStrength(-repulsion_);
        physics.tick();
        fitCamera();
    }

    void draw(Canvas& canvas) const override {
        const auto seen = [this](const Particle& p) {
            return (at(p) - Point(camera_.x(), camera_.y())) * camera_.z() + 200.0F;
        };
        const auto color = [this](int i) {
            return palette::accent(limbs_[static_cast<std::size_t>(i)]);
        };
        const float scale = std::sqrt(camera_.z());
        canvas.glow({200, 200}, 380, fade(palette::slate, 0.7F));
        for (int i = 0; i < physics.numberOfSprings(); ++i) {
            const Spring edge = physics.getSpring(i);
            canvas.line(seen(edge.getOneEnd()), seen(edge.getTheOtherEnd()), 1.6F * scale,
                        fade(color(i + 1), 0.6F));
        }
        for (int i = 1; i < physics.numberOfParticles(); ++i)
            canvas.ball(seen(physics.getParticle(i)), 5 * scale, color(i));
        canvas.ball(seen(physics.getParticle(0)), 8 * scale, palette::cream);
    }

private:
    void plant() {
        physics.clear();
        physics.makeParticle();
        limbs_ = {0};
    }

    void addNode() {
        const int older = physics.numberOfParticles();
        const int parent = static_cast<int>(random(0, static_cast<float>(older)));
        const Particle q = physics.getParticle(parent);
        const Particle p = physics.makeParticle();
        p.position().set(q.position().x() + random(-1, 1), q.position().y() + random(-1, 1), 0);
        for (int i = 0; i < older; ++i)
            physics.makeAttraction(p, physics.getParticle(i), -repulsion_, 20);
        physics.makeSpring(p, q, 0.2, 0.2, 20);
        limbs_.push_back(parent < 3 ? limbs_.size() : limbs_[static_cast<std::size_t>(parent)]);
    }

    /// The camera's z is its zoom.
    void fitCamera() {
        Point low = at(physics.getParticle(0));
        Point high = low;
        for (int i = 1; i < physics.numberOfParticles(); ++i) {
            low = glm::min(low, at(physics.getParticle(i)));
            high = glm::max(high, at(physics.getParticle(i)));
        }
        const Point centre = (low + high) / 2.0F;
        camera_.setTarget(centre.x, centre.y,
                          370 / (std::max(high.x - low.x, high.y - low.y) + 50));
        camera_.tick();
    }

    traer::processing::Smoother3D camera_{0, 0, 1, 0.8};
    std::vector<std::size_t> limbs_;  // Which limb each node is on, for its colour.
    float repulsion_ = 1000;
};

}  // namespace

SceneEntry arboretum() {
    return {"arboretum",
            "A tree that lays itself out",
            "Press to grow it. Right-click to start again.",
            make<Arboretum>,
            {{Tool::left, "Grow", "Hold a finger on it to grow it."},
             {Tool::right, "Replant", "Tap to start again."}}};
}

}  // namespace demo
