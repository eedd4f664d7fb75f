// Two galaxies of 15,000 stars each pass close by. Every star pulls on every other.

#include <algorithm>
#include <cmath>
#include <vector>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Galaxy : public ParticleScene {
public:
    Galaxy() {
        sliders = {{"theta", &theta_, 0.5F, 1.5F}, {"zoom", &zoom_, 0.3F, 2}};
        physics.drag = 0;
        gravity_ = physics.addForce(traer::ManyBody{strength, softening, theta_});
        hand_ = physics.addForce(traer::Attractor{{0, 0, 0}, 0, 60});
        addDisc({-270, -70, 0}, {-1, 26, 0}, palette::sky);
        addDisc({270, 70, 0}, {1, -26, 0}, palette::coral);
    }

    void step(const Pointer& pointer, float dt) override {
        gravity_->theta = theta_;
        hand_->position = {(pointer.at - size / 2.0F) / zoom_, 0};
        hand_->strength = pointer.down ? 2e6 : 0;
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        const auto seen = [this](const Particle& p) {
            return Point(p->position) * zoom_ + size / 2.0F;
        };
        canvas.box(canvas.view(), fade(shade(palette::ink, 0.6F), 0.8F), shade(palette::ink, 0.6F));
        for (const Particle& core : cores_)
            canvas.glow(seen(core), 150 * zoom_, fade(palette::amber, 0.35F));
        for (const Star& star : stars_)
            canvas.spark(seen(star.particle), star.size * zoom_, star.color);
    }

private:
    static constexpr int starsEach = 15'000;
    static constexpr float strength = 18, softening = 14, coreMass = 45'000, discRadius = 170;

    struct Star {
        Particle particle;
        Color color;
        float size;
    };

    /// A heavy core, and stars on circles around it at the speed that the mass inside them asks
    /// for.
    void addDisc(glm::vec3 centre, glm::vec3 velocity, Color rim) {
        cores_.push_back(physics.makeParticle(coreMass, centre));
        cores_.back()->velocity = velocity;
        for (int i = 0; i < starsEach; ++i) {
            const float out = random(0, 1);
            const float r = 1 + discRadius * out * (0.45F + 0.55F * out);
            const float angle = random(0, 6.2832F);
            const glm::vec3 outward(std::cos(angle), std::sin(angle), 0);
            const Particle star =
                physics.makeParticle(1, centre + outward * r + glm::vec3(0, 0, random(-4, 4)));
            const float pull = strength * (coreMass + starsEach * out) * r /
                               std::pow(std::max(r, softening), 3.0F);
            star->velocity = velocity + glm::vec3(outward.y, -outward.x, 0) * std::sqrt(pull * r);
            const float bright = random(0, 1);
            stars_.push_back({star,
                              fade(glm::mix(palette::amber, rim, std::min(1.0F, 2.2F * out)),
                                   0.25F + 0.5F * out),
                              0.6F + 0.6F * bright * bright * bright});
        }
    }

    std::vector<Particle> cores_;
    std::vector<Star> stars_;
    traer::ForceHandleOf<traer::ManyBody> gravity_;
    traer::ForceHandleOf<traer::Attractor> hand_;
    float theta_ = 0.9F;
    float zoom_ = 1;
};

}  // namespace

SceneEntry galaxy() {
    return {"galaxy",
            "30,000 stars",
            "Press to pull them with a black hole.",
            make<Galaxy>,
            {{Tool::left, "Pull", "Hold to pull them with a black hole."}}};
}

}  // namespace demo
