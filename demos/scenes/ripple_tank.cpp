// The wave equation in a tank whose sides let waves out. Two slits make them interfere.

#include <cmath>

#include "demos/stage/field_light.hpp"

namespace demo {
namespace {

class RippleTank : public Scene {
public:
    RippleTank() {
        stepsPerSecond = 120;
        sliders = {{"wavelength", &wavelength_, 26, 110}, {"slits apart", &apart_, 50, 320}};
        toggles = {{"waves", &driven_}, {"erase", &erasing_}};
        keep(tank_, phase_, built_);
        tank_.height.corner.y = tank_.velocity.corner.y = -beach * cell;
    }

    void step(const Pointer& pointer, float dt) override {
        if (built_ != apart_) buildSlits();
        drawWalls(tank_.height, pointer, erasing_);
        phase_ += 6.2832 * speed / wavelength_ * dt;
        if (pointer.down)
            tank_.velocity.add(pointer.at, 14, 2500 * dt * std::cos(phase_) * 40 / wavelength_);
        // The whole first column is pushed, so its side can stay open to the echo off the wall.
        for (int row = 0; driven_ && row < tank_.height.rows(); ++row)
            tank_.velocity(0, row) +=
                2 * speed * speed / cell * 6.2832 / wavelength_ * dt * std::cos(phase_);
        // An open side lets out only what meets it squarely, so a beach out of sight soaks up the
        // rest.
        for (int i = 0; i < beach; ++i) {
            const double kept = 1 - 0.3 * std::pow(1 - 1.0 * i / beach, 2);
            for (int x = static_cast<int>(wall / cell); x < 384; ++x) {
                tank_.velocity(x, i) *= kept;
                tank_.velocity(x, 255 + 2 * beach - i) *= kept;
            }
        }
        tank_.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        paintCells(canvas, tank_.height, [&](int x, int y) {
            const double height = tank_.height(x, y) * (x < wall / cell ? 0.35 : 2.4);
            return diverging(0.5 + 0.62 * height / std::sqrt(1 + height * height));
        });
    }

private:
    static constexpr double speed = 200, cell = 2.5, wall = 150;
    static constexpr int beach = 30;

    void buildSlits() {
        tank_.height.unblock([](traer::Vec2 p) { return std::abs(p.x - wall) < 5; });
        tank_.height.block([this](traer::Vec2 p) {
            return std::abs(p.x - wall) < 5 && std::abs(std::abs(p.y - 320) - apart_ / 2) > 13;
        });
        built_ = apart_;
    }

    traer::Wave tank_{{384, 256 + 2 * beach, cell, traer::Boundary::open()}, speed};
    double phase_ = 0;
    float wavelength_ = 42, apart_ = 150, built_ = 0;
    bool driven_ = true, erasing_ = false;
};

}  // namespace

SceneEntry rippleTank() {
    return {"ripple-tank",
            "Two slits",
            "Press to make waves. Right-drag to draw walls.",
            make<RippleTank>,
            {{Tool::left, "Waves", "Hold to make waves."},
             {Tool::right, "Wall", "Drag to draw walls, or with erase on to rub them out."}}};
}

}  // namespace demo
