// OBJ and SVG, and what other programs make of them.

#include <cstdio>
#include <locale>
#include <map>
#include <set>
#include <sstream>

#include "tests/support/files.hpp"
#include "tests/support/refusals.hpp"

#ifdef TRAER_DRAW_SVG
#include <tiny_obj_loader.h>
#endif

namespace {

std::string objOf(const traer::Figure& figure, const traer::ObjOptions& options = {}) {
    std::ostringstream text;
    exportObj(figure, text, options);
    return text.str();
}

std::string svgOf(const traer::Figure& figure, const traer::SvgOptions& options = {}) {
    std::ostringstream text;
    exportSvg(figure, text, options);
    return text.str();
}

std::size_t timesIn(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
    return count;
}

/// A page on which a unit is a millimetre.
traer::SvgOptions plainPage() {
    return {{100, 100}, 0, 2, traer::SvgOptions::View{{0, 0}, {100, 100}}};
}

const char* const awkwardName = "<b>&\"]]>\nv 9 9 9\r\x01\xFF Gr\xC3\xBCn \\";

}  // namespace

TEST_CASE("links are joined into the fewest paths that draw each once") {
    for (unsigned seed = 0; seed < 200; ++seed) {
        support::Random random(seed);
        const std::uint32_t count = 2 + seed % 17;
        std::vector<std::uint32_t> links;
        for (std::uint32_t i = 1; i < count; ++i)
            links.insert(links.end(), {i, static_cast<std::uint32_t>(random.below(i))});
        for (unsigned i = 0; i < 2 * (seed % 23); ++i)
            links.push_back(static_cast<std::uint32_t>(random.below(count)));
        std::map<std::pair<std::uint32_t, std::uint32_t>, int> wanted, drawn;
        for (std::size_t i = 0; i < links.size(); i += 2) {
            if (links[i] != links[i + 1]) wanted[std::minmax(links[i], links[i + 1])] = 1;
        }
        std::vector<bool> isOdd(count);
        for (const auto& each : wanted) {
            isOdd[each.first.first].flip();
            isOdd[each.first.second].flip();
        }
        const auto paths = traer::detail::joinIntoPaths(links, count);
        for (const auto& path : paths) {
            for (std::size_t i = 1; i < path.size(); ++i)
                ++drawn[std::minmax(path[i - 1], path[i])];
        }
        CHECK(drawn == wanted);
        // Euler's count, for a connected graph.
        CHECK(static_cast<std::ptrdiff_t>(paths.size()) ==
              std::max<std::ptrdiff_t>(1, std::count(isOdd.begin(), isOdd.end(), true) / 2));
    }
}

TEST_CASE("an SVG has a system's links and loose particles, cut to the view") {
    traer::ParticleSystem physics;
    const auto chain = makeChain(physics, {10, 50, 0}, {170, 50, 0}, 4, {});
    physics.makeParticle(1, 30, 20)->radius = 5;
    physics.makeSpring(chain.particles[0], physics.makeParticle(1, 500, 0), 1, 0)->on = false;
    const std::string svg = svgOf(physics, plainPage());
    CHECK(support::contains(svg,
                            "points=\"10.000,50.000 50.000,50.000 90.000,50.000 100.000,50.000\""));
    CHECK(support::contains(svg, "<circle cx=\"30.000\" cy=\"20.000\" r=\"5.000\"/>"));
    CHECK(timesIn(svg, "<polyline") + timesIn(svg, "<circle") == 2);
    // With no view it fills the page's width, up to the margins.
    CHECK(support::contains(svgOf(chain), "\"10.000,105.000 79.250,105.000 148.500,105.000"));
    CHECK(timesIn(svgOf(traer::Figure().addPath({{3, 3, 0}, {3, 3, 5}})), "nan") == 0);
}

TEST_CASE("a loop is a path that closes") {
    const std::vector<traer::Vec2> corners = {{0, 0}, {9, 0}, {0, 9}};
    const auto pointsIn = [](const traer::Figure& figure) {
        const std::string svg = svgOf(figure);
        return timesIn(svg.substr(svg.find("<polyline")), ",");
    };
    CHECK(pointsIn(traer::Figure().addPath(corners)) == 3);
    CHECK(pointsIn(traer::Figure().addLoop(corners)) == 4);
}

