// A cloth falls over a model, which may be your own, and folds without passing through itself.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <glm/gtc/matrix_transform.hpp>
#include <traer/soft.hpp>

#include "demos/stage/model.hpp"
#include "demos/stage/orbit.hpp"

namespace demo {
namespace {

/// A tube along a trefoil knot.
Model trefoil() {
    constexpr std::uint32_t along = 96, around = 12;
    const auto path = [](float t) {
        return glm::vec3(std::sin(t) + 2 * std::sin(2 * t), -1.5F * std::sin(3 * t),
                         std::cos(t) - 2 * std::cos(2 * t));
    };
    Model model;
    for (std::uint32_t i = 0; i < along * around; ++i) {
        const std::uint32_t ring = i / around, next = (i + around) % (along * around),
                            turn = (i + 1) % around;
        const float t = glm::two_pi<float>() * static_cast<float>(ring) / along,
                    angle = glm::two_pi<float>() * static_cast<float>(i % around) / around;
        const glm::vec3 tangent = glm::normalize(path(t + 0.01F) - path(t - 0.01F)),
                        side = glm::normalize(glm::cross(tangent, {0, 1, 0}));
        model.vertices.push_back(path(t) + 0.62F * (side * std::cos(angle) +
                                                    glm::cross(tangent, side) * std::sin(angle)));
        model.indices.insert(model.indices.end(),
                             {i, next, next / around * around + turn, i,
                              next / around * around + turn, ring * around + turn});
    }
    return model;
}

/// Stands a model on the floor, the right way up and 330 across.
Model fitted(Model model) {
    glm::vec3 low = model.vertices[model.indices[0]], high = low;
    for (const std::uint32_t i : model.indices)
        low = glm::min(low, model.vertices[i]), high = glm::max(high, model.vertices[i]);
    const glm::vec3 sides = high - low, foot(low.x + sides.x / 2, low.y, low.z + sides.z / 2);
    const float scale = 330 / std::max({sides.x, 1.2F * sides.y, sides.z});
    for (glm::vec3& vertex : model.vertices)
        vertex = (vertex - foot) * glm::vec3(scale, -scale, -scale);
    return model;
}

using Facet = std::array<DepthPainter::Corner, 3>;

/// Triangles to draw, with sharp edges kept sharp. Large ones are split, or they would sort badly.
std::vector<Facet> facetsOf(const Model& model) {
    const auto corner = [&](std::size_t i) { return model.vertices[model.indices[i]]; };
    const auto faceAt = [&](std::size_t i) {
        return glm::cross(corner(i / 3 * 3 + 1) - corner(i / 3 * 3),
                          corner(i / 3 * 3 + 2) - corner(i / 3 * 3));
    };
    std::vector<glm::vec3> smooth(model.vertices.size(), glm::vec3(0));
    for (std::size_t i = 0; i < model.indices.size(); ++i) smooth[model.indices[i]] += faceAt(i);
    const auto lit = [&](std::size_t i) {
        const glm::vec3 face = glm::normalize(faceAt(i)),
                        mean = glm::normalize(smooth[model.indices[i]]);
        return DepthPainter::Corner{corner(i), glm::dot(face, mean) > 0.85F ? mean : face};
    };
    std::vector<Facet> facets;
    for (std::size_t i = 0; i < model.indices.size(); i += 3) {
        if (glm::length(faceAt(i)) > 0) facets.push_back({lit(i), lit(i + 1), lit(i + 2)});
    }
    for (std::size_t i = 0; i < facets.size() && facets.size() < 30'000;) {
        Facet& facet = facets[i];
        const auto edge = [&](std::size_t k) {
            return glm::distance(facet[k].at, facet[(k + 1) % 3].at);
        };
        while (edge(0) < std::max(edge(1), edge(2)))
            std::rotate(facet.begin(), facet.begin() + 1, facet.end());
        if (edge(0) < 22) {
            ++i;
            continue;
        }
        const DepthPainter::Corner middle = {(facet[0].at + facet[1].at) / 2.0F,
                                             glm::normalize(facet[0].normal + facet[1].normal)};
        facets.push_back({middle, std::exchange(facet[1], middle), facet[2]});
    }
    return facets;
}

class Drape : public ParticleScene {
public:
    Drape() {
        sliders = {
            {"spin", &spin_, -3, 3}, {"wind", &breeze_, 0, 500}, {"friction", &friction_, 0, 1.5F}};
        keep(camera_);
        physics.gravity.y = 600;
        physics.drag = 1.2F;
        physics.setMaximumSubsteps(12);  // To keep the frame rate while it is pulled.
        const Model model = fitted(usersModel ? *usersModel : trefoil());
        facets_ = facetsOf(model);
        float top = 0;
        for (const std::uint32_t i : model.indices) top = std::min(top, model.vertices[i].y);
        cloth_ =
            makeCloth(physics, {{-205, top - 70, -250}, {490, 10, 50}, {-50, -15, 490}, side, side},
                      {3e5, 30, 1, 6}, {300, 0});
        wind_ = physics.addForce(traer::Wind{cloth_, {0, 0, 0}, 0.02});
        wind_->gustSize = 200;
        blade_ = physics.add(traer::Blade{});
        hand_ = physics.add(traer::Grab{reach});
        hand_->maximumForce = 3e6;
        physics.add(traer::ShapeCollisions{cloth_, {0, 0.3}});
        physics.add(traer::Plane{{0, 0, 0}, {0, -1, 0}, {0, 0.4}});
        model_ = physics.add(traer::MeshObstacle{model.vertices, model.indices});
    }

