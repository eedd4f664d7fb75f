#include "demos/stage/scene.hpp"

#include <algorithm>
#include <cmath>

namespace demo {

ParticleScene::ParticleScene() {
    const auto choice = [this](const char* name, auto stepper) {
        return StepperChoice{name, [this, stepper] {
                                 physics.setStepper(stepper);
                                 rub_ = std::is_same_v<decltype(stepper), traer::VelocityVerlet>;
                             }};
    };
    steppers = {choice("SemiImplicitEuler", traer::SemiImplicitEuler{}),
                choice("Leapfrog", traer::Leapfrog{}), choice("RungeKutta4", traer::RungeKutta4{}),
                choice("Verlet", traer::Verlet{}),
                choice("VelocityVerlet", traer::VelocityVerlet{})};

    // Under VelocityVerlet a taut spring gains energy sideways, where its own damping does not act.
    physics.addForce([this] {
        if (!rub_) return;
        for (auto& s : physics.springs()) {
            const glm::vec3 friction = s->damping * (s->b->velocity - s->a->velocity);
            s->a->force += friction;
            s->b->force -= friction;
        }
    });
}

void ParticleScene::advance(float dt) {
    const double needed = std::ceil(dt / (0.9 * physics.stableStep().value_or(dt)));
    const int parts = static_cast<int>(std::clamp(needed, 1.0, 64.0));
    for (int i = 0; i < parts; ++i) physics.advance(dt / static_cast<float>(parts));
}

}  // namespace demo