TEST_CASE("an SVG of a cloth whose springs are all off has no lines") {
    traer::ParticleSystem physics;
    const auto cloth = makeCloth(physics, {{0, 0, 0}, {20, 0, 0}, {0, 20, 0}, 3, 3}, {1, 0});
    for (const auto& spring : cloth.springs) spring->on = false;
    CHECK(timesIn(svgOf(cloth), "<poly") == 0);
}

TEST_CASE("exports are the same in any locale") {
    struct Commas : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] char do_thousands_sep() const override { return '.'; }
        [[nodiscard]] std::string do_grouping() const override { return "\1"; }
    };
    traer::ParticleSystem physics;
    const auto cloth = makeCloth(physics, {{1000.5, 0, 0}, {90, 0, 0}, {0, 70, 9}, 5, 4}, {});
    const std::string plain = objOf(cloth) + svgOf(cloth);
    const std::locale usual = std::locale::global(std::locale(std::locale::classic(), new Commas));
    const std::string local = objOf(cloth) + svgOf(cloth);
    std::locale::global(usual);
    CHECK(local == plain);
    CHECK(support::contains(plain, "v 1000.5 0 0\n"));
}

TEST_CASE("a figure refuses what could not be written, and a path keeps what it had") {
    const std::vector<traer::Vec2> two = {{0, 0}, {1, 1}};
    traer::Figure figure;
    CHECK_NAMES("an index", figure.addLines(two, {0, 2}));
    CHECK_NAMES("three indices", figure.addMesh(two, {0, 1}));
    CHECK_NAMES("texture coordinates", figure.addMesh(two, {0, 1, 1}, "", {{0, 0}}));
    CHECK_NAMES("a position", figure.addPath({{0, support::nan, 0}}));
    CHECK_NAMES("a radius", figure.addDots(two, {-1}));
    CHECK(objOf(figure).empty());

    const support::Scratch folder;
    support::writeWhole(folder / "old", "old");
    CHECK_NAMES("scale", exportObj(figure, folder / "old", {false, 0}));
    CHECK_NAMES("margin", exportSvg(figure, folder / "old", {{100, 100}, 50}));
    CHECK(support::readWhole(folder / "old") == "old");
    CHECK(support::fileErrorOf([&] { exportSvg(figure, folder / "none/a.svg"); }));
}

