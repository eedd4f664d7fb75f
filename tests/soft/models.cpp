// Meshes as model files have them: with seams, holes, mixed winding and triangles of no size.

#include "tests/support/soft_scenes.hpp"

namespace model_tests {

using namespace traer;
using namespace support;

struct Model {
    std::vector<glm::vec3> vertices;
    std::vector<std::size_t> indices;
};

constexpr std::size_t around = 12, down = 8;

/// A ball as three.js makes one: a grid whose sides meet, and whose first and last rows are the
/// poles. Only rounding parts the vertices there.
Model globe(double radius, const Vec3& centre = Vec3(0)) {
    Model model;
    for (std::size_t i = 0; i < (around + 1) * (down + 1); ++i) {
        const std::size_t column = i % (around + 1), row = i / (around + 1);
        const double u = 2 * pi * static_cast<double>(column) / around;
        const double v = pi * static_cast<double>(row) / down;
        model.vertices.emplace_back(centre + radius * Vec3(std::cos(u) * std::sin(v), std::cos(v),
                                                           std::sin(u) * std::sin(v)));
        const std::size_t above = i - around - 1;
        if (column > 0 && row > 0)
            model.indices.insert(model.indices.end(), {above - 1, above, i, above - 1, i, i - 1});
    }
    return model;
}

/// With three vertices of its own for each triangle, as in an STL file.
Model asList(const Model& model) {
    Model list;
    for (const std::size_t index : model.indices) {
        list.indices.push_back(list.vertices.size());
        list.vertices.push_back(model.vertices[index]);
    }
    return list;
}

Model withMixedWinding(Model model, unsigned seed) {
    Random random(seed);
    for (std::size_t i = 0; i < model.indices.size(); i += 3) {
        if (random.below(3) == 0) std::swap(model.indices[i], model.indices[i + 1]);
    }
    return model;
}

TEST_CASE("vertices that coincide share a particle, in any unit") {
    constexpr std::size_t corners = around * (down - 1) + 2, faces = 2 * around * (down - 1);
    for (const double radius : {1e-4, 1.0, 1e5}) {
        for (const Model& model : {globe(radius), asList(globe(radius, Vec3(9 * radius)))}) {
            ParticleSystem physics;
            const Shape ball = makeMesh(physics, model.vertices, model.indices, {});
            CHECK(physics.particles().size() == corners);
            CHECK(physics.springs().size() == corners + faces - 2);  // Euler's formula.
            CHECK(ball.welded().particles.size() == corners);
            CHECK(ball.welded().triangles.size() == faces);
            REQUIRE(ball.particles.size() == model.vertices.size());
            for (std::size_t i = 0; i < model.vertices.size(); ++i)
                CHECK(glm::distance(ball.particles[i]->position, Vec3(model.vertices[i])) <
                      1e-5 * radius);
            const std::vector<std::uint32_t> drawn = ball.triangleIndices();
            CHECK(std::vector<std::size_t>(drawn.begin(), drawn.end()) == model.indices);

            makeMesh(physics, model.vertices, model.indices, {}, Seams::open);
            CHECK(physics.particles().size() == corners + model.vertices.size());
        }
    }
}

TEST_CASE("normals point out of a ball, across its seams and whatever its winding") {
    for (unsigned seed = 0; seed < 10; ++seed) {
        ParticleSystem physics;
        const Model model = withMixedWinding(seed % 2 == 0 ? globe(1) : asList(globe(1)), seed);
        const Shape ball = makeMesh(physics, model.vertices, model.indices, {});
        const std::vector<Vec3> normals = ball.normals();
        for (std::size_t i = 0; i < normals.size(); ++i)
            CHECK(glm::dot(normals[i], ball.particles[i]->position) > 0.99);
    }
}

TEST_CASE("each side of a two-sided sheet has its own normals") {
    ParticleSystem physics;
    const Model sheet = asList({{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {0, 1, 2, 2, 1, 0}});
    const std::vector<Vec3> normals =
        makeMesh(physics, sheet.vertices, sheet.indices, {}).normals();
    CHECK(physics.springs().size() == 3);
    CHECK(normals[0] == Vec3(0, -1, 0));
    CHECK(normals[5] == Vec3(0, 1, 0));
}

TEST_CASE("every rule takes a list of triangles as it takes the mesh") {
    const auto run = [](const Model& model) {
        ParticleSystem physics = worldOf(steppers::positionBased, 100);
        const Shape ball = makeMesh(physics, model.vertices, model.indices, {1e3, 5, 1, 1});
        ball.particles[0]->fixed = true;
        physics.add(MeshPressure{ball})->inflation = 1.3;
        physics.add(MeshBending{ball, 50});
        physics.add(ShapeMatching{ball.particles, Tuning{1, 0.5}});
        physics.add(Tethers{ball});
        physics.add(ShapeCollisions{ball});
        physics.addForce(Wind{ball, {90, 0, 0}, 0.01});
        playFrames(physics, 30);
        return ball.particles[model.indices[300]]->position;
    };
    const Model model = globe(50);
    const Vec3 end = run(model);
    CHECK(glm::distance(end, Vec3(model.vertices[model.indices[300]])) > 3);
    CHECK(glm::distance(run(asList(model)), end) < 0.1);
}

TEST_STEPPERS("a model with holes and mixed winding keeps its volume under a press", BOTH_KINDS) {
    const Model whole = globe(50, {0, -60, 0});
    Model model = whole;
    for (const std::ptrdiff_t triangle : {150, 101, 100, 40}) {
        const auto first = model.indices.begin() + 3 * triangle;
        model.indices.erase(first, first + 3);
    }
    model.indices.insert(model.indices.end(), {20, 20, 21, 30, 30, 30});
    ParticleSystemF physics = worldOf<float>(stepper, 500);
    ShapeF ball = makeMesh(physics, model.vertices, model.indices, {2e3, 5});
    model = withMixedWinding(model, 1);
    const auto setTriangles = [&](const std::vector<std::size_t>& indices) {
        const std::vector<glm::uint> corners(indices.begin(), indices.end());
        ball.triangles.clear();
        for (std::size_t i = 0; i < corners.size(); i += 3)
            ball.triangles.emplace_back(corners[i], corners[i + 1], corners[i + 2]);
    };
    setTriangles(model.indices);  // As in a shape of a sketch's own, which nothing has turned over.
    physics.add(MeshPressure{ball});
    setTriangles(whole.indices);
    const double volume = volumeOf(ball);
    addFloor(physics, 0.3);
    const auto press = physics.add(Plane{{0, -120, 0}, {0, 1, 0}});
    press->velocity.y = 55;
    for (int i = 0; i < 60; ++i) {
        press->position.y += 55 * frame;
        playFrames(physics, 1);
    }
    CHECK(volumeOf(ball) == about(volume, 0.02));
}

TEST_CASE("each piece of a model holds its own air, and it pushes none of them along") {
    Model model = globe(50);
    const Model small = globe(15, {200, 0, 0});
    const std::size_t whole = model.indices.size();
    for (auto index = small.indices.rbegin(); index != small.indices.rend(); ++index)
        model.indices.push_back(*index + model.vertices.size());  // It is inside out.
    model.vertices.insert(model.vertices.end(), small.vertices.begin(), small.vertices.end());
    model.indices.erase(model.indices.begin() + 300, model.indices.begin() + 303);

    ParticleSystem physics = worldOf(steppers::positionBased, 0);
    physics.drag = 5;
    const Shape both = makeMesh(physics, model.vertices, model.indices, {1e3, 5});
    Shape second = both;
    second.triangles.erase(second.triangles.begin(),
                           second.triangles.begin() + static_cast<std::ptrdiff_t>(whole / 3 - 1));
    const double before = volumeOf(second);
    physics.add(MeshPressure{both})->inflation = 1.5;
    playFrames(physics, 60);
    CHECK(volumeOf(second) == about(1.5 * before, 0.01));
    CHECK(glm::length(momentum(physics)) < 1e-6);
}

TEST_CASE("a model of whole cubes, with slivers on their edges, inflates as one") {
    std::vector<Vec3> vertices;
    for (int cube = 0; cube < 27; ++cube) {
        const glm::ivec3 cell(cube % 3, cube / 3 % 3, cube / 9);
        for (int face = 0; face < 6; ++face) {
            Vec3 corner(cell), across(0), along(0);
            corner[face % 3] += face < 3 ? 1 : 0;
            across[(face + 1) % 3] = along[(face + 2) % 3] = 1;
            if (face >= 3) std::swap(across, along);
            vertices.insert(vertices.end(), {corner, corner + across, corner + across + along,
                                             corner, corner + across + along, corner + along,
                                             corner, corner + across / 2.0, corner + across});
        }
    }
    std::vector<std::size_t> indices(vertices.size());
    std::iota(indices.begin(), indices.end(), 0U);
    ParticleSystem physics = worldOf(steppers::positionBased, 0);
    physics.drag = 5;
    Shape block = makeMesh(physics, vertices, indices, {1e3, 5});
    physics.add(MeshPressure{block})->inflation = 1.3;
    playFrames(physics, 60);
    block.triangles.clear();
    for (glm::uint i = 0; i < vertices.size(); i += 3) {
        if (i % 9 != 6) block.triangles.emplace_back(i, i + 1, i + 2);
    }
    CHECK(volumeOf(block) == about(1.3 * 27, 0.01));
}

}  // namespace model_tests
