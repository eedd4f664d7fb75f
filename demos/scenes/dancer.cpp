// A dancer is a mesh that gets new vertices in each step. Her skirt is pinned to it at the waist.

#include <algorithm>
#include <cmath>
#include <vector>

#include <glm/gtc/constants.hpp>
#include <traer/soft.hpp>

#include "demos/stage/dance.hpp"
#include "demos/stage/orbit.hpp"

namespace demo {
namespace {

class Dancer : public ParticleScene {
public:
    Dancer() {
        sliders = {{"tempo", &tempo_, 0, 130},
                   {"stuff", &stuff_, 0, 2, {"silk", "cotton", "leather"}},
                   {"length", &length_, 0, 2, {"short", "knee", "calf"}}};
        toggles = {{"twirl", &twirls_}};
        keep(camera_, skirt_, air_, folds_, cut_, stance_, beats_, whirl_, spin_, pace_);
        steppers.clear();  // Only the solver steps stuff.
        physics.gravity.y = 981;
        physics.drag = 0.6F;
        physics.setMaximumSubsteps(16);  // To keep the frame rate.
        hand_ = physics.add(traer::Grab{reach});
        physics.add(traer::Plane{{0, 0, 0}, {0, -1, 0}});
        const Skin skin = roughFigure(stance_);
        body_ = physics.add(traer::MeshObstacle{skin.vertices, skin.indices, {0, 0.1}});
        body_->thickness = 3;  // The skin that is drawn is rounder, and must stay inside.
        dress();
    }

    void step(const Pointer& pointer, float dt) override {
        if (wantedCut() != cut_) dress();
        dance(pointer, dt);
        body_->setVertices(roughFigure(stance_).vertices);
        hand_->reach =
            pointer.reach(3 * reach) / 3;  // A centimetre is about 3 of the stage's units.
        hand_->update(camera_.rayThrough(pointer.at), pointer.down);
        physics.advance(dt);
        camera_.update(pointer, !hand_->held(physics), dt);
    }

    void draw(Canvas& canvas) const override {
        DepthPainter painter(canvas, camera_, 230);
        const Dyes& dye = dyes[cut_.stuff];
        const Skin skin = wholeFigure(stance_, dye.top);
        const auto corner = [&](std::size_t i) {
            return DepthPainter::Corner{skin.vertices[skin.indices[i]],
                                        skin.normals[skin.indices[i]]};
        };
        const float waist = -stance_.hips.y - waistHeight;
        for (std::size_t i = 0; i < skin.indices.size(); i += 3)
            painter.triangle({corner(i), corner(i + 1), corner(i + 2)}, skin.colors[i / 3], 0.08F,
                             corner(i).at.y > waist ? 4 : 0);
        drawSkirt(painter, dye);
        painter.finish();
    }

private:
    struct Cut {
        std::size_t stuff, length;
        bool operator!=(const Cut& other) const {
            return stuff != other.stuff || length != other.length;
        }
    };
    struct Dyes {
        Color top, hem;
    };

    static constexpr std::uint32_t around = 48, rings = 12;
    static constexpr float reach = 5, floorReach = 110;
    inline static const Dyes dyes[3] = {{palette::violet, palette::teal},
                                        {rgb(0xe2434b), palette::amber},
                                        {rgb(0x7d4526), rgb(0xb9773f)}};

    [[nodiscard]] Cut wantedCut() const {
        return {Slider::chosen(stuff_), Slider::chosen(length_)};
    }

    /// The skirt is nearly a full circle. It starts spread out, so her legs are under it in any
    /// stance.
    void dress() {
        if (air_) {
            for (std::size_t i = 0; i < around; ++i) body_->unpin(skirt_.particles[i]);
            physics.remove(skirt_);
            physics.remove(air_);
            physics.remove(folds_);
        }
        cut_ = wantedCut();
        const float length = 40 + 15 * static_cast<float>(cut_.length);
        std::vector<glm::vec3> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < around * (rings + 1); ++i) {
            const std::uint32_t ring = i / around, next = ring * around + (i + 1) % around;
            const float out = length * static_cast<float>(ring) / rings,
                        angle = glm::two_pi<float>() * static_cast<float>(i % around) / around;
            vertices.push_back(stance_.inScene(
                stance_.hips + glm::vec3((waistWidth + 1.6F + 0.85F * out) * std::cos(angle),
                                         waistHeight + 1 - 0.5F * out,
                                         (waistDepth + 1.6F + 0.85F * out) * std::sin(angle))));
            if (ring < rings)
                indices.insert(indices.end(),
                               {i, next, next + around, i, next + around, i + around});
        }
        const traer::Stuff all[] = {traer::Stuff::silk(), traer::Stuff::cotton(),
                                    traer::Stuff::leather()};
        traer::Stuff stuff = all[cut_.stuff];
        stuff.metre = 100;
        skirt_ = makeMesh(physics, vertices, indices, stuff);
        double mass = 0;
        for (const Particle& p : skirt_.particles) mass += p->mass;
        for (std::size_t i = 0; i < around; ++i) body_->pin(skirt_.particles[i]);
        air_ = physics.add(traer::Wind{skirt_, {0, 0, 0}, 0.015});
        folds_ = physics.add(traer::ShapeCollisions{skirt_, {0, 0.1}});
        hand_->maximumForce = 3000 * mass;
    }

