#include "demos/stage/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <glm/gtc/constants.hpp>

#include "demos/stage/tracing.hpp"

namespace demo {
namespace {

/// A pen would draw what is fainter than this as boldly as the rest.
constexpr float faintestTraced = 0.1F;

/// The unit vector at right angles to a direction.
Point across(Point direction) {
    const float length = glm::length(direction);
    return length > 0 ? Point(-direction.y, direction.x) / length : Point(0);
}

}  // namespace

std::string format(const char* pattern, double number) {
    char text[128];
    return std::snprintf(text, sizeof text, pattern, number) > 0 ? text : "";
}

void Canvas::start(Rect view, float pixel) {
    view_ = view;
    pixel_ = pixel;
    vertices_.clear();
    sparks_.clear();
    labels_.clear();
    image_.rgba.clear();
    image_.shading = {};
    overlayStart_.reset();
    box(view, palette::night, palette::ink);
}

void Canvas::triangle(const Vertex& a, const Vertex& b, const Vertex& c) {
    vertices_.insert(vertices_.end(), {a, b, c});
}

void Canvas::quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
    vertices_.insert(vertices_.end(), {a, b, c, a, c, d});
}

void Canvas::box(Rect rect, Color top, Color bottom) {
    quad({rect.low, top}, {{rect.high.x, rect.low.y}, top}, {rect.high, bottom},
         {{rect.low.x, rect.high.y}, bottom});
}

void Canvas::fill(const std::vector<std::vector<Point>>& loops,
                  const std::function<Color(Point)>& colorAt) {
    const float height = 2 * pixel_;
    const auto lineAfter = [&](float y) {
        return static_cast<int>(
            std::ceil((std::clamp(y, view_.low.y, view_.high.y) - view_.low.y) / height));
    };
    const auto levelOf = [&](int line) { return view_.low.y + height * static_cast<float>(line); };
    std::vector<std::pair<int, float>> crossings;
    for (const std::vector<Point>& loop : loops) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const Point a = loop[i], b = loop[(i + 1) % loop.size()];
            for (int line = lineAfter(std::min(a.y, b.y)); line < lineAfter(std::max(a.y, b.y));
                 ++line)
                crossings.emplace_back(
                    line, glm::mix(a.x, b.x,
                                   std::clamp((levelOf(line) - a.y) / (b.y - a.y), 0.0F, 1.0F)));
        }
    }
    std::sort(crossings.begin(), crossings.end());
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const float y = levelOf(crossings[i].first);
        const auto corner = [&](std::size_t k, float down) {
            const Point at(crossings[k].second, y + down * height / 2);
            return Vertex{at, colorAt(at)};
        };
        quad(corner(i, -1), corner(i + 1, -1), corner(i + 1, 1), corner(i, 1));
    }
}

void Canvas::segment(const Vertex& a, Point acrossA, const Vertex& b, Point acrossB, float width) {
    if (tracing != nullptr && std::max(a.color.a, b.color.a) >= faintestTraced)
        tracing->line({a.at, 0}, {b.at, 0});
    // A line thinner than a pixel is drawn a pixel wide, and fainter.
    const float opacity = std::min(1.0F, width / pixel_);
    const float core = std::max(0.0F, width - pixel_) / 2;
    const float offsets[] = {-core - pixel_, -core, core, core + pixel_};
    const float opacities[] = {0, opacity, opacity, 0};
    const auto corner = [&](const Vertex& end, Point side, int i) {
        return Vertex{end.at + side * offsets[i], fade(end.color, opacities[i])};
    };
    for (int i = 0; i < 3; ++i) {
        if (offsets[i] == offsets[i + 1]) continue;
        quad(corner(a, acrossA, i), corner(b, acrossB, i), corner(b, acrossB, i + 1),
             corner(a, acrossA, i + 1));
    }
}

void Canvas::line(Point from, Point to, float width, Color color) {
    const Point side = across(to - from);
    segment({from, color}, side, {to, color}, side, width);
}

void Canvas::stroke(const std::vector<Vertex>& points, float width) {
    const auto side = [&](std::size_t i) {
        return across(points[std::min(i + 1, points.size() - 1)].at - points[i > 0 ? i - 1 : 0].at);
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
        segment(points[i - 1], side(i - 1), points[i], side(i), width);
    }
}

int Canvas::sidesFor(float radius) const {
    // Enough to stay within a fifth of a pixel of the true circle.
    return static_cast<int>(std::clamp(5 * std::sqrt(radius / pixel_), 6.0F, 96.0F));
}

