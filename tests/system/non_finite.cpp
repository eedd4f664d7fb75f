// The guard that holds a particle instead of writing a NaN or an infinity.

#include "tests/support/stderr.hpp"
#include "tests/support/targets.hpp"
#include "tests/support/testing.hpp"

using support::contains;
using support::isFinite;
using traer::NonFiniteCause;
using traer::Vec3;

namespace {

/// Eleven falling particles, enough to fill SIMD batches and leave a tail.
struct Falling {
    traer::ParticleSystem physics{2, 0};
    std::vector<traer::ParticleHandle> p;
    std::vector<traer::NonFiniteReport> reports;

    Falling() {
        for (int i = 0; i < 11; ++i) p.push_back(physics.makeParticle(1, i, 0, 0));
        physics.onNonFinite([this](const auto& report) { reports.push_back(report); });
    }
};

}  // namespace

TEST_STEPPERS("a particle of zero mass is held until it has one", FORCE_STEPPERS) {
    support::onEachTarget([&] {
        Falling scene;
        auto& [physics, p, reports] = scene;
        stepper.setOn(physics);
        physics.makeSpring(p[5], p[6], 0.1, 0.1, 1);
        p[5]->mass = 0;
        p[5]->velocity.z = 3;
        CHECK(std::isfinite(physics.tick()));
        CHECK(p[5]->position == Vec3(5, 0, 0));
        CHECK(p[5]->velocity == Vec3(0, 0, 3));
        CHECK(p[4]->velocity.y == 2);
        CHECK(p[6]->position.y > 0.9);
        REQUIRE(reports.size() == 1);
        CHECK(reports[0].cause == NonFiniteCause::zeroMass);
        CHECK(reports[0].particle == p[5]);
        CHECK(reports[0].held == 1);
        CHECK(contains(reports[0].message, "particle 5 has zero mass"));

        p[5]->mass = 1;
        physics.tick();
        CHECK(p[5]->position.z > 2);
        CHECK(reports.size() == 1);
    });
}

TEST_CASE_FIXTURE(Falling, "a fixed particle may have zero mass") {
    p[2]->mass = 0;
    p[2]->fixed = true;
    physics.tick();
    CHECK(reports.empty());
}

TEST_STEPPERS("a NaN written by the caller does not spread", FORCE_STEPPERS) {
    support::onEachTarget([&] {
        Falling scene;
        auto& [physics, p, reports] = scene;
        stepper.setOn(physics);
        for (std::size_t i = 1; i < 11; ++i) physics.makeSpring(p[i - 1], p[i], 0.1, 0.1, 1);
        p[5]->position.x = support::nan;
        for (int i = 0; i < 20; ++i) CHECK(std::isfinite(physics.tick(4)));
        for (auto& q : p) {
            CHECK((q == p[5] || isFinite(q->position)));
            CHECK((isFinite(q->velocity) && isFinite(q->force)));
        }
        CHECK(p[4]->position == Vec3(4, 0, 0));
        CHECK(p[3]->position.y > 1);
        REQUIRE(reports.size() == 20);
        CHECK(reports[0].cause == NonFiniteCause::writtenValue);
        CHECK(reports[0].particle == p[5]);
        CHECK(reports[0].held == 3);
        CHECK(contains(reports[0].message, "the position of particle 5"));
    });
}

TEST_CASE_FIXTURE(Falling, "the report names the field that was spoilt") {
    std::string expected;
    const auto spring = physics.makeSpring(p[0], p[1], 0.1, 0.1, 1);
    SUBCASE("gravity") {
        physics.gravity.x = support::nan;
        expected = "gravity";
    }
    SUBCASE("drag") {
        physics.drag = support::infinity;
        expected = "drag";
    }
    SUBCASE("velocity") {
        p[9]->velocity.z = support::nan;
        expected = "velocity of particle 9";
    }
    SUBCASE("mass") {
        p[3]->mass = support::infinity;
        expected = "mass of particle 3";
    }
    SUBCASE("spring") {
        spring->restLength = support::nan;
        expected = "spring 0";
    }
    SUBCASE("fixed end") {
        p[1]->fixed = true;
        p[1]->position.y = support::nan;
        expected = "position of particle 1";
    }
    physics.tick();
    REQUIRE(reports.size() == 1);
    CHECK(reports[0].cause == NonFiniteCause::writtenValue);
    CHECK(contains(reports[0].message, expected));
}

