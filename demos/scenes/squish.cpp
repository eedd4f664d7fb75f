// A model, which may be your own, is filled with a soft solid. A coarse lattice does the moving,
// and carries the fine mesh that is drawn.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include <glm/gtc/matrix_transform.hpp>
#include <traer/soft.hpp>

#include "demos/stage/model.hpp"
#include "demos/stage/orbit.hpp"

namespace demo {
namespace {

/// How far a point is outside a sitting bear, which is balls that melt into each other.
float outsideBear(glm::vec3 at) {
    const glm::vec4 balls[] = {{0, 7, 0, 6.2},      {0, 11, 0, 5.2},     {0, 18.6, 0.4, 4.9},
                               {3.9, 22.8, 0, 1.9}, {0, 17.4, 4.4, 1.9}, {5.4, 12.2, 2, 2.1},
                               {6, 11, 4.4, 2},     {3.9, 3.4, 3, 2.9},  {4.7, 3.2, 6.4, 2.7},
                               {0, 3.6, -5.6, 1.5}};
    at.x = std::abs(at.x);
    float sum = 0;
    for (const glm::vec4& ball : balls)
        sum += std::exp(2 * (ball.w - glm::distance(at, glm::vec3(ball))));
    return -std::log(sum) / 2;
}

/// By surface nets: a vertex in each cube that the surface crosses, and a quad round each edge.
Model bear() {
    Model model;
    std::map<std::array<int, 3>, std::uint32_t> known;
    const auto vertexIn = [&](glm::ivec3 cube) {
        const auto [found, isNew] = known.emplace(std::array{cube.x, cube.y, cube.z}, known.size());
        glm::vec3 at = glm::vec3(cube) + 0.5F;
        for (int step = 0; step < 3 && isNew; ++step) {
            glm::vec3 slope;
            for (int axis = 0; axis < 3; ++axis)
                slope[axis] = outsideBear(at + glm::mat3(0.1F)[axis]) -
                              outsideBear(at - glm::mat3(0.1F)[axis]);
            at -= glm::normalize(slope) * outsideBear(at);
        }
        if (isNew) model.vertices.push_back(at);
        return found->second;
    };
    constexpr int side = 28;
    for (int i = 0; i < 3 * side * side * side; ++i) {
        const glm::ivec3 from(i / 3 % side - 14, i / 3 / side % side - 1, i / 3 / side / side - 14);
        const auto unit = [&](int turn) { return glm::ivec3(glm::mat3(1)[(i + turn) % 3]); };
        const bool isInside = outsideBear(from) < 0;
        if (isInside == (outsideBear(from + unit(0)) < 0)) continue;
        const glm::ivec3 u = unit(isInside ? 1 : 2), v = unit(isInside ? 2 : 1);
        const std::uint32_t a = vertexIn(from), b = vertexIn(from - u), c = vertexIn(from - u - v),
                            d = vertexIn(from - v);
        model.indices.insert(model.indices.end(), {a, b, c, a, c, d});
    }
    return model;
}

class Squish : public ParticleScene {
public:
    Squish() : model_(fitted(usersModel ? *usersModel : bear(), 280)) {
        sliders = {{"stuff", &stuff_, 0, 2, {"jelly", "rubber", "clay"}},
                   {"gravity", &physics.gravity.y, 100, 2000}};
        keep(camera_, jellies_, madeOf_);
        steppers.clear();  // Only the solver steps stuff.
        physics.gravity.y = 900;
        physics.drag = 0.2F;
        hand_ = physics.add(traer::Grab{reach});
        physics.add(traer::Bounds{{-330, -1500, -330}, {330, 0, 330}, {0, 0.7}});
        thumb_ = physics.add(traer::Sphere{{0, -700, 0}, 70, {0, 0.5}});
        drop();
    }

    void step(const Pointer& pointer, float dt) override {
        if (Slider::chosen(stuff_) != madeOf_) drop();
        // The thumb comes down where the pointer is, at about the height of a belly.
        const traer::PointerRay ray = camera_.rayThrough(pointer.at);
        traer::Vec3 aim = ray.at(
            std::clamp((-110 - ray.origin.y) / std::max(ray.direction.y, 0.01), 400.0, 1300.0));
        aim.y = pointer.cutting ? -105 : -700;
        const traer::Vec3 way = (aim - thumb_->position) * 6.0;
        thumb_->position += way * (dt * 1500 / std::max(glm::length(way), 1500.0));
        hand_->reach = pointer.reach(reach);
        hand_->update(ray, pointer.down);
        physics.advance(dt);
        camera_.update(pointer, !hand_->held(physics), dt);
    }

