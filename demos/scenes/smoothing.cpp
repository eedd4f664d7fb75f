// Three snakes of followers chase the pointer, one by each method, beside a plot of their response
// to a jump.

#include <algorithm>
#include <cmath>
#include <vector>

#include <traer/smoothing.hpp>

#include "demos/stage/plot.hpp"
#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Smoothing : public Scene {
public:
    Smoothing() {
        sliders = {{"seconds", &seconds_, 0.3F, 2}, {"frame rate", &frameRate_, 8, 120}};
        keep(snakes_, heading_, goal_, time_, owed_);
        for (const Method& method : methods)
            snakes_.emplace_back(18, traer::Follower<Point>(goal_, omega(), method.how));
    }

    void step(const Pointer& pointer, float dt) override {
        const int beat = static_cast<int>((time_ += dt) / 0.9F);
        const float turn = 2.4F * static_cast<float>(beat);
        goal_ = pointer.present ? pointer.at
                                : Point(290, 320) + 210.0F * Point(std::cos(turn), std::sin(turn));
        owed_ += dt;
        while (owed_ >= 1 / frameRate_) {
            owed_ -= 1 / frameRate_;
            for (std::size_t i = 0; i < snakes_.size(); ++i)
                slither(snakes_[i], goal_ + Point(0, 34) * (static_cast<float>(i) - 1));
        }
        const Point way = goal_ - snakes_[1][0].value;
        if (glm::length(way) > 8) heading_.follow(std::atan2(way.y, way.x), dt);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow(goal_, 260, fade(palette::slate, 0.8F));
        drawPlot(canvas);
        for (std::size_t i = 0; i < snakes_.size(); ++i) {
            for (std::size_t joint = snakes_[i].size(); joint-- > 0;) {
                const float out = static_cast<float>(joint) / 18;
                canvas.ball(snakes_[i][joint].value, 16 - 13 * out,
                            glm::mix(palette::accent(i), palette::violet, 0.6F * out));
            }
        }
        canvas.ring(goal_, 60, 1.5F, fade(palette::cream, 0.6F));
        const Point at = snakes_[1][0].value;
        canvas.line(at, at + 26.0F * Point(std::cos(heading_.value), std::sin(heading_.value)), 3,
                    palette::cream);
    }

private:
    struct Method {
        const char* name;
        traer::SmoothingMethod how;
    };
    static constexpr Method methods[] = {{"exact", traer::SmoothingMethod::exact},
                                         {"backward Euler", traer::SmoothingMethod::backwardEuler},
                                         {"forward Euler", traer::SmoothingMethod::forwardEuler}};

    using Snake = std::vector<traer::Follower<Point>>;

    /// The head follows the goal, and each joint the one before it, more briskly.
    void slither(Snake& snake, Point goal) const {
        for (traer::Follower<Point>& joint : snake) {
            joint.omega = &joint == snake.data() ? omega() : std::min(36.0F, 0.7F * frameRate_);
            goal = joint.follow(goal, 1 / frameRate_);
        }
    }

    /// A hundredth of the way is left after `seconds_`.
    [[nodiscard]] double omega() const { return traer::omegaFor(0.01, seconds_); }

    void drawPlot(Canvas& canvas) const {
        const Plot plot(canvas, {{600, 130}, {940, 510}}, {{0, -0.45F}, {1, 1.2F}},
                        "The first second after a jump");
        plot.level(0);
        plot.level(1, "goal");
        for (std::size_t i = 3; i-- > 0;) {
            traer::Follower follower(0.0F, omega(), methods[i].how);
            std::vector<Point> curve = {{0, 0}};
            for (int frame = 1; frame <= static_cast<int>(frameRate_); ++frame)
                curve.emplace_back(static_cast<float>(frame) / frameRate_,
                                   follower.follow(1, 1 / frameRate_));
            plot.curve(curve, palette::accent(i));
            canvas.text({614, 500 - 24 * canvas.textScale(15) * static_cast<float>(3 - i)},
                        methods[i].name, palette::accent(i));
        }
    }

    std::vector<Snake> snakes_;
    traer::AngleFollower heading_{0, 14};
    Point goal_{290, 320};
    float seconds_ = 0.8F, frameRate_ = 60, time_ = 0, owed_ = 0;
};

}  // namespace

SceneEntry smoothing() {
    return {"smoothing",
            "Critically damped motion",
            "Move the pointer. Lower the frame rate to see the methods part.",
            make<Smoothing>,
            {{Tool::none, "Lead",
              "Lead them with a finger. Lower the frame rate to see the methods part."}}};
}

}  // namespace demo