TEST_CASE_FIXTURE(Falling, "coincident points with no minimum distance are reported") {
    p[1]->position = p[0]->position;
    physics.makeAttraction(p[0], p[1], 1, 0);
    physics.tick();
    REQUIRE(reports.size() == 1);
    CHECK(reports[0].cause == NonFiniteCause::zeroDistance);
}

TEST_STEPPERS("a spring that is too stiff is reported with a step that works", FORCE_STEPPERS) {
    const auto run = [&](float h, int steps) {
        traer::ParticleSystemF physics(0, 0);
        stepper.setOn(physics);
        std::optional<traer::NonFiniteReportF> first;
        physics.onNonFinite([&](const auto& report) { first = first.value_or(report); });
        const auto bob = physics.makeParticle(1, 12, 0, 0);
        physics.makeSpring(physics.makeParticle(), bob, 100, 1, 10)->a->fixed = true;
        bool finite = true;
        for (int i = 0; i < steps; ++i) {
            finite = finite && std::isfinite(physics.advance(h)) && isFinite(bob->position) &&
                     isFinite(bob->velocity) && isFinite(bob->force);
        }
        CHECK(finite);
        return std::pair(first, bob->position.x);
    };
    const auto report = run(1, 500).first;
    REQUIRE(report);
    CHECK(report->cause == NonFiniteCause::stepTooLong);
    CHECK(contains(report->message, "too stiff for a step of 1: a step under 0."));
    const auto [none, x] = run(0.9F * static_cast<float>(*report->stableStep), 20000);
    CHECK_FALSE(none);
    CHECK(std::abs(x) == support::about(10, 1e-4));
}

TEST_CASE_FIXTURE(Falling, "a custom force's NaN is caught") {
    physics.addForce([this] { p[7]->force.x = support::nan; });
    physics.tick();
    CHECK(p[7]->position == Vec3(7, 0, 0));
    REQUIRE(reports.size() == 1);
    CHECK(reports[0].cause == NonFiniteCause::unknown);
    CHECK(reports[0].particle == p[7]);
    CHECK(contains(reports[0].message, "custom forces"));
}

TEST_CASE_FIXTURE(Falling, "a user's stepper is guarded too") {
    p[2]->fixed = true;
    physics.setStepper([this](traer::ParticleSystem& /*system*/, double h) {
        for (auto& q : p) q->position.y += h;
        p[1]->velocity.x = support::infinity;
        p[2]->position.x = support::nan;
    });
    CHECK(physics.tick() == 0);
    CHECK(p[0]->position.y == 1);
    CHECK(p[1]->position == Vec3(1, 0, 0));
    CHECK(p[1]->velocity == Vec3(0));
    CHECK(p[2]->position == Vec3(2, 0, 0));
    CHECK(reports.size() == 1);
}

TEST_CASE_FIXTURE(Falling, "a handler may remove the particle") {
    physics.onNonFinite([this](const auto& report) { physics.remove(report.particle); });
    p[3]->mass = 0;
    physics.tick();
    CHECK(p[3]->isRemoved());
}

TEST_CASE_FIXTURE(Falling, "by default the report is one line on stderr, once") {
    physics.onNonFinite(nullptr);
    p[3]->mass = 0;
    const std::string text = support::stderrOf([this] {
        for (int i = 0; i < 5; ++i) physics.tick();
    });
    CHECK(
        text ==
        "traer: held 1 particle whose step was not finite; particle 3 has zero mass: give it one, "
        "or fix it\n");
}

TEST_CASE("springs that explode are reported long before they overflow, and others are not") {
    const auto linesFor = [](double strength, double t) {
        traer::ParticleSystem physics(1, 0.01);
        physics.setStepper(traer::VelocityVerlet{});
        physics.makeParticle()->fixed = true;
        physics.makeSpring(physics.particles()[0], physics.makeParticle(1, 1, 0), strength, 0.1);
        return support::stderrOf([&] {
            for (int i = 0; i < 30; ++i) physics.tick(t);
        });
    };
    CHECK(support::contains(linesFor(4, 1),
                            "traer: the springs are exploding; a spring or the drag is too stiff"));
    CHECK(support::contains(linesFor(0.1, 1.0 / 60), "tick(t) advances by 1/t"));
    CHECK(linesFor(0.1, 1).empty());
    CHECK(linesFor(1e-9, 0.1).empty());
}
