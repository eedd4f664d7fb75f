#include "demos/stage/tracing.hpp"

#include <algorithm>

#include <traer/files.hpp>

namespace demo {
namespace {

/// An image's brightness as heights over it, on a grid of a size that a pen can draw.
class Relief {
public:
    explicit Relief(const Image& image)
        : columns_(static_cast<std::uint32_t>(std::min(image.columns, 240))),
          rows_(static_cast<std::uint32_t>(std::min(image.rows, 100))) {
        const glm::uvec2 pixels(image.columns, image.rows);
        for (std::uint32_t i = 0; i < columns_ * rows_; ++i) {
            const Point share = (Point(i % columns_, i / columns_) + 0.5F) / Point(columns_, rows_);
            const glm::uvec2 pixel(share * Point(pixels));
            const std::uint8_t* const rgba =
                &image.rgba[4 * (std::size_t{pixel.y} * pixels.x + pixel.x)];
            const auto light =
                static_cast<float>((rgba[0] + rgba[1] + rgba[2]) * rgba[3]) / (3 * 255 * 255);
            points_.emplace_back(glm::mix(image.place.low, image.place.high, share), -30 * light);
        }
    }

    void addAsMesh(traer::Figure& figure) const {
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i + columns_ < points_.size(); ++i) {
            if ((i + 1) % columns_ != 0)
                indices.insert(indices.end(),
                               {i, i + columns_, i + 1, i + 1, i + columns_, i + columns_ + 1});
        }
        figure.addMesh(points_, indices, "relief");
    }
    /// Each row is a line that rises where it is bright.
    void addAsRows(traer::Figure& figure) const {
        std::vector<Point> lifted;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < points_.size(); ++i) {
            lifted.emplace_back(points_[i].x, points_[i].y + points_[i].z + 10);
            if (i % columns_ != 0) indices.insert(indices.end(), {i - 1, i});
        }
        figure.addLines(lifted, indices, "relief");
    }

private:
    std::uint32_t columns_, rows_;
    std::vector<glm::vec3> points_;
};

}  // namespace

void Tracing::Welded::add(glm::vec3 position) {
    const auto [entry, isNew] = known.try_emplace({position.x, position.y, position.z},
                                                  static_cast<std::uint32_t>(positions.size()));
    if (isNew) positions.push_back(position);
    indices.push_back(entry->second);
}

void Tracing::shape(const traer::ShapeF& shape) {
    if (std::find(shapes_.begin(), shapes_.end(), &shape) == shapes_.end())
        shapes_.push_back(&shape);
}

void Tracing::write(const std::string& stem, const std::string& title, const Canvas& canvas) const {
    traer::Figure model;
    model.title = title;
    for (std::size_t i = 0; i < shapes_.size(); ++i)
        model.add(*shapes_[i], "shape" + std::to_string(i + 1));
    if (!model_.indices.empty()) model.addMesh(model_.positions, model_.indices, "model");
    if (!lines_.indices.empty()) model.addLines(lines_.positions, lines_.indices, "lines");
    if (!centres_.empty()) model.addDots(centres_, radii_, "dots");
    traer::Figure drawing = model;
    if (!canvas.image().rgba.empty()) {
        const Relief relief(canvas.image());
        relief.addAsMesh(model);
        relief.addAsRows(drawing);
    }

    traer::exportObj(model, stem + ".obj", {true, 0.01});
    traer::SvgOptions page;
    page.view = {canvas.view().low, canvas.view().high};
    if (camera) page.project = [this](const traer::Vec3& at) { return traer::Vec2(camera(at)); };
    traer::exportSvg(drawing, stem + ".svg", page);
}

}  // namespace demo
