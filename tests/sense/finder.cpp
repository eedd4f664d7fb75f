// What a Finder finds, against brute force with closed forms.

#include <algorithm>
#include <optional>
#include <set>

#include <traer/rigid.hpp>
#include <traer/sense.hpp>
#include <traer/soft.hpp>

#include "tests/support/refusals.hpp"

namespace finder_tests {

using namespace traer;
using namespace support;

double toSegment(const Vec3& p, const Vec3& a, const Vec3& b) {
    const double share = a == b ? 0 : glm::dot(p - a, b - a) / glm::dot(b - a, b - a);
    return glm::distance(p, glm::mix(a, b, std::clamp(share, 0.0, 1.0)));
}

double toTriangle(const Vec3& p, const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 n = glm::normalize(glm::cross(b - a, c - a));
    const auto isLeft = [&](const Vec3& from, const Vec3& to) {
        return glm::dot(glm::cross(to - from, p - from), n) > 0;
    };
    if (isLeft(a, b) && isLeft(b, c) && isLeft(c, a)) return std::abs(glm::dot(p - a, n));
    return std::min({toSegment(p, a, b), toSegment(p, b, c), toSegment(p, c, a)});
}

double toBox(const Vec3& p, const Vec3& low, const Vec3& high) {
    return glm::distance(p, glm::clamp(p, low, high));
}

/// The least of a convex function from 0 to 1, and where that is.
template <class Function>
std::pair<double, double> leastOf(const Function& f) {
    double low = 0, high = 1;
    for (int i = 0; i < 40; ++i) {
        const double a = low + 0.49 * (high - low), b = low + 0.51 * (high - low);
        (f(a) < f(b) ? high : low) = f(a) < f(b) ? b : a;
    }
    return {f(low), low};
}

/// All that is within a radius of a point, a segment or a triangle, or of a box that is turned.
struct Part {
    FoundKind kind;
    const void* identity;
    std::vector<Vec3> corners;
    double radius = 0;
    std::optional<glm::dquat> turn{};

    [[nodiscard]] double distanceTo(const Vec3& p) const {
        if (turn) return toBox(glm::inverse(*turn) * (p - corners[0]), -corners[1], corners[1]);
        return (corners.size() == 3 ? toTriangle(p, corners[0], corners[1], corners[2])
                                    : toSegment(p, corners[0], corners.back())) -
               radius;
    }
    /// By bisection, up to where the ray is nearest.
    [[nodiscard]] std::optional<double> hitBy(const PointerRay& ray, double thickness) const {
        const auto gapAt = [&](double share) {
            return distanceTo(ray.at(1000 * share)) - thickness;
        };
        auto [least, inside] = leastOf(gapAt);
        if (gapAt(0) <= 0 || least > 1e-7) return std::nullopt;
        double outside = 0;
        for (int i = 0; i < 50; ++i)
            (gapAt((inside + outside) / 2) > 0 ? outside : inside) = (inside + outside) / 2;
        return 1000 * inside;
    }
    [[nodiscard]] bool reachesInto(const Vec3& low, const Vec3& high) const {
        if (turn) return boxesMeet(low, high);
        const auto across = [&](double u) {
            const Vec3 from = glm::mix(corners[0], corners.back(), u);
            if (corners.size() < 3) return toBox(from, low, high);
            return leastOf([&](double v) {
                       return toBox(glm::mix(from, glm::mix(corners[0], corners[1], u), v), low,
                                    high);
                   })
                .first;
        };
        return leastOf(across).first <= radius + 1e-7;
    }
    /// By the fifteen separating axes.
    [[nodiscard]] bool boxesMeet(const Vec3& low, const Vec3& high) const {
        const glm::dmat3 own = glm::mat3_cast(turn.value_or(glm::dquat())), upright(1);
        std::vector<Vec3> axes = {own[0], own[1], own[2], upright[0], upright[1], upright[2]};
        for (int i = 0; i < 9; ++i) axes.push_back(glm::cross(own[i / 3], upright[i % 3]));
        return std::all_of(axes.begin(), axes.end(), [&](const Vec3& axis) {
            return std::abs(glm::dot((low + high) / 2.0 - corners[0], axis)) <=
                   glm::dot(glm::abs(axis), high - low) / 2 +
                       glm::dot(glm::abs(axis * own), corners[1]);
        });
    }
};

struct Clutter {
    ParticleSystem physics;
    Shape cloth;
    std::vector<Part> parts;

