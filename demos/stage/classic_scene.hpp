// The stage for Traer's own seven sketches: 400 × 400, one tick a frame, in the Processing dialect.
#pragma once

#include <cmath>

#include <traer/processing.hpp>

#include "demos/stage/scene.hpp"

namespace demo {

/// A scene in the shape of a Processing sketch. While nobody is at the mouse, a ghost plays.
class ClassicScene : public Scene {
public:
    void step(const Pointer& pointer, float /*dt*/) final {
        touched_ = touched_ || pointer.pressed;
        ++frameCount;
        mouse = pointer.present ? pointer : touched_ ? Pointer{mouse.at, mouse.at} : ghost();
        frame();
    }

protected:
    using Particle = traer::processing::Particle;
    using Spring = traer::processing::Spring;
    using ParticleSystem = traer::processing::ParticleSystem;

    /// Takes the arguments of Traer's `ParticleSystem`.
    explicit ClassicScene(double gravity = traer::defaultGravity, double drag = traer::defaultDrag)
        : physics(gravity, drag) {
        size = {400, 400};
        stepsPerSecond = 60;
        keep(physics.native(), mouse, frameCount, touched_);
    }

    /// The physics half of a sketch's `draw()`.
    virtual void frame() = 0;

    /// Lets the panel switch integrators, for a sketch that is stable under both.
    void offerIntegrators(int first) {
        for (const int integrator : {first, 1 - first}) {
            steppers.push_back(
                {integrator == ParticleSystem::RUNGE_KUTTA ? "RUNGE_KUTTA" : "MODIFIED_EULER",
                 [this, integrator] { physics.setIntegrator(integrator); }});
        }
    }

    static Point at(const Particle& p) { return {p.position().x(), p.position().y()}; }

    ParticleSystem physics;
    Pointer mouse;
    int frameCount = 0;

private:
    [[nodiscard]] Pointer ghost() const {
        const float t = static_cast<float>(frameCount) / 60;
        Pointer hand;
        hand.at = {200 + 130 * std::sin(1.3F * t), 200 - 110 * std::cos(2.1F * t + 0.4F)};
        hand.before = mouse.at;
        hand.pressed = frameCount % 200 == 20;
        hand.down = frameCount % 200 >= 20 && frameCount % 200 < 80;
        return hand;
    }

    bool touched_ = false;
};

}  // namespace demo
