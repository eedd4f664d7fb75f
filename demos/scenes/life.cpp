// Five species, each drawn to some and repelled by others, in a space that wraps round.

#include <array>
#include <cmath>

#include <traer/soft.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Life : public ParticleScene {
public:
    Life() {
        sliders = {{"appetite", &appetite_, 0, 2}, {"drag", &physics.drag, 5, 20}};
        keep(likes_);
        physics.drag = 11;
        for (int i = 0; i < 3400; ++i)
            physics.makeParticle(1, random(0, size.x), random(0, size.y))->tag = i % 5;
        // Each keeps to its own kind, chases the next and flees the last.
        for (std::size_t i = 0; i < 5; ++i) {
            likes_[i][i] = 0.6F;
            likes_[i][(i + 1) % 5] = 0.45F;
            likes_[i][(i + 4) % 5] = -0.25F;
            likes_[i][(i + 2) % 5] = -0.3F;
        }
        physics.add(traer::Wrap{{0, 0, 0}, {size, 0}});
        physics.addForce(traer::PairForce{
            sight, [this](const traer::ParticleF& a, const traer::ParticleF& b, float distance) {
                const float r = distance / sight;
                if (r < room) return 1500 * (r / room - 1);
                return 240 * appetite_ * likes_[speciesOf(a)][speciesOf(b)] *
                       (1 - std::abs(2 * r - 1 - room) / (1 - room));
            }});
        stir_ = physics.addForce(traer::Attractor{{0, 0, 0}, 0, 70});
    }

    void step(const Pointer& pointer, float dt) override {
        if (pointer.pressed) {
            for (auto& row : likes_) {
                for (float& like : row) like = random(-0.8F, 0.9F);
            }
        }
        stir_->position = {pointer.at, 0};
        stir_->strength = pointer.cutting ? 3e7 : pointer.present ? -4e6 : 0;
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        for (auto& p : physics.particles()) {
            const Color color = palette::accent(speciesOf(*p));
            canvas.stroke({{Point(p->position - 0.09F * p->velocity), fade(color, 0)},
                           {p->position, fade(color, 0.7F)}},
                          2.4F);
            canvas.disc(p->position, 2, color);
            canvas.spark(p->position, 5, fade(color, 0.05F));
        }
    }

private:
    /// How far each sees, and the share of that within which all repel.
    static constexpr float sight = 46, room = 0.32F;

    static std::size_t speciesOf(const traer::ParticleF& p) {
        return static_cast<std::size_t>(p.tag);
    }

    std::array<std::array<float, 5>, 5> likes_{};
    traer::ForceHandleOf<traer::Attractor> stir_;
    float appetite_ = 1;
};

}  // namespace

SceneEntry life() {
    return {"life",
            "Species that chase each other",
            "Click for new likes and dislikes. Hold the right button to gather them.",
            make<Life>,
            {{Tool::none, "Push", "Drag to push them aside."},
             {Tool::left, "Shuffle", "Tap for new likes and dislikes."},
             {Tool::right, "Gather", "Hold to gather them."}}};
}

}  // namespace demo
