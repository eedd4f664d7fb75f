#include "demos/stage/scene.hpp"

namespace demo {

ParticleScene::ParticleScene(int substeps) {
    const auto offer = [this](const char* name, auto stepper) {
        steppers.push_back({name, [this, stepper] { physics.setStepper(stepper); }});
    };
    if (substeps > 0) offer("PositionBased", traer::PositionBased{substeps});
    offer("SemiImplicitEuler", traer::SemiImplicitEuler{});
    offer("Leapfrog", traer::Leapfrog{});
    offer("RungeKutta4", traer::RungeKutta4{});
    offer("Verlet", traer::Verlet{});
    offer("VelocityVerlet", traer::VelocityVerlet{});
    physics.setAutoSubsteps(true, 16);
}

}  // namespace demo
