// 400 particles that all repel each other, in a box that the pointer turns.

#include <algorithm>
#include <vector>

#include <glm/gtc/matrix_transform.hpp>

#include "demos/stage/classic_scene.hpp"

namespace demo {
namespace {

class Box : public ClassicScene {
public:
    Box() : ClassicScene(1, 0.01) {
        sliders = {{"gravity", &gravity_, 0, 2}, {"repulsion", &repulsion_, 0, 100}};
        keep(turn_, angles_);
        offerIntegrators(ParticleSystem::MODIFIED_EULER);
        for (int i = 0; i < 400; ++i) {
            const float x = random(-wall, wall);
            const float y = random(-wall, wall);
            const Particle p = physics.makeParticle(1.0, x, y, random(-wall, wall));
            for (int j = 0; j < i; ++j)
                physics.makeAttraction(p, physics.getParticle(j), -repulsion_, 5);
        }
    }

    void frame() override {
        angles_ = glm::mix(angles_, (mouse.at - 200.0F) / 90.0F, 0.06F);
        turn_ = glm::rotate(glm::rotate(glm::rotate(glm::mat4(1), -angles_.y / 2, {1, 0, 0}),
                                        angles_.x / 2, {0, 0, 1}),
                            0.5F, {0, 1, 0});
        // The particles live in the box's frame, so it is gravity that turns.
        const glm::vec3 down = glm::vec3(0, gravity_, 0) * turn_;
        physics.setGravity(down.x, down.y, down.z);
        if (physics.getAttraction(0).getStrength() != -repulsion_) {
            for (int i = 0; i < physics.numberOfAttractions(); ++i)
                physics.getAttraction(i).setStrength(-repulsion_);
        }
        physics.tick();
        for (int i = 0; i < physics.numberOfParticles(); ++i) bounce(physics.getParticle(i));
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({200, 200}, 380, fade(palette::slate, 0.7F));
        const auto corner = [this](int bits) {
            return seen(glm::vec3(bits & 1, (bits >> 1) & 1, bits >> 2) * 2.0F * (wall + 4) -
                        (wall + 4));
        };
        const auto edges = [&](bool front) {
            for (int from = 0; from < 8; ++from) {
                for (const int axis : {1, 2, 4}) {
                    if ((from & axis) != 0 || (corner(from).z + corner(from | axis).z > 2) != front)
                        continue;
                    canvas.line(corner(from), corner(from | axis), 1,
                                fade(palette::cream, front ? 0.8F : 0.25F));
                }
            }
        };
        std::vector<std::pair<glm::vec3, float>> balls;
        balls.reserve(400);
        for (int i = 0; i < physics.numberOfParticles(); ++i) {
            balls.emplace_back(seen(physics.getParticle(i).position()),
                               static_cast<float>(i) / 400);
        }
        std::sort(balls.begin(), balls.end(),
                  [](auto& a, auto& b) { return a.first.z < b.first.z; });
        edges(false);
        for (const auto& [place, hue] : balls) {
            canvas.ball(place, 4.5F * place.z,
                        shade(glm::mix(palette::coral, palette::amber, hue),
                              std::min(1.0F, place.z * place.z)));
        }
        edges(true);
    }

private:
    static constexpr float wall = 96;

    /// A place on the stage, with its scale in perspective as z.
    [[nodiscard]] glm::vec3 seen(glm::vec3 place) const {
        const glm::vec3 turned = turn_ * place;
        const float scale = 650 / (650 - turned.z);
        return {Point(turned) * scale + 200.0F, scale};
    }

    static void bounce(const Particle& p) {
        const glm::vec3 place = p.position();
        const glm::vec3 inside = glm::clamp(place, -wall, wall);
        const glm::vec3 velocity = p.velocity();
        p.velocity().set(glm::mix(velocity, -0.5F * velocity, glm::notEqual(place, inside)));
        p.position().set(inside);
    }

    glm::mat3 turn_{1};
    Point angles_{0};
    float gravity_ = 1;
    float repulsion_ = 5;
};

}  // namespace

SceneEntry box() {
    return {"box",
            "400 particles in a box",
            "Move the pointer to turn the box.",
            make<Box>,
            {{Tool::none, "Turn", "Drag to turn the box."}}};
}

}  // namespace demo
