#include "demos/stage/scene.hpp"

namespace demo {

std::vector<Scene::Undo> Scene::snapshot() const {
    std::vector<Undo> saved;
    saved.reserve(savers_.size());
    for (const auto& save : savers_) saved.push_back(save());
    return saved;
}

void Scene::restore(const std::vector<Undo>& saved) {
    for (const Undo& undo : saved) undo();
}

ParticleScene::ParticleScene(int substeps) {
    keep(physics);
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
