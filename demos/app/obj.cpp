#include "demos/app/obj.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace demo {
namespace {

constexpr std::uintmax_t mostMegabytes = 100;
constexpr std::size_t mostTriangles = 500'000;

[[noreturn]] void refuseModel(const std::string& path, const std::string& cause) {
    throw std::runtime_error("cannot use the model " + path + ": " + cause);
}

std::string textOf(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) refuseModel(path, error.message());
    if (size == 0) refuseModel(path, "it is empty");
    if (size > mostMegabytes << 20U)
        refuseModel(path, "it is over " + std::to_string(mostMegabytes) + " MB");
    std::ostringstream text;
    if (!(text << std::ifstream(path, std::ios::binary).rdbuf()))
        refuseModel(path, "it cannot be read");
    // A byte order mark would hide the first vertex.
    return text.str().substr(text.str().rfind("\xEF\xBB\xBF", 0) == 0 ? 3 : 0);
}

/// The format has comments at the ends of lines, and lines that go on after a backslash. The reader
/// knows neither.
std::string withPlainLines(const std::string& text) {
    std::istringstream lines(text);
    std::string plain;
    for (std::string line; std::getline(lines, line);) {
        line.erase(std::min(line.find('#'), line.find_last_not_of("\r \t") + 1));
        const bool goesOn = !line.empty() && line.back() == '\\';
        plain += goesOn ? line.substr(0, line.size() - 1) + ' ' : line + '\n';
    }
    return plain;
}

Model parse(const std::string& path, const std::string& text, bool triangulates) {
    tinyobj::ObjReaderConfig config;
    config.triangulate = triangulates;
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(text, "", config))
        refuseModel(path, reader.Error().substr(0, reader.Error().find('\n')));
    const std::vector<tinyobj::real_t>& numbers = reader.GetAttrib().vertices;
    Model model;
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        model.vertices.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (const tinyobj::index_t& corner : shape.mesh.indices) {
            const auto index = static_cast<std::uint32_t>(corner.vertex_index);
            if (index >= model.vertices.size())
                refuseModel(path, "a face names a vertex that is not among its " +
                                      std::to_string(model.vertices.size()));
            if (!(glm::length(model.vertices[index]) < 1e18F))
                refuseModel(path, "vertex " + std::to_string(index + 1) + " is too far out");
            model.indices.push_back(index);
        }
    }
    return model;
}

}  // namespace

Model loadObj(const std::string& path) {
    const std::string text = withPlainLines(textOf(path));
    // Splitting into triangles passes over a broken face in silence, so look at them whole first.
    static_cast<void>(parse(path, text, false));
    Model model = parse(path, text, true);
    if (model.indices.empty()) refuseModel(path, "it has no faces. Is it an OBJ file?");
    if (model.indices.size() > 3 * mostTriangles)
        refuseModel(path, "it has over " + std::to_string(mostTriangles) + " triangles");
    const glm::vec3 first = model.vertices[model.indices[0]];
    for (const std::uint32_t index : model.indices) {
        if (glm::distance(model.vertices[index], first) > 1e-12F + 1e-5F * glm::length(first))
            return model;
    }
    refuseModel(path, "its faces have no size, or are too far from the origin for theirs");
}

}  // namespace demo
