// Chains are rows of rods, so they do not stretch. Weights are heavier particles with a radius.

#include "demos/stage/scene.hpp"
#include "demos/stage/trail.hpp"

namespace demo {
namespace {

class Chains : public ParticleScene {
public:
    Chains() {
        sliders = {{"gravity", &physics.gravity.y, 0, 2000}, {"drag", &physics.drag, 0, 3}};
        keep(weights_);
        physics.gravity.y = 900;
        physics.drag = 0.08F;

        // A bridge that starts in a sag, with three weights hung from it.
        traer::Material slack = traer::Material::rods();
        slack.restLength = 14.2;
        const auto bridge =
            makeChain(physics, peg({90, 330}), peg({870, 330}), 56, slack).particles;
        for (const Particle& p : bridge)
            p->position.y += (p->position.x - 90) * (870 - p->position.x) / 2300;
        hang(bridge[14], {285, 490}, 17);
        hang(bridge[28], {570, 470}, 26);
        hang(bridge[42], {675, 490}, 17);
        // A row of pendulums, each a little longer than the last, so that they drift out of step.
        for (int i = 0; i < 5; ++i) {
            const Point top(200 + 140 * i, 50);
            hang(peg(top), top + Point(-0.6, 0.8) * static_cast<float>(165 + 16 * i), 20);
        }
        physics.add(traer::Collisions{{0.85, 0.1}, heavy_});
        blade_ = physics.add(traer::Blade{});
        hand_ = physics.add(traer::Grab{reach, heavy_});
        hand_->maximumForce = 4e5;
    }

    void step(const Pointer& pointer, float dt) override {
        hand_->reach = pointer.reach(reach);
        hand_->update(pointer.at.x, pointer.at.y, pointer.down);
        blade_->update(pointer.at, pointer.cutting);
        physics.advance(dt);
        for (Weight& weight : weights_) weight.trail.add(weight.particle->position);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({480, 300}, 700, fade(palette::slate, 0.55F));
        for (const Weight& weight : weights_)
            weight.trail.draw(canvas, 3, fade(weight.color, 0.5F));
        drawLinks(canvas);
        for (const Point at : pegs_) canvas.ball(at, 8, palette::steel);
        for (const Weight& weight : weights_) {
            canvas.glow(weight.particle->position, 3.5F * weight.particle->radius,
                        fade(weight.color, weight.particle == hand_->held(physics) ? 0.8F : 0.35F));
            canvas.ball(weight.particle->position, weight.particle->radius, weight.color);
        }
    }

private:
    static constexpr float reach = 100;

    struct Weight {
        Particle particle;
        Color color;
        Trail trail{40};
    };

    /// Links face us and lie edge on by turns.
    void drawLinks(Canvas& canvas) const {
        const auto links = physics.distanceConstraints();
        for (const bool edgeOn : {false, true}) {
            for (std::size_t i = edgeOn ? 1 : 0; i < links.size(); i += 2) {
                const auto along = [&](float t) {
                    return glm::mix(links[i]->a->position, links[i]->b->position, t);
                };
                if (edgeOn) canvas.oval(along(-0.15F), along(1.15F), 0.6F, 2.2F, palette::cream);
                if (!edgeOn) canvas.oval(along(0.1F), along(0.9F), 4.4F, 2.4F, palette::steel);
            }
        }
    }

    Particle peg(Point at) {
        Particle p = physics.makeParticle(1, {at, 0});
        p->fixed = true;
        pegs_.push_back(at);
        return p;
    }

    void hang(const Particle& from, Point at, float radius) {
        const Particle weight = physics.makeParticle(radius * radius / 30, {at, 0});
        weight->radius = radius;
        const int links =
            2 * static_cast<int>(glm::distance(from->position, weight->position) / 27);
        makeChain(physics, from, weight, links, traer::Material::rods());
        heavy_.add(weight);
        weights_.push_back({weight, palette::accent(weights_.size())});
    }

    std::vector<Weight> weights_;
    std::vector<Point> pegs_;
    traer::Group heavy_ = traer::Group::none();
    traer::ForceHandleOf<traer::Grab> hand_;
    traer::ForceHandleOf<traer::Blade> blade_;
};

}  // namespace

SceneEntry chains() {
    return {"chains",
            "Weights on chains",
            "Grab a weight and throw it. Right-drag to cut a chain.",
            make<Chains>,
            {{Tool::left, "Throw", "Grab a weight and throw it."},
             {Tool::right, "Cut", "Swipe through a chain to cut it."}}};
}

}  // namespace demo
