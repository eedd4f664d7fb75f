// Bodies and particles on polylines and meshes of many pieces.

#include <traer/sense.hpp>

#include "tests/support/solids.hpp"

namespace shell_seam_tests {

using namespace traer;
using namespace support;

/// Ground through some points: a polyline, or a mesh that is 400 wide in 8 strips.
void addGround(ParticleSystem& physics, const std::vector<Vec2>& line, bool isMesh,
               double friction) {
    if (!isMesh) return void(physics.add(PolylineObstacle{line, {0, friction}}));
    std::vector<Vec3> vertices;
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < 9 * line.size(); ++i) {
        vertices.emplace_back(line[i / 9], 50.0 * static_cast<double>(i % 9) - 203);
        if (i >= 9 && i % 9 > 0)
            indices.insert(indices.end(), {i, i - 1, i - 9, i - 1, i - 10, i - 9});
    }
    physics.add(MeshObstacle{vertices, indices, {0, friction}});
}

std::vector<Vec2> slopeOf(int pieces, double fall) {
    std::vector<Vec2> line;
    for (int i = 0; i <= pieces; ++i) line.push_back(Vec2(1200, 1200 * fall) * (1.0 * i / pieces));
    return line;
}

std::vector<Vec2> halfPipeOf(int pieces) {
    std::vector<Vec2> line;
    for (int i = 0; i <= pieces; ++i)
        line.emplace_back(300 * std::cos(pi * i / pieces), 300 * std::sin(pi * i / pieces));
    return line;
}

TEST_CASE("a ball that is slid along a floor of many pieces comes to roll, and hits nothing") {
    for (const int pieces : {20, 400}) {
        for (const bool isMesh : {false, true}) {
            CAPTURE(pieces);
            ParticleSystem physics(1000, 0);
            addGround(physics, slopeOf(pieces, 0), isMesh, 0.3);
            const Vec3 start(50, -10, 0);
            const auto ball =
                makeRigid(physics, isMesh ? Form::ball(start, 10) : Form::disc(start, 10));
            ball.setVelocity({500, 0, 0});
            const auto sensor = physics.add(ContactSensor{});
            std::size_t hits = 0;
            for (int i = 0; i < 90; ++i) {
                physics.advance(1.0 / 60);
                hits += i > 2 ? sensor->hits(physics).size() : 0;
            }
            CHECK(ball.velocity().x == about(isMesh ? 500.0 * 5 / 7 : 500.0 * 2 / 3, 0.01));
            CHECK(hits == 0);
        }
    }
}

TEST_CASE("a box that lands on a slope of many pieces slides as on one") {
    for (const int kind : {0, 1, 2}) {
        const auto slide = [&](int pieces) {
            ParticleSystem physics(1000, 0);
            addGround(physics, slopeOf(pieces, 0.2), kind > 0, 0.3);
            const auto box =
                makeRigid(physics, Form::box({50, -2, 0}, {20, 20, kind == 2 ? 20 : 0}));
            box.setVelocity({500, 0, 0});
            scales[0].play(physics, 100);
            return box.position().x;
        };
        CAPTURE(kind);
        const double onOne = slide(1);
        for (const int pieces : {30, 100, 400}) CHECK(slide(pieces) == about(onOne, 0.01));
    }
}

TEST_CASE("a disc or a box goes down a half pipe and up the other side") {
    for (const int pieces : {100, 400}) {
        for (const bool isBox : {false, true}) {
            CAPTURE(pieces);
            CAPTURE(isBox);
            ParticleSystem physics(1000, 0);
            addGround(physics, halfPipeOf(pieces), false, 0);
            const Vec3 start(-288, 20, 0);
            const auto body = makeRigid(
                physics, isBox ? Form::box(start, {20, 20, 0}) : Form::disc(start, 10), {0, 0});
            double highest = 300;
            for (int i = 0; i < 130; ++i) {
                physics.advance(1.0 / 60);
                if (body.position().x > 0) highest = std::min(highest, body.position().y);
                REQUIRE(glm::length(body.position()) < 291);
            }
            // Each corner takes the speed across it, which is a share of π²/pieces of the energy.
            CHECK(highest < 20 + 270 * (pi * pi / pieces + 0.05));
        }
    }
}

TEST_CASE("a particle keeps its energy in a half pipe, however many pieces it passes in a tick") {
    for (const int pieces : {200, 1600, 6400}) {
        for (const double radius : {0, 10}) {
            CAPTURE(pieces);
            ParticleSystem physics(1000, 0);
            addGround(physics, halfPipeOf(pieces), false, 0);
            const ParticleHandle ball = physics.makeParticle(1, radius - 298, 20);
            ball->radius = radius;
            scales[0].play(physics, 100);
            const double fall = glm::dot(ball->velocity, ball->velocity) / 2000;
            CHECK(std::abs(ball->position.y - fall - 20) < 0.05 * 280);
        }
    }
}

}  // namespace shell_seam_tests
