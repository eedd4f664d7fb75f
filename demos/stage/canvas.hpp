// What scenes draw on. It only collects triangles, so it needs no window.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <glm/glm.hpp>

#include "demos/stage/palette.hpp"

namespace demo {

/// A place on the stage. +y is down.
using Point = glm::vec2;

/// A corner of a triangle.
struct Vertex {
    Point at;
    Color color;
};

/// An upright rectangle.
struct Rect {
    Point low, high;
};

/// Some text, by its top left corner. It is drawn over all shapes.
struct Label {
    /// From one line to the next, in heights.
    static constexpr float lineSpacing = 1.2F;

    Point at;
    std::string text;
    Color color;
    float height;
    float width;      ///< The gallery breaks it into lines no longer than this.
    bool isEnlarged;  ///< Whether it was too small to read at the height that was asked for.
};

/// A picture that the GPU works out from textures that it has already.
struct Shading {
    /// GLSL that defines `vec3 colorAt(vec2 place)`, for places from 0 to 1. It may read up to four
    /// layers, as `valueIn(layer0, place)`, and as many colours, as `color0`.
    const char* source = nullptr;
    std::vector<unsigned> layers;
    std::vector<glm::vec3> colors;
};

/// Pixels stretched smoothly over a rectangle, or else a shading.
struct Image {
    Rect place{};
    int columns = 0, rows = 0;
    std::vector<std::uint8_t> rgba;
    std::size_t verticesUnder = 0;  ///< How many were drawn before it.
    Shading shading{};

    [[nodiscard]] bool isEmpty() const { return rgba.empty() && shading.source == nullptr; }
};

/// A number in a `printf` pattern.
[[nodiscard]] std::string format(const char* pattern, double number);

class Tracing;

/// Shapes in stage units, drawn in order. Lines and discs have soft edges one pixel wide.
class Canvas {
public:
    /// If set, it is told of each line and circle that can be seen.
    Tracing* tracing = nullptr;
    /// Text is enlarged to at least so many pixels, so that it can be read on a small screen.
    float leastTextPixels = 0;

    /// Starts a frame that shows `view`, with pixels `pixel` units wide.
    void start(Rect view, float pixel);

    /// All that the window shows: the stage, and a margin if their shapes differ.
    [[nodiscard]] Rect view() const { return view_; }
    /// The width of a pixel.
    [[nodiscard]] float pixel() const { return pixel_; }
    /// How many vertices come before the overlay.
    [[nodiscard]] std::size_t overlayStart() const {
        return overlayStart_.value_or(vertices_.size());
    }
    /// Three vertices per triangle.
    [[nodiscard]] const std::vector<Vertex>& vertices() const { return vertices_; }

    /// The same for the sparks.
    [[nodiscard]] const std::vector<Vertex>& sparks() const { return sparks_; }

    [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
    /// It is empty unless `paint` was called.
    [[nodiscard]] const Image& image() const { return image_; }

    /// How many times larger text of a height comes out, for what must make room for it.
    [[nodiscard]] float textScale(float height) const {
        return std::max(1.0F, leastTextPixels * pixel_ / height);
    }
    /// A line of text, which has `width` to itself, or else the rest of the view.
    void text(Point at, std::string words, Color color = palette::cream, float height = 15,
              std::optional<float> width = {}) {
        const float scale = textScale(height);
        labels_.push_back({at, std::move(words), color, height * scale,
                           width.value_or(view_.high.x - at.x), scale > 1});
    }
    /// Shapes after this go over the sparks too.
    void startOverlay() { overlayStart_ = vertices_.size(); }
    /// The frame's one image. `colorAt(column, row)` gives each pixel.
    template <class ColorAt>
    void paint(Rect place, int columns, int rows, ColorAt colorAt) {
        image_ = {place, columns, rows, std::move(image_.rgba), vertices_.size()};
        image_.rgba.clear();
        for (int i = 0; i < columns * rows; ++i) {
            const auto bytes = toBytes(colorAt(i % columns, i / columns));
            image_.rgba.insert(image_.rgba.end(), {bytes.r, bytes.g, bytes.b, bytes.a});
        }
    }
    /// The same, worked out by the GPU.
    void paint(Rect place, Shading shading) {
        image_ = {place, 0, 0, {}, vertices_.size(), std::move(shading)};
    }
    /// A triangle whose corners' colours blend.
    void triangle(const Vertex& a, const Vertex& b, const Vertex& c);
    /// Four corners in order around the edge.
    void quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d);
    /// A rectangle that blends from top to bottom.
    void box(Rect rect, Color top, Color bottom);
    /// All that some closed loops enclose, by the even–odd rule. Its edges are rough, so stroke
    /// them.
    void fill(const std::vector<std::vector<Point>>& loops,
              const std::function<Color(Point)>& colorAt);
    /// A straight line.
    void line(Point from, Point to, float width, Color color);
    /// A line through several points, each with its own colour.
    void stroke(const std::vector<Vertex>& points, float width);
    /// A point of light that adds to what is under it. It is drawn over all other shapes.
    void spark(Point centre, float radius, Color color);
    /// A filled circle.
    void disc(Point centre, float radius, Color color);
    /// The outline of a circle.
    void ring(Point centre, float radius, float width, Color color);
    /// The outline of a circle stretched from one centre to another.
    void oval(Point from, Point to, float radius, float width, Color color);
    /// A light that fades out at `radius`.
    void glow(Point centre, float radius, Color color);
    /// A sphere lit from the upper left.
    void ball(Point centre, float radius, Color color);

private:
    struct Circle {
        Point centre;
        float radius;
        Color color;
    };

    void trace(const Circle& circle) const;
    void band(const Circle& inner, const Circle& outer, int sides);
    void segment(const Vertex& a, Point acrossA, const Vertex& b, Point acrossB, float width);
    [[nodiscard]] int sidesFor(float radius) const;

    Rect view_{};
    float pixel_ = 1;
    std::vector<Vertex> vertices_, sparks_;
    std::vector<Label> labels_;
    Image image_;
    std::optional<std::size_t> overlayStart_;
};

}  // namespace demo
