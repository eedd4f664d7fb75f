// Chains are particles in a row with a stiff spring between each pair. Weights are heavier
// particles.

#include "demos/stage/scene.hpp"
#include "demos/stage/trail.hpp"

namespace demo {
namespace {

class Chains : public ParticleScene {
public:
    Chains() {
        sliders = {{"gravity", &physics.gravity.y, 0, 2000}, {"drag", &physics.drag, 0, 3}};
        physics.gravity.y = 900;
        physics.drag = 0.08F;

        // A bridge, with three weights hung from it.
        const auto bridge = chain(peg({90, 330}), peg({870, 330}), 56, 60);
        hang(bridge[14], {285, 485}, 17);
        hang(bridge[28], {560, 470}, 26);
        hang(bridge[42], {675, 485}, 17);
        // A row of pendulums, each a little longer than the last, so that they drift out of step.
        for (int i = 0; i < 5; ++i) {
            const Point top(200 + 140 * i, 50);
            hang(peg(top), top + Point(-0.6, 0.8) * static_cast<float>(165 + 16 * i), 20);
        }
    }

    void step(const Pointer& pointer, float dt) override {
        drag(pointer);
        advance(dt);
        for (Weight& weight : weights_) weight.trail.add(weight.particle->position);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({480, 300}, 700, fade(palette::slate, 0.55F));
        for (const Weight& weight : weights_)
            weight.trail.draw(canvas, 3, fade(weight.color, 0.5F));
        drawLinks(canvas);
        for (const Point at : pegs_) canvas.ball(at, 8, palette::steel);
        for (const Weight& weight : weights_) {
            canvas.glow(weight.particle->position, 3.5F * weight.radius,
                        fade(weight.color, weight.particle == held_ ? 0.8F : 0.35F));
            canvas.ball(weight.particle->position, weight.radius, weight.color);
        }
    }

private:
    struct Weight {
        Particle particle;
        float radius;
        Color color;
        Trail trail{160};
    };

    /// Links face us and lie edge on by turns.
    void drawLinks(Canvas& canvas) const {
        const auto links = physics.springs();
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

    /// Joins two particles by a chain whose middle hangs `sag` below the straight line.
    std::vector<Particle> chain(const Particle& from, const Particle& to, int links, float sag) {
        std::vector<Particle> joints = {from};
        for (int i = 1; i <= links; ++i) {
            const float t = static_cast<float>(i) / static_cast<float>(links);
            const glm::vec3 at =
                glm::mix(from->position, to->position, t) + glm::vec3(0, 4 * sag * t * (1 - t), 0);
            const Particle next = i < links ? physics.makeParticle(1, at) : to;
            physics.makeSpring(joints.back(), next, 4e5, 120,
                               glm::distance(joints.back()->position, at));
            joints.push_back(next);
        }
        return joints;
    }

    void hang(const Particle& from, Point at, float radius) {
        const Particle weight = physics.makeParticle(radius * radius / 30, {at, 0});
        chain(from, weight,
              2 * static_cast<int>(glm::distance(from->position, weight->position) / 27), 0);
        weights_.push_back({weight, radius, palette::accent(weights_.size())});
    }

    /// The hand steers the velocity of what it holds, so a weight let go in mid-swing flies on.
    void drag(const Pointer& pointer) {
        float nearest = 120;
        for (const Weight& weight : weights_) {
            const float distance = glm::distance(Point(weight.particle->position), pointer.at);
            if (pointer.pressed && distance < nearest) nearest = distance, held_ = weight.particle;
        }
        if (!pointer.down) held_ = nullptr;
        if (held_) held_->velocity = (glm::vec3(pointer.at, 0) - held_->position) * 25.0F;
    }

    std::vector<Weight> weights_;
    std::vector<Point> pegs_;
    Particle held_;
};

}  // namespace

SceneEntry chains() {
    return {"chains", "Weights on chains", "Grab a weight and throw it.", make<Chains>};
}

}  // namespace demo
