// Each letter is a solid made from its outlines. Unless it is clay, it comes back from any crush.

#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <traer/soft.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

using Outlines = std::vector<std::vector<traer::Vec2>>;

/// Glyphs 10 high. A corner with a third number is cut off by a curve that starts so far from it.
const std::map<char, std::vector<std::vector<traer::Vec3>>> font = {
    {'T',
     {{{0, 0, 0},
       {8.4, 0, 0},
       {8.4, 2.6, 0},
       {5.6, 2.6, 0},
       {5.6, 10, 0},
       {2.8, 10, 0},
       {2.8, 2.6, 0},
       {0, 2.6, 0}}}},
    {'E',
     {{{0, 0, 0},
       {7.4, 0, 0},
       {7.4, 2, 0},
       {2.6, 2, 0},
       {2.6, 4, 0},
       {6.4, 4, 0},
       {6.4, 6, 0},
       {2.6, 6, 0},
       {2.6, 8, 0},
       {7.4, 8, 0},
       {7.4, 10, 0},
       {0, 10, 0}}}},
    {'A',
     {{{3, 0, 0},
       {6.6, 0, 0},
       {9.6, 10, 0},
       {7, 10, 0},
       {6.5, 8.2, 0},
       {3.1, 8.2, 0},
       {2.6, 10, 0},
       {0, 10, 0}},
      {{4.8, 2.4, 0}, {6.1, 6.4, 0}, {3.5, 6.4, 0}}}},
    {'R',
     {{{0, 0, 0},
       {8.2, 0, 3},
       {8.2, 5.2, 2},
       {6.2, 6, 0},
       {8.6, 10, 0},
       {5.8, 10, 0},
       {3.8, 6.4, 0},
       {2.4, 6.4, 0},
       {2.4, 10, 0},
       {0, 10, 0}},
      {{2.4, 1.9, 0}, {5.9, 1.9, 1.2}, {5.9, 4.5, 1.2}, {2.4, 4.5, 0}}}},
    {'B',
     {{{0, 0, 0},
       {7.8, 0, 2.6},
       {7.8, 4.2, 1.4},
       {6.6, 4.8, 0},
       {8.4, 5.4, 1.6},
       {8.4, 10, 2.8},
       {0, 10, 0}},
      {{2.3, 1.7, 0}, {5.5, 1.7, 1.1}, {5.5, 4, 1.1}, {2.3, 4, 0}},
      {{2.3, 5.8, 0}, {6, 5.8, 1.2}, {6, 8.3, 1.2}, {2.3, 8.3, 0}}}},
    {'O',
     {{{0, 0, 4.6}, {9.4, 0, 4.6}, {9.4, 10, 4.6}, {0, 10, 4.6}},
      {{2.4, 2.3, 2.2}, {7, 2.3, 2.2}, {7, 7.7, 2.2}, {2.4, 7.7, 2.2}}}}};

Outlines glyph(char letter, traer::Vec2 origin, double scale) {
    Outlines outlines;
    for (const auto& corners : font.at(letter)) {
        auto& outline = outlines.emplace_back();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const traer::Vec2 at(corners[i]);
            const auto towards = [&](std::size_t k) {
                return glm::normalize(traer::Vec2(corners[k % corners.size()]) - at) * corners[i].z;
            };
            for (int k = 0; k <= 8; ++k) {
                const double t = k / 8.0;
                outline.push_back(
                    origin + scale * (at + towards(i + corners.size() - 1) * (1 - t) * (1 - t) +
                                      towards(i + 1) * t * t));
            }
        }
    }
    return outlines;
}

class Letters : public ParticleScene {
public:
    Letters() {
        sliders = {{"stuff", &stuff_, 0, 3, {"jelly", "rubber", "foam", "clay"}},
                   {"gravity", &physics.gravity.y, -200, 1500}};
        keep(letters_, madeOf_);
        steppers.clear();  // Only the solver steps stuff.
        physics.gravity.y = 800;
        physics.drag = 0.2F;
        hand_ = physics.add(traer::Grab{reach});
        write();
        physics.add(traer::Bounds{{0, -500, 0}, {960, 610, 0}, {0, 0.6}});
        press_ = physics.add(traer::Plane{{0, -500, 0}, {0, 1, 0}});
    }

