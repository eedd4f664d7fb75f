// Tubes on a garland ring when they are hit, and each string and pin shows its load as a colour.

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>
#include <vector>

#include <traer/rigid.hpp>
#include <traer/sense.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Chimes : public ParticleScene {
public:
    Chimes() {
        sliders = {{"wind", &breeze_, 0, 400},
                   {"scale", &scale_, 0, 2, {"major", "minor", "hirajoshi"}}};
        toggles = {{"mute", &muted}};
        keep(tubes_, beads_, ripples_, untilBead_, palm_);
        steppers.clear();  // Only the solver steps rigid bodies.
        physics.gravity.y = 900;
        physics.drag = 0.3F;
        hand_ = physics.add(traer::Grab{reach});
        hand_->maximumForce = 12 * 900 * tubeMass;
        sensor_ = physics.add(traer::ContactSensor{});
        gauge_ = physics.add(traer::Gauge{});
        hangGarland();
    }

    void step(const Pointer& pointer, float dt) override {
        for (const auto& wind : winds_) {
            wind->velocity.x = 0.6 * breeze_ * std::sin(0.9 * physics.time());
            wind->gusts = breeze_;
        }
        hand_->reach = pointer.reach(reach);
        hand_->update(pointer.at.x, pointer.at.y, pointer.down);
        brush(pointer, dt);
        dropBeads(pointer, dt);
        physics.advance(dt);

        for (Tube& tube : tubes_) tube.ringing *= std::exp(-1.6F * dt);
        while (!ripples_.empty() && ageOf(ripples_.front()) > 1) ripples_.pop_front();
        for (const traer::ContactF& hit : sensor_->hits(physics)) {
            for (std::size_t i = 0; i < tubes_.size(); ++i) {
                if (hit.involves(tubes_[i].body)) ring(i, hit);
            }
        }
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({480, 300}, 620, fade(palette::slate, 0.75F));
        for (const Tube& tube : tubes_)
            canvas.glow(Point(tube.body.position()), 150, fade(tube.color, 0.4F * tube.ringing));
        for (const auto& string : physics.distanceConstraints())
            canvas.line(Point(string->a->position), Point(string->b->position), 2.6F,
                        colorOfLoad(gauge_->tension(string)));
        for (const Particle& pin : pins_) {
            const Color color = colorOfLoad(glm::length(gauge_->loadOn(pin).force));
            canvas.glow(Point(pin->position), 34, fade(color, 0.5F));
            canvas.ball(Point(pin->position), 10, color);
        }
        for (const Tube& tube : tubes_) drawTube(canvas, tube);
        for (const Body& bead : beads_)
            canvas.ball(Point(bead.position()), beadRadius, palette::cream);
        if (palm_) canvas.glow(*palm_, 2 * palmRadius, fade(palette::cream, 0.7F));
        for (const Ripple& ripple : ripples_) drawRipple(canvas, ripple);
        drawLegend(canvas);
    }

