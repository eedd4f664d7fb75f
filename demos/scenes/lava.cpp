// A lava lamp: wax is lighter than the water round it while it is warm, and heavier once it cools.

#include <cmath>
#include <vector>

#include <traer/soft.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Lava : public ParticleScene {
public:
    Lava() {
        stepsPerSecond = 60;
        sliders = {
            {"lamp", &lamp_, 0, 2}, {"thickness", &thickness_, 0, 1}, {"tension", &tension_, 0, 1}};
        keep(warmth_);
        physics.gravity.y = 500;
        std::vector<traer::Vec2> glass;
        for (int i = 0; i <= 12; ++i) {
            const float y = top + (bottom - top) * static_cast<float>(i) / 12;
            glass.emplace(glass.begin() + i, middle + halfWidthAt(y), y);
            glass.emplace(glass.begin() + i + 1, middle - halfWidthAt(y), y);
        }
        glass_.assign(glass.begin(), glass.end());
        glass.push_back(glass[0]);
        physics.add(traer::PolylineObstacle{glass});
        traer::Group water = traer::Group::none();
        fill(water);
        water_ = physics.add(traer::Liquid{spacing, water});
        wax_ = physics.add(traer::Liquid{spacing, drops_});
    }

    void step(const Pointer& pointer, float dt) override {
        water_->viscosity = 120 * thickness_;
        wax_->viscosity = 800 * thickness_;
        wax_->surfaceTension = 2.5e4 * tension_;
        heat(pointer, dt);
        conduct(dt);
        if (pointer.present) stir(pointer, dt);
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({middle, 430}, 620, fade(palette::violet, 0.3F));
        canvas.fill({glass_}, [](Point at) {
            return glm::mix(shade(palette::violet, 0.22F), shade(palette::coral, 0.45F),
                            glm::smoothstep(200.0F, 720.0F, at.y));
        });
        drawWax(canvas);
        std::vector<Vertex> rim;
        for (const Point at : glass_) rim.push_back({at, fade(palette::cream, 0.5F)});
        canvas.stroke(rim, 3);
        drawCap(canvas, top + 12, top - 26, 0.8F);
        drawCap(canvas, bottom - 5, bottom + 60, 1.12F);
    }

private:
    static constexpr float middle = 480, top = 36, bottom = 590, spacing = 8.5F, touch = 45;

    static float halfWidthAt(float y) {
        const float t = (y - top) / (bottom - top), end = std::max(t - 0.7F, 0.0F);
        return 120 + 150 * t - 900 * end * end;
    }
    static float lightAt(Point at) {
        return glm::smoothstep(bottom - 110, bottom - 10, at.y) *
               (1 - glm::smoothstep(40.0F, 170.0F, std::abs(at.x - middle)));
    }

    /// It starts with a pool of wax, and some that is on its way up.
    void fill(traer::Group& water) {
        for (int row = 0; row < static_cast<int>((bottom - top) / spacing); ++row) {
            const float y = bottom - spacing * (static_cast<float>(row) + 0.5F),
                        half = halfWidthAt(y);
            const int count = static_cast<int>(std::lround(2 * half / spacing));
            for (int i = 0; i < count; ++i) {
                const Point at(
                    middle - half +
                        (2 * static_cast<float>(i) + 1) * half / static_cast<float>(count),
                    y);
                const Particle drop = physics.makeParticle(1, at.x, at.y);
                const bool rises =
                    glm::distance(at, {425, 400}) < 48 || glm::distance(at, {545, 270}) < 36;
                if (rises || y > bottom - 85) {
                    drop->tag = static_cast<int>(drops_.size());
                    drops_.push_back(drop);
                    warmth_.push_back(rises ? 0.8F : 0.3F + 0.3F * lightAt(at));
                } else {
                    water.add(drop);
                }
            }
        }
        nearby_.group = drops_;
    }

    /// The lamp warms the wax from below, and it cools near the top.
    void heat(const Pointer& pointer, float dt) {
        for (std::size_t i = 0; i < drops_.size(); ++i) {
            const Point at = drops_[i]->position;
            const bool isTouched = glm::distance(at, pointer.at) < touch;
            const float heating = 2 * lamp_ * lightAt(at) + (isTouched && pointer.down ? 4.0F : 0);
            const float cooling = 0.01F + 0.9F * (1 - glm::smoothstep(top, 260.0F, at.y)) +
                                  (isTouched && pointer.cutting ? 4.0F : 0);
            warmth_[i] += (heating * (1 - warmth_[i]) - cooling * warmth_[i]) * dt;
            drops_[i]->mass = glm::mix(1.2F, 0.62F, warmth_[i]);
        }
    }

    void conduct(float dt) {
        nearby_.forEachPair(physics, [&](auto& a, auto& b, const auto& /*offset*/) {
            float &one = warmth_[static_cast<std::size_t>(a.tag)],
                  &other = warmth_[static_cast<std::size_t>(b.tag)];
            const float flow = 0.6F * (one - other) * dt;
            one -= flow;
            other += flow;
        });
    }

    void stir(const Pointer& pointer, float dt) {
        const traer::Vec3F velocity(glm::clamp((pointer.at - pointer.before) / dt, -400.0F, 400.0F),
                                    0);
        for (const Particle& p : physics.particles()) {
            if (glm::distance(Point(p->position), pointer.at) < touch)
                p->velocity += (velocity - p->velocity) * (6 * dt);
        }
    }

    void drawWax(Canvas& canvas) const {
        const auto colorAt = [](Point at) {
            return glm::mix(palette::coral, palette::amber, glm::smoothstep(150.0F, 640.0F, at.y));
        };
        std::vector<std::vector<Point>> loops;
        for (const auto& loop : wax_->outlines(physics))
            loops.emplace_back(loop.begin(), loop.end());
        canvas.fill(loops, colorAt);
        for (const std::vector<Point>& loop : loops) {
            std::vector<Vertex> rim;
            for (std::size_t i = 0; i < loop.size() + 2; ++i)
                rim.push_back({loop[i % loop.size()], colorAt(loop[i % loop.size()])});
            canvas.stroke(rim, 3);
        }
        for (std::size_t i = 0; i < drops_.size(); ++i)
            canvas.glow(drops_[i]->position, 22,
                        fade(glm::mix(palette::amber, palette::cream, 0.5F),
                             0.16F * warmth_[i] * warmth_[i]));
    }

    static void drawCap(Canvas& canvas, float from, float to, float flare) {
        const float near = halfWidthAt(from) + 4, far = flare * near;
        for (const float side : {-1.0F, 1.0F}) {
            canvas.quad(
                {{middle, from}, palette::steel}, {{middle + side * near, from}, palette::slate},
                {{middle + side * far, to}, palette::slate}, {{middle, to}, palette::steel});
        }
    }

    std::vector<Point> glass_;
    std::vector<Particle> drops_;  // Of wax.
    std::vector<float> warmth_;    // Beside them, from 0 to 1.
    traer::Neighbours nearby_{1.6 * spacing};
    traer::ForceHandleOf<traer::Liquid> water_, wax_;
    float lamp_ = 1, thickness_ = 0.5F, tension_ = 0.5F;
};

}  // namespace

SceneEntry lava() {
    return {"lava",
            "Wax that warms, rises, cools and sinks",
            "Move to stir. Press to warm the wax. Right-press to cool it.",
            make<Lava>,
            {{Tool::left, "Warm", "Hold to warm the wax."},
             {Tool::right, "Cool", "Hold to cool it."},
             {Tool::none, "Stir", "Drag to stir."}}};
}

}  // namespace demo