    void step(const Pointer& pointer, float dt) override {
        if (Slider::chosen(stuff_) != madeOf_) write();
        press_->position.y +=
            glm::clamp(((pointer.cutting ? 520 : -500) - press_->position.y) * 4, -1200.0, 900.0) *
            dt;
        hand_->reach = pointer.reach(reach);
        hand_->update(pointer.at.x, pointer.at.y, pointer.down);
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({480, 420}, 720, fade(palette::slate, 0.75F));
        canvas.box({{canvas.view().low.x, 610}, canvas.view().high}, palette::slate,
                   palette::night);
        for (std::size_t i = 0; i < letters_.size(); ++i) {
            const Color color = palette::accent(i < 5 ? i : i + 2);
            drawBody(canvas, letters_[i], {0, 0}, 1.6F, shade(color, 0.55F));
            drawBody(canvas, letters_[i], {-1, -2}, 0.4F, color);
        }
        const auto edge = static_cast<float>(press_->position.y);
        canvas.box({{canvas.view().low.x, edge - 700}, {canvas.view().high.x, edge}},
                   palette::night, palette::steel);
    }

private:
    static constexpr float reach = 40;

    void write() {
        // Letters are thin, so their jelly is set firmer than a pudding's.
        traer::Stuff all[] = {traer::Stuff::jelly(), traer::Stuff::rubber(), traer::Stuff::foam(),
                              traer::Stuff::clay()};
        all[0].size /= 6;
        all[1].size /= 2;
        all[3].size /= 4;
        madeOf_ = Slider::chosen(stuff_);
        for (const traer::BodyF& letter : std::exchange(letters_, {})) physics.remove(letter);
        const std::string words = "TRAERBOB";
        for (std::size_t i = 0; i < words.size(); ++i) {
            const auto place = static_cast<double>(i);
            const traer::Vec2 origin = i < 5 ? traer::Vec2(95 + 160 * place, 330 - 45 * place)
                                             : traer::Vec2(190 * place - 730, 500 - 130 * place);
            letters_.push_back(makeBody(physics, glyph(words[i], origin, 14), 13, all[madeOf_]));
        }
        hand_->maximumForce = 0;
        for (const Particle& p : letters_[0].particles) *hand_->maximumForce += 8000 * p->mass;
    }

    static void drawBody(Canvas& canvas, const traer::BodyF& body, Point offset, float rim,
                         Color color) {
        const auto corner = [&](std::size_t i) {
            return Vertex{Point(body.particles[i]->position) + offset, color};
        };
        for (const traer::Triangle& triangle : body.triangles)
            canvas.triangle(corner(triangle.corners[0]), corner(triangle.corners[1]),
                            corner(triangle.corners[2]));
        for (const auto& outline : body.outlines) {
            for (std::size_t i = 0; i < outline.size(); ++i) {
                canvas.line(corner(outline[i]).at, corner(outline[(i + 1) % outline.size()]).at,
                            2 * rim, color);
                canvas.disc(corner(outline[i]).at, rim, color);
            }
        }
    }

    std::vector<traer::BodyF> letters_;
    traer::ForceHandleOf<traer::Grab> hand_;
    traer::ForceHandleOf<traer::Plane> press_;
    std::size_t madeOf_ = 0;
    float stuff_ = 0;
};

}  // namespace

SceneEntry letters() {
    return {"letters",
            "Jelly letters",
            "Throw one. Hold the right button to bring the press down.",
            make<Letters>,
            {{Tool::left, "Throw", "Throw one."},
             {Tool::right, "Squash", "Hold to bring the press down."}}};
}

}  // namespace demo
