// Obstacles from pictures and distance fields.

#include <functional>
#include <sstream>

#include <traer/files.hpp>

#include "tests/support/soft_scenes.hpp"
#include "tests/support/state.hpp"

namespace bitmap_tests {

using namespace traer;
using namespace support;

constexpr double frame = 1.0 / 60;
constexpr int columns = 320, rows = 120;
using Field = std::function<double(const Vec2&)>;

std::vector<float> distancesOf(const Field& field) {
    std::vector<float> all;
    all.reserve(std::size_t{columns} * rows);
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x)
            all.push_back(static_cast<float>(field({x + 0.5, y + 0.5})));
    }
    return all;
}

std::vector<std::uint8_t> pixelsOf(const Field& field) {
    std::vector<std::uint8_t> all;
    for (const float distance : distancesOf(field)) all.push_back(distance < 0 ? 255 : 0);
    return all;
}

Field armAt(double x) {
    return
        [x](const Vec2& p) { return std::hypot(p.x - x, p.y - std::clamp(p.y, 25.0, 95.0)) - 8; };
}
Field discAt(const Vec2& centre, double radius) {
    return [=](const Vec2& p) { return glm::distance(p, centre) - radius; };
}

ParticleHandle ballAt(ParticleSystem& physics, const Vec3& place, double radius) {
    ParticleHandle ball = physics.makeParticle(1, place);
    ball->radius = radius;
    return ball;
}

TEST_CASE("an arm in a picture hits a ball as a real one would, however fast") {
    for (const double speed : {300.0, 900.0, 1800.0}) {
        for (const bool isField : {false, true}) {
            CAPTURE(speed);
            const double unit = isField ? 0.01 : 1;
            ParticleSystem physics(0, 0);
            const auto camera = physics.add(BitmapObstacle{columns, rows, unit, {0.8, 0}});
            const auto ball = ballAt(physics, Vec3(70 + speed / 30, 60, 0) * unit, 4 * unit);
            for (int i = 0; i < 16 && ball->velocity.x == 0; ++i) {
                const Field arm = armAt(20 + speed * i * frame);
                isField ? camera->setDistances(distancesOf(arm)) : camera->setPixels(pixelsOf(arm));
                physics.advance(frame);
            }
            CHECK(ball->velocity.x == about(1.8 * speed * unit, 0.02));
            CHECK(std::abs(ball->velocity.y) < 0.02 * speed * unit);
        }
    }
}

TEST_CASE("a disc in a picture hits along its normal, in any direction") {
    Random random(3);
    for (int trial = 0; trial < 6; ++trial) {
        ParticleSystem physics(0, 0);
        const auto camera = physics.add(BitmapObstacle{columns, rows, 1, {1, 0}});
        const double angle = random.between(0, 2 * pi), speed = random.between(300, 700);
        const Vec2 way(std::cos(angle), std::sin(angle)), start = Vec2(160, 60) - way * 20.0;
        const auto ball = ballAt(physics, Vec3(start + way * 40.0, 0), 3);
        for (int i = 0; i < 9 && ball->velocity == Vec3(0); ++i) {
            camera->setDistances(distancesOf(discAt(start + way * (speed * i * frame), 22)));
            physics.advance(frame);
        }
        CHECK(glm::length(ball->velocity) == about(2 * speed, 0.05));
        CHECK(glm::dot(glm::normalize(Vec2(ball->velocity)), way) > 0.97);
    }
}

TEST_CASE("a tray in a picture carries a ball along, while the floor beside it keeps still") {
    ParticleSystem physics(600, 0);
    const auto camera = physics.add(BitmapObstacle{columns, rows, 1, {0, 0.8}});
    const auto carried = ballAt(physics, {50, 36, 0}, 4),
               resting = ballAt(physics, {200, 96, 0}, 4);
    for (int i = 0; i < 50; ++i) {
        camera->setPixels(pixelsOf([&](const Vec2& p) {
            return std::min(100 - p.y,
                            std::max(std::abs(p.x - 50 - 2 * i) - 35, std::abs(p.y - 48) - 8));
        }));
        physics.advance(frame);
    }
    CHECK(carried->velocity.x == about(120, 0.2));
    CHECK(glm::distance(resting->position, Vec3(200, 96, 0)) < 0.05);
}

TEST_CASE("specks of noise and figures that appear give no speed") {
    Random random(1);
    ParticleSystem physics(0, 0);
    const auto camera = physics.add(BitmapObstacle{columns, rows, 1, {1, 0}});
    for (int i = 0; i < 60; ++i)
        ballAt(physics, {random.between(90, 310), random.between(10, 110), 0}, 2);
    const RigidBody crate = makeRigid(physics, Form::box({115, 65, 0}, {8, 8, 0}));
    for (int i = 0; i < 12; ++i) {
        const Field old = discAt({40, 60}, 25), fresh = discAt({110, 60}, i < 4 ? 0 : 30);
        std::vector<std::uint8_t> pixels =
            pixelsOf([&](const Vec2& p) { return std::min(old(p), fresh(p)); });
        for (int k = 0; k < 20; ++k) pixels[random.below(pixels.size())] = 255;
        camera->setPixels(pixels);
        physics.advance(frame);
    }
    for (std::size_t i = 0; i < 60; ++i) {
        CHECK(glm::length(physics.particles()[i]->velocity) < 30);
        CHECK(glm::distance(physics.particles()[i]->position, Vec3(110, 60, 0)) > 31);
    }
    for (int i = 0; i < 60; ++i) physics.advance(frame);
    CHECK(glm::distance(crate.position(), Vec3(110, 60, 0)) > 33);
}

