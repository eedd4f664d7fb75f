// A state of our own, stepped by a general integrator. An invariant watches its energy, and a
// Poincaré section shows the order, or the lack of it, in its motion.

#include <cmath>
#include <deque>
#include <optional>

#include <glm/gtc/constants.hpp>
#include <traer/time.hpp>

#include "demos/stage/plot.hpp"
#include "demos/stage/scene.hpp"
#include "demos/stage/trail.hpp"

namespace demo {
namespace {

using Swing = traer::Phase<traer::Vec2>;  // Each arm's angle from straight down.

/// For equal masses on arms of 1 m.
traer::Vec2 swingAcceleration(traer::Vec2 angle, traer::Vec2 speed) {
    const double c = std::cos(angle.x - angle.y), s = std::sin(angle.x - angle.y);
    const double upper = -speed.y * speed.y * s - 2 * 9.81 * std::sin(angle.x);
    const double lower = speed.x * speed.x * s - 9.81 * std::sin(angle.y);
    return traer::Vec2(upper - c * lower, 2 * lower - c * upper) / (2 - c * c);
}

/// Measured from hanging still.
double swingEnergy(const Swing& swing) {
    const auto [angle, speed] = swing;
    return speed.x * speed.x + speed.y * speed.y / 2 +
           speed.x * speed.y * std::cos(angle.x - angle.y) +
           9.81 * (3 - 2 * std::cos(angle.x) - std::cos(angle.y));
}

class DoublePendulum : public Scene {
public:
    DoublePendulum() {
        sliders = {{"speed", &speed_, 0.1F, 8}};
        keep(run_, twin_, energy_, path_, drifts_, section_, scout_);
        release({2, 2.5});
    }

    void step(const Pointer& pointer, float dt) override {
        if (pointer.down && pointer.at.x < 590) return release(reaching(pointer.at));
        const double until = run_->time() + speed_ * dt;
        run_->advanceTo(until, 0.001);
        twin_->advanceTo(until, 0.001);
        path_.add(joints(run_->state()).high);
        if (drifts_.empty() || until > drifts_.back().x + 0.05)
            drifts_.emplace_back(until, energy_->sample(run_->state()));
        if (drifts_.size() > 600) drifts_.pop_front();
        // A section fills slowly, so a second run races ahead to draw it.
        if (section_.size() < 4000 && scout_->time() < 6000)
            scout_->advanceTo(scout_->time() + 0.8, 0.008);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow(pivot, 480, fade(palette::slate, 0.7F));
        path_.draw(canvas, 2, palette::coral);
        drawArms(canvas, twin_->state(), fade(palette::sky, 0.45F), fade(palette::sky, 0.45F));
        drawArms(canvas, run_->state(), palette::amber, palette::coral);
        canvas.text({24, 20}, "Its blue twin began a millionth of a radian away", palette::steel,
                    15, 560);

        const auto worst = static_cast<float>(1.2 * energy_->worstDrift() + 1e-15);
        const float from = drifts_.empty() ? 0 : drifts_.front().x;
        const Plot drift(canvas, {{600, 20}, {940, 210}}, {{from, -worst}, {from + 32, worst}},
                         energy_->text());
        drift.level(0);
        drift.curve(drifts_, palette::teal);

        const auto top = static_cast<float>(2.05 * std::sqrt(swingEnergy(run_->state())) + 0.01);
        const float wide = std::min(3.15F, top / 4);
        const Plot section(canvas, {{600, 226}, {940, 604}}, {{-wide, -top}, {wide, top}},
                           "Lower arm, as the upper passes down");
        for (const Point point : section_)
            canvas.spark(section.place(point), 1.2F, palette::violet);
    }

private:
    static constexpr float arm = 132;
    static inline const Point pivot{296, 316};

    void release(traer::Vec2 angles) {
        const auto step = traer::integrate::rungeKutta4(swingAcceleration);
        run_.emplace(Swing{angles, {0, 0}}, step);
        twin_.emplace(Swing{angles + 1e-6, {0, 0}}, step);
        energy_.emplace("energy", run_->state(), swingEnergy);
        scout_ = run_;
        scout_->poincareSection(
            [](const Swing& s) { return std::sin(s.position.x); }, traer::Crossing::rising,
            [this](const Swing& s) {
                if (s.velocity.x > 0)
                    section_.emplace_back(std::remainder(s.position.y, glm::two_pi<double>()),
                                          s.velocity.y);
            });
        path_ = Trail(1500);
        drifts_.clear();
        section_.clear();
    }

    /// The angles that put the bob nearest to a place.
    static traer::Vec2 reaching(Point at) {
        const Point way = (at - pivot) / arm;
        const float bend = std::acos(std::min(1.0F, glm::length(way) / 2));
        return Point(std::atan2(way.x, way.y)) + Point(-bend, bend);
    }
    /// The elbow and the bob.
    static Rect joints(const Swing& swing) {
        const auto along = [](double angle) {
            return arm * Point(std::sin(angle), std::cos(angle));
        };
        const Point elbow = pivot + along(swing.position.x);
        return {elbow, elbow + along(swing.position.y)};
    }
    static void drawArms(Canvas& canvas, const Swing& swing, Color upper, Color lower) {
        const auto [elbow, bob] = joints(swing);
        canvas.line(pivot, elbow, 4, fade(palette::cream, upper.a * upper.a));
        canvas.line(elbow, bob, 4, fade(palette::cream, upper.a * upper.a));
        canvas.ball(pivot, 7, palette::steel);
        canvas.ball(elbow, 16, upper);
        canvas.ball(bob, 16, lower);
    }

    std::optional<traer::Run<Swing>> run_, twin_, scout_;
    std::optional<traer::Invariant<Swing>> energy_;
    Trail path_{0};
    std::deque<Point> drifts_, section_;
    float speed_ = 1;
};

}  // namespace

SceneEntry doublePendulum() {
    return {"double-pendulum", "Chaos, and its energy",
            "Drag the bob and let go. Low down, the section turns to curves.",
            make<DoublePendulum>};
}

}  // namespace demo
