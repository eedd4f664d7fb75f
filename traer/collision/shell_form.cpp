// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/shell_form.hpp"

#include <algorithm>
#include <cfloat>
#include <numeric>
#include <string>
#include <utility>

#include "traer/base/checks.hpp"
#include "traer/base/finite.hpp"
#include "traer/collision/shell_pieces.hpp"
#include "traer/store/archive.hpp"

namespace traer::detail {
namespace {

SharedVertices checkedVertices(const char* call, std::vector<Xyz> vertices) {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        for (const double part : {vertices[i].x, vertices[i].y, vertices[i].z}) {
            if (!isFiniteNumber(part) || std::abs(part) > FLT_MAX)
                requireFits<float>(call, ("vertex " + std::to_string(i)).c_str(), part);
        }
    }
    return std::make_shared<const std::vector<Xyz>>(std::move(vertices));
}

}  // namespace

void ShellPieces::arrange(BoxTree& boxes, const std::vector<Xyz>& vertices) const {
    std::vector<Xyz> centres;
    centres.reserve(corners.size());
    for (const auto& [a, b, c] : corners)
        centres.push_back(vertices[a] + vertices[b] + vertices[c]);
    boxes.arrange(centres);
}

void ShellPieces::fit(BoxTree& boxes, const std::vector<Xyz>& vertices) const {
    boxes.fit([&](std::uint32_t item) {
        const auto [a, b, c] = corners[item];
        Aabb box = {vertices[a], vertices[a]};
        box.add({vertices[b], vertices[b]});
        box.add({vertices[c], vertices[c]});
        return box;
    });
}

double reachOfVertices(const std::vector<Xyz>& vertices) {
    double squared = 0;
    for (const Xyz& vertex : vertices) squared = std::max(squared, dot(vertex, vertex));
    return std::sqrt(squared);
}

void placeVertices(const ShellForm& form, double share, std::vector<Xyz>& places) {
    places = *form.to;
    for (std::size_t i = 0; i < places.size() && share < 1; ++i)
        places[i] = (*form.from)[i] + (places[i] - (*form.from)[i]) * share;
}

ShellForm::ShellForm(const char* call, std::vector<Xyz> vertices,
                     const std::vector<std::uint32_t>& indices, bool isFlat)
    : from(checkedVertices(call, std::move(vertices))), to(from) {
    auto fresh = std::make_shared<ShellPieces>();
    const std::size_t each = isFlat ? 2 : 3;
    fresh->corners.reserve(indices.size() / each);
    for (std::size_t i = 0; i < indices.size(); i += each)
        fresh->corners.push_back({indices[i], indices[i + 1], indices[i + each - 1]});
    fresh->isFlat = isFlat;
    fresh->made = to;
    fresh->radius = reachOfVertices(*to);
    fresh->arrange(fresh->tree, *to);
    fresh->fit(fresh->tree, *to);
    pieces = std::move(fresh);
}

bool ShellForm::hasSize() const {
    const std::vector<Xyz>& at = *to;
    return std::any_of(pieces->corners.begin(), pieces->corners.end(), [&](const auto& own) {
        return !(at[own[0]] == at[own[1]] && at[own[0]] == at[own[2]]);
    });
}

std::size_t ShellForm::pieceCount() const { return pieces->corners.size(); }

void ShellForm::sendTo(const char* call, std::vector<Xyz> places) {
    if (places.size() != to->size())
        refuse(call, "it has " + std::to_string(to->size()) + " vertices, but was given " +
                         std::to_string(places.size()));
    SharedVertices goal = checkedVertices(call, std::move(places));
    if (done > 0 && done < 1) {
        std::vector<Xyz> reached;
        placeVertices(*this, done, reached);
        from = std::make_shared<const std::vector<Xyz>>(std::move(reached));
    } else if (done >= 1) {
        from = to;
    }
    to = std::move(goal);
    begun = done = 0;
    time_.reset();
    isShared_ = false;
}

void ShellForm::comeFrom(std::vector<Xyz> places) {
    from = std::make_shared<const std::vector<Xyz>>(std::move(places));
    begun = done = 0;
}

void ShellForm::update(double now, int ticksLeft, double share) {
    if (std::exchange(time_, now) == now) return;
    begun = done;
    if (begun >= 1) from = to;
    done += share > 0 ? share : (1 - done) / (isShared_ ? ticksLeft : 1);
    if (!(done < 0.999999)) done = 1;
    isShared_ = isShared_ && ticksLeft > 1;
}

/// A file of version 1 has each piece's own corners.
void ShellForm::describe(const char* call, Archive& archive, bool isFlat) {
    const std::size_t each = isFlat ? 2 : 3;
    std::vector<Xyz> vertices, earlier;
    std::vector<std::uint32_t> indices;
    if (!archive.isLoading()) {
        vertices = *to;
        if (from != to) earlier = *from;
        for (const auto& own : pieces->corners)
            indices.insert(indices.end(), own.data(), own.data() + each);
    }
    if (archive.has("vertices")) {
        archive("vertices", vertices)("indices", indices)("earlier", earlier);
    } else {
        archive("corners", vertices);
        indices.resize(vertices.size());
        std::iota(indices.begin(), indices.end(), 0U);
    }
    archive.require(indices.size() % each == 0 &&
                        indices.size() <= each * static_cast<std::size_t>(shellPieceLimit) &&
                        std::all_of(indices.begin(), indices.end(),
                                    [&](std::uint32_t i) { return i < vertices.size(); }),
                    "its corners make whole pieces");
    archive.require(earlier.empty() || earlier.size() == vertices.size(),
                    "each vertex comes from one place");
    if (archive.isLoading()) {
        *this = ShellForm(call, std::move(vertices), indices, isFlat);
        if (!earlier.empty()) from = checkedVertices(call, std::move(earlier));
    }
    if (archive.has("done")) archive("begun", begun)("done", done)("formTime", time_);
    archive.require(begun >= 0 && begun <= done && done <= 1, "it is on its way");
}

}  // namespace traer::detail
