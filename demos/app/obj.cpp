#include "demos/app/obj.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "demos/app/obj_text.hpp"

namespace demo {
namespace {

constexpr std::uintmax_t mostMegabytes = 100;
constexpr std::size_t mostTriangles = 500'000;

void require(bool holds, const std::string& cause) {
    if (!holds) throw std::runtime_error(cause);
}

std::string textOf(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    require(!error, error.message());
    require(size > 0, "it is empty");
    require(size <= mostMegabytes << 20U, "it is over " + std::to_string(mostMegabytes) + " MB");
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    require(!text.fail(), "it cannot be read");
    return text.str();
}

tinyobj::ObjReader parse(const std::string& text, bool triangulates) {
    tinyobj::ObjReaderConfig config;
    config.triangulate = triangulates;
    tinyobj::ObjReader reader;
    const bool isRead = reader.ParseFromString(text, "", config);
    require(isRead, reader.Error().substr(0, reader.Error().find('\n')));
    return reader;
}

Model modelOf(const tinyobj::ObjReader& reader) {
    const std::vector<tinyobj::real_t>& numbers = reader.GetAttrib().vertices;
    Model model;
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        model.vertices.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (const tinyobj::index_t& corner : shape.mesh.indices) {
            const auto index = static_cast<std::uint32_t>(corner.vertex_index);
            if (index >= model.vertices.size())
                throw std::runtime_error("a face names a vertex that is not among its " +
                                         std::to_string(model.vertices.size()));
            if (!(glm::length(model.vertices[index]) < 1e18F))
                throw std::runtime_error("vertex " + std::to_string(index + 1) + " is too far out");
            model.indices.push_back(index);
        }
    }
    return model;
}

std::size_t unusedVertices(const tinyobj::ObjReader& reader) {
    std::vector<bool> isUsed(reader.GetAttrib().vertices.size() / 3);
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (const auto* list :
             {&shape.mesh.indices, &shape.lines.indices, &shape.points.indices}) {
            for (const tinyobj::index_t& corner : *list) {
                const auto index = static_cast<std::size_t>(corner.vertex_index);
                if (index < isUsed.size()) isUsed[index] = true;
            }
        }
    }
    return static_cast<std::size_t>(std::count(isUsed.begin(), isUsed.end(), false));
}

/// Whether no other triangle shares some edge of the last.
bool endsOnRim(const Model& model) {
    const auto edgeAt = [&](std::size_t i) {
        return std::minmax(model.indices[i], model.indices[i - i % 3 + (i + 1) % 3]);
    };
    const std::size_t last = model.indices.size() - 3;
    std::array<bool, 3> isShared{};
    for (std::size_t i = 0; i < last; ++i) {
        for (std::size_t k = 0; k < 3; ++k)
            isShared[k] = isShared[k] || edgeAt(i) == edgeAt(last + k);
    }
    return isShared != std::array{true, true, true};
}

/// The format marks no end. But vertices come before their faces, so a cut leaves some unused.
/// Whole files have those too, so it takes a second sign: it stops within a line, among vertices,
/// or at a face whose neighbours are yet to come.
void requireWhole(const ObjText& text, const Model& model, std::size_t unused) {
    if (text.lastLine.empty() || unused == 0) return;
    const bool stopsEarly =
        text.lastLine[0] == 'v' || (text.lastLine[0] == 'f' && endsOnRim(model));
    require(text.endsInLineBreak && !(stopsEarly && unused >= 3),
            "it seems to be cut short, as it stops with " + std::to_string(unused) +
                " of its vertices unused. If it is whole, add a last line that says: # end");
}

bool hasSize(const Model& model) {
    const glm::vec3 first = model.vertices[model.indices[0]];
    return std::any_of(model.indices.begin(), model.indices.end(), [&](std::uint32_t index) {
        return glm::distance(model.vertices[index], first) > 1e-12F + 1e-5F * glm::length(first);
    });
}

Model readModel(const std::string& path) {
    const ObjText text = checkedObjText(textOf(path));
    // Splitting into triangles passes over a broken face in silence, so look at them whole first.
    const tinyobj::ObjReader whole = parse(text.statements, false);
    static_cast<void>(modelOf(whole));
    Model model = modelOf(parse(text.statements, true));
    require(!model.indices.empty(), "it has no faces. Is it a whole OBJ file?");
    require(model.indices.size() <= 3 * mostTriangles,
            "it has over " + std::to_string(mostTriangles) + " triangles");
    requireWhole(text, model, unusedVertices(whole));
    require(hasSize(model), "its faces have no size, or are too far from the origin for theirs");
    return model;
}

}  // namespace

Model loadObj(const std::string& path) {
    try {
        return readModel(path);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot use the model " + path + ": " + error.what());
    }
}

}  // namespace demo
