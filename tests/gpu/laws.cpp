// The GPU's fluids against closed forms and the CPU's shedding.

#include "tests/gpu/twins.hpp"
#include "tests/support/channel.hpp"
#include "tests/support/cylinder.hpp"
#include "tests/support/rooms.hpp"

namespace gpu_laws {

using namespace traer;
using support::about;
using support::channel;
using support::normOf;

TEST_SUITE_BEGIN("laws");

TEST_CASE("on a GPU, flow in a channel takes Poiseuille's profile within 1%") {
    const Boundary wall = Boundary::noSlip(), wrap = Boundary::periodic();
    gpu::LatticeBoltzmann pushed({3, 24, 1.0 / 24, {wrap, wrap, wall, wall}}, 0.05, 0.002);
    pushed.acceleration.x = 0.6;  // The mean speed is acceleration / (12·viscosity).
    pushed.advance(20);
    CHECK(support::poiseuilleError(pushed, 0, 1) < 0.01);

    gpu::Fluid air({72, 24, 1.0 / 24, channel(Boundary::inflow(1), wall)}, 0);
    air.viscosity = 0.05;
    for (int i = 0; i < 200; ++i) air.advance(0.01);
    CHECK(support::poiseuilleError(air, 2.5, 1) < 0.01);
}

TEST_CASE("on a GPU, a cylinder's Strouhal number is within 3% of the CPU's") {
    Domain tunnel(200, 50, 0.002, channel(Boundary::inflow(0.1), Boundary::noSlip()));
    tunnel.block(Sphere{{0.08, 0.051, 0}, 0.01});
    const auto strouhalOf = [](auto flow) {
        flow.stir({0.11, 0.05}, 0.02, {0.05, 0.08});
        const auto times = support::sheddingTimes(flow, {0.14, 0.05}, 4000, 0.02);
        REQUIRE(times.size() >= 5);
        return support::lastFrequency(times) * 0.02 / 0.1;
    };
    const double found = strouhalOf(gpu::LatticeBoltzmann(tunnel, 2e-5, 0.002));
    CHECK(found == about(strouhalOf(LatticeBoltzmann(tunnel, 2e-5, 0.002)), 0.03));
    CHECK(found == about(0.24, 0.03));
}

TEST_CASE("on a GPU, projection cuts the divergence a thousandfold, rough or smooth") {
    support::Random random(6);
    for (const auto& kind : support::everyKindOfSide(2)) {
        if (kind.name == "sealed") continue;  // What flows in there has nowhere to go.
        INFO(kind.name);
        gpu::Fluid air(support::obstacleCourse(kind.sides), 0);
        air.setVelocity([&](Vec2 p) { return Vec2(random.vector(1)) + p / 20.0; });
        const double before = normOf(air.divergence());
        air.project();
        CHECK(normOf(air.divergence()) < before / 1000);
        CHECK(air.velocityAt({22, 36}) == Vec2(0));
    }
    // Here the pressure is 400,000 times the divergence.
    gpu::Fluid wide({2048, 16, support::pi / 2048}, 0);
    wide.setVelocity([](Vec2 p) { return Vec2(std::sin(p.x), 0); });
    const double before = normOf(wide.divergence());
    wide.project();
    CHECK(normOf(wide.divergence()) < before / 1000);
}

TEST_CASE("on a GPU, a solve that is asked for more than floats have stops where they end") {
    support::Random random(9);
    for (int turn = 0; turn < 12; ++turn) {
        Domain maze(20 + 9 * turn, turn % 2 == 0 ? 2 : 30, 1,
                    turn % 3 == 0 ? Boundary::periodic() : Boundary::closed());
        maze.block([&](Vec2) { return random.below(12) < static_cast<std::size_t>(turn % 4); });
        gpu::Fluid air(maze, 0);
        air.tolerance = 0;
        air.setVelocity([&](Vec2) { return Vec2(random.vector(1)); });
        const double before = normOf(air.divergence());
        for (int i = 0; i < 2; ++i) {
            air.project();
            INFO("turn " << turn << ", solve " << i);
            CHECK(air.convergence().converged);
            CHECK(normOf(air.divergence()) < 1e-5 * before);
        }
    }
}

TEST_CASE("on a GPU, dye keeps to its side of a wall, and keeps its total") {
    for (const support::Room& room : support::sealedRooms()) {
        INFO(room.name);
        gpu::Fluid air(room.domain);
        const double start = support::stirBeside(air, room, 1.0 / 60);
        CHECK(support::totalOf(air.dyes[0].toCpu(), room.contains) == 0);
        CHECK(support::totalOf(air.dyes[0].toCpu()) == about(start, 0.01));
    }
    CHECK(support::shareKeptInRoom<gpu::Fluid>([](auto& air) { return air.dyes[0].toCpu(); }) ==
          about(1, 1e-4));
}

TEST_CASE("on a GPU, any viscosity leaves a periodic flow its mean") {
    for (const double viscosity : {1e6, 1e12, 1e40}) {
        gpu::Fluid air({16, 16, 1, Boundary::periodic()}, 0);
        air.setVelocity([](Vec2 p) { return Vec2(p.y < 4 ? 4 : 0, 0); });
        air.viscosity = viscosity;
        for (int i = 0; i < 5; ++i) air.advance(0.1);
        CHECK(air.velocityAt({3, 9}).x == about(1, 1e-3));
    }
}

TEST_CASE("on a GPU, the fluids stay finite under any abuse") {
    support::Random random(8);
    const Domain box(24, 18, 1, channel(Boundary::inflow(0.25), Boundary::noSlip()));
    gpu::LatticeBoltzmann water(box, 1e-6, 1);
    gpu::Fluid air(box);
    air.onNoConvergence([](const Convergence&) {});
    air.iterationLimit = 10;
    const auto wild = [&] { return std::pow(10, random.between(-40, 40)); };
    for (int i = 0; i < 60; ++i) {
        const Sphere stone({random.between(0, 24), random.between(0, 18), 0}, 4);
        i % 2 == 0 ? water.domain.block(stone) : water.domain.unblock(stone);
        air.domain = water.domain;
        const Vec2 place = Vec2(random.vector(12)) + 10.0, push(random.vector(wild()));
        water.stir(place, wild(), push);
        air.stir(place, wild(), push);
        water.acceleration = push;
        air.dyes[0].add(place, 5, 1e9);
        air.dyes[0].buoyancy = wild();
        air.viscosity = i % 3 == 0 ? wild() : 0;
        water.advanceTicks(10);
        air.advance(std::min(wild(), 1e12));
        for (const Vec2& each : air.velocity()) REQUIRE(std::isfinite(each.x + each.y));
        for (const double each : air.dyes[0].toCpu()) REQUIRE(std::isfinite(each));
        air = gpu::Fluid(air.toCpu());
    }
    for (const Vec2& each : water.velocity()) REQUIRE(glm::length(each) < 0.43);
}

TEST_SUITE_END();

}  // namespace gpu_laws
