// Plays the recordings of TRAER.PHYSICS 3.0 in each of the two dialects.
#pragma once

#include <memory>

#include <traer/physics.hpp>
#include <traer/processing.hpp>

#include "tests/support/recording.hpp"

namespace support {

/// The commands that read the same in both dialects, given `use` to turn either kind of reference
/// into something that takes a dot.
template <class System>
class ClassicPlayer : public Player<float> {
public:
    /// Called on the system as soon as there is one.
    std::function<void(traer::ParticleSystemF&)> prepare = [](auto& /*physics*/) {};

protected:
    ClassicPlayer() {
        addMaking();
        addEditing();
        commands["tick"] = [this](Args a) {
            for (std::size_t i = 0; i < a.index(1); ++i) physics->tick(a[0]);
        };
    }

    template <class X>
    static auto& use(X& reference) {
        if constexpr (std::is_pointer_v<X>) {
            return *reference;
        } else {
            return reference;
        }
    }
    auto& particle(Args a, std::size_t i = 0) { return particles_.at(a.index(i)); }

    std::unique_ptr<System> physics;

private:
    auto& spring(Args a) { return springs_.at(a.index(0)); }
    auto& attraction(Args a) { return attractions_.at(a.index(0)); }

    void addMaking() {
        commands["system"] = [this](Args a) {
            physics = std::make_unique<System>(a[0], a[1], a[2], a[3]);
            prepare(physics->native());
        };
        commands["particle"] = [this](Args a) {
            particles_.push_back(physics->makeParticle(a[0], a[1], a[2], a[3]));
        };
        commands["spring"] = [this](Args a) {
            springs_.push_back(physics->makeSpring(particle(a), particle(a, 1), a[2], a[3], a[4]));
        };
        commands["attraction"] = [this](Args a) {
            attractions_.push_back(
                physics->makeAttraction(particle(a), particle(a, 1), a[2], a[3]));
        };
        commands["attract-earlier"] = [this](Args a) {
            for (std::size_t q = 0; q < a.index(0); ++q) {
                attractions_.push_back(
                    physics->makeAttraction(particle(a), particles_.at(q), a[1], a[2]));
            }
        };
        commands["remove-particle"] = [this](Args a) { physics->removeParticle(particle(a)); };
        commands["remove-spring"] = [this](Args a) { physics->removeSpring(spring(a)); };
        commands["remove-attraction"] = [this](Args a) {
            physics->removeAttraction(attraction(a));
        };
        commands["clear"] = [this](Args) { physics->clear(); };
    }

    void addEditing() {
        const auto turn = [](auto& link, Args a) {
            a.index(1) != 0 ? link.turnOn() : link.turnOff();
        };
        commands["gravity"] = [this](Args a) { physics->setGravity(a[0], a[1], a[2]); };
        commands["drag"] = [this](Args a) { physics->setDrag(a[0]); };
        commands["fix"] = [this](Args a) { use(particle(a)).makeFixed(); };
        commands["free"] = [this](Args a) { use(particle(a)).makeFree(); };
        commands["mass"] = [this](Args a) { use(particle(a)).setMass(a[1]); };
        commands["spring-on"] = [this, turn](Args a) { turn(use(spring(a)), a); };
        commands["attraction-on"] = [this, turn](Args a) { turn(use(attraction(a)), a); };
        commands["set-spring"] = [this](Args a) {
            use(spring(a)).setStrength(a[1]);
            use(spring(a)).setDamping(a[2]);
            use(spring(a)).setRestLength(a[3]);
        };
        commands["set-attraction"] = [this](Args a) {
            use(attraction(a)).setStrength(a[1]);
            use(attraction(a)).setMinimumDistance(a[2]);
        };
    }

    std::vector<decltype(physics->getParticle(0))> particles_;
    std::vector<decltype(physics->getSpring(0))> springs_;
    std::vector<decltype(physics->getAttraction(0))> attractions_;
};

/// Plays on `traer::processing`.
class ProcessingPlayer : public ClassicPlayer<traer::processing::ParticleSystem> {
public:
    ProcessingPlayer() {
        commands["stepper"] = [this](Args) {
            physics->setIntegrator(traer::processing::ParticleSystem::MODIFIED_EULER);
        };
        commands["position"] = [this](Args a) { particle(a).position().set(a[1], a[2], a[3]); };
        commands["velocity"] = [this](Args a) { particle(a).velocity().set(a[1], a[2], a[3]); };
        commands["expect"] = [this](Args a) {
            expectState(a, particle(a).position(), particle(a).velocity());
        };
    }
};

/// Plays on `traer::physics`.
class PhysicsPlayer : public ClassicPlayer<traer::physics::ParticleSystem> {
public:
    PhysicsPlayer() {
        commands["stepper"] = [this](Args) {
            physics->setIntegrator(new traer::physics::ModifiedEulerIntegrator(physics.get()));
        };
        // The recordings are of the Java original, which unlike the ports also stops it.
        commands["fix"] = [this](Args a) {
            particle(a)->makeFixed();
            particle(a)->velocity = glm::vec3(0);
        };
        commands["position"] = [this](Args a) {
            particle(a)->position = glm::vec3(a[1], a[2], a[3]);
        };
        commands["velocity"] = [this](Args a) {
            particle(a)->velocity = glm::vec3(a[1], a[2], a[3]);
        };
        commands["expect"] = [this](Args a) {
            expectState(a, particle(a)->position, particle(a)->velocity);
        };
    }
};

}  // namespace support
