// Constraints and solver rules of a user's own.

#include "tests/support/allocations.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/state.hpp"
#include "tests/support/targets.hpp"
#include "tests/support/volume.hpp"

namespace batch_tests {

using namespace traer;
using support::about;
using support::Volume;
using support::volumeOf;

/// The mean height of any number of particles.
struct Level {
    double height;

    template <class Points>
    double evaluate(Points& x) const {
        double sum = 0;
        for (std::size_t i = 0; i < x.size(); ++i) {
            x.setGradient(i, {0, 1.0 / static_cast<double>(x.size()), 0});
            sum += x[i].y;
        }
        return sum / static_cast<double>(x.size()) - height;
    }
};

/// One particle straight above another.
struct Upright {
    static constexpr std::size_t particleCount = 2;

    template <class Points>
    auto evaluate(Points& x) const {
        x.setGradient(0, {-1, 0, 0});
        x.setGradient(1, {1, 0, 0});
        return x.between(0, 1).x;
    }
};

TEST_STEPPERS("tetrahedra keep their volumes", EVERY_STEPPER) {
    ParticleSystem physics(0, 2);
    stepper.setOn(physics);
    const auto tetrahedra = support::makeTetrahedra(physics, 2);
    physics.add(support::volumesOf(tetrahedra));
    for (auto& p : physics.particles()) p->position.y *= 0.8;
    for (int i = 0; i < 300; ++i) physics.advance(0.05);
    for (const auto& corners : tetrahedra)
        CHECK(std::abs(volumeOf(corners)) == about(1000.0 / 6, 1e-6));
    CHECK(glm::length(momentum(physics)) < 1e-9);
}

TEST_STEPPERS("a compliance is the value that a unit of force leaves, for any number of particles",
              BOTH_KINDS) {
    ParticleSystem physics(3, 4);
    stepper.setOn(physics);
    const auto levels = physics.add(ConstraintBatch<Level>{0.01});
    std::vector<std::vector<ParticleHandle>> sets;
    for (const std::size_t count : {1U, 2U, 40U}) {
        auto& set = sets.emplace_back();
        while (set.size() < count) set.push_back(physics.makeParticle(2, 0, 0));
        levels->add(set, {5});
    }
    (*levels)[1].height = -7;
    for (int i = 0; i < 3000; ++i) physics.advance(0.01);
    CHECK(sets[0][0]->position.y == about(5 + 0.01 * 6, 1e-6));
    CHECK(sets[1][1]->position.y == about(-7 + 0.01 * 12, 1e-6));
    CHECK(sets[2][39]->position.y == about(5 + 0.01 * 240, 1e-6));
}

TEST_STEPPERS("a constraint that is not internal may turn a body", BOTH_KINDS) {
    ParticleSystem physics(0, 3);
    stepper.setOn(physics);
    const auto ring = makeRing(physics, {0, 0, 0}, 1, 3, Material::rods()).particles;
    physics.add(ConstraintBatch<Upright>{0.1})->add({ring[0], ring[1]});
    for (int i = 0; i < 1000; ++i) physics.advance(0.02);
    CHECK(std::abs(ring[0]->position.x - ring[1]->position.x) < 1e-6);
    CHECK(glm::distance(ring[0]->position, ring[1]->position) == about(std::sqrt(3), 1e-6));
}

TEST_CASE("a hub with more constraints than there are colours holds them all") {
    ParticleSystem physics(0, 1);
    physics.setStepper(PositionBased{});
    const auto hub = physics.makeParticle();
    const auto upright = physics.add(ConstraintBatch<Upright>{});
    for (int i = 0; i < 100; ++i) upright->add({hub, physics.makeParticle(1, i, 0)});
    for (int i = 0; i < 200; ++i) physics.tick();
    for (auto& p : physics.particles()) CHECK(p->position.x == about(4950.0 / 101, 1e-6));
}

TEST_CASE("a constraint goes with its particle, and comes back with a snapshot") {
    ParticleSystemF physics(9, 0.1F);
    physics.setStepper(PositionBased{3});
    const auto tetrahedra = support::makeTetrahedra(physics, 3);
    const auto volumes = physics.add(support::volumesOf(tetrahedra, 1e-3));
    physics.particles()[0]->fixed = true;
    const auto run = [&] {
        for (int i = 0; i < 10; ++i) physics.advance(0.1F);
        physics.remove(physics.particles()[13]);  // The middle one, which half of them have.
        for (int i = 0; i < 10; ++i) physics.advance(0.1F);
        return support::numbersOf(physics);
    };
    const SnapshotF start = physics.snapshot();
    const auto first = run();
    CHECK(volumes->size() == 24);
    physics.restore(start);
    CHECK(volumes->size() == 48);
    CHECK(run() == first);
    physics.clear();
    physics.tick();
    CHECK(volumes->size() == 0);
}

TEST_CASE_TEMPLATE("constraints give the same bits on every target, and allocate nothing", T,
                   double, float) {
    std::vector<std::vector<double>> runs;
    support::onEachTarget([&] {
        BasicParticleSystem<T> physics(9, T(0.1));
        physics.setStepper(PositionBased{2});
        physics.add(support::volumesOf(support::makeTetrahedra(physics, 7), 1e-4));
        physics.add(Sphere{{30, 80, 30}, 22, {0.3, 0.5}});
        // By then it has landed, and the lists of its contacts have grown.
        for (int i = 0; i < 24; ++i) physics.advance(T(0.1));
        const std::size_t before = support::allocationCount();
        for (int i = 0; i < 8; ++i) physics.advance(T(0.1));
        const std::size_t after = support::allocationCount();
        CHECK(after == before);
        runs.push_back(support::numbersOf(physics));
        CHECK(runs.back() == runs.front());
    });
}

TEST_STEPPERS("a particle that is not finite, or is new in this tick, leaves its constraint out",
              BOTH_KINDS) {
    struct Spawner {
        ForceHandleOf<ConstraintBatch<Upright>> upright;
        void beforeStep(ParticleSystem& physics, const Step& /*step*/) const {
            upright->add({physics.particles()[0], physics.makeParticle(1, 50, 0)});
        }
    };
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    physics.onNonFinite([](const auto& /*report*/) {});
    const auto p = physics.makeParticle(1, 3, 0), other = physics.makeParticle();
    other->position.y = support::nan;
    const auto upright = physics.add(ConstraintBatch<Upright>{});
    upright->add({p, other});
    physics.add(Spawner{upright});
    physics.tick();
    CHECK(p->position == Vec3(3, 0, 0));
    physics.tick();
    CHECK(p->position.x > 20);
}

TEST_CASE("a batch refuses bad input, and changes nothing") {
    ParticleSystem physics, other;
    const auto a = physics.makeParticle(), b = physics.makeParticle(),
               stranger = other.makeParticle();
    ConstraintBatch<Upright> batch;
    CHECK_NAMES("takes 2 particles, but was given 1", batch.add({a}));
    CHECK_NAMES("listed twice", batch.add({a, a}));
    CHECK_NAMES("null", batch.add({a, ParticleHandle()}));
    CHECK_NAMES("different systems", batch.add({a, stranger}));
    CHECK_NAMES("at least one", ConstraintBatch<Level>().add(std::vector<ParticleHandle>()));
    CHECK_NAMES("compliance", ConstraintBatch<Level>(-1));
    CHECK(batch.size() == 0);
    CHECK_THROWS_AS(static_cast<void>(batch[0]), std::out_of_range);
    batch.add({a, b});
    CHECK_NAMES("another system", other.add(batch));
    CHECK(other.forces().empty());
    physics.add(batch)->compliance = support::nan;
    CHECK_NAMES("compliance", physics.tick());
}

struct Conveyor : SolverRule {
    ParticleHandle rider;

    void join(Solver& solver) const {
        solver.adjust({}, [](SolverParticle& p) { p.setVelocity({2 * p.radius(), 9, 0}); });
        solver.carry(rider,
                     [](SolverParticle& p) { p.setPosition(p.position() + Vec3(0, 0, p.h())); });
        solver.keepOut({}, {}, Vec3(0), [](const Vec3& centre, double radius) {
            return Clearance{5 - centre.y - radius, {0, -1, 0}};
        });
    }
};

TEST_STEPPERS("a rule of one's own adjusts, carries and keeps out", BOTH_KINDS) {
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    const auto p = physics.makeParticle(), pin = physics.makeParticle();
    p->radius = 1;
    pin->fixed = true;
    physics.add(Conveyor{{}, pin});
    for (int i = 0; i < 4; ++i) physics.tick();
    CHECK(glm::distance(p->velocity, {2, 0, 0}) < 1e-12);
    CHECK(p->position.y == about(4));
    CHECK(glm::distance(pin->position, {0, 0, 4}) < 1e-12);
}

}  // namespace batch_tests
