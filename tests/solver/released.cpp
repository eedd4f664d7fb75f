// Scenes end where release 1.0 left them: to the bit, or with constraints to their last digits.

#include <fstream>

#include "tests/support/pinned_scenes.hpp"
#include "tests/support/testing.hpp"

TEST_CASE("scenes end where they did in 1.0") {
    std::ifstream recording(TRAER_RECORDINGS "/release-1.0.txt");
    for (const support::PinnedScene& scene : support::pinnedScenes()) {
        CAPTURE(scene.name);
        traer::ParticleSystem physics(100, 0.1);
        scene.run(physics);
        std::string name;
        std::size_t count = 0;
        recording >> name >> count;
        REQUIRE(name == scene.name);
        REQUIRE(count == physics.particles().size());
        double worst = 0;
        for (auto& p : physics.particles()) {
            traer::Vec3 expected;
            recording >> expected.x >> expected.y >> expected.z;
            worst = std::max(worst, glm::distance(p->position, expected));
        }
        CHECK(worst <= scene.tolerance);
    }
}