void Canvas::trace(const Circle& circle) const {
    if (tracing != nullptr && circle.color.a >= faintestTraced)
        tracing->circle(circle.centre, circle.radius);
}

void Canvas::band(const Circle& inner, const Circle& outer, int sides) {
    const float angle = glm::two_pi<float>() / static_cast<float>(sides);
    const glm::mat2 turn(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle));
    const auto on = [](const Circle& circle, Point direction) {
        return Vertex{circle.centre + direction * circle.radius, circle.color};
    };
    Point from(1, 0);
    for (int i = 1; i <= sides; ++i) {
        const Point to = i < sides ? turn * from : Point(1, 0);
        triangle(on(inner, from), on(outer, from), on(outer, to));
        if (inner.radius > 0) triangle(on(inner, from), on(outer, to), on(inner, to));
        from = to;
    }
}

void Canvas::spark(Point centre, float radius, Color color) {
    trace({centre, radius, color});
    // At a pixel or two across, one triangle passes for a dot.
    const float size = std::max(radius, 0.7F * pixel_);
    const Color dimmed = fade(color, radius * radius / (size * size));
    for (const Point corner : {Point(0, -1.55F), Point(1.34F, 0.78F), Point(-1.34F, 0.78F)}) {
        sparks_.push_back({centre + corner * size, dimmed});
    }
}

void Canvas::disc(Point centre, float radius, Color color) {
    trace({centre, radius, color});
    const int sides = sidesFor(radius);
    const Circle edge{centre, std::max(0.0F, radius - pixel_ / 2), color};
    band({centre, 0, color}, edge, sides);
    band(edge, {centre, radius + pixel_ / 2, fade(color, 0)}, sides);
}

void Canvas::ring(Point centre, float radius, float width, Color color) {
    trace({centre, radius, color});
    const int sides = sidesFor(radius);
    const float core = std::max(0.0F, width - pixel_) / 2;
    const Circle inner{centre, radius - core, color};
    const Circle outer{centre, radius + core, color};
    band({centre, inner.radius - pixel_, fade(color, 0)}, inner, sides);
    band(inner, outer, sides);
    band(outer, {centre, outer.radius + pixel_, fade(color, 0)}, sides);
}

void Canvas::oval(Point from, Point to, float radius, float width, Color color) {
    const int half = sidesFor(radius) / 2;
    const float start = std::atan2(to.y - from.y, to.x - from.x) - glm::half_pi<float>();
    const auto outward = [&](int i) {
        const int turns = i <= half ? i : i - 1;  // Each straight side keeps its direction.
        const float angle =
            start + glm::pi<float>() * static_cast<float>(turns) / static_cast<float>(half);
        return Point(std::cos(angle), std::sin(angle));
    };
    const auto corner = [&](int i) {
        const bool atTo = i <= half || i == 2 * half + 2;
        return Vertex{(atTo ? to : from) + radius * outward(std::min(i, 2 * half + 1)), color};
    };
    for (int i = 0; i < 2 * half + 2; ++i) {
        segment(corner(i), outward(i), corner(i + 1), outward(std::min(i + 1, 2 * half + 1)),
                width);
    }
}

void Canvas::glow(Point centre, float radius, Color color) {
    const int sides = sidesFor(radius / 2);
    const int bands = std::max(2, sides / 4);
    const auto circle = [&](int i) {
        const float out = static_cast<float>(i) / static_cast<float>(bands);
        return Circle{centre, radius * out, fade(color, std::pow(1 - out, 2.5F))};
    };
    for (int i = 0; i < bands; ++i) band(circle(i), circle(i + 1), sides);
}

void Canvas::ball(Point centre, float radius, Color color) {
    trace({centre, radius, color});
    const int sides = sidesFor(radius);
    const auto circle = [&](float out, Color tint) {
        return Circle{centre - Point(0.36F, 0.42F) * radius * (1 - out), radius * out, tint};
    };
    const Color dark = glm::mix(color, fade(palette::night, color.a), 0.55F);
    const Circle circles[] = {circle(0, glm::mix(color, fade(palette::cream, color.a), 0.75F)),
                              circle(0.2F, glm::mix(color, fade(palette::cream, color.a), 0.35F)),
                              circle(0.5F, color),
                              circle(0.8F, glm::mix(color, dark, 0.45F)),
                              circle(1, dark),
                              {centre, radius + pixel_, fade(dark, 0)}};
    for (int i = 0; i < 5; ++i) band(circles[i], circles[i + 1], sides);
}

}  // namespace demo