    explicit Clutter(Random& random) {
        cloth = makeCloth(physics, {random.vector(50), random.vector(60), random.vector(60), 3, 3},
                          {1, 1});
        for (const auto& p : cloth.particles) p->position += random.vector(8);
        for (int i = 0; i < 12; ++i) {
            const auto a = physics.makeParticle(1, random.vector(90)),
                       b = physics.makeParticle(1, a->position + random.vector(40));
            a->radius = random.between(1, 9);
            b->radius = random.between(1, 9);
            if (i % 3 == 0) physics.makeSpring(a, b, 1, 1);
            if (i % 3 == 1) physics.makeRod(a, b);
        }
        listLoose();
        for (int i = 0; i < 3; ++i) {
            const Vec3 size = glm::abs(random.vector(30)) + 5.0;
            const RigidBody body = makeRigid(physics, Form::box(random.vector(80), size));
            body.setOrientation(
                glm::angleAxis(random.between(0, 6), glm::normalize(random.vector(1))));
            parts.push_back({FoundKind::body,
                             body.particles.back().get(),
                             {body.position(), size / 2.0},
                             0,
                             body.orientation()});
        }
        addObstacles(random);
    }
    void listLoose() {
        for (const auto& p : physics.particles())
            parts.push_back({FoundKind::particle, p.get(), {p->position}, p->radius});
        const auto listLinks = [&](FoundKind kind, const auto& links) {
            for (const auto& link : links)
                parts.push_back({kind,
                                 link.get(),
                                 {link->a->position, link->b->position},
                                 std::min(link->a->radius, link->b->radius)});
        };
        listLinks(FoundKind::spring, physics.springs());
        listLinks(FoundKind::rod, physics.distanceConstraints());
        for (const Triangle& triangle : cloth.triangles) {
            Part& part = parts.emplace_back(Part{FoundKind::triangle, &triangle, {}});
            for (const auto i : triangle.corners)
                part.corners.push_back(cloth.particles[i]->position);
        }
    }
    void addObstacles(Random& random) {
        const auto bar = physics.add(Capsule{random.vector(80), random.vector(80), 6});
        parts.push_back({FoundKind::obstacle, bar.get(), {bar->a, bar->b}, 6});
        const Vec3 middle = random.vector(80), half = glm::abs(random.vector(15)) + 2.0;
        parts.push_back({FoundKind::obstacle,
                         physics.add(Box{middle - half, middle + half}).get(),
                         {middle, half},
                         0,
                         glm::angleAxis(0.0, Vec3(1, 0, 0))});
        std::vector<Vec3> vertices(9, Vec3(0));
        const auto scatter = [&] {
            for (std::size_t i = 0; i < 9; ++i)
                vertices[i] = i % 3 == 0 ? random.vector(60) : vertices[i - 1] + random.vector(50);
        };
        scatter();
        const auto mesh = physics.add(MeshObstacle{vertices, {0, 1, 2, 3, 4, 5, 6, 7, 8}});
        scatter();
        mesh->setVertices(vertices);
        mesh->position = random.vector(20);
        mesh->angle = 1;
        mesh->thickness = 2;
        for (Vec3& vertex : vertices)
            vertex = glm::angleAxis(1.0, mesh->axis) * vertex + mesh->position;
        for (std::size_t i = 0; i < 9; i += 3)
            parts.push_back({FoundKind::obstacle,
                             mesh.get(),
                             {vertices[i], vertices[i + 1], vertices[i + 2]},
                             1});
    }