// Blender 3.4 takes two vertices of an `l`, has no `p`, drops a vertex that no `f` or `l` of its
// object names, and stops at a line of 64 KiB.
TEST_CASE("all of an OBJ is within what Blender reads") {
    traer::ParticleSystem physics, other;
    makeGrid(physics, {{0, 0, 0}, {90, 0, 0}, {0, 90, 0}, 128, 128}, {});
    for (int i = 0; i < 100; ++i) physics.makeParticle(1, i, -9);
    const auto torn = makeCloth(other, {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 3, 3}, {});
    other.remove(torn.at(1, 0));
    traer::Figure figure;
    figure.title = std::string(60'000, 't');
    figure.add(physics).add(torn).addDots({{1, 2, 3}, {4, 5, 6}}).addLines({{0, 0, 0}}, {0, 0});

    std::set<std::size_t> named;
    std::size_t vertices = 0, edges = 0, longest = 0;
    std::istringstream lines(objOf(figure));
    for (std::string line, word; std::getline(lines, line);) {
        longest = std::max(longest, line.size());
        std::istringstream words(line);
        words >> word;
        const std::size_t corners = word == "l" ? 2 : word == "f" ? 3 : 0;
        if (word == "v") ++vertices;
        std::set<std::size_t> own;
        for (std::size_t i = 0; i < corners && words >> word; ++i) own.insert(std::stoul(word));
        if (own.size() == 2) ++edges;
        named.merge(own);
    }
    CHECK(vertices == 128 * 128 + 100 + 9 + 2 + 1);
    CHECK(named.size() == vertices);
    CHECK(edges == 2 * 128 * 127);
    CHECK(longest < 65'536);
    figure.title += 't';
    CHECK_NAMES("title", objOf(figure));
}

#ifdef TRAER_DRAW_SVG
TEST_CASE("tinyobjloader reads an OBJ back equal, without the torn triangles") {
    traer::ParticleSystemF physics;
    const auto chain = makeChain(physics, {0, 0, 0}, {9, 1, 0}, 3, {});
    const auto cloth = makeCloth(physics, {{0.1, 0, 0}, {90, 0, 0}, {0, 70, 9}, 5, 4}, {});
    support::Random random(1);
    for (auto& p : physics.particles()) p->position += random.vector<float>(3);
    physics.remove(cloth.springs[3]);
    traer::Figure figure;
    figure.title = awkwardName;
    figure.add(chain, awkwardName).add(cloth, "red curtain");

    tinyobj::ObjReader reader;
    REQUIRE(reader.ParseFromString(objOf(figure), ""));
    CHECK(reader.Warning().empty());
    const tinyobj::attrib_t& numbers = reader.GetAttrib();
    const auto at = [](const auto& list, int i) {
        const auto* const row = &list.at(3 * static_cast<std::size_t>(i));
        return glm::vec3(row[0], row[1], row[2]);
    };
    REQUIRE(reader.GetShapes().size() == 3);
    CHECK(reader.GetShapes()[2].name == "loose");  // The corner that has lost its triangles.
    CHECK(numbers.vertices.size() == 3 * physics.particles().size());
    const tinyobj::shape_t &line = reader.GetShapes()[0], &mesh = reader.GetShapes()[1];
    CHECK(mesh.name == "red curtain");
    REQUIRE(line.lines.indices.size() == 6);
    for (std::size_t i = 0; i < 6; ++i)
        CHECK(at(numbers.vertices, line.lines.indices[i].vertex_index) ==
              chain.particles[(i + 1) / 2]->position);

    const std::vector<std::uint32_t> whole = cloth.triangleIndices();
    CHECK(whole.size() < 3 * cloth.triangles.size());
    REQUIRE(mesh.mesh.indices.size() == whole.size());
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const tinyobj::index_t corner = mesh.mesh.indices[i];
        const std::uint32_t column = whole[i] % 5, row = whole[i] / 5;
        const auto* const uv =
            &numbers.texcoords.at(2 * static_cast<std::size_t>(corner.texcoord_index));
        CHECK(at(numbers.vertices, corner.vertex_index) == cloth.particles[whole[i]]->position);
        CHECK(glm::distance(at(numbers.normals, corner.normal_index), cloth.normals()[whole[i]]) <
              1e-6);
        CHECK(glm::distance(traer::Vec2(uv[0], uv[1]), traer::Vec2(column / 4.0, 1 - row / 3.0)) <
              1e-7);
    }
    CHECK(support::contains(objOf(traer::Figure().addPath({{1, 2, 3}}), {true, 2}), "v 2 -4 -6\n"));
}

TEST_CASE("librsvg draws an SVG, whatever its names") {
    traer::ParticleSystem physics;
    traer::Figure figure;
    figure.title = awkwardName;
    figure.add(makeGrid(physics, {{10, 10, 0}, {80, 0, 0}, {0, 80, 0}, 5, 5}, {}), awkwardName);
    const support::Scratch folder;
    exportSvg(figure, folder / "grid.svg", plainPage());
    CHECK(support::contains(support::readWhole(folder / "grid.svg"), "Gr\xC3\xBCn"));
    const std::string command = TRAER_DRAW_SVG " -w 100 -h 100 -b white '" + folder / "grid.svg" +
                                "' | " TRAER_MAGICK " - -depth 8 'gray:" + folder / "grid" + "'";
    REQUIRE(std::system(command.c_str()) == 0);  // NOLINT(cert-env33-c,concurrency-mt-unsafe)
    const std::string pixels = support::readWhole(folder / "grid");
    REQUIRE(pixels.size() == 10'000);
    int wrong = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const auto isWithin = [](std::size_t n) { return n >= 9 && n <= 90; };
        const auto isOnLine = [](std::size_t n) { return n % 20 == 9 || n % 20 == 10; };
        const bool isInked =
            isWithin(i % 100) && isWithin(i / 100) && (isOnLine(i % 100) || isOnLine(i / 100));
        wrong += isInked == (static_cast<unsigned char>(pixels[i]) < 128) ? 0 : 1;
    }
    CHECK(wrong == 0);
}
#endif
