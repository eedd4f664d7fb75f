// Water as a row of springs. Each column is pulled back to the level and towards its neighbours,
// so a bump travels outwards, reflects off the banks and dies away.

#include <algorithm>
#include <cmath>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Water : public ParticleScene {
public:
    Water() : ParticleScene(0) {
        sliders = {{"wave speed", &speed_, 60, 500},
                   {"damping", &physics.drag, 0.1F, 4},
                   {"drips", &dripsPerSecond_, 0, 8}};
        physics.drag = 0.45F;
        for (std::size_t i = 0; i < columns; ++i) {
            const glm::vec3 place(bank + spacing * static_cast<float>(i), level, 0);
            const Particle rest = physics.makeParticle(1, place);
            rest->fixed = true;
            surface_.push_back(physics.makeParticle(1, place));
            physics.makeSpring(rest, surface_[i], 3, 0.05F, 0);
            if (i > 0)
                neighbours_.push_back(physics.makeSpring(surface_[i - 1], surface_[i], 1, 3, 0));
        }
        // Neighbours also rub on each other, which smooths the shortest ripples. Nothing moves
        // sideways.
        physics.addForce([this] {
            for (const Spring& s : neighbours_) {
                const float rub = 0.003F * s->strength * (s->b->velocity.y - s->a->velocity.y);
                s->a->force.y += rub;
                s->b->force.y -= rub;
            }
            for (const Particle& p : surface_) p->force.x = 0;
        });
        drops_.push_back({spray_.makeParticle(1, 380, -20, 0), 13});
    }

    void step(const Pointer& pointer, float dt) override {
        for (const Spring& s : neighbours_) {
            s->strength = speed_ * speed_ / (spacing * spacing);
            s->damping = 0.003F * s->strength;
        }
        if (pointer.pressed) splash(pointer.at.x, 13);
        if (pointer.down)
            push(pointer.at.x, 30, 12 * glm::distance(pointer.at, pointer.before) / 4);
        if (random(0, 1) < dripsPerSecond_ * dt)
            drops_.push_back({spray_.makeParticle(1, bank + random(0, 1) * width, -20, 0), 5});
        physics.advance(dt);
        spray_.advance(dt);
        for (std::size_t i = drops_.size(); i-- > 0;) {
            const auto [drop, radius] = drops_[i];
            if (drop->velocity.y < 0 || drop->position.y < heightAt(drop->position.x)) continue;
            drops_.erase(drops_.begin() + static_cast<std::ptrdiff_t>(i));
            spray_.remove(drop);
            splash(drop->position.x, radius);
        }
    }

    void draw(Canvas& canvas) const override {
        drawSky(canvas);
        for (const auto& [drop, radius] : drops_) {
            canvas.ball(drop->position, radius, glm::mix(palette::teal, palette::cream, 0.5F));
        }
        drawWater(canvas);
        const Rect view = canvas.view();
        canvas.box({{view.low.x, level - 50}, {bank, view.high.y}}, palette::night, palette::ink);
        canvas.box({{bank + width, level - 50}, view.high}, palette::night, palette::ink);
    }

private:
    static constexpr std::size_t columns = 231;
    static constexpr float spacing = 4, bank = 20, width = spacing * (columns - 1), level = 380,
                           sunX = 660;

    struct Drop {
        Particle particle;
        float radius;
    };

    static void drawSky(Canvas& canvas) {
        const Rect view = canvas.view();
        canvas.box({{view.low.x, 0}, {view.high.x, level}}, fade(palette::violet, 0),
                   fade(palette::coral, 0.75F));
        canvas.glow({sunX, 250}, 420, fade(palette::amber, 0.7F));
        canvas.disc({sunX, 250}, 44, palette::cream);
        for (const float range : {0.0F, 1.0F}) {
            const Color hill = glm::mix(glm::mix(palette::coral, palette::slate, 0.6F),
                                        palette::night, range * 0.55F);
            const auto ridge = [&](float x) {
                const float y = 22 * std::sin(x / 130 + 4 * range) + 9 * std::sin(x / 47 + range);
                return Point(x, level - 72 + 36 * range + y * (1 - range / 3));
            };
            for (int strip = 0; strip < 120; ++strip) {
                const float wide = (view.high.x - view.low.x) / 120;
                const float x = view.low.x + wide * static_cast<float>(strip);
                canvas.quad({ridge(x), hill}, {ridge(x + wide), hill},
                            {{x + wide, view.high.y}, hill}, {{x, view.high.y}, hill});
            }
        }
    }

    /// Bands that follow the surface less, and are lit less, the deeper they are.
    void drawWater(Canvas& canvas) const {
        const auto point = [&](std::size_t i, int band) {
            const Point at = surface_[i]->position;
            const float slope = heightAt(at.x + 10) - heightAt(at.x - 10);
            const float depth = 4.0F * static_cast<float>(band * band);
            const float light = std::exp(-depth / 95);
            const float sun = std::exp(-std::pow((at.x - sunX + 9 * slope) / (70 + depth), 2.0F));
            Color color = glm::mix(shade(palette::sky, 0.16F), palette::teal,
                                   light * (0.85F + 0.15F * std::tanh(slope / 8)));
            color = glm::mix(color, palette::cream, 0.55F * sun * light * light);
            return Vertex{{at.x, band < 10 ? glm::mix(level, at.y, light) + depth : 1e4F}, color};
        };
        std::vector<Vertex> crest = {{surface_[0]->position, palette::cream}};
        for (std::size_t i = 1; i < columns; ++i) {
            for (int band = 0; band < 10; ++band) {
                canvas.quad(point(i - 1, band), point(i, band), point(i, band + 1),
                            point(i - 1, band + 1));
            }
            crest.push_back({surface_[i]->position, palette::cream});
        }
        canvas.stroke(crest, 1.8F);
    }

    [[nodiscard]] float heightAt(float x) const {
        return surface_[static_cast<std::size_t>(std::clamp(x - bank, 0.0F, width) / spacing)]
            ->position.y;
    }

    /// Down in the middle and up at the sides, so that no water is lost.
    void push(float x, float reach, float speed) {
        for (const Particle& p : surface_) {
            const float u = (p->position.x - x) / reach;
            p->velocity.y += speed * (1 - u * u) * std::exp(-u * u / 2);
        }
    }

    void splash(float x, float radius) {
        push(x, 4 + 2 * radius, radius * radius * 3.5F);
        for (int i = 0; radius > 4 && i < static_cast<int>(radius * radius / 4); ++i) {
            const Particle drop =
                spray_.makeParticle(1, x + (random(0, 1) - 0.5F) * 2 * radius, heightAt(x), 0);
            drop->velocity = glm::vec3((random(0, 1) - 0.5F) * 26, -14 - 24 * random(0, 1), 0) *
                             (radius + 3) * 0.8F;
            drops_.push_back({drop, 1 + 2 * random(0, 1)});
        }
    }

    std::vector<Particle> surface_;
    std::vector<Spring> neighbours_;
    traer::ParticleSystemF spray_{900, 0};
    std::vector<Drop> drops_;
    float speed_ = 220;
    float dripsPerSecond_ = 0.3F;
};

}  // namespace

SceneEntry water() {
    return {"water", "Waves on a row of springs", "Click to splash. Drag to stir.", make<Water>};
}

}  // namespace demo
