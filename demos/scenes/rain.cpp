// A pond adds up the rings of its drips: the rain's, the boat's and yours.

#include <cmath>

#include "demos/stage/scene.hpp"
#include "demos/stage/water_light.hpp"

namespace demo {
namespace {

class Rain : public Scene {
public:
    Rain() {
        stepsPerSecond = 60;
        sliders = {{"grid size", &cells_, 48, 640}, {"rainfall", &rainfall_, 0.5F, 20}};
        keep(pond_, heading_);
        toggles = {{"rain", &raining_},
                   {"current", &flowing_},
                   {"boat", &sailing_},
                   {"two hues", &twoHues_},
                   {"stretch", &stretched_}};
        pond_.spentBelow = 0.05;
        pond_.rain = {0, {0, 0}, size};
        pond_.boat = {0, {60, 400}, {0, 0}, 0.22};
        pond_.drip(size / 2.0F, 1.5);
    }

    void step(const Pointer& pointer, float dt) override {
        pond_.rain.rate = raining_ ? rainfall_ / pace : 0;
        pond_.current.x = flowing_ ? 14 : 0;
        pond_.boat.rate = sailing_ ? 9 : 0;
        heading_ += sailing_ ? 0.42F * dt : 0;
        pond_.boat.position =
            size / 2.0F + Point(-370 * std::cos(heading_), 220 * std::sin(heading_));
        pond_.boat.velocity =
            Point(370 * std::sin(heading_), 220 * std::cos(heading_)) * 0.42F / pace;
        if (pointer.pressed || (pointer.down && pointer.at != pointer.before)) {
            pond_.drip((pointer.at - place_.low) / (place_.high - place_.low) * size,
                       pointer.pressed ? 1.5 : 0.25);
        }
        pond_.advance(pace * dt);
    }

    void draw(Canvas& canvas) const override {
        place_ = stretched_ ? canvas.view() : Rect{{0, 0}, size};
        const int columns = static_cast<int>(cells_) / 3 * 3;
        const float cell = size.x / static_cast<float>(columns);
        traer::Grid<float> heights(columns, columns * 2 / 3, cell);
        pond_.copyHeights(heights);
        if (twoHues_) {
            canvas.paint(place_, heights.columns(), heights.rows(),
                         [&](int x, int y) { return hue(heights(x, y)); });
            drawScale(canvas);
        } else {
            drawLitWater(canvas, place_, heights, 9 / cell);
        }
        if (!sailing_) return;
        const Point at = glm::mix(place_.low, place_.high, Point(pond_.boat.position) / size);
        const Point ahead = glm::normalize(Point(pond_.boat.velocity) + 1e-6F);
        canvas.oval(at - ahead * 9.0F, at + ahead * 9.0F, 3.5F, 7, palette::coral);
    }

private:
    static constexpr float pace = 3;  // The pond's units of time in a second.

    static Color hue(float height) {
        return glm::mix(palette::ink, height > 0 ? palette::amber : palette::sky,
                        std::min(1.0F, 2 * std::abs(height)));
    }

    static void drawScale(Canvas& canvas) {
        const auto at = [&](float x, float y) { return Point(x, y) * canvas.textScale(15); };
        const Color backing = fade(palette::night, 0.9F);
        canvas.box({at(20, 20), at(106, 200)}, backing, backing);
        canvas.box({at(32, 35), at(48, 110)}, hue(0.5F), hue(0));
        canvas.box({at(32, 110), at(48, 185)}, hue(0), hue(-0.5F));
        canvas.text(at(56, 28), "+0.5");
        canvas.text(at(56, 101), "0");
        canvas.text(at(56, 173), "-0.5");
    }

    traer::Pond pond_{26, 7.5, 1};
    mutable Rect place_{{0, 0}, size};  // Where it was last drawn, to find the pointer on it.
    float cells_ = 420, rainfall_ = 4, heading_ = 0;
    bool raining_ = true, flowing_ = false, sailing_ = true, twoHues_ = false, stretched_ = true;
};

}  // namespace

SceneEntry rain() {
    return {"rain",
            "Rain on a pond",
            "Click or drag to drip.",
            make<Rain>,
            {{Tool::left, "Drip", "Tap or drag to drip."}}};
}

}  // namespace demo
