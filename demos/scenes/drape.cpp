// A cloth of silk, cotton, leather or paper falls over a model, which may be your own, and folds
// without passing through itself.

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
        sliders = {{"stuff", &stuff_, 0, 3, {"silk", "cotton", "leather", "paper"}},
                   {"spin", &spin_, -3, 3},
                   {"wind", &breeze_, 0, 500},
                   {"friction", &friction_, 0, 1.5F}};
        keep(camera_, cloth_, madeOf_, wind_, solid_);
        steppers.clear();  // Only the solver steps stuff.
        physics.gravity.y = 600;
        physics.drag = 1.2F;
        const Model model = fitted(usersModel ? *usersModel : trefoil(), 330);
        facets_ = facetsOf(model);
        for (const std::uint32_t i : model.indices) top_ = std::min(top_, model.vertices[i].y);
        blade_ = physics.add(traer::Blade{});
        hand_ = physics.add(traer::Grab{reach});
        physics.add(traer::Plane{{0, 0, 0}, {0, -1, 0}, {0, 0.4}});
        model_ = physics.add(traer::MeshObstacle{model.vertices, model.indices});
        drop();
    }

    void step(const Pointer& pointer, float dt) override {
        if (Slider::chosen(stuff_) != madeOf_) drop();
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
            [this](std::size_t triangle) {
                const std::size_t side = cloth_.columns;
                const auto stripe = [](std::size_t i) { return i / 3 % 2 == 0 ? 0.5F : 0; };
                return glm::mix(
                    dyes[madeOf_][0], dyes[madeOf_][1],
                    stripe(triangle / 2 % (side - 1)) + stripe(triangle / 2 / (side - 1)));
            },
            madeOf_ == 0 ? 0.45F : 0.06F);
        painter.finish();
    }

private:
    static constexpr float reach = 12;
    inline static const Color dyes[4][2] = {{palette::sky, palette::violet},
                                            {palette::cream, palette::coral},
                                            {rgb(0xa9673a), rgb(0x96572f)},
                                            {palette::cream, rgb(0xdfe3ee)}};

    /// What is stiffer has broader folds, so a coarser mesh serves.
    void drop() {
        const traer::Stuff all[] = {traer::Stuff::silk(), traer::Stuff::cotton(),
                                    traer::Stuff::leather(), traer::Stuff::paper()};
        const int sides[] = {38, 34, 26, 20};
        madeOf_ = Slider::chosen(stuff_);
        if (wind_) {
            physics.remove(cloth_);
            physics.remove(wind_);
            physics.remove(solid_);
        }
        const int side = sides[madeOf_];
        cloth_ = makeCloth(physics,
                           {{-205, top_ - 70, -250}, {490, 10, 50}, {-50, -15, 490}, side, side},
                           all[madeOf_]);
        physics.setMaximumSubsteps(520 / side);  // To keep the frame rate while it is pulled.
        const double mass = cloth_.at(1, 1)->mass * static_cast<double>(side * side);
        wind_ = physics.addForce(traer::Wind{cloth_, {0, 0, 0}, mass / 8e4});
        wind_->gustSize = 200;
        hand_->maximumForce = 2000 * mass;
        solid_ = physics.add(traer::ShapeCollisions{cloth_, {0, 0.3}});
    }

    Orbit camera_{{0, -90, 0}, 860, 0.42F};
    std::vector<Facet> facets_;
    traer::ShapeF cloth_;
    traer::ForceHandleOf<traer::MeshObstacle> model_;
    traer::ForceHandleOf<traer::Wind> wind_;
    traer::ForceHandleOf<traer::Grab> hand_;
    traer::ForceHandleOf<traer::Blade> blade_;
    traer::ForceHandleOf<traer::ShapeCollisions> solid_;
    std::size_t madeOf_ = 0;
    float stuff_ = 1, top_ = 0;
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