private:
    using Body = traer::RigidBodyF;
    struct Tube {
        Body body;
        traer::Vec3 top;  // Where it was made.
        float length;
        Color color;
        float ringing = 0;
        double lastHit = -1;
    };
    struct Ripple {
        Point at;
        double time;
        float loudness;
        Color color;
    };

    static constexpr int tubeCount = 13;
    static constexpr float reach = 16, palmRadius = 20, halfWidth = 14, beadRadius = 9,
                           tubeMass = 60;
    /// The load at the end of the legend, in the weights of a middling tube.
    static constexpr double fullLoad = 16;

    /// Five notes to an octave, up from middle C. Any of them sound well together.
    static float pitchOf(std::size_t tube, std::size_t scale) {
        constexpr std::size_t semitones[3][5] = {
            {0, 2, 4, 7, 9}, {0, 3, 5, 7, 10}, {0, 2, 3, 7, 8}};
        const std::size_t up = tube / 5 * 12 + semitones[scale][tube % 5];
        return 261.63F * std::exp2(static_cast<float>(up) / 12);
    }

    /// It is slung in two swags, from a pin at each end and one in the middle.
    void hangGarland() {
        constexpr int span = (tubeCount + 1) / 2;
        Particle last;
        for (int i = 0; i <= 2 * span; ++i) {
            const float along = static_cast<float>(i % span) / span;
            const Particle knot =
                physics.makeParticle(tubeMass / 6, 480 + 60 * static_cast<float>(i - span),
                                     50 + 300 * along * (1 - along));
            knot->collidesWith = 0;
            knot->fixed = i % span == 0;
            if (knot->fixed) pins_.push_back(knot);
            if (last) physics.makeRope(last, knot, glm::distance(last->position, knot->position));
            if (i > 0 && i < 2 * span) hangTube(knot);
            last = knot;
        }
    }

    void hangTube(const Particle& knot) {
        // A tube's pitch goes as the inverse square of its length.
        const std::size_t i = tubes_.size();
        const float length = 380 * std::sqrt(pitchOf(0, 0) / pitchOf(i, 0));
        const traer::Vec2 top(knot->position.x, 305 - 0.3 * length);
        std::vector<traer::Vec2> corners = {
            {0, -6}, {halfWidth, 0}, {halfWidth, length}, {-halfWidth, length}, {-halfWidth, 0}};
        for (traer::Vec2& corner : corners) corner += top;
        const Body body = makeRigid(
            physics, traer::Form::outlines(std::vector<decltype(corners)>{corners}), {0.75, 0.05});
        body.setMass(tubeMass * length / 240);

        std::vector<Particle> downwards = body.particles;
        std::stable_sort(downwards.begin(), downwards.end(),
                         [](auto& a, auto& b) { return a->position.y < b->position.y; });
        const Particle eye = downwards.front();
        physics.makeRope(knot, eye, glm::distance(knot->position, eye->position));
        const std::vector<Particle> side = {eye, downwards[downwards.size() - 1 - i % 2]};
        winds_.push_back(physics.add(traer::Wind{side, {0, 0, 0}, 0.13}));
        winds_.back()->gustSize = 110;
        const float hue = 4 * static_cast<float>(i) / (tubeCount - 1);
        const auto below = static_cast<std::size_t>(hue);
        tubes_.push_back(
            {body, traer::Vec3(top, 0), length,
             glm::mix(palette::accent(below), palette::accent(below + 1), glm::fract(hue))});
    }

    /// A press that has picked nothing up strokes the tubes. Something solid would heap them up.
    void brush(const Pointer& pointer, float dt) {
        palm_.reset();
        if (!pointer.down || pointer.pressed || hand_->held(physics)) return;
        palm_ = pointer.at;
        const double speed = std::clamp((pointer.at.x - pointer.before.x) / dt, -260.0F, 260.0F);
        for (const Tube& tube : tubes_) {
            const traer::Vec3 off = glm::conjugate(tube.body.orientation()) *
                                    (traer::Vec3(pointer.at, 0) - tube.body.position());
            if (std::abs(off.x) < palmRadius && std::abs(off.y) < tube.length / 2 + palmRadius)
                tube.body.setVelocity({speed, tube.body.velocity().y, 0});
        }
    }

    /// They pour from the pointer. While that is away, one falls now and then.
    void dropBeads(const Pointer& pointer, float dt) {
        untilBead_ = std::min(untilBead_, pointer.present ? 0.12F : 2.0F) - dt;
        if (untilBead_ < 0 && (pointer.cutting || !pointer.present)) {
            const Point from = pointer.present ? pointer.at : Point(random(180, 780), -20);
            beads_.push_back(makeRigid(physics, traer::Form::disc({from.x, from.y, 0}, beadRadius),
                                       {0.75, 0.05}));
            beads_.back().setMass(tubeMass / 8);
            beads_.back().setVelocity({random(-90, 90), 60, 0});
            untilBead_ = 2;
        }
        while (!beads_.empty() && (beads_.size() > 40 || beads_.front().position().y > 1000)) {
            physics.remove(beads_.front());
            beads_.pop_front();
        }
    }

    void ring(std::size_t i, const traer::ContactF& hit) {
        Tube& tube = tubes_[i];
        const auto loudness = static_cast<float>(std::min(std::pow(hit.speed / 450, 0.7), 1.0));
        // Tubes that lean on each other would buzz.
        if (!(hit.speed > 10) || (hit.time - tube.lastHit < 0.12 && loudness < 1.5F * tube.ringing))
            return;
        tube.lastHit = hit.time;
        tube.ringing = std::max(tube.ringing, loudness);
        const Point at(hit.position);
        notes.push_back({pitchOf(i, Slider::chosen(scale_)), loudness,
                         std::clamp((at.x - 480) / 400, -1.0F, 1.0F)});
        ripples_.push_back({at, hit.time, loudness, tube.color});
    }

    [[nodiscard]] float ageOf(const Ripple& ripple) const {
        return static_cast<float>(std::max(physics.time() - ripple.time, 0.0) / 1.3);
    }

    /// The square root leaves room to tell light loads apart.
    static Color colorOfLoad(double force) {
        const Color ramp[] = {palette::slate, palette::sky, palette::teal, palette::amber,
                              palette::coral};
        const double share = std::clamp(force / (fullLoad * 900 * tubeMass), 0.0, 1.0);
        const auto place = static_cast<float>(3.999 * std::sqrt(share));
        const auto below = static_cast<std::size_t>(place);
        return glm::mix(ramp[below], ramp[below + 1], glm::fract(place));
    }

    /// Bands of light and shade along it make it look like round metal.
    static void drawTube(Canvas& canvas, const Tube& tube) {
        constexpr float lights[] = {0.45F, 0.85F, 1.3F, 0.95F, 0.7F, 0.5F, 0.38F, 0.6F};
        const Color metal = glm::mix(glm::mix(palette::steel, tube.color, 0.6F),
                                     glm::mix(tube.color, Color(1), 0.4F), std::sqrt(tube.ringing));
        const auto on = [&](std::size_t band, float down) {
            const float across = halfWidth * (static_cast<float>(band) / 3.5F - 1);
            return Vertex{Point(tube.body.placeOf(tube.top + traer::Vec3(across, down, 0))),
                          shade(metal, lights[band])};
        };
        const Vertex eye{Point(tube.body.placeOf(tube.top - traer::Vec3(0, 6, 0))), metal};
        for (std::size_t i = 0; i < 7; ++i) {
            canvas.quad(on(i, 0), on(i + 1, 0), on(i + 1, tube.length), on(i, tube.length));
            canvas.triangle(eye, on(i, 0), on(i + 1, 0));
        }
        canvas.stroke({eye, on(7, 0), on(7, tube.length), on(0, tube.length), on(0, 0), eye}, 1.2F);
        canvas.disc(eye.at, 3, palette::cream);
    }

    void drawRipple(Canvas& canvas, const Ripple& ripple) const {
        const float left = 1 - std::min(ageOf(ripple), 1.0F);
        const float radius = 3 + (30 + 110 * ripple.loudness) * (1 - left * left);
        const Color color = glm::mix(ripple.color, palette::cream, 0.4F);
        for (const float share : {1.0F, 0.7F})
            canvas.ring(ripple.at, radius * share, 1 + 2 * left * ripple.loudness,
                        fade(color, left * left * share));
        canvas.glow(ripple.at, 24, fade(color, std::pow(left, 6.0F)));
    }

    static void drawLegend(Canvas& canvas) {
        const float scale = canvas.textScale(13), width = 170 * scale;
        const Point corner(930 - width, 580 - 20 * scale);
        std::vector<Vertex> bar;
        for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F})
            bar.push_back({corner + Point(width * share, 0),
                           colorOfLoad(fullLoad * 900 * tubeMass * share * share)});
        canvas.stroke(bar, 6);
        canvas.text(corner - Point(0, 24 * scale), "Load, in tubes' weights", palette::steel, 13);
        for (const float share : {0.0F, 0.25F, 0.5F, 1.0F})
            canvas.text(corner + Point(width * share - 5 * scale, 6),
                        format("%.0f", fullLoad * share * share), palette::steel, 13);
    }

    std::vector<Tube> tubes_;
    std::vector<Particle> pins_;
    std::deque<Body> beads_;
    std::deque<Ripple> ripples_;
    std::vector<traer::ForceHandleOf<traer::Wind>> winds_;
    traer::ForceHandleOf<traer::Grab> hand_;
    traer::ForceHandleOf<traer::ContactSensor> sensor_;
    traer::ForceHandleOf<traer::Gauge> gauge_;
    float breeze_ = 115, scale_ = 0, untilBead_ = 0;
    std::optional<Point> palm_;
};

}  // namespace

SceneEntry chimes() {
    return {"chimes",
            "Wind chimes that ring",
            "Drag across the tubes, or pull one by its end. Right-drag to drop beads.",
            make<Chimes>,
            {{Tool::left, "Play", "Drag across the tubes, or pull one by its end."},
             {Tool::right, "Drop", "Hold above the tubes to drop beads on them."}}};
}

}  // namespace demo
