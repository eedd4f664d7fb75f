// The Processing dialect: what the recordings do not reach.

#include <unordered_set>

#include <traer/processing.hpp>

#include "tests/support/testing.hpp"

namespace processing_tests {

using namespace traer::processing;
using support::about;
using support::errorOf;

namespace {

glm::vec3 xyz(const Vector3D& v) { return v; }

struct Push : Force {
    Particle p;
    float strength = 1;

    explicit Push(Particle target) : p(std::move(target)) {}
    void apply() override { p.force().add(strength, 0, 0); }
};

}  // namespace

TEST_CASE("classic gravity is a force, and tick(t) advances by t") {
    const ParticleSystem physics(3, 0);
    const Particle light = physics.makeParticle();
    const Particle heavy = physics.makeParticle(4, 0, 0, 0);
    physics.tick(2);
    CHECK(light.position().y() == about(6, 1e-6));
    CHECK(heavy.position().y() == about(1.5, 1e-6));
    physics.advanceTime(-2);
    CHECK(std::abs(light.position().y()) < 1e-5);
    physics.setGravity(1, 2, 3);
    physics.setGravity(5);
    CHECK(physics.native().gravity == glm::vec3(0, 5, 0));
    CHECK(ParticleSystem().native().drag == 0.001F);
}

TEST_CASE("free particles age under Runge–Kutta only") {
    const ParticleSystem physics;
    for (int i = 0; i < 9; ++i) physics.makeParticle();
    physics.getParticle(5).makeFixed();
    physics.tick(0.5);
    physics.tick();
    physics.setIntegrator(ParticleSystem::MODIFIED_EULER);
    physics.tick();
    for (int i = 0; i < 9; ++i) CHECK(physics.getParticle(i).age() == (i == 5 ? 0 : 1.5));
}

TEST_CASE("modified Euler keeps the original's mix of t and 1/t") {
    const ParticleSystem physics(8, 0);
    physics.setIntegrator(ParticleSystem::MODIFIED_EULER);
    const Particle p = physics.makeParticle(2, 0, 0, 0);
    p.setVelocity(6, 0, 0);
    physics.tick(2);
    CHECK(xyz(p.position()) == glm::vec3(3, 8, 0));
    CHECK(xyz(p.velocity()) == glm::vec3(6, 2, 0));
}

TEST_CASE("references are null until assigned, and copies refer to the same thing") {
    Particle p;
    Spring s;
    CHECK(p == nullptr);
    CHECK_FALSE(s);
    CHECK(Attraction() == nullptr);
    CHECK_THROWS_AS(p.makeFixed(), std::invalid_argument);
    CHECK_THROWS_AS(s.apply(), std::invalid_argument);

    ParticleSystem physics;
    const ParticleSystem same = physics;
    p = same.makeParticle();
    s = physics.makeSpring(p, physics.makeParticle(), 1, 1, 1);
    CHECK(s.getOneEnd() == p);
    CHECK(s.getTheOtherEnd() != p);
    CHECK(s == physics.getSpring(0));
    CHECK(std::unordered_set<Particle>{p, physics.getParticle(0)}.size() == 1);
    physics = ParticleSystem(0, 0.5);
    CHECK(physics != same);
    CHECK(same.numberOfParticles() == 2);
    p = nullptr;
    CHECK_FALSE(p);
}

TEST_CASE("a particle's vectors are live, and outlive it") {
    Vector3D position;
    {
        const ParticleSystem physics(2, 0);
        const Particle p = physics.makeParticle(1, 1, 0, 0);
        position = p.position();
        const Vector3D live = p.velocity();
        const Vector3D before =
            Vector3D(p.position());  // NOLINT(modernize-use-auto): as in a sketch.
        const Vector3D copy = position.copy();
        physics.tick();
        CHECK(live.y() == 2);
        CHECK(before.y() == 0);
        CHECK(copy.y() == 0);
        p.makeFixed();
        CHECK(live.isZero());
        CHECK((p.isFixed() && !p.isFree()));
    }
    CHECK(xyz(position) == glm::vec3(1, 1, 0));
}

TEST_CASE("links report what they were given") {
    const ParticleSystem physics(0, 0);
    const Particle a = physics.makeParticle(2, 0, 0, 0);
    const Particle b = physics.makeParticle(1, 3, 4, 0);
    Spring s = physics.makeSpring(a, b, 2, 0.5, 0);
    Attraction pull = physics.makeAttraction(a, b, 62.5, 0.3);
    CHECK((s.strength() == 2 && s.damping() == 0.5 && s.restLength() == 0));
    CHECK((s.currentLength() == 5 && a.distanceTo(b) == 5 && a.mass() == 2));
    CHECK((pull.getStrength() == 62.5 && pull.getMinimumDistance() == 0.3F));
    CHECK((pull.getOneEnd() == a && pull.getTheOtherEnd() == b));
    for (Force* force : std::initializer_list<Force*>{&s, &pull}) {
        force->turnOff();
        CHECK((force->isOff() && !force->isOn()));
        force->apply();
        force->turnOn();
        force->apply();
    }
    CHECK(a.force().x() == about(0.6 * (10 + 5), 1e-6));
    CHECK(b.force().y() == about(-0.8 * (10 + 5), 1e-6));
}

TEST_CASE("removal keeps the order, returns by index, and leaves a particle's links") {
    const ParticleSystem physics;
    for (int i = 0; i < 4; ++i) {
        const Particle p = physics.makeParticle(i + 1, 0, 0, 0);
        physics.makeSpring(p, physics.getParticle(0), i, 0, 0);
        physics.makeAttraction(physics.getParticle(i), physics.getParticle(0), i, 1);
    }
    const Particle second = physics.removeParticle(1);
    physics.removeParticle(second);
    CHECK(second.mass() == 2);
    CHECK(physics.getParticle(1).mass() == 3);
    CHECK(physics.getSpring(1).getOneEnd() == second);
    CHECK(physics.removeSpring(0).strength() == 0);
    CHECK(physics.removeAttraction(2).getStrength() == 2);
    CHECK(physics.getAttraction(2).getStrength() == 3);
    CHECK(physics.numberOfParticles() + physics.numberOfSprings() + physics.numberOfAttractions() ==
          9);
}

TEST_CASE("kill is deferred to the next tick, and takes the links") {
    const ParticleSystem physics(1, 0);
    const Particle p = physics.makeParticle();
    physics.makeSpring(p, physics.makeParticle(), 1, 1, 1);
    p.moveTo(1, 2, 3);
    p.moveBy(1, 1, 1);
    p.addVelocity(0, 0, 9);
    p.setForce(7, 0, 0);
    CHECK_FALSE(p.isDead());
    p.kill();
    CHECK((p.isDead() && physics.numberOfParticles() == 2));
    physics.tick();
    CHECK((physics.numberOfParticles() == 1 && physics.numberOfSprings() == 0));
    CHECK(xyz(p.position()) == glm::vec3(2, 3, 4));
    CHECK((p.velocity().z() == 9 && p.force().x() == 7));
    CHECK(physics.getParticle(0).position().x() == 0);
}

TEST_CASE("custom forces run at each stage, and see that stage's state") {
    struct Watch : Force {
        Particle p;
        std::vector<float> seen;
        void apply() override { seen.push_back(p.position().x()); }
    } watch;
    const ParticleSystem physics(0, 0);
    watch.p = physics.makeParticle();
    watch.p.setVelocity(4, 0, 0);
    physics.addCustomForce(watch);
    physics.tick();
    CHECK(watch.seen == std::vector<float>{0, 2, 2, 4});
    physics.clear();
    CHECK(physics.numberOfCustomForces() == 1);
}

TEST_CASE("a custom force lives for as long as the system has it") {
    const ParticleSystem physics(0, 0);
    const Particle p = physics.makeParticle();
    const auto push = [&] {
        physics.tick(0);
        return p.force().x();
    };
    Push mine(p);
    physics.addCustomForce(mine);
    physics.addCustomForce(Push(p));
    physics.addCustomForce(std::make_shared<Push>(p));
    {
        Push local(p);
        local.strength = 100;
        physics.addCustomForce(local);
    }
    mine.strength = 10;
    CHECK(push() == 112);
    CHECK(&physics.getCustomForce(0) == &mine);
    physics.getCustomForce(3).turnOff();
    CHECK(push() == 12);
    physics.removeCustomForce(mine);
    physics.removeCustomForce(mine);
    CHECK(physics.removeCustomForce(2).isOff());
    CHECK(push() == 2);
}

TEST_CASE("the dialect refuses bad input") {
    const ParticleSystem physics;
    const Particle p = physics.makeParticle();
    CHECK(errorOf<std::out_of_range>([&] { physics.removeParticle(-1); }) ==
          "traer: removeParticle: index -1 is out of range for a list of 1");
    CHECK_THROWS_AS(static_cast<void>(physics.getParticle(1)), std::out_of_range);
    CHECK_THROWS_AS(static_cast<void>(physics.getSpring(0)), std::out_of_range);
    CHECK_THROWS_AS(static_cast<void>(physics.getAttraction(0)), std::out_of_range);
    CHECK_THROWS_AS(static_cast<void>(physics.getCustomForce(0)), std::out_of_range);
    CHECK(errorOf([&] { physics.tick(1e40); }) ==
          "traer: tick: t must be finite as a float, but is 1e+40");
    CHECK_THROWS_AS(physics.makeSpring(p, nullptr, 1, 1, 1), std::invalid_argument);
    CHECK_THROWS_AS(physics.removeParticle(ParticleSystem().makeParticle()), std::invalid_argument);
    CHECK_THROWS_AS(physics.setIntegrator(2), std::invalid_argument);
    CHECK_THROWS_AS(physics.setGravity(support::nan), std::invalid_argument);
    CHECK_THROWS_AS(p.setMass(-1), std::invalid_argument);
    physics.setIntegrator(ParticleSystem::MODIFIED_EULER);
    CHECK_THROWS_AS(physics.tick(0), std::invalid_argument);
    CHECK((p.mass() == 1 && physics.numberOfParticles() == 1));
}

TEST_CASE("Vector3D changes in place") {
    const Vector3D v(1, 2, 3);
    v.add(1, 1, 1);
    v.subtract(Vector3D(0, 0, 8));
    CHECK(v.multiplyBy(2) == v);
    CHECK(xyz(v) == glm::vec3(4, 6, -8));
    v.setX(0.5);
    v.setY(1);
    v.setZ(2.0F);
    v.add(v);
    v.subtract(1, 0, 0);
    CHECK(xyz(v) == glm::vec3(0, 2, 4));
    v.set(glm::dvec3(7, 8, 9));
    CHECK(v.z() == 9);
    v.clear();
    CHECK(v.isZero());
}

TEST_CASE("Vector3D measures, and makes new vectors") {
    const Vector3D a(2, 3, 6);
    const Vector3D b(5, 7, 6);
    CHECK((a.length() == 7 && a.lengthSquared() == 49 && a.dot(b) == 67));
    CHECK((a.distanceTo(b) == 5 && a.distanceSquaredTo(b) == 25 && a.distanceTo(2, 3, 0) == 6));
    CHECK(xyz(Vector3D(0, 0, 1).cross(Vector3D(1, 0, 0))) == glm::vec3(0, 1, 0));
    CHECK(xyz(a.plus(b).minus(1, 0, 0).times(3).over(2)) == glm::vec3(9, 15, 18));
    CHECK(xyz(b.minus(a).plus(0, 0, 0).unit()) == glm::vec3(0.6, 0.8, 0));
    CHECK(Vector3D().unit().isZero());
    CHECK(xyz(a) == glm::vec3(2, 3, 6));
}

TEST_CASE("Vector3D prints as Java does") {
    CHECK(Vector3D(1, -2.5, 0).toString() == "(1.0, -2.5, 0.0)");
    CHECK(Vector3D(0.1, 0.001, 6.897482e-4).toString() == "(0.1, 0.001, 6.897482E-4)");
    CHECK(Vector3D(200, 1e7, 66.82984).toString() == "(200.0, 1.0E7, 66.82984)");
    CHECK(Vector3D(support::nan, -support::infinity, -0.0).toString() == "(NaN, -Infinity, -0.0)");
}

TEST_CASE("a smoother leaves smoothness^n of the way after n ticks") {
    const Smoother s(0.5);
    s.setValue(8);
    CHECK(s.getTarget() == 8);
    s.setTarget(0);
    for (int i = 0; i < 3; ++i) s.tick();
    CHECK(s.getValue() == 1);
    CHECK(Smoother() == nullptr);
    CHECK(Smoother(0) != nullptr);
}

TEST_CASE("an animator ticks all that it made") {
    const Animator animator(0.75);
    const Smoother one = animator.makeSmoother();
    const Smoother2D two = animator.make2DSmoother();
    const Smoother3D three = animator.make3DSmoother();
    one.setTarget(4);
    two.setTarget(4, 8);
    three.setValue(8, 8, 8);
    three.setTarget(4, 8, 12);
    CHECK_THROWS_AS(three.setValue(0, 0, support::nan), std::invalid_argument);
    animator.tick();
    CHECK((one.getValue() == 1 && two.x() == 1 && two.y() == 2));
    CHECK((three.x() == 7 && three.y() == 8 && three.z() == 9));
    animator.setSmoothness(0);
    three.tick();
    two.tick();
    CHECK((three.x() == 4 && three.z() == 12 && two.y() == 8));
}

TEST_CASE("a sketch's system has snapshots, so long as it has no custom force") {
    struct Idle : Force {
        void apply() override {}
    };
    const ParticleSystem physics;
    const auto saved = physics.native().snapshot();
    physics.addCustomForce(Idle{});
    CHECK_THROWS_WITH(static_cast<void>(physics.native().snapshot()),
                      doctest::Contains("addCustomForce"));
    physics.native().restore(saved);
    CHECK(physics.numberOfCustomForces() == 0);
}

}  // namespace processing_tests
