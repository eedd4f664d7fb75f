// Saving and loading in the two classic dialects.

#include <traer/physics.hpp>
#include <traer/processing.hpp>

#include "tests/support/files.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/state.hpp"

using support::bytesOf;
using support::loadBytes;

namespace {

struct PortTug : traer::physics::Force {
    traer::physics::Particle* tip = nullptr;
    float pull = 0;

    void apply() override { tip->force.x += (pull += 0.125F); }
    void describeState(traer::Archive& archive) { archive("tip", tip)("pull", pull); }
};

}  // namespace

TEST_CASE("the Processing dialect resumes through native()") {
    using System = traer::processing::ParticleSystem;
    for (const int integrator : {System::RUNGE_KUTTA, System::MODIFIED_EULER}) {
        System original(0.3, 0.02), resumed;
        original.setIntegrator(integrator);
        const auto a = original.makeParticle(1, 0, 0, 0), b = original.makeParticle(2, 9, 1, 0),
                   c = original.makeParticle(1, 4, 8, 0);
        original.makeSpring(a, b, 0.2, 0.1, 5);
        original.makeAttraction(b, c, 20, 3);
        original.removeParticle(a);
        for (int i = 0; i < 9; ++i) original.tick();
        loadBytes(resumed.native(), bytesOf(original.native()));
        for (int i = 0; i < 9; ++i) {
            original.tick(0.7);
            resumed.tick(0.7);
        }
        CHECK(support::numbersOf(resumed.native()) == support::numbersOf(original.native()));
        CHECK(resumed.getParticle(0).age() == b.age());
        CHECK(resumed.getAttraction(0).getMinimumDistance() == 3);

        const auto error = support::fileErrorOf(
            [&] { loadBytes(resumed.native(), bytesOf(traer::ParticleSystemF())); });
        CHECK((error && support::contains(error->what(), "native rules")));
    }
}

TEST_CASE("the ports' dialect resumes through native(), with its containers and its integrator") {
    using System = traer::physics::ParticleSystem;
    System original(0.3F, 0.02F), resumed;
    original.setIntegrator(System::MODIFIED_EULER);
    auto *const a = original.makeParticle(1, 0, 0, 0), *const b = original.makeParticle(2, 9, 1, 0);
    original.makeSpring(a, b, 0.2F, 0.1F, 5);
    original.makeAttraction(a, b, 20, 3);
    resumed.makeParticle(5, 5, 5, 5);
    for (int i = 0; i < 9; ++i) original.tick();
    loadBytes(resumed.native(), bytesOf(original.native()));
    REQUIRE(resumed.particles.size() == 2);
    CHECK(resumed.springs.at(0)->getTheOtherEnd() == resumed.particles[1]);
    for (int i = 0; i < 9; ++i) {
        original.tick();
        resumed.tick();
    }
    CHECK(support::numbersOf(resumed.native()) == support::numbersOf(original.native()));
}

TEST_CASE("an Archive takes the Processing dialect's references") {
    traer::processing::ParticleSystem original, resumed;
    original.makeParticle();
    auto bob = original.makeParticle(1, 3, 0, 0);
    auto spring = original.makeSpring(original.getParticle(0), bob, 1, 0, 2);
    auto pull = original.makeAttraction(original.getParticle(0), bob, 7, 1);
    traer::processing::Vector3D wind(1, 2, 3);
    const auto state = [&](traer::Archive& archive) {
        archive("bob", bob)("spring", spring)("pull", pull)("wind", wind);
    };
    const std::string file = bytesOf(original.native(), state);
    wind = nullptr;
    loadBytes(resumed.native(), file, state);
    CHECK((bob == resumed.getParticle(1) && spring == resumed.getSpring(0)));
    CHECK((pull == resumed.getAttraction(0) && wind.z() == 3));
}

TEST_CASE("a file of version 1 in the ports' dialect opens, with its pointers and its own force") {
    traer::physics::ParticleSystem original(0.3F, 0.02F), resumed;
    PortTug tug, other;
    tug.tip = original.makeParticle(2, 9, 1, 0);
    auto* spring = original.makeSpring(original.makeParticle(), tug.tip, 0.2F, 0.1F, 5);
    original.addCustomForce(&tug);
    resumed.addCustomForce(&other);
    original.setIntegrator(new traer::physics::EulerIntegrator(&original));
    for (int i = 0; i < 9; ++i) original.tick();
    const auto state = [&](traer::Archive& archive) { archive("spring", spring); };

    const auto result =
        support::loadPath(resumed.native(), TRAER_RECORDINGS "/files/version-1-ports.traer", state);
    CHECK((result.missing.empty() && result.removed.empty() && result.assumed.empty()));
    CHECK((other.tip == resumed.particles.at(0) && spring == resumed.springs.at(0)));
    const auto early = resumed.native().snapshot();
    other.tip = nullptr;
    resumed.native().restore(early);
    for (int i = 0; i < 9; ++i) {
        original.tick();
        resumed.tick();
    }
    CHECK(support::numbersOf(resumed.native()) == support::numbersOf(original.native()));
}

TEST_CASE("a force that was only pushed into customForces is reported, and kept by a load") {
    traer::physics::ParticleSystem original, resumed;
    PortTug tug, other;
    original.customForces.push_back(&tug);
    resumed.customForces.push_back(&other);
    traer::SaveResult saved;
    const std::string file = bytesOf(original.native(), {}, &saved);
    CHECK(saved.unsaved.size() == 1);
    CHECK(loadBytes(resumed.native(), file).assumed.size() == 1);
    CHECK(resumed.customForces == std::vector<traer::physics::Force*>{&other});
}
