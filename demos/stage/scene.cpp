#include "demos/stage/scene.hpp"

#include <algorithm>
#include <stdexcept>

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

std::string sceneList() {
    std::size_t width = 0;
    for (const SceneEntry& entry : scenes()) width = std::max(width, entry.name.size() + 2);
    std::string text;
    for (const SceneEntry& entry : scenes()) {
        text +=
            "  " + entry.name + std::string(width - entry.name.size(), ' ') + entry.about + "\n";
    }
    return text;
}

std::size_t sceneNamed(const std::string& name) {
    for (std::size_t i = 0; i < scenes().size(); ++i) {
        if (scenes()[i].name == name) return i;
    }
    throw std::invalid_argument("there is no scene '" + name + "'. The scenes are:\n" +
                                sceneList());
}

ParticleScene::ParticleScene() {
    stepsPerSecond = 60;
    keep(physics);
    const auto offer = [this](const char* name, auto stepper) {
        steppers.push_back({name, [this, stepper] { physics.setStepper(stepper); }});
    };
    offer("Automatic", traer::Automatic{});
    offer("SemiImplicitEuler", traer::SemiImplicitEuler{});
    offer("Leapfrog", traer::Leapfrog{});
    offer("RungeKutta4", traer::RungeKutta4{});
    offer("Verlet", traer::Verlet{});
    physics.setAutoSubsteps(true, 64);
}

}  // namespace demo
