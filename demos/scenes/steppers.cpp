// One springy pendulum with no damping, under each stepper. Its energy should never change.

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

#include <traer/time.hpp>

#include "demos/stage/plot.hpp"
#include "demos/stage/scene.hpp"
#include "demos/stage/trail.hpp"

namespace demo {
namespace {

class Steppers : public Scene {
public:
    Steppers() {
        stepsPerSecond = 60;
        sliders = {{"substeps", &substeps_, 1, 16}, {"strength", &strength_, 20, 300}};
        enter("VelocityVerlet", traer::VelocityVerlet{}, palette::coral);
        enter("Verlet", traer::Verlet{}, palette::amber);
        enter("SemiImplicitEuler", traer::SemiImplicitEuler{}, palette::cream);
        enter("Leapfrog", traer::Leapfrog{}, palette::teal);
        enter("RungeKutta4", traer::RungeKutta4{}, palette::sky);
        enter("DormandPrince", traer::DormandPrince{1e-9}, palette::violet);
        enter("PositionBased", traer::PositionBased{4}, palette::steel);
        keep(time_, heldAt_, builtWith_);
        release();
    }

    void step(const Pointer& pointer, float dt) override {
        if (pointer.down)
            heldAt_ =
                glm::clamp(Point(std::fmod(pointer.at.x - 18, lane) - lane / 2, pointer.at.y - top),
                           Point(-60, 20), Point(60, 200));
        if (pointer.down || time_ > shownSeconds || strength_ != builtWith_) release();
        time_ += dt;
        const int parts = static_cast<int>(std::lround(substeps_));
        for (Entrant& each : entrants_) {
            if (each.energy->worstDrift() > 5) continue;  // It has blown up.
            for (int i = 0; i < parts; ++i) each.physics.advance(static_cast<double>(dt) / parts);
            const double drift = std::abs(each.energy->sample(each.physics));
            each.drifts.emplace_back(time_, std::log10(drift + 1e-16));
            each.trail.add(each.physics.particles()[2]->position);
        }
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({480, 150}, 700, fade(palette::slate, 0.6F));
        const Plot plot(canvas, {{18, 330}, {942, 604}}, {{0, -12}, {1.05F * shownSeconds, 1}},
                        "Error in energy, over 12 seconds");
        plot.level(0, "100%");
        plot.level(-3, "0.1%");
        plot.level(-6, "1e-6");
        plot.level(-9, "1e-9");
        for (const Entrant& each : entrants_) {
            // Verlet's curve lies under the next one's.
            plot.curve(each.drifts, each.color, &each == &entrants_[1] ? 4 : 1.6F);
            const Color color = fade(each.color, each.energy->worstDrift() > 5 ? 0.25F : 1);
            each.trail.draw(canvas, 1.5F, fade(color, 0.6F));
            for (auto& s : each.physics.springs())
                canvas.line(s->a->position, s->b->position, 2, fade(palette::steel, color.a));
            for (auto& p : each.physics.particles())
                canvas.ball(p->position, p->fixed ? 4 : 10, color);
            drawName(canvas, each);
        }
    }

private:
    static constexpr float lane = 132, top = 70, shownSeconds = 12;

    struct Entrant {
        const char* name = "";
        Color color{};
        traer::ParticleSystem physics{500, 0};
        std::optional<traer::Invariant<traer::ParticleSystem>> energy;
        std::vector<Point> drifts;
        Trail trail{0};
    };

    /// Enlarged names are wider than a lane, so every other one goes under its pendulum.
    static void drawName(Canvas& canvas, const Entrant& each) {
        const float scale = canvas.textScale(13);
        const auto x = static_cast<float>(each.physics.particles()[0]->position.x);
        const bool isUnder = scale > 1 && static_cast<int>(x / lane) % 2 == 1;
        const Point label(x - 58 * std::sqrt(scale), isUnder ? 326 - 32 * scale : 14 / scale);
        canvas.text(label, each.name, each.color, 13, 1.9F * lane);
        canvas.text(label + Point(0, 3 + 15 * scale), format("%+.1e", each.energy->drift()),
                    palette::steel, 12);
    }

    template <class Stepper>
    void enter(const char* name, Stepper stepper, Color color) {
        Entrant& each = entrants_.emplace_back();
        each.name = name;
        each.color = color;
        each.physics.setStepper(stepper);
        keep(each.physics, each.energy, each.drifts, each.trail);
    }

    void release() {
        traer::Vec3 peg(18 + lane / 2, top, 0);
        for (Entrant& each : entrants_) {
            each.physics.clear();
            traer::Material elastic{strength_, 0};
            elastic.restLength = 70;
            makeChain(each.physics, peg, peg + traer::Vec3(heldAt_, 0), 2, elastic)
                .particles[0]
                ->fixed = true;
            each.energy = watchEnergy(each.physics);
            each.energy->scale = 5e4;  // About what the swing has to give.
            each.drifts.clear();
            each.trail = Trail(120);
            peg.x += lane;
        }
        time_ = 0;
        builtWith_ = strength_;
    }

    std::deque<Entrant> entrants_;
    Point heldAt_{52, 110};
    float time_ = 0, substeps_ = 4, strength_ = 60, builtWith_ = 0;
};

}  // namespace

SceneEntry steppers() {
    return {"steppers", "Which keeps its energy?",
            "Drag to let them all go from there. More substeps show each one's order.",
            make<Steppers>};
}

}  // namespace demo
