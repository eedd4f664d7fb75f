// An animation as one mesh and a point cache.

#include <cstring>
#include <sstream>

#include "tests/support/files.hpp"
#include "tests/support/refusals.hpp"

namespace animating {
namespace {

using traer::Animation, traer::Figure, traer::Vec3;

/// The two files, read as Blender reads them.
struct Exported {
    std::string mesh, cache;

    explicit Exported(const Animation& animation, const traer::ObjOptions& options = {}) {
        std::ostringstream meshStream, cacheStream;
        exportAnimation(animation, meshStream, cacheStream, options);
        mesh = meshStream.str();
        cache = cacheStream.str();
    }

    [[nodiscard]] std::uint32_t word(std::size_t index) const {
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < 4; ++i)
            value = value << 8U | static_cast<unsigned char>(cache.at(4 * index + i));
        return value;
    }
    [[nodiscard]] Vec3 position(std::size_t frame, std::size_t vertex) const {
        const std::size_t at = 2 + word(0) + 3 * (frame * word(1) + vertex);
        const std::uint32_t words[] = {word(at), word(at + 1), word(at + 2)};
        float numbers[3];
        std::memcpy(numbers, words, sizeof words);
        return {numbers[0], numbers[1], numbers[2]};
    }
    [[nodiscard]] std::size_t count(const std::string& statement) const {
        std::istringstream lines(mesh);
        std::size_t found = 0;
        for (std::string line; std::getline(lines, line);)
            found += line.rfind(statement + ' ', 0) == 0 ? 1U : 0U;
        return found;
    }
};

Figure dotAt(double x) { return Figure().addDots({{x, 2, -0.5}}); }

}  // namespace

TEST_CASE("a point cache has the bytes of an MDD file") {
    const Exported files(Animation().add(dotAt(1)).add(dotAt(-2)));
    const std::vector<std::uint32_t> words = {2,           1,           0,           0x3C88'8889,
                                              0x3F80'0000, 0x4000'0000, 0xBF00'0000, 0xC000'0000,
                                              0x4000'0000, 0xBF00'0000};
    REQUIRE(files.cache.size() == 4 * words.size());
    for (std::size_t i = 0; i < words.size(); ++i) CHECK(files.word(i) == words[i]);
    CHECK(support::contains(files.mesh, "v 1 2 -0.5\n"));
}

TEST_CASE_TEMPLATE("an animation has each vertex of each frame, in one object", T, float, double) {
    traer::BasicParticleSystem<T> physics, loose;
    const auto cloth = makeCloth(physics, {{0, 0, 0}, {90, 0, 0}, {0, 70, 9}, 5, 4}, {});
    makeChain(loose, {0, 0, 0}, {9, 1, 0}, 3, {});
    loose.makeParticle(1, 0, 0);
    support::Random random(1);
    Animation animation;
    std::vector<Vec3> expected;
    for (int frame = 0; frame < 7; ++frame) {
        for (auto* system : {&physics, &loose}) {
            for (auto& p : system->particles()) {
                p->position = random.vector<T>(100);
                expected.push_back(Vec3(p->position) * Vec3(0.01, -0.01, -0.01));
            }
        }
        animation.add(Figure().add(cloth, "cloth").add(loose));
    }
    const Exported files(animation, {true, 0.01});
    CHECK(animation.frameCount() == 7);
    CHECK(files.cache.size() == 8 + 7 * (4 + 12 * 25));
    CHECK(files.count("o") == 1);
    CHECK(files.count("v") == 25);
    CHECK(files.count("f") == 2 * 4 * 3);
    CHECK(files.count("l") == 3 + 1);  // Blender would drop the free particle without its own.
    CHECK(files.count("vn") + files.count("p") == 0);
    for (std::size_t i = 0; i < expected.size(); ++i)
        CHECK(glm::distance(files.position(i / 25, i % 25), expected[i]) < 2e-7);
}

TEST_CASE("what has torn by an animation's last frame is not in its mesh") {
    traer::ParticleSystem physics;
    const auto cloth = makeCloth(physics, {{0, 0, 0}, {8, 0, 0}, {0, 8, 0}, 3, 3}, {});
    Animation animation;
    animation.add(cloth);
    cloth.at(2, 0)->position.z = 5;
    physics.remove(cloth.at(2, 0));  // A corner of one triangle.
    const Exported files(animation.add(cloth));
    CHECK(files.count("v") == 9);
    CHECK(files.count("f") == 7);
    CHECK(support::contains(files.mesh, "v 8 0 0\n"));
    CHECK(files.position(1, 2) == Vec3(8, 0, 5));
}

TEST_CASE("ends that meet in some frames stay apart in an animation") {
    Animation animation;
    for (const double gap : {0.0, 1.0, 0.0})
        animation.add(
            Figure().addLines({{0, 0, 0}, {4, 0, 0}, {4, gap, 0}, {9, 0, 0}}, {0, 1, 2, 3}));
    const Exported files(animation);
    CHECK(files.count("v") == 4);
    CHECK(files.position(1, 1) == Vec3(4, 0, 0));
    CHECK(files.position(1, 2) == Vec3(4, 1, 0));
}

TEST_CASE("a frame that an animation refuses changes nothing") {
    Animation animation;
    CHECK_NAMES("no vertices", animation.add(Figure()));
    CHECK_NAMES("no frames", Exported(animation));
    const Exported before(animation.add(dotAt(1)));
    CHECK_NAMES("frame 1 has 2 vertices in part 1, but the first has 1",
                animation.add(Figure().addPath({{0, 0, 0}, {1, 1, 1}})));
    CHECK_NAMES("2 parts", animation.add(dotAt(1).addDots({{0, 0, 0}})));
    CHECK_NAMES("a position", animation.add(dotAt(support::nan)));
    CHECK_NAMES("a position", animation.add(dotAt(1e39)));
    animation.byteLimit = 39;
    CHECK_NAMES("40 bytes, but byteLimit is 39", animation.add(dotAt(2)));
    const Exported after(animation);
    CHECK(after.mesh + after.cache == before.mesh + before.cache);
    animation.byteLimit = 40;
    CHECK(Exported(animation.add(dotAt(2))).cache.size() == 40);
}

TEST_CASE("an animation replaces both of its files or neither") {
    const support::Scratch folder;
    const Animation animation = Animation().add(dotAt(1)).add(dotAt(1e30));
    exportAnimation(animation, folder / "a");
    exportAnimation(animation, folder / "a.obj");
    CHECK(folder.fileCount() == 2);
    CHECK_NAMES("scale", exportAnimation(animation, folder / "a", {false, 0}));
    CHECK_NAMES("times the scale", exportAnimation(animation, folder / "a", {false, 1e9}));
    CHECK(support::readWhole(folder / "a.obj") == Exported(animation).mesh);
    CHECK(support::readWhole(folder / "a.mdd") == Exported(animation).cache);

    for (const auto& [old, blocked] : {std::pair("b.obj", "b.mdd"), std::pair("c.mdd", "c.obj")}) {
        support::writeWhole(folder / old, "old");
        std::filesystem::create_directory(folder / blocked);
        const std::string path = folder / std::string(1, old[0]);
        CHECK(support::fileErrorOf([&] { exportAnimation(animation, path); }));
        CHECK(support::readWhole(folder / old) == "old");
    }
    CHECK(folder.fileCount() == 6);
}

}  // namespace animating