    [[nodiscard]] const void* identityOf(const Found& found) const {
        for (const Triangle& triangle : cloth.triangles) {
            const auto [a, b, c] = triangle.corners;
            if (found.corners ==
                std::array{cloth.particles[a], cloth.particles[b], cloth.particles[c]})
                return &triangle;
        }
        if (found.spring) return found.spring.get();
        if (found.rod) return found.rod.get();
        return found.obstacle ? static_cast<const void*>(found.obstacle.get())
                              : found.particle.get();
    }
    template <class Holds>
    void checkSame(const std::vector<Found>& all, const Holds& holds) const {
        std::set<std::pair<FoundKind, const void*>> given, wanted;
        for (const Found& found : all) given.insert({found.kind, identityOf(found)});
        for (const Part& part : parts) {
            if (holds(part)) wanted.insert({part.kind, part.identity});
        }
        CHECK((given == wanted && given.size() == all.size()));
    }
};

TEST_CASE("rays, points and boxes find what brute force does") {
    int hits = 0;
    std::size_t found = 0;
    for (unsigned seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Clutter scene(random);
        const Finder finder(scene.physics, {scene.cloth});
        for (int i = 0; i < 25; ++i) {
            const Vec3 point = random.vector(100), size = glm::abs(random.vector(60));
            const double radius = i % 2 == 0 ? 0 : random.between(0, 8);
            const PointerRay ray(point, random.vector(40) - point);
            std::optional<double> first;
            for (const Part& part : scene.parts) {
                if (const auto own = part.hitBy(ray, radius); own && (!first || *own < *first))
                    first = own;
            }
            const auto hit = finder.firstAlong(ray, radius);
            REQUIRE(hit.has_value() == first.has_value());
            if (hit) CHECK(hit->distance == about(first.value_or(0), 1e-6));
            hits += hit ? 1 : 0;
            scene.checkSame(finder.at(point, 5 * radius),
                            [&](const Part& part) { return part.distanceTo(point) <= 5 * radius; });
            if (i % 3 != 0) continue;
            const std::vector<Found> inside = finder.inBox(point + size, point - size);
            scene.checkSame(inside, [&](const Part& part) {
                return part.reachesInto(point - size, point + size);
            });
            found += inside.size();
        }
    }
    CHECK((hits > 60 && found > 150));
}

TEST_CASE("in 2D a ray meets links that have no thickness, and walls") {
    ParticleSystem physics;
    const auto room = physics.add(Bounds{{0, 0, 0}, {200, 100, 0}});
    const auto eye = physics.makeParticle(1, 20, 50);
    eye->radius = 5;
    const auto spring =
        physics.makeSpring(physics.makeParticle(1, 90, 20), physics.makeParticle(1, 120, 60), 1, 1);
    const Finder finder(physics);
    const PointerRay ray(eye->position, {3, 0, 0});
    const Found link = finder.firstAlong(ray).value_or(Found{});
    CHECK((link.kind == FoundKind::spring && link.spring == spring && link.particle == spring->b));
    CHECK(link.distance == about(92.5, 1e-8));
    CHECK(glm::distance(link.normal, Vec3(-0.8, 0.6, 0)) < 1e-4);
    const Found wall =
        finder.firstAlong(ray, 0, [](const Found& each) { return !each.spring; }).value_or(Found{});
    CHECK((wall.obstacle == room && wall.normal == Vec3(-1, 0, 0)));
    CHECK(wall.position.x == about(200, 1e-8));
    CHECK(finder.inBox({100, 39.9, 0}, {110, 40, 0}).size() == 1);
    CHECK(finder.inBox({100, 46.7, 0}, {110, 80, 0}).empty());
    CHECK(finder.at({-1, -1, 0}).size() == 1);
    CHECK(finder.inBox(Vec3(-1e300), Vec3(1e300)).size() == 5);
}

TEST_CASE("a body is found once, even between its particles, and not where it is hollow") {
    ParticleSystemF physics;
    const std::vector<std::vector<Vec2>> ring = {{{0, 0}, {90, 0}, {90, 90}, {0, 90}},
                                                 {{30, 30}, {60, 30}, {60, 60}, {30, 60}}};
    const ShapeF soft = makeBody(physics, ring, 15, Stuff::jelly());
    const RigidBodyF rigid = makeRigid(physics, Form::outlines(ring));
    rigid.setPosition({245, 45, 0});
    const FinderF finder(physics);
    for (const auto& [shape, x] : {std::pair<const ShapeF*, double>(&soft, 0), {&rigid, 200}}) {
        const std::vector<FoundF> found = finder.at({x + 13, 47, 0});
        REQUIRE(!found.empty());
        CHECK((found[0].kind == FoundKind::body && found[0].isPartOf(*shape)));
        CHECK(finder.at({x + 45, 45, 0}).empty());
        const FoundF side = finder.firstAlong({{x + 45, 41, 0}, {1, 0, 0}}).value_or(FoundF{});
        CHECK((side.kind == FoundKind::body && side.isPartOf(*shape)));
        CHECK(side.distance == about(15, 0.07));
    }
}

TEST_CASE("a finder knows a cloth of stuff, a jelly and a bitmap, and leaves out what is torn") {
    ParticleSystem physics;
    const Shape cloth = makeCloth(physics, {{0, 0, 50}, {100, 0, 0}, {0, 100, 0}, 2, 2});
    const PointerRay ray({20, 45, 0}, {0, 0, 1});
    CHECK(Finder(physics).firstAlong(ray).value_or(Found{}).kind == FoundKind::triangle);
    CHECK(Finder(physics, {cloth}).inBox({19, 44, 0}, {21, 46, 0}).size() == 1);
    for (const auto& spring : cloth.springs) physics.remove(spring);
    CHECK(!Finder(physics).firstAlong(ray));

    const std::vector<Vec3> corners = {{300, 0, 0}, {390, 0, 0}, {300, 90, 0}, {300, 0, 90}};
    const Shape jelly =
        makeJelly(physics, corners, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}, Stuff::jelly(), 30);
    CHECK(Finder(physics).at({320, 21, 22}).at(0).isPartOf(jelly));

