// What builders make of stuff, and of no material at all.

#include "tests/support/solids.hpp"

namespace stuff_tests {

using namespace traer;
using namespace support;

TEST_CASE("with no material, in any units, a chain hangs as a catenary of its own length") {
    // A chain of 200 between ends 120 apart has y = a·cosh(x/a), where 2a·sinh(60/a) = 200.
    constexpr double a = 32.6376;
    REQUIRE(2 * a * std::sinh(60 / a) == about(200, 1e-3));
    for (const Scale& scale : scales) {
        for (const int links : {20, 40}) {
            INFO(std::string(scale.name) << ", " << links << " links");
            ParticleSystem physics = scale.system(8);
            std::vector<Vec3> places;
            for (int i = 0; i <= links; ++i)
                places.push_back(Vec3(120.0 * i / links, 80 - std::abs(160.0 * i / links - 80), 0) *
                                 scale.pixel);
            const Shape chain = makeChain(physics, places);
            chain.particles.front()->fixed = chain.particles.back()->fixed = true;
            scale.play(physics, 90);
            CHECK(boundsOf(chain).second.y / scale.pixel ==
                  about(a * (std::cosh(60 / a) - 1), 0.02));
            CHECK(worstStretch(chain) < 0.005);
        }
    }
}

TEST_CASE("stuff slides by its own friction on a slope that has none, and else by the slope's") {
    constexpr double slope = 0.7;
    const auto speedAfterASecond = [](double own, double ofSlope, bool isMesh) {
        ParticleSystem physics({1000 * slope, 1000, 0}, 0);
        if (isMesh) {
            const Model table = boxModel({-100, 0, -100}, {900, 50, 100});
            physics.add(MeshObstacle{table.vertices, table.indices, {0, ofSlope}});
        } else {
            addFloor(physics, ofSlope);
        }
        Stuff silk = Stuff::silk();
        silk.friction = own;
        const Shape cloth = makeCloth(physics, {{0, 0, 0}, {40, 0, 0}, {0, 0, 40}, 4, 4}, silk);
        for (const auto& p : cloth.particles) p->position.y = -p->radius;
        playFrames(physics, 60);
        return cloth.particles[5]->velocity.x;
    };
    for (const bool isMesh : {false, true}) {
        CAPTURE(isMesh);
        CHECK(std::abs(speedAfterASecond(0.8, 0, isMesh)) < 2);
        CHECK(speedAfterASecond(0.5, 0, isMesh) == about(1000 * (slope - 0.5), 0.02));
        CHECK(speedAfterASecond(0.5, 0.1, isMesh) == about(1000 * (slope - 0.1), 0.02));
        CHECK(speedAfterASecond(0, 0, isMesh) == about(1000 * slope, 0.02));
    }
}

TEST_CASE("with no material, in any units, a cloth lies on a ball and hardly stretches") {
    for (const Scale& scale : scales) {
        INFO(std::string(scale.name));
        ParticleSystem physics = scale.system(4);
        const double pixel = scale.pixel;
        const Shape cloth = makeCloth(
            physics,
            {Vec3(-150, -64, -150) * pixel, {300 * pixel, 0, 0}, {0, 0, 300 * pixel}, 15, 15});
        physics.add(Sphere{{0, 0, 0}, 60 * pixel, {0, 0.6}});
        scale.play(physics, 100);
        CHECK(cloth.at(7, 7)->position.y / pixel ==
              about(-60 - 3, 0.01));  // It is a hundredth of its size thick.
        // A corner is 212 from the middle. At most a quarter turn of that lies on the ball.
        CHECK(cloth.at(0, 0)->position.y / pixel == about(212 - 63 * pi / 2, 0.15));
        double length = 0;
        for (std::size_t i = 0; i < 14; ++i)
            length += glm::distance(cloth.at(i, 7)->position, cloth.at(i + 1, 7)->position);
        CHECK(length / pixel == about(300, 0.01));
    }
}

TEST_CASE("with no material, in any units, a ring and a ball stay round, and a balloon fills") {
    for (const Scale& scale : scales) {
        INFO(std::string(scale.name));
        ParticleSystem physics = scale.system();
        const double pixel = scale.pixel;
        const Shape shapes[] = {makeRing(physics, Vec3(0, -90, 0) * pixel, 40 * pixel, 16),
                                makeRing(physics, Vec3(200, -90, 0) * pixel, 40 * pixel, 48),
                                makeSphere(physics, Vec3(400, -90, 0) * pixel, 40 * pixel, 4)};
        const Shape balloon = makeSphere(physics, Vec3(600, -90, 0) * pixel, 40 * pixel, 4);
        const double volume = volumeOf(balloon);
        physics.add(MeshPressure{balloon})->inflation = 1.3;
        addFloor(physics, 0.5);
        scale.play(physics, 80);
        for (const Shape& shape : shapes) {
            const auto [low, high] = boundsOf(shape);
            CHECK((high.y - low.y) / pixel == about(80, 0.04));
            CHECK(high.y / pixel == about(-1.6, 0.05));
        }
        CHECK(volumeOf(balloon) == about(1.3 * volume, 0.01));
    }
}

TEST_CASE("a strip of paper droops as in Peirce's cantilever test") {
    const Stuff real = Stuff::paper();
    const double bendingLength =
        std::cbrt(real.bending * real.thickness * real.thickness / (12 * real.density * 9.81));
    for (const int cells : {8, 16}) {
        CAPTURE(cells);
        ParticleSystem physics(1000, 6);
        Stuff paper = real;
        paper.metre = 200 / 0.135;
        const double step = 200.0 / cells;
        const Shape strip = makeCloth(
            physics, {{-step, 0, 0}, {200 + step, 0, 0}, {0, 0, 50}, cells + 2, cells / 4 + 1},
            paper);
        for (const auto& p : strip.particles) p->fixed = p->position.x < step / 2;
        playFrames(physics, 100);
        const Vec3 tip = strip.particles.back()->position;
        const double angle = std::atan2(tip.y, tip.x);
        CHECK(0.135 * std::cbrt(std::cos(angle / 2) / (8 * std::tan(angle))) ==
              about(bendingLength, 0.05));
        CHECK(strip.at(strip.columns - 1, 0)->position.y ==
              about(tip.y, 0.01));  // It does not twist.
    }
}

TEST_CASE("a cord droops as a beam does") {
    for (const int links : {8, 16}) {
        ParticleSystem physics(1000, 20);
        Stuff wire = Stuff::cord();
        wire.metre = 200;
        wire.bending = 2e10;
        const Shape cord = makeChain(physics, {-200.0 / links, 0, 0}, {200, 0, 0}, links + 1, wire);
        cord.particles[0]->fixed = cord.particles[1]->fixed = true;
        playFrames(physics, 90);
        // w·L⁴/8EI, for a round section.
        const double droop =
            2 * wire.density * 9.81 / (wire.bending * wire.thickness * wire.thickness);
        CHECK(cord.particles.back()->position.y == about(200 * droop, 0.03));
    }
}

TEST_CASE("at twice the resolution, a fabric has the same mass and hangs the same") {
    for (const Stuff& stuff : {Stuff::silk(), Stuff::cotton(), Stuff::rubber()}) {
        double sags[2];
        for (const int fine : {0, 1}) {
            ParticleSystem physics(1000, 8);
            const int side = 16 * (1 + fine) + 1;
            const Shape cloth = makeCloth(
                physics, {{0, 0, 0}, {300, 0, 0}, {0, 0, 37.5}, side, side / 8 + 1}, stuff);
            CHECK(
                massOf(cloth) ==
                about(1000 * stuff.density * stuff.thickness * stuff.size * stuff.size / 8, 1e-9));
            for (const auto& p : cloth.particles)
                p->fixed = p->position.x == 0 || p->position.x == 300;
            playFrames(physics, 100);
            sags[fine] = cloth.particles[cloth.particles.size() / 2]->position.y;
        }
        // A shallow cable sags by L·∛(3·w·L/64EA).
        const double sag =
            300 * std::cbrt(3 * stuff.density * 9.81 * stuff.size / (64 * stuff.stretch));
        CHECK(sags[1] == about(sags[0], 0.05));
        // The solver adds up to half a percent of strain, which only a stiff one shows.
        CHECK(8.0 / 3 * (sags[1] * sags[1] - sag * sag) / (300 * 300) < 0.005);
        CHECK(sags[1] > 0.95 * sag);
    }
}

TEST_CASE("drag slows stuff as it does a particle of mass 1, however fine the mesh") {
    ParticleSystem physics(1000, 5);
    makeCloth(physics, {{0, 0, 0}, {99, 0, 0}, {0, 0, 99}, 3, 3});
    makeCloth(physics, {{0, 0, 0}, {99, 0, 0}, {0, 0, 99}, 8, 8}, Stuff::silk());
    makeRigid(physics, Form::box({500, 0, 0}, {40, 40, 0}));
    playFrames(physics, 90);
    for (const auto& p : physics.particles()) CHECK(p->velocity.y == about(200, 0.002));
}

TEST_CASE("paper keeps a crease, and with no yield springs back") {
    for (const bool yields : {true, false}) {
        ParticleSystem physics(0, 6);
        Stuff paper = Stuff::paper();
        if (!yields) paper.yield.reset();
        const Shape strip =
            makeCloth(physics, {{-100, 0, 0}, {200, 0, 0}, {0, 0, 20}, 21, 3}, paper);
        for (int i = 0; i <= 30; ++i) {
            for (std::size_t k = 0; k < strip.particles.size(); ++k) {
                const auto& p = strip.particles[k];
                const double out = 10 * (static_cast<double>(k % 21) - 10),
                             angle = out > 0 ? i / 15.0 : 0;
                p->fixed = std::abs(out) != 10;
                if (p->fixed)
                    p->position = {out * std::cos(angle), out * std::sin(angle), p->position.z};
            }
            playFrames(physics, 1);
        }
        for (const auto& p : strip.particles) p->fixed = false;
        playFrames(physics, 90);
        const auto way = [&](std::size_t from) {
            return glm::normalize(strip.at(from + 10, 1)->position - strip.at(from, 1)->position);
        };
        const double fold = std::acos(std::min(glm::dot(way(0), way(10)), 1.0));
        CAPTURE(fold);
        CHECK((yields ? fold > 0.6 : fold < 0.05));
    }
}

TEST_CASE("stuff goes by the first gravity that it is stepped under") {
    const auto stretchUnder = [](double made, double first, double later) {
        ParticleSystem physics(made, 20);
        const Shape band = makeChain(physics, {0, 0, 0}, {0, 100, 0}, 5, Stuff::rubber());
        band.particles[0]->fixed = true;
        physics.gravity.y = first;
        playFrames(physics, 1);
        physics.gravity.y = later;
        playFrames(physics, 60);
        return band.particles.back()->position.y / 100 - 1;
    };
    const Stuff rubber = Stuff::rubber();
    const double strain = rubber.density * 9.81 * rubber.size / (2 * rubber.stretch);
    CHECK(stretchUnder(0, 700, 700) == about(strain, 0.02));
    CHECK(stretchUnder(5000, 700, 1400) == about(2 * strain, 0.02));
}

TEST_STEPPERS("stuff and rigid bodies are the same whichever stepper is chosen", EVERY_STEPPER) {
    ParticleSystem physics(1000, 5);
    stepper.setOn(physics);
    const Shape chain = makeChain(physics, {0, -300, 0}, {0, -200, 0}, 10);
    chain.particles[0]->fixed = true;
    const RigidBody box = makeRigid(physics, Form::box({200, -30, 0}, {40, 40, 0}));
    addFloor(physics, 0.5);
    playFrames(physics, 30);
    CHECK(chain.particles.back()->position.y == about(-200, 0.002));
    CHECK(box.position().y == about(-20, 0.005));
}

TEST_CASE("a Material keeps its meaning") {
    ParticleSystem physics;
    const Shape chain = makeChain(physics, {0, 0, 0}, {9, 0, 0}, 3, {});
    CHECK((chain.springs[0]->strength == 0.1 && chain.particles[0]->mass == 1 &&
           chain.particles[0]->radius == 0));
    CHECK(physics.forces().empty());
}

TEST_CASE("remove takes a whole shape and its rule, and leaves what it was attached to") {
    ParticleSystem physics(1000, 0);
    const auto post = physics.makeParticle(7, 0, 0), bob = physics.makeParticle(9, 50, 0);
    const Shape chain = makeChain(physics, post, bob, 5), link = makeChain(physics, post, bob, 1);
    const Body body = makeBody(physics, rectangle(0, 100, 30, 130), 10);
    CHECK((post->mass == 7 && bob->radius == 0));
    playFrames(physics, 2);
    for (const Shape& shape : {chain, link, Shape(body), chain}) physics.remove(shape);
    playFrames(physics, 1);
    CHECK(physics.particles().size() == 2);
    CHECK((physics.springs().empty() && physics.forces().empty()));
    CHECK_NAMES("another system", ParticleSystem().remove(chain));
}

TEST_CASE("a hard pull rips a cloth along a line") {
    for (const Material& material : {Material(Stuff::cotton()), Material{1e6, 100}}) {
        ParticleSystem physics(1000, 0.5);
        const Shape cloth =
            makeCloth(physics, {{0, 0, 0}, {300, 0, 0}, {0, 300, 5}, 16, 16}, material);
        std::vector<Vec3> made;
        for (const auto& p : cloth.particles) {
            p->fixed = p->position.y == 0;
            p->tag = static_cast<int>(made.size());
            made.push_back(p->position);
        }
        std::vector<Vec3> torn;
        const auto madeAt = [&](const ParticleHandle& p) {
            return made[static_cast<std::size_t>(int{p->tag})];
        };
        physics.add(Tear{0.5, [&](const SpringHandle& s) {
                             torn.push_back((madeAt(s->a) + madeAt(s->b)) / 2.0);
                         }});
        const auto hand = physics.add(Grab{20});
        for (int i = 0; i < 40; ++i) {
            hand->update(160, 200 + 8 * i, true);
            playFrames(physics, 1);
        }
        REQUIRE(torn.size() >= 8);
        const Vec3 far =
            *std::max_element(torn.begin(), torn.end(), [&](const Vec3& a, const Vec3& b) {
                return glm::distance(a, torn[0]) < glm::distance(b, torn[0]);
            });
        CHECK(glm::distance(far, torn[0]) > 120);
        for (const Vec3& place : torn)
            CHECK(glm::length(glm::cross(place - torn[0], glm::normalize(far - torn[0]))) < 45);
        const auto held = hand->held(physics);
        CHECK(std::count_if(cloth.springs.begin(), cloth.springs.end(), [&](const SpringHandle& s) {
                  return !s->isRemoved() && (s->a == held || s->b == held);
              }) >= 3);
    }
}

TEST_CASE(
    "a default Strand is as stiff in a trace of gravity as in none, and stands if it is rooted "
    "later") {
    const auto leanUnder = [](double gravity) {
        ParticleSystem physics(gravity, 1);
        const Shape stem = makeChain(physics, {0, 0, 0}, {0, -200, 0}, 10, Material::rods());
        physics.add(Strand{stem});
        stem.particles[0]->fixed = true;
        physics.addForce([&] { stem.particles.back()->force.x += 300; });
        playFrames(physics, 90);
        CHECK(stem.particles.back()->position.y < -195);
        return stem.particles.back()->position.x;
    };
    CHECK(leanUnder(0.01) == about(leanUnder(0), 0.01));
    CHECK(leanUnder(1000) > 0);
}

TEST_CASE("bad stuff is refused, and leaves the system as it was") {
    ParticleSystem physics;
    const Sheet sheet = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 3, 3};
    const auto use = [&](const Stuff& stuff) { makeCloth(physics, sheet, stuff); };
    const Stuff silk = Stuff::silk();
    CHECK_FIELD(use, silk, size, 0);
    CHECK_FIELD(use, silk, density, -1);
    CHECK_FIELD(use, silk, thickness, support::nan);
    CHECK_FIELD(use, silk, stretch, 0);
    CHECK_FIELD(use, silk, shear, -1);
    CHECK_FIELD(use, silk, bending, infinity);
    CHECK_FIELD(use, silk, damping, -1);
    CHECK_FIELD(use, silk, yield, 0);
    CHECK_FIELD(use, silk, memory, -1);
    CHECK_FIELD(use, silk, friction, -1);
    CHECK_FIELD(use, silk, metre, 0);
    CHECK_NAMES("Weave", makeCloth(physics, sheet, silk, {1, 1}));
    CHECK_NAMES("no length", makeChain(physics, {0, 0, 0}, {0, 0, 0}, 3));
    CHECK_NAMES("no area", makeCloth(physics, {{0, 0, 0}, {9, 0, 0}, {5, 0, 0}, 3, 3}));
    CHECK_NAMES("loose", makeBlock(physics, {0, 0, 0}, {9, 9, 0}, 3, silk));
    const Model flat = boxModel({0, 0, 0}, {9, 0, 9}), box = boxModel({0, 0, 0}, {9, 9, 9});
    CHECK_NAMES("flat", makeJelly(physics, flat.vertices, flat.indices));
    CHECK_NAMES("no triangles", makeJelly(physics, box.vertices, std::vector<int>()));
    CHECK_NAMES("number of cubes", makeJelly(physics, box.vertices, box.indices, silk, 0.01));
    CHECK((physics.particles().empty() && physics.forces().empty()));
}

TEST_CASE("one cloth holds another on a slope by the friction of their stuff") {
    const auto slideWith = [](double friction) {
        ParticleSystem physics(Vec3(200, 1000, 0), 0);
        Stuff stuff = Stuff::cotton();
        stuff.friction = friction;
        const Shape under =
            makeCloth(physics, {{0, 0, 0}, {300, 0, 0}, {0, 0, 100}, 31, 11}, stuff);
        for (const auto& p : under.particles) p->fixed = true;
        const Shape over =
            makeCloth(physics, {{20, -15, 20}, {60, 0, 0}, {0, 0, 60}, 10, 10}, stuff);
        physics.add(ShapeCollisions{under})->add(over);
        playFrames(physics, 60);
        return centreOfMass(over).x - 50;
    };
    // The slope's tangent is 0.2, so one sticks where it lands, within a cell.
    CHECK(slideWith(0.6) < 10);
    CHECK(slideWith(0.05) > 30);
}

}  // namespace stuff_tests
