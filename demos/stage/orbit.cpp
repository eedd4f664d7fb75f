#include "demos/stage/orbit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/gtc/constants.hpp>

#include "demos/stage/tracing.hpp"

namespace demo {
namespace {

constexpr float focalLength = 1100, nearestDepth = 120;
const Point stageMiddle(480, 320);
/// Towards the lamp.
const glm::vec3 lamp = glm::normalize(glm::vec3(-0.35, -1, -0.3));

}  // namespace

void Orbit::update(const Pointer& pointer, bool isFree, float dt) {
    if (!pointer.present) angles_.x += 0.12F * dt;
    if (pointer.down && !pointer.pressed && isFree)
        angles_ += (pointer.at - pointer.before) * 0.006F;
    angles_.y = std::clamp(angles_.y, 0.02F, 1.4F);
}

glm::mat3 Orbit::axes() const {
    const glm::vec3 right(std::cos(angles_.x), 0, -std::sin(angles_.x));
    const glm::vec3 forwards = glm::vec3(-right.z, 0, right.x) * std::cos(angles_.y) +
                               glm::vec3(0, std::sin(angles_.y), 0);
    return {right, glm::cross(forwards, right), forwards};
}

traer::PointerRay Orbit::rayThrough(Point at) const {
    return {traer::Vec3(eye()), traer::Vec3(axes() * glm::vec3(at - stageMiddle, focalLength))};
}

DepthPainter::DepthPainter(Canvas& canvas, const Orbit& camera, float floorRadius)
    : canvas_(canvas),
      tracing_(std::exchange(canvas.tracing, nullptr)),
      eye_(camera.eye()),
      axes_(camera.axes()),
      floorRadius_(floorRadius) {
    if (tracing_ != nullptr)
        tracing_->camera = [seen = *this](glm::vec3 at) { return Point(seen.project(at)); };
    canvas.glow(stageMiddle, 760, fade(palette::slate, 0.6F));
    const auto at = [&](int ring, int spoke) {
        const float angle = glm::two_pi<float>() * static_cast<float>(spoke) / 48;
        return onFloor(glm::vec3(std::cos(angle), 0, std::sin(angle)) * floorRadius *
                           (static_cast<float>(ring) / 12),
                       1);
    };
    for (int i = 0; i < 12 * 48; ++i)
        canvas.quad(at(i / 48, i), at(i / 48 + 1, i), at(i / 48 + 1, i + 1), at(i / 48, i + 1));
}

glm::vec3 DepthPainter::project(glm::vec3 at) const {
    const glm::vec3 seen = (at - eye_) * axes_;
    // What is far off the stage need not be in its true place.
    const Point place =
        glm::clamp(Point(seen) * (focalLength / std::max(seen.z, nearestDepth)), -900.0F, 900.0F);
    return {stageMiddle + place, seen.z};
}

Vertex DepthPainter::onFloor(glm::vec3 at, float light) const {
    const float out = glm::length(at) / floorRadius_;
    return {project(at), fade(shade(glm::mix(palette::slate, palette::steel, 0.25F), light),
                              1 - glm::smoothstep(0.45F, 1.0F, out))};
}

Vertex DepthPainter::shadowOf(glm::vec3 at) const {
    return onFloor(at - lamp * (at.y / lamp.y), 0.55F);
}

void DepthPainter::triangle(const std::array<Corner, 3>& corners, Color color, float gloss,
                            float sunk) {
    if (tracing_ != nullptr) tracing_->triangle(corners[0].at, corners[1].at, corners[2].at);
    light(corners, color, gloss, sunk);
}

void DepthPainter::light(const std::array<Corner, 3>& corners, Color color, float gloss,
                         float sunk) {
    const glm::vec3 view = glm::normalize(eye_ - corners[0].at);
    const glm::vec3 face = glm::cross(corners[1].at - corners[0].at, corners[2].at - corners[0].at);
    const glm::vec3 key = glm::normalize(lamp - axes_[2] * 0.7F - axes_[0] * 0.4F),
                    half = glm::normalize(key + view);
    Item item{};
    float depth = -sunk;
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::vec3 seen = project(corners[i].at);
        if (!(seen.z > nearestDepth)) return;
        const glm::vec3 normal = glm::dot(face, view) * glm::dot(face, corners[i].normal) < 0
                                     ? -corners[i].normal
                                     : corners[i].normal;
        const float lit = glm::smoothstep(-0.35F, 1.0F, glm::dot(normal, key));
        const float shine =
            gloss * std::pow(std::max(glm::dot(normal, half), 0.0F), 8 + 24 * gloss);
        item.corners[i] = {seen, glm::mix(shade(color * palette::violet, 0.5F), color, lit) +
                                     Color(shine, shine, shine, 0)};
        depth -= seen.z / 3;
    }
    canvas_.triangle(shadowOf(corners[0].at), shadowOf(corners[1].at), shadowOf(corners[2].at));
    order_.emplace_back(depth, items_.size());
    items_.push_back(item);
}

void DepthPainter::shape(const traer::ShapeF& shape, const std::function<Color(std::size_t)>& dye,
                         float gloss, float swell) {
    if (tracing_ != nullptr) tracing_->shape(shape);
    const std::vector<glm::vec3> normals = shape.normals();
    const auto corner = [&](std::size_t i) {
        return Corner{shape.particles[i]->position + normals[i] * swell, normals[i]};
    };
    for (std::size_t i = 0; i < shape.triangles.size(); ++i) {
        const auto [a, b, c] = shape.triangles[i].corners;
        if (shape.triangles[i].isWhole())
            light({corner(a), corner(b), corner(c)}, dye(i), gloss, 0);
    }
}

void DepthPainter::line(glm::vec3 from, glm::vec3 to, Color color) {
    if (tracing_ != nullptr) tracing_->line(from, to);
    const glm::vec3 a = project(from), b = project(to);
    if (!(std::min(a.z, b.z) > nearestDepth)) return;
    canvas_.stroke({shadowOf(from), shadowOf(to)}, 1.2F);
    order_.emplace_back(-(a.z + b.z) / 2, items_.size());
    items_.push_back({{{{a, color}, {b, color}, {}}}, true});
}

void DepthPainter::finish() {
    std::sort(order_.begin(), order_.end());
    for (const auto& [depth, index] : order_) {
        const auto& [a, b, c] = items_[index].corners;
        items_[index].isLine ? canvas_.line(a.at, b.at, 1.4F, a.color) : canvas_.triangle(a, b, c);
    }
}

}  // namespace demo
