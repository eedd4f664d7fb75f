// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/volume_samples.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "traer/bodies/soft_solid.hpp"

namespace traer::detail {
namespace {

/// How many parts of each of a simplex's corners a point is made of.
using CornerParts = std::array<int, 4>;

/// The points of a simplex, each with its share by the trapezoid rule.
std::vector<std::pair<CornerParts, double>> pointsOfSimplex(int corners, int parts) {
    // On no side, one, two or three, about this much of the space round a point is inside.
    constexpr double inside[] = {1, 1.0 / 2, 1.0 / 6, 1.0 / 24};
    std::vector<std::pair<CornerParts, double>> points;
    double sum = 0;
    for (int b = 0; b <= parts; ++b) {
        for (int c = 0; c <= (corners > 2 ? parts - b : 0); ++c) {
            for (int d = 0; d <= (corners > 3 ? parts - b - c : 0); ++d) {
                const CornerParts own = {parts - b - c - d, b, c, d};
                points.emplace_back(own, inside[std::count(own.begin(), own.begin() + corners, 0)]);
                sum += points.back().second;
            }
        }
    }
    for (auto& point : points) point.second /= sum;
    return points;
}

/// The length of a segment, the area of a triangle or the volume of a tetrahedron.
double measureOfSimplex(const SoftSolid& solid, const Cell& rows, int corners) {
    const auto edge = [&](std::size_t k) {
        return solid.placeOf(rows[k]) - solid.placeOf(rows[0]);
    };
    if (corners == 2) return length(edge(1));
    const Xyz normal = cross(edge(1), edge(2));
    return corners == 3 ? length(normal) / 2 : std::abs(dot(normal, edge(3))) / 6;
}

/// It gives each point one sample, however many simplices share that.
class SampleMerger {
public:
    std::vector<VolumeSample> samples;

    VolumeSample& at(const Cell& rows, const CornerParts& own, int parts) {
        Key key{};
        for (std::size_t k = 0; k < 4; ++k) {
            if (own[k] > 0) key[k] = {own[k], rows[k]};
        }
        std::sort(key.rbegin(), key.rend());
        const auto [found, isNew] = indexOf_.try_emplace(key, samples.size());
        if (!isNew) return samples[found->second];
        VolumeSample& sample = samples.emplace_back();
        for (std::size_t k = 0; k < 4; ++k) {
            sample.rows[k] = key[key[k].first > 0 ? k : 0].second;
            sample.weights[k] = static_cast<double>(key[k].first) / parts;
        }
        return sample;
    }

private:
    /// Parts and rows, with the most parts first.
    using Key = std::array<std::pair<int, std::uint32_t>, 4>;

    std::map<Key, std::size_t> indexOf_;
};

}  // namespace

std::vector<VolumeSample> volumeSamplesOf(const SoftSolid& solid, int parts) {
    const int corners = solid.isFlat ? 3 : 4;
    const auto inCell = pointsOfSimplex(corners, parts),
               onFace = pointsOfSimplex(corners - 1, parts);
    SampleMerger merger;
    for (const Cell& cell : solid.cells) {
        const double volume = measureOfSimplex(solid, cell, corners);
        for (const auto& [own, share] : inCell)
            merger.at(cell, own, parts).volume += share * volume;
    }
    for (const Corners& face : solid.faces) {
        const Cell rows = {face[0], face[1], face[2], 0};
        const double surface = measureOfSimplex(solid, rows, corners - 1);
        for (const auto& [own, share] : onFace)
            merger.at(rows, own, parts).surface += share * surface;
    }
    return std::move(merger.samples);
}

}  // namespace traer::detail
