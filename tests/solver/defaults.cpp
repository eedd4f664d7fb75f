// Links, bodies and forces with nothing tuned, against closed forms. Units are pixels and seconds.

#include <traer/water.hpp>

#include "tests/support/soft_scenes.hpp"

namespace default_tests {

using namespace traer;
using namespace support;

ParticleHandle makePin(ParticleSystem& physics) {
    auto pin = physics.makeParticle();
    pin->fixed = true;
    return pin;
}

Shape hangCloth(ParticleSystem& physics, const Sheet& sheet, const Material& material) {
    Shape cloth = makeCloth(physics, sheet, material);
    for (std::size_t x = 0; x < cloth.columns; ++x) cloth.at(x, 0)->fixed = true;
    return cloth;
}

TEST_CASE("a string and a pendulum that Traer's step would blow up hang where they should") {
    const auto hang = [](double gravity, double drag, int links, const Material& material) {
        ParticleSystem physics(gravity, drag);
        const Shape string =
            makeChain(physics, makePin(physics), {10.0 * links, 0, 0}, links, material);
        double furthest = 0;
        for (int i = 0; i < 2500; ++i) {
            physics.tick();
            furthest = std::max(furthest, glm::length(string.particles.back()->position));
        }
        CHECK(furthest < 2.2 * string.particles.back()->position.y);
        return string.particles.back()->position.y;
    };
    CHECK(hang(0.5, 0.02, 19, {0.2, 0.1}) == about(19 * 10 + 190 * 0.5 / 0.2, 1e-3));
    CHECK(hang(1, 0.05, 1, {0.5, 0.1, 1, 0, 75}) == about(77, 1e-3));
}

TEST_CASE("a spring loses what its damping takes, and no more") {
    const auto energyKept = [](double frequency, double damping, bool hasWall) {
        ParticleSystem physics(0, 0);
        const double omega = 2 * pi * frequency;
        physics.makeSpring(makePin(physics), physics.makeParticle(1, 120, 0), omega * omega,
                           damping, 100);
        if (hasWall) physics.add(Plane{{0, 500, 0}, {0, -1, 0}});
        const double before = totalEnergy(physics);
        playFrames(physics, 600);
        return totalEnergy(physics) / before;
    };
    CHECK(energyKept(1, 0.1, false) == about(std::exp(-1.0), 0.05));
    CHECK(energyKept(2, 0, true) == about(1, 0.05));
}

TEST_CASE("a sound scene of Traer's kind takes his step, and any other the solver's") {
    const auto play = [](const auto& stepper, bool hasWall) {
        ParticleSystem physics(0.1, 0.2);
        physics.setStepper(stepper);
        const Shape string = makeChain(physics, makePin(physics), {50, 0, 0}, 5, {0.05, 0.1});
        if (hasWall) physics.add(Plane{{0, 500, 0}, {0, -1, 0}});
        for (int i = 0; i < 300; ++i) physics.tick();
        return std::pair(string.particles.back()->position, physics.substeps());
    };
    CHECK((play(Automatic{}, false) == play(VelocityVerlet{}, false)));
    CHECK(play(Automatic{}, false).second == 1);
    CHECK((play(Automatic{}, true) == play(PositionBased{}, true)));
}

TEST_CASE("an orbit keeps its radius for ten turns") {
    ParticleSystem physics(0, 0);
    const auto moon = physics.makeParticle(1, 150, 0);
    moon->velocity.y = 300;
    SUBCASE("about a particle, in the solver") {
        physics.setStepper(PositionBased{});
        physics.makeAttraction(makePin(physics), moon, 150 * 300 * 300, 1);
    }
    SUBCASE("about an Attractor") { physics.addForce(Attractor{{0, 0, 0}, 150 * 300 * 300, 1}); }
    playFrames(physics, 1885);
    CHECK(glm::length(moon->position) == about(150, 1e-3));
}

TEST_CASE("a rigid body keeps its spin, and a spring across it does not turn it") {
    ParticleSystem physics(0, 0);
    const Shape block = makeBlock(physics, {-20, -20, 0}, {20, 20, 0}, 10);
    physics.add(ShapeMatching{block});
    SUBCASE("spin") {
        for (const auto& p : block.particles) p->velocity = glm::cross(Vec3(0, 0, 6), p->position);
        const double before = angularMomentum(physics).z;
        playFrames(physics, 600);
        CHECK(angularMomentum(physics).z == about(before, 0.01));
    }
    SUBCASE("spring") {
        physics.makeSpring(block.particles[0], block.particles[14], 1e5, 0, 10);
        playFrames(physics, 600);
        CHECK(rmsSpeed(physics) < 0.01);
    }
}

TEST_CASE("a stiff shell that is dropped gains no energy") {
    ParticleSystem physics(1000, 0);
    SUBCASE("by default") {}
    SUBCASE("with few substeps") { physics.setStepper(PositionBased{4}); }
    constexpr int columns = 16, rows = 8;
    std::vector<Vec3> vertices;
    std::vector<int> indices;
    for (int i = 0; i < (columns + 1) * (rows + 1); ++i) {
        const int row = i / (columns + 1), column = i % (columns + 1), below = i + columns + 1;
        const double down = pi * row / rows, round = 2 * pi * column / columns;
        vertices.emplace_back(50 * std::sin(down) * std::cos(round), 50 * std::cos(down) - 150,
                              50 * std::sin(down) * std::sin(round));
        if (row < rows && column < columns)
            indices.insert(indices.end(), {i, i + 1, below, i + 1, below + 1, below});
    }
    physics.add(MeshBending{makeMesh(physics, vertices, indices, {1e5, 10}), 1e9});
    addFloor(physics);
    const double before = totalEnergy(physics);
    for (int i = 0; i < 45; ++i) {
        physics.advance(frame);
        REQUIRE(totalEnergy(physics) < 1.01 * before);
    }
}

TEST_CASE("a clamped card droops as its hinges say") {
    constexpr int cells = 10;
    constexpr double cell = 10, stiffness = 2e7;
    ParticleSystem physics(1000, 8);
    const Sheet sheet = {{-cell, 0, 0}, {cell * (cells + 1), 0, 0}, {0, 0, cell}, cells + 2, 2};
    const Shape card = makeCloth(physics, sheet, {1e7, 0}, {1e7});
    for (std::size_t i = 0; i < 4; ++i) card.at(i % 2, i / 2)->fixed = true;
    physics.add(MeshBending{card, stiffness});
    playFrames(physics, 120);
    // Each hinge turns by the moment of the particles beyond it. Its diagonals let it twist, which
    // adds up to a quarter.
    double droop = 0;
    for (int beyond = 1; beyond <= cells; ++beyond)
        droop += 1000 * cell * beyond * (beyond + 1) / stiffness * cell * beyond;
    const double tip = (card.at(cells + 1, 0)->position.y + card.at(cells + 1, 1)->position.y) / 2;
    CHECK(tip > droop);
    CHECK(tip < 1.3 * droop);
}

TEST_CASE("a cloth's strain does not hang on what else there is") {
    const auto strainWith = [](int farColumns) {
        ParticleSystem physics(1000, 6);
        const Shape cloth =
            hangCloth(physics, {{0, 0, 0}, {20, 0, 0}, {0, 150, 0}, 5, 31}, {1e5, 10});
        hangCloth(physics, {{5000, 0, 0}, {400, 0, 0}, {0, 400, 0}, farColumns, farColumns},
                  {1e5, 10});
        playFrames(physics, 120);
        return cloth.at(2, 30)->position.y / 150 - 1;
    };
    // The mean link bears 15.5 particles.
    for (const int columns : {2, 36})
        CHECK(strainWith(columns) == about(15.5 * 1000 / 1e5 / 5, 0.05));
}

TEST_CASE("a cap on the substeps makes things softer by degrees") {
    double last = 0;
    for (const int cap : {0, 8, 4, 2, 1}) {
        ParticleSystem physics(1000, 6);
        physics.setMaximumSubsteps(cap);
        const Shape cloth =
            hangCloth(physics, {{0, 0, 0}, {20, 0, 0}, {0, 200, 0}, 3, 41}, {1e7, 10});
        playFrames(physics, 150);
        const double stretch = cloth.at(1, 40)->position.y - 200;
        CAPTURE(cap);
        CHECK((cap == 0 ? physics.substeps() > 8 : physics.substeps() == cap));
        CHECK(stretch > last);
        if (cap != 0) CHECK(stretch < 4.5 * last);  // It goes with the square of the substep.
        if (cap == 0) CHECK(stretch < 0.02 * 200);
        last = stretch;
    }
    CHECK_NAMES("count", ParticleSystem().setMaximumSubsteps(-1));
}

TEST_CASE("a count that is given stays, unless a heap would collapse") {
    ParticleSystem physics(1000, 0);
    physics.setStepper(PositionBased{2});
    hangCloth(physics, {{100, 0, 0}, {20, 0, 0}, {0, 200, 0}, 3, 41}, {1e7, 10});
    playFrames(physics, 30);
    CHECK(physics.substeps() == 2);
    Group column = Group::none();
    for (int i = 0; i < 100; ++i) column.add(makeBall(physics, 0, -2 - 4 * i, 2));
    const auto top = physics.particles()[physics.particles().size() - 1];
    physics.add(Collisions{{}, column});
    physics.add(Plane{{0, 0, 0}, {0, -1, 0}, {}, column});
    playFrames(physics, 120);
    CHECK(physics.substeps() > 2);
    CHECK(top->position.y < -0.87 * 400);
}

TEST_CASE("a net that hangs by two corners comes to rest, and so does its count") {
    ParticleSystem physics(1000, 2);
    const Shape net =
        makeGrid(physics, {{0, 0, 0}, {200, 0, 0}, {0, 200, 0}, 11, 11}, Material::rods());
    net.at(0, 0)->fixed = net.at(10, 0)->fixed = true;
    playFrames(physics, 480);
    const int count = physics.substeps();
    playFrames(physics, 20);
    CHECK(rmsSpeed(physics) < 0.5);
    CHECK(physics.substeps() == count);
}

TEST_CASE("what the sketch puts out of place is mended, and flung nowhere") {
    SUBCASE("rods of other lengths") {
        ParticleSystem physics(0, 0);
        const auto a = physics.makeParticle(), b = physics.makeParticle(1, 100, 0),
                   c = physics.makeParticle(1, 30, 40);
        const auto rod = physics.makeRod(a, b, 60);
        physics.makeRod(b, c, 60);
        playFrames(physics, 10);
        CHECK(rod->currentLength() == about(60, 1e-6));
        CHECK(rmsSpeed(physics) < 1e-6);
    }
    SUBCASE("a pin that jumps") {
        ParticleSystem physics(1000, 0);
        const Shape chain = makeChain(physics, makePin(physics), {0, 200, 0}, 20, Material::rods());
        playFrames(physics, 10);
        chain.particles[0]->position.x += 100;
        chain.particles[0]->jump();
        for (int i = 0; i < 30; ++i) {
            physics.advance(frame);
            REQUIRE(rmsSpeed(physics) <
                    std::sqrt(2 * 1000 * 100));  // It falls by less than the jump.
        }
    }
    SUBCASE("a free particle that is written in each frame") {
        ParticleSystem physics(1000, 0.5);
        const Shape chain = makeChain(physics, {0, 0, 0}, {0, 200, 0}, 20, {1e6, 10});
        for (int i = 0; i < 300; ++i) {
            chain.particles[0]->position = chain.particles[0]->velocity = Vec3(0);
            physics.advance(frame);
        }
        // Stopping one of 21 in each frame is a drag of 60/21.
        CHECK(rmsSpeed(physics) < 1000 * 21 / 60.0);
    }
}

TEST_CASE("a stiff spring that is let go still throws") {
    ParticleSystem physics(0, 0);
    const auto shot = physics.makeParticle(1, 90, 0);
    physics.makeSpring(makePin(physics), shot, 4e4, 0, 100);
    addFloor(physics);
    const double before = totalEnergy(physics);
    playFrames(physics, 3);
    CHECK(totalEnergy(physics) == about(before, 0.15));
}

TEST_CASE("a cape trails calmly behind pins that the sketch moves") {
    ParticleSystem physics(1000, 3);
    const Shape cape = hangCloth(physics, {{0, 0, 0}, {0, 0, 50}, {0, 150, 0}, 6, 16}, {1e5, 10});
    for (int i = 0; i < 360; ++i) {
        for (std::size_t x = 0; x < cape.columns; ++x) cape.at(x, 0)->position.x += 10;
        physics.advance(frame);
    }
    for (const auto& p : cape.particles)
        CHECK((p->fixed || glm::distance(p->velocity, Vec3(600, 0, 0)) < 1));
}

TEST_CASE("a strand keeps its length when its root is moved far") {
    ParticleSystem physics(1000, 0);
    const Shape stem = makeChain(physics, makePin(physics), {0, -200, 0}, 20, Material::rods());
    physics.add(Strand{stem});
    playFrames(physics, 10);
    stem.particles[0]->position.x += 300;
    for (int i = 0; i < 30; ++i) {
        physics.advance(frame);
        double length = 0;
        for (const auto& rod : stem.rods) length += rod->currentLength();
        REQUIRE(length == about(200, 0.02));
    }
}

TEST_CASE("a hand on one corner of a tethered curtain leaves the far hem where it was") {
    ParticleSystem physics(1000, 2);
    const Shape curtain =
        hangCloth(physics, {{0, 0, 0}, {400, 0, 0}, {0, 300, 0}, 21, 16}, {2e3, 10});
    physics.add(Tethers{curtain});
    const auto hand = physics.add(Grab{10});
    for (int i = 0; i < 90; ++i) {
        hand->update(0, 300 + std::min(2 * i, 80), true);
        physics.advance(frame);
    }
    CHECK(curtain.at(20, 15)->position.y == about(300, 0.01));
}

TEST_CASE("a light sheet falls at its terminal speed at any frame rate") {
    for (const int rate : {30, 60, 240}) {
        ParticleSystem physics(1000, 0);
        const Shape sheet =
            makeCloth(physics, {{0, 0, 0}, {40, 0, 0}, {0, 0, 40}, 5, 5}, {1e3, 1, 0});
        // Each triangle has an area of 50 and a mass of 0.005.
        for (const Triangle& triangle : sheet.triangles) {
            for (const auto corner : triangle.corners) sheet.particles[corner]->mass += 0.005 / 3;
        }
        physics.addForce(Wind{sheet, {0, 0, 0}, 1000 * 1e-4 / 12});
        for (int i = 0; i < rate / 3; ++i) physics.advance(1.0 / rate);
        CHECK(sheet.at(2, 2)->velocity.y == about(12, 0.01));
    }
}

TEST_CASE("a light ball rises through water at its terminal speed at any frame rate") {
    for (const int rate : {30, 240}) {
        ParticleSystem physics(1000, 0);
        const auto ball = makeBall(physics, 100, 300, 5);
        ball->mass = 0.02 * pi * 25;
        const auto water = physics.add(WaterRow{0, 200, 0, 50, 100});
        water->drag = 10;
        for (int i = 0; i < rate / 3; ++i) physics.advance(1.0 / rate);
        CHECK(ball->velocity.y == about(-1000 * 0.98 / 10, 0.01));
    }
}

TEST_CASE("a body and a chain drift across a Wrap's sides unharmed") {
    ParticleSystem physics(0, 0);
    physics.add(ShapeMatching{makeBlock(physics, {100, 100, 0}, {140, 140, 0}, 10)});
    makeChain(physics, {50, 20, 0}, {150, 40, 0}, 10, Material::rods());
    makeRing(physics, {50, 150, 0}, 20, 8, {1e3, 0});
    for (auto& p : physics.particles()) p->velocity = {100, 37, 0};
    physics.add(Wrap{{0, 0, 0}, {200, 200, 0}});
    const double before = totalEnergy(physics);
    playFrames(physics, 300);
    CHECK(totalEnergy(physics) == about(before, 1e-6));
    for (auto& p : physics.particles()) CHECK(std::abs(p->position.x - 100) < 200);
}

TEST_CASE("in float, a slow particle far from the origin still moves") {
    ParticleSystemF physics(0, 0);
    const auto a = makeBall(physics, 10'000, 0, 1), b = makeBall(physics, 10'010, 3, 1);
    a->velocity.x = b->velocity.x = 0.2F;
    physics.makeRod(a, b);
    playFrames(physics, 600);
    CHECK(a->position.x - 10'000 == about(2, 0.02));
}

}  // namespace default_tests