    void draw(Canvas& canvas) const override {
        DepthPainter painter(canvas, camera_, 640);
        const Color clay[] = {rgb(0xd9825b), rgb(0xb9c0a8), rgb(0xe8cfa8)};
        const Color sweets[] = {palette::coral, palette::amber, palette::teal};
        for (std::size_t i = 0; i < jellies_.size(); ++i)
            drawModel(painter, jellies_[i].vertices(), (madeOf_ == 2 ? clay : sweets)[i],
                      madeOf_ == 0 ? 0.8F : 0.15F);
        if (thumb_->position.y > -650) drawThumb(painter);
        painter.finish();
    }

private:
    static constexpr float reach = 30;

    void drop() {
        traer::Stuff all[] = {traer::Stuff::jelly(), traer::Stuff::rubber(), traer::Stuff::clay()};
        all[0].size = 0.04;
        all[2].size = 0.09;
        madeOf_ = Slider::chosen(stuff_);
        for (const traer::JellyF& jelly : std::exchange(jellies_, {})) physics.remove(jelly);
        const glm::vec3 places[] = {{-170, -15, 70}, {170, -50, -50}, {0, -330, -150}};
        // A model of your own may be far finer, so there is one of it.
        for (std::size_t i = 0; i < (usersModel ? 1U : 3U); ++i) {
            const auto turn = static_cast<float>(i);
            const glm::mat3 rotation =
                glm::rotate(glm::mat4(1), 0.2F + 0.3F * turn, {0.1F * turn * turn, 1, 0});
            std::vector<glm::vec3> vertices = model_.vertices;
            for (glm::vec3& vertex : vertices) vertex = rotation * vertex + places[i];
            jellies_.push_back(makeJelly(physics, vertices, model_.indices, all[madeOf_], 32));
        }
        hand_->maximumForce = 0;
        for (const Particle& p : jellies_[0].particles) *hand_->maximumForce += 2500 * p->mass;
    }

    void drawModel(DepthPainter& painter, const std::vector<glm::vec3>& vertices, Color color,
                   float gloss) const {
        const std::vector<std::uint32_t>& indices = model_.indices;
        std::vector<glm::vec3> normals(vertices.size(), glm::vec3(0, -1e-9, 0));
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const auto corner = [&](std::size_t k) { return vertices[indices[i / 3 * 3 + k]]; };
            normals[indices[i]] += glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        }
        const auto lit = [&](std::size_t i) {
            return DepthPainter::Corner{vertices[indices[i]], glm::normalize(normals[indices[i]])};
        };
        for (std::size_t i = 0; i < indices.size(); i += 3)
            painter.triangle({lit(i), lit(i + 1), lit(i + 2)}, color, gloss);
    }

    void drawThumb(DepthPainter& painter) const {
        const auto at = [&](int ring, int spoke) {
            const float down = glm::pi<float>() * static_cast<float>(ring) / 14,
                        round = glm::pi<float>() * static_cast<float>(spoke) / 14;
            const glm::vec3 out(std::sin(down) * std::cos(round), std::cos(down),
                                std::sin(down) * std::sin(round));
            return DepthPainter::Corner{
                glm::vec3(thumb_->position) + out * static_cast<float>(thumb_->radius), out};
        };
        for (int i = 0; i < 14 * 28; ++i) {
            painter.triangle({at(i / 28, i), at(i / 28 + 1, i), at(i / 28 + 1, i + 1)},
                             palette::steel, 0.7F);
            painter.triangle({at(i / 28, i), at(i / 28 + 1, i + 1), at(i / 28, i + 1)},
                             palette::steel, 0.7F);
        }
    }

    Model model_;
    Orbit camera_{{0, -130, 0}, 900, 0.35F};
    std::vector<traer::JellyF> jellies_;
    traer::ForceHandleOf<traer::Grab> hand_;
    traer::ForceHandleOf<traer::Sphere> thumb_;
    std::size_t madeOf_ = 0;
    float stuff_ = 0;
};

}  // namespace

SceneEntry squish() {
    return {"squish",
            "Jelly bears, or a model of your own",
            "Drag one, or the room to look round. Hold the right button to press.",
            make<Squish>,
            {{Tool::left, "Drag", "Drag one, or the room to look round."},
             {Tool::right, "Press", "Hold to press a ball down."}}};
}

}  // namespace demo
