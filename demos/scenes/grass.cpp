// Each blade is a chain of rods that a Strand holds up, and that the wind blows on.

#include <cmath>
#include <vector>

#include <traer/soft.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Grass : public ParticleScene {
public:
    Grass() {
        sliders = {{"wind", &breeze_, -500, 500}, {"stiffness", &stiffness_, 0.4F, 2.5F}};
        physics.gravity.y = 300;
        physics.drag = 0.4F;
        physics.setMaximumSubsteps(6);  // To keep the frame rate in a browser.
        for (int i = 0; i < count; ++i) {
            const bool flowers = i % 9 == 4;
            const float height = flowers ? random(290, 430) : random(150, 330);
            const float curl = flowers ? random(-0.04F, 0.04F) : random(-0.16F, 0.16F);
            std::vector<glm::vec3> places = {{random(-20, 980), 615, 0}};
            float angle = random(-0.15F, 0.15F);
            for (int k = 1; k <= links; ++k) {
                places.push_back(places.back() + glm::vec3(std::sin(angle), -std::cos(angle), 0) *
                                                     (height / links));
                angle += curl * static_cast<float>(k) / 3;
            }
            Stem stem{
                makeChain(physics, places, traer::Material::rods()), {}, {}, 290 / height, flowers};
            stem.chain.particles[0]->fixed = true;
            stem.strand = physics.add(traer::Strand{stem.chain});
            stem.wind = physics.addForce(traer::Wind{stem.chain.particles, {0, 0, 0}, 0.075});
            stem.wind->gustSize = 330;
            stems_.push_back(stem);
        }
        blade_ = physics.add(traer::Blade{});
        brush_ = physics.add(traer::Sphere{{480, -200, 0}, 48});
        physics.add(traer::Plane{{0, 616, 0}, {0, -1, 0}, {0, 0.8}});
    }

    void step(const Pointer& pointer, float dt) override {
        for (const Stem& stem : stems_) {
            stem.strand->tuning = {0.62 * stiffness_ * stem.frequency, 0.08};
            stem.wind->velocity.x = breeze_;
            stem.wind->gusts = 0.9 * std::abs(breeze_);
        }
        const traer::Vec3 aim = pointer.present && !pointer.cutting
                                    ? traer::Vec3(pointer.at, 0)
                                    : traer::Vec3(brush_->position.x, -200, 0);
        brush_->position +=
            glm::clamp((aim - brush_->position) * 18.0, -1400.0, 1400.0) * (1.0 * dt);
        blade_->update(pointer.at, pointer.cutting);
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        const Rect view = canvas.view();
        canvas.box({{view.low.x, 120}, {view.high.x, 615}}, fade(palette::violet, 0),
                   fade(palette::coral, 0.55F));
        canvas.glow({690, 400}, 460, fade(palette::amber, 0.6F));
        canvas.disc({690, 400}, 62, glm::mix(palette::amber, palette::cream, 0.6F));
        for (std::size_t i = 0; i < stems_.size(); ++i) drawStem(canvas, stems_[i], i);
        canvas.box({{view.low.x, 612}, view.high}, shade(palette::teal, 0.16F), palette::ink);
        canvas.ring(Point(brush_->position), 46, 1.5F, fade(palette::cream, 0.5F));
    }

private:
    static constexpr int count = 170, links = 7;

    struct Stem {
        traer::ShapeF chain;
        traer::ForceHandleOf<traer::Strand> strand;
        traer::ForceHandleOf<traer::Wind> wind;
        float frequency;
        bool flowers;
    };

    /// Those that are drawn later are nearer, and brighter.
    static void drawStem(Canvas& canvas, const Stem& stem, std::size_t index) {
        const float nearness = static_cast<float>(index) / count;
        const Color tip = glm::mix(shade(palette::teal, 0.4F),
                                   glm::mix(palette::teal, palette::amber, 0.35F), nearness);
        const auto at = [&](int k) {
            return Point(
                stem.chain.particles[static_cast<std::size_t>(std::clamp(k, 0, links))]->position);
        };
        const auto holds = [&](int k) {
            return k >= 0 && k < links &&
                   !stem.chain.rods[static_cast<std::size_t>(k)]->isRemoved();
        };
        for (int k = 0; k < links; ++k) {
            // A Catmull–Rom curve rounds the joints.
            const Point way = at(k + 1) - at(k),
                        from = holds(k - 1) ? (at(k + 1) - at(k - 1)) / 2.0F : way,
                        to = holds(k + 1) ? (at(k + 2) - at(k)) / 2.0F : way;
            const auto along = [&](float t) {
                return at(k) + way * (t * t * (3 - 2 * t)) +
                       (from * (1 - t) - to * t) * (t * (1 - t));
            };
            for (int part = 0; part < 3 && holds(k); ++part) {
                const float t = static_cast<float>(part) / 3,
                            up = (static_cast<float>(k) + t) / links;
                canvas.line(along(t - 0.01F), along(t + 0.34F),
                            stem.flowers ? 2.4F : 0.6F + 7 * (1 - up * up),
                            glm::mix(shade(palette::teal, 0.16F), tip, std::sqrt(up)));
            }
        }
        if (!stem.flowers) return;
        const Point way = at(links) - at(links - 1);
        for (int petal = 0; petal < 7; ++petal) {
            const float angle = std::atan2(way.y, way.x) + 0.8976F * static_cast<float>(petal);
            canvas.disc(at(links) + 10.0F * Point(std::cos(angle), std::sin(angle)), 5.5F,
                        index % 2 == 0 ? palette::cream : palette::coral);
        }
        canvas.ball(at(links), 6, palette::amber);
    }

    std::vector<Stem> stems_;
    traer::ForceHandleOf<traer::Sphere> brush_;
    traer::ForceHandleOf<traer::Blade> blade_;
    float breeze_ = 150, stiffness_ = 1;
};

}  // namespace

SceneEntry grass() {
    return {"grass",
            "A meadow in the wind",
            "Brush through it. Right-drag to mow.",
            make<Grass>,
            {{Tool::none, "Brush", "Brush through it."}, {Tool::right, "Mow", "Swipe to mow it."}}};
}

}  // namespace demo