    const auto blot = physics.add(BitmapObstacle{2, 1, 100});
    blot->position = {500, 0, 0};
    blot->setPixels({0, 255});
    const Finder finder(physics);
    CHECK(finder.at({650, 50, 7}).at(0).obstacle == blot);
    CHECK(finder.at({550, 50, 0}).empty());
    CHECK(finder.firstAlong({{450, 50, 0}, {1, 0, 0}}).value_or(Found{}).distance ==
          about(150, 1e-3));
    CHECK(!finder.firstAlong({{650, 50, 0}, {1, 0, 0}}));
}

TEST_CASE("a finder refuses bad questions, and outlasts its system") {
    std::optional<ParticleSystem> physics(std::in_place);
    ParticleSystem other;
    physics->makeParticle(1, 5, 0)->radius = 1;
    physics->makeParticle()->position.x = support::nan;
    physics->add(Sphere{{20, 0, 0}, 2});
    const Finder finder(*physics);
    CHECK_NAMES("point", finder.at({support::nan, 0, 0}));
    CHECK_NAMES("radius", finder.at({0, 0, 0}, -1));
    CHECK_NAMES("opposite", finder.inBox({0, 0, 0}, {infinity, 0, 0}));
    CHECK_NAMES("another system", Finder(*physics, {makeChain(other, {0, 0, 0}, {9, 0, 0}, 2)}));
    physics.reset();
    CHECK(finder.at({10, 0, 0}, 10).size() == 2);
}

TEST_CASE("a camera's ray meets a flat body where it is drawn") {
    ParticleSystem physics;
    const RigidBody box = makeRigid(physics, Form::box({100, 300, 0}, {40, 40, 0}));
    const Finder finder(physics);
    const auto hit = finder.firstAlong({{55, 300, -500}, {0.1, 0, 1}});
    REQUIRE(hit.has_value());
    CHECK(hit->isPartOf(box));
    CHECK(glm::distance(hit->position, Vec3(105, 300, 0)) < 1e-6);
    CHECK(!finder.firstAlong({{0, 300, -500}, {40, 0, 500}}));
}

TEST_CASE("a ray that starts in a soft body passes its links too") {
    ParticleSystem physics;
    makeBody(physics, {{{0, 0}, {60, 0}, {60, 60}, {0, 60}}}, 10);
    physics.makeParticle(1, 200, 31)->radius = 5;
    CHECK(Finder(physics).firstAlong({{21, 31, 0}, {1, 0, 0}}).value().distance ==
          about(174, 1e-6));
}

}  // namespace finder_tests
