// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/files/shadows.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <tuple>

namespace traer::detail {
namespace {

double longestSideOf(const std::array<Xyz, 3>& corners) {
    const auto& [a, b, c] = corners;
    return std::max({length(b - a), length(c - b), length(a - c)});
}

/// A power of two, which changes no digits.
double scaleToOne(const std::vector<FigurePart>& parts, const Viewpoint& viewpoint) {
    double reach = std::max(1e-300, largestOf(viewpoint.eye.value_or(Xyz{})));
    for (const FigurePart& part : parts) {
        for (const Xyz& vertex : part.vertices) reach = std::max(reach, largestOf(vertex));
    }
    return std::ldexp(1.0, -std::ilogb(reach));
}

/// How far rounding to floats may have moved a point off a piece of a mesh. A mesh of doubles may
/// be finer than that.
double slackOf(const std::array<Xyz, 3>& corners) {
    const auto& [a, b, c] = corners;
    const double reach = std::max({largestOf(a), largestOf(b), largestOf(c)});
    return std::min(2 * double{FLT_EPSILON} * reach, longestSideOf(corners) / 1000);
}

}  // namespace

Shadows::Shadows(const std::vector<FigurePart>& parts, const Viewpoint& viewpoint)
    : scale_(scaleToOne(parts, viewpoint)), viewpoint_(viewpoint) {
    if (viewpoint.eye) viewpoint_.eye = *viewpoint.eye * scale_;
    std::vector<Aabb> boxes;
    std::vector<Xyz> centres;
    std::vector<double> sizes;
    for (const FigurePart& part : parts) {
        const auto corner = [&](std::size_t i) {
            return part.vertices[part.triangles[i]] * scale_;
        };
        for (std::size_t i = 0; i < part.triangles.size(); i += 3) {
            const std::array corners = {corner(i), corner(i + 1), corner(i + 2)};
            const std::optional<Faces> faces = facesOf(corners);
            if (!faces) continue;
            shadows_.push_back(*faces);
            const Aabb& box = boxes.emplace_back(skyBox(corners));
            centres.push_back((box.low + box.high) * 0.5);
            sizes.push_back(length(box.high - box.low));
        }
    }
    if (sizes.empty()) return;
    tree_.arrange(centres);
    tree_.fit([&](std::uint32_t i) { return boxes[i]; });
    const auto median = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 2);
    std::nth_element(sizes.begin(), median, sizes.end());
    usualSize_ = *median;
    lastLine_.resize(shadows_.size());
}

const std::vector<LineSpan>& Shadows::seen(const Xyz& from, const Xyz& to) {
    seen_.assign(1, {});
    if (shadows_.empty()) return seen_;
    const Xyz a = from * scale_, b = to * scale_;
    ++lines_;
    // The box round a long slanting line would take in much that is far from it, so go in steps.
    const double size = length(inSky(b) - inSky(a));
    const int steps =
        size > 2 * usualSize_ ? static_cast<int>(std::min(size / usualSize_, 256.0)) : 1;
    for (int step = 0; step < steps && !seen_.empty(); ++step) {
        const Xyz start = mix(a, b, 1.0 * step / steps), end = mix(a, b, (step + 1.0) / steps);
        Aabb box = skyBox({start, end, end});
        tree_.overlapping(box, [&](std::uint32_t i) {
            if (lastLine_[i] == lines_) return;
            lastLine_[i] = lines_;
            if (const std::optional<LineSpan> span = within(shadows_[i], a, b)) hide(*span);
            if (seen_.empty()) box = {};  // That ends the search, which spares the other layers.
        });
    }
    return seen_;
}

double Shadows::Face::depthOf(const Xyz& point) const {
    const double depth = dot(inwards, point - origin);
    return std::abs(depth) > slack ? depth : 0;
}

std::optional<LineSpan> Shadows::within(const Faces& faces, const Xyz& from, const Xyz& to) {
    const Face& triangle = faces[0];
    if (triangle.depthOf(from) <= 0 && triangle.depthOf(to) <= 0) return {};
    LineSpan span;
    for (std::size_t k = 1; k < faces.size(); ++k) {
        const double first = faces[k].depthOf(from), last = faces[k].depthOf(to);
        if (first < 0 && last < 0) return {};
        if (first < 0) span.from = std::max(span.from, first / (first - last));
        if (last < 0) span.to = std::min(span.to, first / (first - last));
    }
    if (span.from >= span.to) return {};
    // Depth is judged within the triangle, as rounding tilts its plane. What lies on it is seen.
    const double first = triangle.depthOf(mix(from, to, span.from));
    const double last = triangle.depthOf(mix(from, to, span.to));
    if (first <= 0 && last <= 0) return {};
    if (first >= 0 && last >= 0) return span;
    const double through = span.from + (span.to - span.from) * first / (first - last);
    return first < 0 ? LineSpan{through, span.to} : LineSpan{span.from, through};
}

/// A triangle has none if it is seen edge on, or is too thin to have a plane.
std::optional<Shadows::Faces> Shadows::facesOf(const std::array<Xyz, 3>& corners) const {
    const Xyz normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double facing = dot(normal, viewpoint_.rayThrough(corners[0]));
    const double side = longestSideOf(corners);
    if (std::abs(facing) <= 1e-8 * side * side) return {};
    const double away = facing > 0 ? 1 : -1;
    Faces faces = {Face{corners[0], unit(normal) * away, slackOf(corners)}};
    for (std::size_t k = 0; k < 3; ++k) {
        // Both triangles of an edge take its ends in the same order. So they cut a line at the
        // same place to the bit, and leave no crack.
        const Xyz &p = corners[k], &q = corners[(k + 1) % 3];
        const bool isInOrder = std::tie(p.x, p.y, p.z) < std::tie(q.x, q.y, q.z);
        const Xyz &a = isInOrder ? p : q, &b = isInOrder ? q : p;
        const Xyz across = unit(cross(viewpoint_.rayThrough(a), b - a));
        faces[k + 1] = {a, across * (isInOrder ? away : -away), slackOf({a, b, b})};
    }
    return faces;
}

/// A place that all the points of a ray share: on a ball round the eye, or else on a plane. Unlike
/// a picture, the ball also has room for what is beside the eye, and behind it.
Xyz Shadows::inSky(const Xyz& point) const {
    const Xyz ray = viewpoint_.rayThrough(point);
    return viewpoint_.eye ? ray : point - ray * dot(point, ray);
}

Aabb Shadows::skyBox(const std::array<Xyz, 3>& corners) const {
    const std::array places = {inSky(corners[0]), inSky(corners[1]), inSky(corners[2])};
    const double size = longestSideOf(places);
    const double bulge = viewpoint_.eye ? size * size / 3 : 0;  // Of the ball, between them.
    Aabb box;
    for (const Xyz& place : places) box.add(place, bulge + size / 1000 + 8 * DBL_EPSILON);
    return box;
}

void Shadows::hide(const LineSpan& span) {
    const auto first = std::partition_point(
        seen_.begin(), seen_.end(), [&](const LineSpan& each) { return each.to <= span.from; });
    const auto end = std::partition_point(
        first, seen_.end(), [&](const LineSpan& each) { return each.from < span.to; });
    if (first == end) return;
    const LineSpan before = {first->from, span.from}, after = {span.to, (end - 1)->to};
    auto place = seen_.erase(first, end);
    // A shorter piece is a crack between triangles that meet only as nearly as rounding lets them.
    constexpr double shortest = 1e-6;
    for (const LineSpan& rest : {after, before}) {
        if (rest.to - rest.from > shortest) place = seen_.insert(place, rest);
    }
}

}  // namespace traer::detail
