// Every elastic rule takes a Tuning, and wobbles as that says.

#include <functional>

#include "tests/support/solids.hpp"

namespace tuning_tests {

using namespace traer;
using namespace support;

/// How a reading that starts at 0, and has been given a speed, swings.
Tuning swingOf(ParticleSystem& physics, double tick, const std::function<double()>& read) {
    const double rest = read();
    double last = 0, peaks[2] = {}, period = 0;
    for (int crossings = 0; crossings < 2 && physics.time() < 1000 * tick;) {
        physics.advance(tick);
        const double now = read() - rest;
        if (now * last < 0 && ++crossings == 2) period = physics.time() - tick * now / (now - last);
        peaks[crossings % 2] = std::max(peaks[crossings % 2], std::abs(now));
        last = now;
    }
    const double decay = std::log(peaks[0] / peaks[1]), ratio = decay / std::hypot(pi, decay);
    return {1 / (period * std::sqrt(1 - ratio * ratio)), ratio};
}

/// The slowest sway of a beam that is held at one end.
double swayAt(double along) {
    const double x = 1.8751 * along;
    return std::cosh(x) - std::cos(x) - 0.7341 * (std::sinh(x) - std::sin(x));
}

TEST_CASE("each elastic rule wobbles as its tuning says, in any units and at any resolution") {
    for (const Scale& scale : scales) {
        const int fine = scale.pixel == 1 && scale.second == 1 ? 2 : 1;
        const double size = 100 * scale.pixel, speed = size / 20 / scale.second;
        const Tuning tuning = {1.5 / scale.second, 0.2};
        const Material slack = {0, 0, 3.0 * fine};
        INFO(std::string(scale.name));
        const auto check = [&](const char* rule, auto build) {
            INFO(std::string(rule));
            ParticleSystem physics(0, 0);
            const Tuning found = swingOf(physics, scale.second / 60, build(physics));
            CHECK(found.frequency == about(tuning.frequency, 0.1));
            CHECK(found.dampingRatio == about(tuning.dampingRatio, 0.2));
        };
        const auto swell = [&](const Shape& shape, const Vec3& stretch) {
            for (const auto& p : shape.particles)
                p->velocity = p->position * stretch * (speed / size);
        };
        const auto flick = [&](const Shape& shape, double held) {
            for (const auto& p : shape.particles) {
                p->fixed = p->position.x <= held;
                if (!p->fixed) p->velocity.y = speed * swayAt(p->position.x / size);
            }
            return [tip = shape.particles.back()] { return tip->position.y; };
        };
        check("Pressure", [&](ParticleSystem& physics) {
            const Shape ring = makeRing(physics, {}, size, 16 * fine, slack);
            physics.add(Pressure{ring.particles, tuning});
            swell(ring, {1, 1, 0});
            return [ring] { return ring.particles[0]->position.x; };
        });
        check("MeshPressure", [&](ParticleSystem& physics) {
            const Shape ball = makeSphere(physics, {}, size, 3 * fine, slack);
            physics.add(MeshPressure{ball, tuning});
            swell(ball, {1, 1, 1});
            return [ball] { return volumeOf(ball); };
        });
        check("ShapeMatching", [&](ParticleSystem& physics) {
            const Shape ring = makeRing(physics, {}, size, 16 * fine, slack);
            physics.add(ShapeMatching{ring, tuning});
            swell(ring, {1, -1, 0});
            return [ring] { return ring.particles[0]->position.x; };
        });
        const int links = 12 * fine;
        const double link = size / links;
        check("Strand", [&](ParticleSystem& physics) {
            const Shape stem = makeChain(physics, {0, 0, 0}, {size, 0, 0}, links, Material::rods());
            physics.add(Strand{stem, tuning});
            return flick(stem, 0);
        });
        check("Bending", [&](ParticleSystem& physics) {
            const Shape row = makeChain(physics, {-link, 0, 0}, {size - link, 0, 0}, links, slack);
            physics.add(Bending{row.particles, tuning});
            return flick(row, link / 2);
        });
        check("MeshBending", [&](ParticleSystem& physics) {
            const Shape strip = makeCloth(
                physics, {{-link, 0, 0}, {size, 0, 0}, {0, 0, 3 * link}, links + 1, 4}, slack);
            physics.add(MeshBending{strip, tuning});
            return flick(strip, link / 2);
        });
    }
}

TEST_CASE("with no tuning and no strength, each elastic rule holds firm") {
    ParticleSystem physics(1000, 2);
    addFloor(physics);
    const Shape ring = makeRing(physics, {0, -50, 0}, 50, 24, Material::rods()),
                hoop = makeRing(physics, {200, -50, 0}, 50, 12, Material::rods()),
                shell = makeSphere(physics, {400, -50, 0}, 50, 2, Material::rods());
    physics.add(Pressure{ring.particles});
    physics.add(Bending{hoop.particles, {}, true});
    physics.add(MeshBending{shell});
    playFrames(physics, 60);
    std::vector<Vec2> loop;
    for (const auto& p : ring.particles) loop.emplace_back(p->position);
    CHECK(areaOf(loop) == about(12 * 50 * 50 * std::sin(pi / 12), 0.01));
    for (const Shape& shape : {hoop, shell}) CHECK(-boundsOf(shape).first.y == about(100, 0.06));
}

}  // namespace tuning_tests
