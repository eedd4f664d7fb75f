// Soft rules that a user writes, on the public interface alone.

#include "tests/support/refusals.hpp"
#include "tests/support/soft_scenes.hpp"

namespace own_rule_tests {

using namespace traer;
using namespace support;

/// Keeps each particle of a chain within its distance along the chain from the first.
struct OwnTethers : SolverRule {
    std::vector<ParticleHandle> chain;
    double spacing = 0;

    static int leastSubsteps(const ParticleSystem& /*physics*/, double /*h*/,
                             bool isPositionBased) {
        return isPositionBased ? 1 : 8;
    }
    void join(Solver& solver) const {
        solver.correct([this](SolverParticles& all) {
            const Vec3 pin = all[chain[0]].position();
            for (std::size_t i = 1; i < chain.size() && all.has(chain[i]); ++i) {
                SolverParticle p = all[chain[i]];
                const double over =
                    glm::distance(p.position(), pin) - spacing * static_cast<double>(i);
                if (over <= 0) continue;
                const Vec3 out = glm::normalize(p.position() - pin);
                const double leaving =
                    std::clamp(glm::dot(p.velocity(), out), 0.0, 2 * over / p.h());
                p.setPosition(p.position() - out * over);
                p.setVelocity(p.velocity() - out * leaving);
            }
        });
    }
};

TEST_STEPPERS("a user can write Tethers", EVERY_STEPPER) {
    const auto tipWith = [&](auto addRule) {
        ParticleSystem physics = worldOf(stepper, 1000);
        const Shape chain = makeChain(physics, {0, 0, 0}, {120, 160, 0}, 10, {50, 1});
        chain.particles[0]->fixed = true;
        addRule(physics, chain);
        playFrames(physics, 20);
        physics.remove(chain.particles[10]);
        playFrames(physics, 20);
        return chain.particles[9]->position;
    };
    const Vec3 own = tipWith([](ParticleSystem& physics, const Shape& chain) {
        physics.add(OwnTethers{{}, chain.particles, 20});
    });
    const Vec3 builtIn =
        tipWith([](ParticleSystem& physics, const Shape& chain) { physics.add(Tethers{chain}); });
    CHECK(glm::length(own) == about(180, 1e-9));
    CHECK(glm::distance(own, builtIn) < 1e-6);
}

TEST_CASE("a correction is refused a particle that takes no part, and nothing moves") {
    ParticleSystem physics = worldOf(steppers::positionBased, 1000), other;
    const auto p = physics.makeParticle(), gone = physics.makeParticle();
    physics.remove(gone);
    const auto rule = physics.add(OwnTethers{{}, {gone}, 1});
    CHECK_NAMES("has()", physics.tick());
    rule->chain = {other.makeParticle()};
    CHECK_NAMES("another system", physics.tick());
    CHECK(p->position == Vec3(0));
}

TEST_CASE("empty braces are no tuning") {
    ParticleSystem physics;
    const Shape stem = makeChain(physics, {0, 0, 0}, {9, 0, 0}, 3, {});
    CHECK_FALSE(ShapeMatching{stem, {}}.tuning);
    CHECK_FALSE(Strand{stem, {}}.tuning);
    CHECK(ShapeMatching{stem, {5}}.tuning->frequency == 5);
    CHECK(Strand{stem, {5, 0.25}}.tuning->dampingRatio == 0.25);
}

}  // namespace own_rule_tests
