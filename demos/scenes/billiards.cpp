// Hard discs meet at exact moments, so the hardest shot neither passes through nor loses energy.

#include <cmath>
#include <deque>
#include <vector>

#include <traer/time.hpp>

#include "demos/stage/scene.hpp"
#include "demos/stage/trail.hpp"

namespace demo {
namespace {

class Billiards : public Scene {
public:
    Billiards() {
        stepsPerSecond = 120;
        sliders = {{"friction", &friction_, 0, 2}, {"power", &power_, 1, 40}};
        keep(table_, trails_, flashes_, aim_, idle_);
        table_.discs.push_back({{250, 325}, {0, 0}, radius});
        for (int row = 0; row < 7; ++row) {
            for (int i = 0; i <= row; ++i)
                table_.discs.push_back(
                    {{590 + 1.8 * radius * row, 320 + 2.08 * radius * (i - row / 2.0)},
                     {0, 0},
                     radius});
        }
        trails_.assign(table_.discs.size(), Trail(50));
    }

    void step(const Pointer& pointer, float dt) override {
        traer::HardDiscs::Disc& cue = table_.discs[0];
        if (aim_ && !pointer.down) cue.velocity = shot();
        aim_ = pointer.down ? std::optional(pointer.at) : std::nullopt;
        idle_ = pointer.down ? -5 : idle_ + dt;
        if (idle_ > 4) {  // With nobody at the table, it plays itself.
            cue.velocity = glm::normalize(table_.discs[1].position - cue.position) * 3600.0;
            idle_ = 0;
        }
        for (auto& disc : table_.discs) disc.velocity *= std::exp(-friction_ * dt);
        table_.advance(dt);

        for (std::size_t i = 0; i < trails_.size(); ++i) trails_[i].add(table_.discs[i].position);
        for (const auto& contact : table_.contacts())
            flashes_.push_back(
                {contact.position, std::tanh(static_cast<float>(contact.speed) / 500)});
        for (Flash& flash : flashes_) flash.light *= 0.93F;
        while (flashes_.size() > 60) flashes_.pop_front();
    }

    void draw(Canvas& canvas) const override {
        drawTable(canvas);
        const auto color = [](std::size_t i) {
            return i == 0 ? palette::cream : palette::accent(i);
        };
        for (std::size_t i = 0; i < trails_.size(); ++i) {
            trails_[i].draw(canvas, 3, fade(color(i), 0.6F));
            canvas.glow(Point(table_.discs[i].position) + Point(5, 7), 2 * radius, palette::ink);
        }
        if (aim_) drawForecast(canvas);
        for (std::size_t i = 0; i < trails_.size(); ++i)
            canvas.ball(table_.discs[i].position, radius, color(i));
        for (const Flash& flash : flashes_)
            canvas.glow(flash.at, 46, fade(palette::cream, flash.light));
    }

private:
    static constexpr float radius = 17;

    struct Flash {
        Point at;
        float light;
    };

    [[nodiscard]] traer::Vec2 shot() const {
        const traer::Vec2 way = traer::Vec2(*aim_) - table_.discs[0].position;
        return way * std::min<double>(power_, 2e4 / (1 + glm::length(way)));
    }

    /// A table is a value, so the shot can be tried on a copy.
    void drawForecast(Canvas& canvas) const {
        traer::HardDiscs trial = table_;
        trial.discs[0].velocity = shot();
        for (int i = 0; i < 70; ++i) {
            trial.advance(14 / (100 + glm::length(shot())));
            for (std::size_t j = 0; j < trial.discs.size(); ++j)
                canvas.disc(trial.discs[j].position, 1.7F,
                            fade(j == 0 ? palette::cream : palette::accent(j),
                                 1 - static_cast<float>(i) / 80));
        }
    }

    void drawTable(Canvas& canvas) const {
        const Point low = table_.low, high = table_.high;
        canvas.glow({480, 320}, 760, fade(palette::slate, 0.6F));
        canvas.box({low - 28.0F, high + 28.0F}, palette::slate, shade(palette::slate, 0.7F));
        canvas.box({low - 8.0F, high + 8.0F}, shade(palette::teal, 0.16F),
                   shade(palette::teal, 0.3F));
        canvas.box({low, high}, shade(palette::teal, 0.27F), shade(palette::teal, 0.2F));
        canvas.glow({480, 320}, 235, fade(palette::teal, 0.18F));
        for (int i = 1; i < 8; ++i) {
            const float x = glm::mix(low.x, high.x, static_cast<float>(i) / 8);
            for (const float y : {low.y - 18, high.y + 18})
                canvas.disc({x, y}, 2.5F, palette::amber);
        }
    }

    traer::HardDiscs table_{{60, 80}, {900, 560}};
    std::vector<Trail> trails_;
    std::deque<Flash> flashes_;
    std::optional<Point> aim_;
    float idle_ = 3.8F, friction_ = 0.3F, power_ = 6;
};

}  // namespace

SceneEntry billiards() {
    return {"billiards",
            "Exact collisions",
            "Press to aim the white ball, and let go to shoot.",
            make<Billiards>,
            {{Tool::left, "Shoot", "Touch where the white ball should go, and let go to shoot."}}};
}

}  // namespace demo
