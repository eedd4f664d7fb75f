// A curtain in a breeze: a grid of particles, springs between neighbours, and one custom force.

#include <algorithm>
#include <cmath>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Cloth : public ParticleScene {
public:
    Cloth() {
        sliders = {{"breeze", &breeze_, 0, 3}, {"gravity", &physics.gravity.y, 0, 1200}};
        physics.gravity.y = 500;
        physics.drag = 0.3F;
        for (std::size_t i = 0; i < columns * rows; ++i) addKnot(i % columns, i / columns);
        physics.addForce([this] {
            for (const Knot& knot : knots_) knot.particle->force += knot.push;
        });
    }

    void step(const Pointer& pointer, float dt) override {
        time_ += dt;
        drag(pointer, dt);
        if (pointer.cutting) cut(pointer.at);
        blow();
        advance(dt);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({480, 260}, 700, fade(palette::slate, 0.7F));
        std::vector<std::size_t> cells;  // Each is named by its bottom right knot.
        for (std::size_t i = columns; i < knots_.size(); ++i) {
            if (i % columns > 0 && isWhole(i)) cells.push_back(i);
        }
        std::sort(cells.begin(), cells.end(), [this](auto a, auto b) { return at(a).z < at(b).z; });
        for (const std::size_t i : cells) {
            const auto lit = [&](std::size_t k) {
                return Vertex{at(k), light(dye(i), knots_[k].normal)};
            };
            canvas.quad(lit(i - columns - 1), lit(i - columns), lit(i), lit(i - 1));
        }
        canvas.line({canvas.view().low.x, 58}, {canvas.view().high.x, 58}, 5, palette::steel);
        for (std::size_t i = 0; i < columns; i += hookEvery) {
            canvas.ring({at(i).x, 63}, 9, 2.5F, palette::amber);
        }
        if (held_) canvas.ring(held_->position, 10, 2, palette::cream);
    }

private:
    static constexpr std::size_t columns = 65, rows = 38, hookEvery = 8;
    static constexpr float spacing = 12;

    struct Knot {
        Particle particle;
        Spring left, up;
        glm::vec3 normal{0, 0, 1}, push{0};
    };

    [[nodiscard]] glm::vec3 at(std::size_t i) const { return knots_[i].particle->position; }

    void addKnot(std::size_t x, std::size_t y) {
        // The hooks are closer than the cloth is wide, so it starts in pleats.
        const float pleat = 16 * std::sin(static_cast<float>(x) * 6.2832F / hookEvery);
        Knot knot;
        knot.particle = physics.makeParticle(
            1, glm::vec3(x, y, 0) * glm::vec3(10, spacing, 0) + glm::vec3(160, 72, pleat * 0.75F));
        knot.particle->fixed = y == 0 && x % hookEvery == 0;
        const auto tie = [&](std::size_t back) {
            return physics.makeSpring(knots_[knots_.size() - back].particle, knot.particle, 9e4, 60,
                                      spacing);
        };
        if (x > 0) knot.left = tie(1);
        if (y > 0) knot.up = tie(columns);
        knots_.push_back(knot);
    }

    /// Air pushes each knot along its normal, as hard as it meets the cloth.
    void blow() {
        for (std::size_t i = 0; i < knots_.size(); ++i) {
            const auto along = [&](const Spring& s) {
                return s && !s->isRemoved() ? s->b->position - s->a->position : glm::vec3(0);
            };
            Knot& knot = knots_[i];
            const glm::vec3 normal =
                glm::cross(along(knot.left) + along(knots_[(i + 1) % knots_.size()].left),
                           along(knot.up) + along(knots_[(i + columns) % knots_.size()].up));
            if (glm::length(normal) > 1) knot.normal = glm::normalize(normal);
            const glm::vec3 p = at(i);
            const float gust = std::sin(time_ * 0.9F - p.x / 260) +
                               0.6F * std::sin(time_ * 2.3F - p.x / 90 + p.y / 140);
            const glm::vec3 wind = breeze_ * glm::vec3(70 + 45 * gust, 0, 20 + 45 * gust);
            knot.push = 2.5F * knot.normal * glm::dot(wind - knot.particle->velocity, knot.normal);
        }
    }

    /// A fixed particle goes where it is put, and keeps its velocity for when it is let go.
    void drag(const Pointer& pointer, float dt) {
        float nearest = 40;
        for (std::size_t i = 0; pointer.pressed && i < knots_.size(); ++i) {
            const float distance = glm::distance(Point(at(i)), pointer.at);
            if (distance < nearest && !knots_[i].particle->fixed)
                nearest = distance, held_ = knots_[i].particle;
        }
        if (!held_) return;
        held_->velocity = glm::vec3(pointer.at - Point(held_->position), 0) * 25.0F;
        held_->position += held_->velocity * dt;
        held_->fixed = pointer.down;
        if (!pointer.down) held_ = nullptr;
    }

    void cut(Point blade) {
        for (auto& s : physics.springs()) {
            if (glm::distance(Point(s->a->position + s->b->position) / 2.0F, blade) < 7)
                physics.remove(s);
        }
    }

    [[nodiscard]] bool isWhole(std::size_t i) const {
        return !knots_[i].left->isRemoved() && !knots_[i].up->isRemoved() &&
               !knots_[i - 1].up->isRemoved() && !knots_[i - columns].left->isRemoved();
    }

    static Color dye(std::size_t i) {
        const std::size_t fromHem = rows - 1 - i / columns;
        if (fromHem == 3 || fromHem == 9) return palette::cream;
        if (fromHem > 4 && fromHem < 8) return palette::teal;
        return glm::mix(palette::amber, palette::coral,
                        std::min(1.0F, static_cast<float>(fromHem) / 26));
    }

    static Color light(Color color, glm::vec3 normal) {
        const float facing =
            std::abs(glm::dot(normal, glm::normalize(glm::vec3(-0.55, -0.3, 0.8))));
        return glm::mix(shade(color * palette::violet, 0.5F), color, facing) +
               shade(fade(palette::cream, 0), 0.12F * std::pow(facing, 16.0F));
    }

    std::vector<Knot> knots_;
    Particle held_;
    float breeze_ = 1;
    float time_ = 0;
};

}  // namespace

SceneEntry cloth() {
    return {"cloth", "A curtain in a breeze",
            "Drag to pull it. Right-drag or Shift-drag to cut it.", make<Cloth>};
}

}  // namespace demo
