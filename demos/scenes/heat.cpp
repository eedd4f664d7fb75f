// Heat spreads from a torch, round walls that insulate, to the cold sides.

#include <cmath>

#include "demos/stage/field_light.hpp"

namespace demo {
namespace {

class HeatPlate : public Scene {
public:
    HeatPlate() {
        stepsPerSecond = 60;
        sliders = {{"diffusivity", &diffusivity_, 200, 12000}};
        toggles = {{"insulated", &insulated_}, {"erase", &erasing_}};
        steppers = {{"crankNicolson", [this] { plate_.method = traer::HeatMethod::crankNicolson; }},
                    {"forwardEuler", [this] { plate_.method = traer::HeatMethod::forwardEuler; }}};
        keep(plate_, time_);
        plate_.tolerance = 1e-3;
        plate_.temperature.hold(traer::Sphere{{480, 320, 0}, 22}, 1);
        plate_.temperature.block([](traer::Vec2 p) {  // Three rings, each with gaps.
            const traer::Vec2 out = p - traer::Vec2(480, 320);
            const double ring = std::round(glm::length(out) / 80);
            return ring > 0 && ring < 4 && std::abs(glm::length(out) - 80 * ring) < 5 &&
                   std::cos((ring + 2) * std::atan2(out.y, out.x) + 2 * ring) < 0.7;
        });
    }

    void step(const Pointer& pointer, float dt) override {
        time_ += dt;
        drawWalls(plate_.temperature, pointer, erasing_);
        const Point wander(480 + 350 * std::sin(0.7F * time_ + 1),
                           320 + 220 * std::sin(1.1F * time_));
        if (pointer.down || !pointer.present) {
            plate_.temperature.forEachNear(
                pointer.down ? pointer.at : wander, 44, [&](int x, int y, double weight) {
                    plate_.temperature(x, y) += (1.1 - plate_.temperature(x, y)) * weight * 0.4;
                });
        }
        plate_.temperature.sides =
            insulated_ ? traer::Boundary::closed() : traer::Boundary::fixed(0);
        plate_.diffusivity = diffusivity_;
        const int parts = 1 + static_cast<int>(dt / plate_.stableStep());
        for (int i = 0; i < parts; ++i) plate_.advance(static_cast<double>(dt) / parts);
    }

    void draw(Canvas& canvas) const override {
        const Ramp glow = {palette::ink,
                           shade(palette::violet, 0.4F),
                           glm::mix(shade(palette::violet, 0.7F), palette::coral, 0.5F),
                           palette::coral,
                           palette::amber,
                           palette::cream};
        paintCells(
            canvas, plate_.temperature,
            [&](int x, int y) {
                const double level = std::sqrt(std::max(0.0, plate_.temperature(x, y)));
                return shade(glow(level),
                             static_cast<float>(0.94 + 0.06 * std::cos(75 * level)));  // Isotherms.
            },
            shade(palette::steel, 0.55F));
        glow.drawKey(canvas, {16, 16}, "cold", "hot");
    }

private:
    traer::Heat plate_{{320, 213, 3}, 0};
    float diffusivity_ = 3500, time_ = 0;
    bool insulated_ = false, erasing_ = false;
};

}  // namespace

SceneEntry heat() {
    return {"heat",
            "Heat in a maze",
            "Press to heat it. Right-drag to draw walls.",
            make<HeatPlate>,
            {{Tool::left, "Heat", "Hold to heat it."},
             {Tool::right, "Wall", "Drag to draw walls, or with erase on to rub them out."}}};
}

}  // namespace demo
