// A loop whose links split in two. It must keep clear of itself, so it folds like a coral.

#include <cmath>
#include <vector>

#include <traer/soft.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Growth : public ParticleScene {
public:
    Growth() {
        sliders = {{"growth", &growth_, 0, 3}, {"gap", &gap_, 16, 36}};
        keep(loop_, links_, owed_);
        physics.drag = 14;
        const auto ring =
            makeRing(physics, {480, 320, 0}, 70, 72, {strength, 10, 1, 0, linkLength});
        loop_ = ring.particles;
        links_ = ring.springs;
        repulsion_ = &*physics.addForce(traer::PairForce{
            gap_, [this](float distance) { return -1500 * std::pow(1 - distance / gap_, 2.0F); }});
        physics.addForce([this] {
            for (std::size_t i = 0; i < loop_.size(); ++i) {
                traer::ParticleF &a = *loop_[i], &b = *loop_[(i + 1) % loop_.size()],
                                 &c = *loop_[(i + 2) % loop_.size()];
                const glm::vec3 bend = 90.0F * (a.position + c.position - 2.0F * b.position);
                a.force -= bend;
                b.force += 2.0F * bend;
                c.force -= bend;
            }
        });
        physics.add(traer::Bounds{{14, 14, 0}, {946, 610, 0}});
    }

    void step(const Pointer& pointer, float dt) override {
        repulsion_->radius = gap_;
        const bool hasRoom = static_cast<float>(loop_.size()) * gap_ < 70'000;
        owed_ += hasRoom ? growth_ * dt * (40 + 0.12F * static_cast<float>(loop_.size())) : 0;
        const int due = static_cast<int>(owed_);
        owed_ -= static_cast<float>(due);
        for (int i = 0; i < due; ++i)
            split(static_cast<std::size_t>(random(0, static_cast<float>(loop_.size()))));
        for (std::size_t i = 0; i < loop_.size() && (pointer.down || pointer.cutting); ++i) {
            if (glm::distance(Point(loop_[i]->position), pointer.at) > pointer.reach(60) ||
                random(0, 1) > 1.2F * dt)
                continue;
            if (pointer.down && loop_.size() < 6000) split(i);
            if (pointer.cutting && loop_.size() > 24) merge(i);
        }
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({480, 320}, 620, fade(palette::slate, 0.7F));
        const auto colorAt = [](Point at) {
            const float out = glm::distance(at, Point(480, 320)) / 420;
            return glm::mix(
                glm::mix(palette::amber, palette::coral, glm::smoothstep(0.0F, 0.55F, out)),
                palette::violet, glm::smoothstep(0.55F, 1.25F, out));
        };
        std::vector<Point> points;
        std::vector<Vertex> rim;
        for (const Particle& p : loop_) points.emplace_back(p->position);
        for (std::size_t i = 0; i < points.size() + 2; ++i)
            rim.push_back({points[i % points.size()],
                           glm::mix(colorAt(points[i % points.size()]), palette::cream, 0.45F)});
        canvas.fill({points}, [&](Point at) { return shade(colorAt(at), 0.85F); });
        canvas.stroke(rim, 2.6F);
    }

private:
    static constexpr float strength = 900, linkLength = 5;

    [[nodiscard]] Spring link(std::size_t i) {
        return physics.makeSpring(loop_[i], loop_[(i + 1) % loop_.size()], strength, 10,
                                  linkLength);
    }
    /// Puts a new particle in the middle of link i.
    void split(std::size_t i) {
        const auto after = static_cast<std::ptrdiff_t>(i + 1);
        const glm::vec3 middle = (links_[i]->a->position + links_[i]->b->position) / 2.0F;
        loop_.insert(loop_.begin() + after,
                     physics.makeParticle(
                         1, middle + glm::vec3(random(-0.3F, 0.3F), random(-0.3F, 0.3F), 0)));
        physics.remove(links_[i]);
        links_[i] = link(i);
        links_.insert(links_.begin() + after, link(i + 1));
    }
    /// Takes out particle i.
    void merge(std::size_t i) {
        const std::size_t before = (i == 0 ? loop_.size() - 1 : i) - 1;
        physics.remove(loop_[i]);
        loop_.erase(loop_.begin() + static_cast<std::ptrdiff_t>(i));
        links_.erase(links_.begin() + static_cast<std::ptrdiff_t>(i));
        links_[before] = link(before);
    }

    std::vector<Particle> loop_;
    std::vector<Spring> links_;     // Each from the particle of its index to the next.
    traer::Neighbours* repulsion_;  // The system keeps it, under a type that has no name.
    float growth_ = 1.5F, gap_ = 24, owed_ = 0;
};

}  // namespace

SceneEntry growth() {
    return {
        "growth",
        "A curve that splits and folds",
        "Press to feed it. Hold the right button to prune it.",
        make<Growth>,
        {{Tool::left, "Feed", "Hold to feed it."}, {Tool::right, "Prune", "Hold to prune it."}}};
}

}  // namespace demo