    void step(const Pointer& pointer, float dt) override {
        model_->angle += spin_ * dt;
        model_->surface.friction = friction_;
        wind_->velocity = {breeze_, -0.2 * breeze_, 0};
        wind_->gusts = 0.6 * breeze_;
        hand_->reach = pointer.reach(reach);
        hand_->update(camera_.rayThrough(pointer.at), pointer.down);
        blade_->update(camera_.rayThrough(pointer.at), pointer.cutting);
        physics.advance(dt);
        camera_.update(pointer, !hand_->held(physics), dt);
    }

    void draw(Canvas& canvas) const override {
        DepthPainter painter(canvas, camera_, 620);
        const glm::mat3 turn =
            glm::rotate(glm::mat4(1), static_cast<float>(model_->angle), {0, 1, 0});
        for (Facet facet : facets_) {
            for (DepthPainter::Corner& corner : facet)
                corner = {turn * corner.at, turn * corner.normal};
            painter.triangle(facet, palette::teal, 0.6F, 8);
        }
        painter.shape(
            cloth_,
            [](std::size_t triangle) {
                const auto stripe = [](std::size_t i) { return i / 3 % 2 == 0 ? 0.5F : 0; };
                return glm::mix(
                    palette::cream, palette::coral,
                    stripe(triangle / 2 % (side - 1)) + stripe(triangle / 2 / (side - 1)));
            },
            0.06F);
        painter.finish();
    }

private:
    static constexpr float reach = 12;
    static constexpr int side = 40;

    Orbit camera_{{0, -90, 0}, 860, 0.42F};
    std::vector<Facet> facets_;
    traer::ShapeF cloth_;
    traer::ForceHandleOf<traer::MeshObstacle> model_;
    traer::ForceHandleOf<traer::Wind> wind_;
    traer::ForceHandleOf<traer::Grab> hand_;
    traer::ForceHandleOf<traer::Blade> blade_;
    float spin_ = 0.25F, breeze_ = 0, friction_ = 0.8F;
};

}  // namespace

SceneEntry drape() {
    return {"drape",
            "A cloth over a model",
            "Drag the cloth, or the room to look round. Right-drag to cut.",
            make<Drape>,
            {{Tool::left, "Drag", "Drag the cloth, or the room to look round."},
             {Tool::right, "Cut", "Swipe to cut the cloth."}}};
}

}  // namespace demo
