// Three inks in water, on a GPU if there is one that beats the CPU. The same code steps either.

#include <cmath>

#include "demos/stage/best_fluid.hpp"
#include "demos/stage/field_light.hpp"

namespace demo {
namespace {

constexpr std::size_t inkCount = 3;
const glm::vec3 paper(0.97F, 0.95F, 0.9F);
/// How much red, green and blue each ink takes out of the light.
const glm::vec3 absorbed[inkCount] = {
    {3.4F, 1.15F, 0.5F}, {0.12F, 2.5F, 1.35F}, {0.02F, 0.4F, 2.9F}};

/// `tint` below, for the GPU to draw by, so that the inks never leave it.
constexpr const char* tintSource = R"(
vec3 colorAt(vec2 place) {
    vec3 inks = vec3(valueIn(layer0, place), valueIn(layer1, place), valueIn(layer2, place));
    return color3 * exp(-(mat3(color0, color1, color2) * inks));
}
)";

Color tint(const glm::vec3& inks) {
    return {paper * glm::exp(-(glm::mat3(absorbed[0], absorbed[1], absorbed[2]) * inks)), 1};
}

class Ink : public Scene {
public:
    Ink() : water_(size, inkCount, [this](auto& water) { fillWithInk(water); }) {
        stepsPerSecond = 60;
        sliders = {{"weight", &weight_, -150, 150}, {"fade", &fade_, 0, 1}};
        toggles = {{"drops", &dripping_}};
        keep(water_, steps_, colour_);
    }

    void step(const Pointer& pointer, float dt) override {
        if (pointer.pressed) colour_ = (colour_ + 1) % inkCount;
        water_.change([&](auto& water) {
            for (std::size_t i = 0; i < inkCount; ++i) {
                water.dyes[i].buoyancy = -weight_ * (i == 2 ? -0.7 : 1);  // The yellow floats.
                water.dyes[i].fade = fade_;
            }
            if (dripping_) drip(water, dt);
            if (pointer.present) stirByHand(water, pointer, dt);
            water.advance(dt);
        });
        ++steps_;
    }

    void draw(Canvas& canvas) const override {
        canvas.box(canvas.view(), Color(paper, 1), Color(paper, 1));
        const auto paint = [&](const traer::Fluid& water) {
            paintCells(canvas, water.domain, [&](int x, int y) {
                return tint({water.dyes[0](x, y), water.dyes[1](x, y), water.dyes[2](x, y)});
            });
        };
        if (const traer::Fluid* const water = water_.onCpu()) {
            paint(*water);
        } else if (canvas.tracing != nullptr) {
            paint(water_.toCpu());
        } else {
            canvas.paint(
                {{0, 0}, size},
                {tintSource, water_.dyeTextures(), {absorbed[0], absorbed[1], absorbed[2], paper}});
        }
        const Point corner = canvas.view().low;
        const Color backing = fade(palette::ink, 0.7F);
        canvas.box({corner, {canvas.view().high.x, corner.y + 24}}, backing, backing);
        canvas.text(corner + Point(10, 4), water_.about(), palette::cream, 13);
    }

private:
    /// Wavy bands, with the heavy inks above the light one.
    template <class AnyFluid>
    void fillWithInk(AnyFluid& water) const {
        water.tolerance = 1e-3;
        for (std::size_t i = 0; i < inkCount; ++i) {
            water.dyes[i].fill([i = static_cast<double>(i)](traer::Vec2 p) {
                const double middle = 130 + 190 * i + 14 * std::sin(p.x / (47 - 9 * i) + 2 * i) +
                                      9 * std::sin(p.x / 83 + i);
                return (1 - glm::smoothstep(42.0, 48.0, std::abs(p.y - middle))) *
                       (0.7 + 0.3 * std::sin(p.y / 3.5));
            });
        }
    }

    /// Each drop is squirted in for a fifth of a second, and rolls up into a ring.
    template <class AnyFluid>
    void drip(AnyFluid& water, float dt) const {
        const int drop = steps_ / 50;
        if (steps_ % 50 >= 12) return;
        const auto ink = static_cast<std::size_t>(drop) % inkCount;
        const double across = std::fmod(0.3 + 0.618034 * drop, 1), way = ink == 2 ? -1 : 1;
        const traer::Vec2 nozzle(80 + (size.x - 160) * across,
                                 size.y / 2 - way * (size.y / 2 - 60));
        water.dyes[ink].add(nozzle, 34, 42 * dt);
        water.stir(nozzle, 30, {240 * (0.5 - across), 420 * way}, 0.6);
    }

    /// One finger, or with the right button a comb. A quick stroke leaves no gaps.
    template <class AnyFluid>
    void stirByHand(AnyFluid& water, const Pointer& pointer, float dt) const {
        const traer::Vec2 stroke = pointer.at - pointer.before;
        const double length = glm::length(stroke);
        const traer::Vec2 speed = stroke / std::max<double>(dt, length / 900);
        const int dabs = 1 + static_cast<int>(std::min(length / 8, 40.0)),
                  teeth = pointer.cutting ? 4 : 0;
        for (int dab = 1; dab <= dabs; ++dab) {
            const traer::Vec2 place = traer::Vec2(pointer.before) + stroke * (1.0 * dab / dabs);
            if (pointer.down)
                water.dyes[colour_].add(place, 22, std::max(14.0 * dt, 0.03 * length) / dabs);
            for (int tooth = -teeth; tooth <= teeth && length > 0; ++tooth) {
                const traer::Vec2 aside = traer::Vec2(-stroke.y, stroke.x) * (56 * tooth / length);
                water.stir(place + aside, teeth > 0 ? 12 : 30, speed, 0.35);
            }
        }
    }

    BestFluid water_;
    int steps_ = 0;
    std::size_t colour_ = 0;
    float weight_ = 32, fade_ = 0.07F;
    bool dripping_ = true;
};

}  // namespace

SceneEntry ink() {
    return {"ink",
            "Inks in water, on a GPU",
            "Move to stir it, and press to pour. Right-drag to comb it.",
            make<Ink>,
            {{Tool::left, "Pour", "Drag to pour. Each stroke is the next ink."},
             {Tool::none, "Stir", "Drag to stir it."},
             {Tool::right, "Comb", "Drag to comb it."}}};
}

}  // namespace demo