TEST_STEPPERS("a body that a figure appears around comes out whole, with no speed", automatic,
              EVERY_STEPPER) {
    for (const double x : {150, 175}) {
        ParticleSystem physics(0, 0);
        stepper.setOn(physics);
        const auto camera = physics.add(BitmapObstacle{columns, rows});
        const Shape ring = makeRing(physics, {x, 58, 0}, 14, 12, Material::rods(1, 1));
        for (int i = 0; i < 8; ++i) {
            camera->setPixels(pixelsOf(discAt({160, 60}, i < 2 ? 0 : 30)));
            physics.advance(frame);
        }
        for (const ParticleHandle& p : ring.particles) {
            CHECK(glm::length(p->velocity) < 1);
            CHECK(glm::distance(p->position, Vec3(160, 60, 0)) > 30);
        }
    }
}

TEST_CASE("a pinned one hangs through it, and a flash of white moves nothing") {
    ParticleSystem physics(1000, 0);
    const auto camera = physics.add(BitmapObstacle{columns, rows});
    const Shape string = makeChain(physics, {158, 0, 0}, {158, 110, 0}, 22);
    string.particles[0]->fixed = true;
    physics.add(Bounds{{0, 0, 0}, {320, 100, 0}, {}, Group({ballAt(physics, {20, 98, 0}, 2)})});
    for (int i = 0; i < 30; ++i) {
        camera->setPixels(pixelsOf(discAt({160, 60}, i == 20 ? 900 : i < 2 || i > 15 ? 0 : 30)));
        physics.advance(frame);
        for (const ParticleHandle& p : physics.particles()) REQUIRE(glm::length(p->velocity) < 20);
    }
    CHECK(glm::distance(physics.particles().back()->position, Vec3(20, 98, 0)) < 0.1);
}

TEST_CASE("outlines go round what is solid, and round its holes") {
    BitmapObstacle camera{columns, rows, 2};
    CHECK(camera.outlines().empty());
    camera.position = {1000, 0, 0};
    const Field ring = [](const Vec2& p) {
        return std::abs(glm::distance(p, {100, 60}) - 40) - 10;
    };
    std::vector<std::uint8_t> rgba;
    for (const std::uint8_t grey : pixelsOf(ring)) rgba.insert(rgba.end(), {0, 200, 0, grey});
    camera.setPixels(rgba);
    const Outlines loops = camera.outlines();
    REQUIRE(loops.size() == 2);
    CHECK(areaOf(loops[0]) == about(pi * 100 * 100, 0.01));
    CHECK(areaOf(loops[1]) == about(-pi * 60 * 60, 0.01));
    CHECK(isInside(loops[1], {1200, 120}));
}

TEST_CASE("a picture of pure noise leaves nothing inside it") {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Random random(seed);
        ParticleSystemF physics(100, 0);
        const auto camera = physics.add(BitmapObstacle{9, 7, 10});
        for (int i = 0; i < 30; ++i)
            physics.makeParticle(1, random.between<float>(0, 90), random.between<float>(0, 70));
        std::vector<std::uint8_t> pixels(63);
        for (int i = 0; i < 10; ++i) {
            for (std::uint8_t& pixel : pixels) pixel = static_cast<std::uint8_t>(random.below(256));
            camera->setPixels(pixels);
            physics.advance(0.02F);
        }
        physics.advance(0.02F);
        for (const auto& p : physics.particles()) {
            bool isSolid = false;
            for (std::vector<Vec2> loop : camera->outlines()) {
                loop.push_back(loop[0]);
                isSolid = isSolid != isInside(loop, Vec2(p->position));
            }
            CHECK(!isSolid);
        }
    }
}

TEST_CASE("a picture on its way resumes to the bit from a file") {
    ParticleSystem physics(300, 0), loaded;
    physics.add(BitmapObstacle{columns, rows, 1, {0.5, 0.2}})->travelTime = 2 * frame;
    for (int i = 0; i < 20; ++i) ballAt(physics, {60 + 6 * i, 40, 0}, 2);
    const auto run = [&](ParticleSystem& own, int from, int to) {
        for (int i = from; i < to; ++i) {
            if (i % 2 == 0)
                findForces<BitmapObstacle>(own).at(0)->setPixels(pixelsOf(armAt(20 + 7 * i)));
            own.advance(frame);
        }
        return numbersOf(own);
    };
    run(physics, 0, 7);
    std::stringstream file;
    save(physics, file);
    load(loaded, file);
    CHECK((run(loaded, 7, 16) == run(physics, 7, 16)));
}

TEST_CASE("an empty picture, a wrong count and a NaN are refused, and change nothing") {
    CHECK_NAMES("columns", BitmapObstacle(0, 10));
    CHECK_NAMES("rows", BitmapObstacle(10, 9000));
    CHECK_NAMES("pixelSize", BitmapObstacle(10, 10, support::nan));
    BitmapObstacle camera{3, 2};
    camera.setPixels({0, 255, 0, 0, 255, 255});
    const Outlines before = camera.outlines();
    CHECK_NAMES("an empty picture", camera.setPixels({}));
    CHECK_NAMES("an empty picture", camera.setPixels(nullptr, 6));
    CHECK_NAMES("3 by 2 pixels, which need 1, 3 or 4 bytes each, but was given 12",
                camera.setPixels(std::vector<std::uint8_t>(12)));
    CHECK_NAMES("one distance each", camera.setDistances({1, 2}));
    CHECK_NAMES("column 1 of row 1 is NaN", camera.setDistances({1, 1, 1, 1, support::nan, 1}));
    CHECK(camera.outlines() == before);
    camera.setDistances({infinity, -infinity, infinity, infinity, -1, -1});
    CHECK(camera.outlines() == before);
}

}  // namespace bitmap_tests