    /// A place on a ring, by half steps. Those between particles are on a curve through four.
    [[nodiscard]] glm::vec3 onSkirt(std::uint32_t ring, std::uint32_t half) const {
        const auto at = [&](std::uint32_t i) {
            return skirt_.particles[ring * around + (half / 2 + around + i - 1) % around]->position;
        };
        return half % 2 == 0 ? at(1) : (at(1) + at(2)) * 0.5625F - (at(0) + at(3)) * 0.0625F;
    }

    /// It is drawn twice as finely as it is stepped, which rounds its folds.
    void drawSkirt(DepthPainter& painter, const Dyes& dye) const {
        const auto corner = [&](std::uint32_t ring, std::uint32_t half) {
            const glm::vec3 normal = glm::cross(
                onSkirt(ring, half + 1) - onSkirt(ring, half + 2 * around - 1),
                onSkirt(std::min(ring + 1, rings), half) - onSkirt(std::max(ring, 1U) - 1, half));
            return DepthPainter::Corner{onSkirt(ring, half),
                                        normal / std::max(glm::length(normal), 1e-9F)};
        };
        const float gloss = cut_.stuff == 1 ? 0.05F : 0.3F;
        for (std::uint32_t i = 0; i < 2 * around * rings; ++i) {
            const std::uint32_t ring = i / (2 * around), half = i % (2 * around);
            const Color color =
                ring == rings - 1
                    ? palette::cream
                    : shade(glm::mix(dye.top, dye.hem, static_cast<float>(ring) / (rings - 2)),
                            half / 4 % 2 == 0 ? 1 : 0.88F);
            const auto first = corner(ring, half), across = corner(ring + 1, half + 1);
            painter.triangle({first, corner(ring, half + 1), across}, color, gloss);
            painter.triangle({first, across, corner(ring + 1, half)}, color, gloss);
        }
    }

    void dance(const Pointer& pointer, float dt) {
        const float ease = 1 - std::exp(-3 * dt);
        beats_ += tempo_ / 60 * dt;
        spin_ += ((twirls_ ? 7.0F : 0) - spin_) * ease;
        whirl_ = std::fmod(whirl_ + spin_ * dt, glm::two_pi<float>());
        pace_ += ((goal(pointer) - stance_.spot) * 1.6F - pace_) * (2 * ease);
        const glm::vec3 spot = stance_.spot + pace_ * dt;
        stance_ = danceAt(beats_);
        stance_.spot = spot;
        stance_.turn += whirl_;
    }

    /// The place on the floor that she is led to. Left alone, she goes back to the middle.
    [[nodiscard]] glm::vec3 goal(const Pointer& pointer) const {
        if (!pointer.cutting) return pointer.present ? stance_.spot : glm::vec3(0);
        const traer::PointerRay ray = camera_.rayThrough(pointer.at);
        // Above the horizon it never meets the floor, so it is cut short.
        const double far = std::min(-ray.origin.y / std::max(ray.direction.y, 1e-3), 480.0);
        const glm::vec3 place(ray.at(far) * traer::Vec3(1, 0, 1));
        return place * (floorReach / std::max(glm::length(place), floorReach));
    }

    Orbit camera_{{0, -102, 0}, 420, 0.2F};
    Stance stance_ = danceAt(0);
    traer::ShapeF skirt_;
    traer::ForceHandleOf<traer::MeshObstacle> body_;
    traer::ForceHandleOf<traer::Wind> air_;
    traer::ForceHandleOf<traer::Grab> hand_;
    traer::ForceHandleOf<traer::ShapeCollisions> folds_;
    Cut cut_{};
    double beats_ = 0;
    glm::vec3 pace_{0};
    float whirl_ = 0, spin_ = 0;
    float tempo_ = 88, stuff_ = 1, length_ = 1;
    bool twirls_ = false;
};

}  // namespace

SceneEntry dancer() {
    return {"dancer",
            "A skirt on a moving figure",
            "Tug her skirt, or drag the room to look round. Right-drag to lead her about.",
            make<Dancer>,
            {{Tool::left, "Drag", "Tug her skirt, or drag the room to look round."},
             {Tool::right, "Lead", "Drag over the floor to lead her about."}}};
}

}  // namespace demo
