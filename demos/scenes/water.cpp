// Water is a row of springs, each tied to the level and to its neighbours. Added to a system, it
// floats the particles that have a radius, and they splash it back.

#include <algorithm>
#include <cmath>

#include <traer/water.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Water : public ParticleScene {
public:
    Water() {
        sliders = {{"wave speed", &speed_, 60, 500},
                   {"damping", &damping_, 0.1F, 4},
                   {"density", &density_, 0.3F, 3}};
        physics.gravity.y = 700;
        for (int i = 0; i < 5; ++i)
            floater({110 + 105 * i, 330 - 170 * (i * 3 % 5)}, static_cast<float>(16 + i * 7 % 15),
                    0.3F + 0.08F * static_cast<float>(i));
        floater({600, -900}, 20, 2.2F);
        // A raft is two floats and a rod.
        raft_ = physics.makeRod(floater({740, 360}, 20, 0.35F), floater({840, 360}, 20, 0.35F));

        water_ = physics.add(traer::WaterRow{bank, bank + width, level, columns, speed_, things_});
        spray_ = physics.add(traer::Emitter{{0, 0, 0}, 0, 1.4, {0, -320, 0}, {150, 150, 0}});
        physics.add(traer::Collisions{{0.3, 0.1}, things_});
        physics.add(traer::Bounds{{bank, -2000, 0}, {bank + width, 630, 0}, {0.3, 0.2}, things_});
        hand_ = physics.add(traer::Grab{reach, things_});
        hand_->maximumForce = 4e7;
    }

    void step(const Pointer& pointer, float dt) override {
        water_->waveSpeed = speed_;
        water_->damping = damping_;
        water_->density = density_;
        hand_->reach = pointer.reach(reach);
        hand_->update(pointer.at.x, pointer.at.y, pointer.down);
        physics.advance(dt);
        if (!pointer.down || hand_->held(physics)) return;
        water_->splash(pointer.at.x,
                       pointer.pressed ? 600 : 3 * glm::distance(pointer.at, pointer.before), 30);
        spray_->position = {pointer.at.x, heightAt(pointer.at.x), 0};
        spray_->burst(pointer.pressed ? 45 : 0);
    }

    void draw(Canvas& canvas) const override {
        drawSky(canvas);
        spray_->forEach(physics, [&](const auto& drop, float age) {
            canvas.disc(drop.position, 3 - 2 * age, glm::mix(palette::teal, palette::cream, 0.6F));
        });
        drawThings(canvas, 1);
        drawWater(canvas);
        drawThings(canvas, 0.4F);  // As seen through the water.
        const Rect view = canvas.view();
        canvas.box({{view.low.x, level - 50}, {bank, view.high.y}}, palette::night, palette::ink);
        canvas.box({{bank + width, level - 50}, view.high}, palette::night, palette::ink);
    }

private:
    static constexpr float reach = 14;
    static constexpr int columns = 231;
    static constexpr float spacing = 4, bank = 20, width = spacing * (columns - 1), level = 380,
                           sunX = 660;

    Particle floater(Point at, float radius, float density) {
        Particle p = physics.makeParticle(density * 3.1416F * radius * radius, {at, 0});
        p->radius = radius;
        things_.add(p);
        return p;
    }

    [[nodiscard]] float heightAt(float x) const { return static_cast<float>(water_->heightAt(x)); }

    void drawThings(Canvas& canvas, float opacity) const {
        std::size_t i = 0;
        things_.forEach(physics, [&](const traer::ParticleF& p) {
            const Color colors[] = {palette::coral, palette::amber,  palette::cream,
                                    palette::sky,   palette::violet, palette::slate,
                                    palette::coral, palette::coral};
            canvas.ball(p.position, p.radius, fade(colors[i++], opacity));
        });
        const Point a = raft_->a->position;
        const Point along = Point(raft_->b->position) - a;
        const Point up = Point(along.y, -along.x) * (along.x > 0 ? 0.22F : -0.22F);
        canvas.line(a + up - along * 0.3F, a + up + along * 1.3F, 8, fade(palette::amber, opacity));
    }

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
        const auto surface = [this](int i) {
            const float x = bank + spacing * static_cast<float>(i);
            return Point(x, heightAt(x));
        };
        const auto point = [&](int i, int band) {
            const Point at = surface(i);
            const float slope = heightAt(at.x + 10) - heightAt(at.x - 10);
            const float depth = 4.0F * static_cast<float>(band * band);
            const float light = std::exp(-depth / 95);
            const float sun = std::exp(-std::pow((at.x - sunX + 9 * slope) / (70 + depth), 2.0F));
            Color color = glm::mix(shade(palette::sky, 0.16F), palette::teal,
                                   light * (0.85F + 0.15F * std::tanh(slope / 8)));
            color = glm::mix(color, palette::cream, 0.55F * sun * light * light);
            const float y = glm::mix(level, at.y, light) + depth;
            return Vertex{{at.x, band < 10 ? y : std::max(y, canvas.view().high.y)}, color};
        };
        std::vector<Vertex> crest = {{surface(0), palette::cream}};
        for (int i = 1; i < columns; ++i) {
            for (int band = 0; band < 10; ++band) {
                canvas.quad(point(i - 1, band), point(i, band), point(i, band + 1),
                            point(i - 1, band + 1));
            }
            crest.push_back({surface(i), palette::cream});
        }
        canvas.stroke(crest, 1.8F);
    }

    traer::Group things_ = traer::Group::none();
    traer::DistanceConstraintHandleF raft_;
    traer::ForceHandleOf<traer::WaterRow> water_;
    traer::ForceHandleOf<traer::Emitter> spray_;
    traer::ForceHandleOf<traer::Grab> hand_;
    float speed_ = 220;
    float damping_ = 0.45F;
    float density_ = 1;
};

}  // namespace

SceneEntry water() {
    return {"water",
            "Waves on a row of springs",
            "Click to splash. Grab what floats, and throw it or push it under.",
            make<Water>,
            {{Tool::left, "Splash",
              "Tap to splash. Grab what floats, and throw it or push it under."}}};
}

}  // namespace demo
