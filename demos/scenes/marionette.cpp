// A puppet of rigid pieces on hinges hangs by strings from a bar, beside crates to kick over.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <traer/rigid.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

using traer::Form;
using traer::Vec3;
using Rigid = traer::RigidBodyF;

constexpr int floorLevel = 590;
/// Where the puppet is made: under its hips, on the floor.
const Vec3 origin(200, floorLevel, 0);

/// A place on the puppet, by how far forwards and how far up it is.
Vec3 at(double forwards, double up) { return origin + Vec3(forwards, -up, 0); }

/// A turned piece of wood, which narrows from one end to the other.
struct Limb {
    Rigid body;
    Vec3 from, to;
    float thick, thin;
    Color color;
};

class Marionette : public ParticleScene {
public:
    Marionette() {
        sliders = {{"stride", &stride_, 0, 1}, {"gravity", &physics.gravity.y, 200, 2000}};
        keep(aim_, place_, phase_);
        steppers.clear();  // Only the solver steps rigid bodies.
        physics.gravity.y = 1200;
        physics.drag = 0.25F;
        physics.add(traer::Bounds{{0, -2000, 0}, {960, floorLevel, 0}, {0, 0.6}});
        blade_ = physics.add(traer::Blade{});
        bar_ = makeRigid(physics, Form::box(at(0, 490), {150, 8, 0}) +
                                      Form::box(at(0, 490), {70, 8, 0}) +
                                      Form::box(at(0, 480), {10, 28, 0}));
        bar_.setFixed(true);
        for (const Particle& p : bar_.particles) p->collidesWith = 0;
        buildPuppet();
        buildCrates();
    }

    void step(const Pointer& pointer, float dt) override {
        if (pointer.down)
            aim_ = glm::clamp(pointer.at - Point(0, 200), Point(60, -60), Point(900, 300));
        if (!pointer.present)
            aim_ = {std::min(200 + 105 * static_cast<float>(physics.time()), 860.0F), 104};
        const Point way = (aim_ - place_) * (1 - std::exp(-7 * dt));
        place_ += way;
        // The bar rocks as it goes, which lifts each knee in turn.
        phase_ += std::min(std::abs(way.x) * 0.04F, 9 * dt);
        bar_.setPosition(Vec3(place_, 0));
        bar_.setAngle(0.85F * stride_ * std::sin(phase_));
        blade_->update(pointer.at.x, pointer.at.y, pointer.cutting);
        physics.advance(dt);
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({place_.x, 400}, 560, fade(palette::slate, 0.9F));
        canvas.box({{canvas.view().low.x, floorLevel}, canvas.view().high}, palette::slate,
                   palette::night);
        for (std::size_t i = 0; i < crates_.size(); ++i)
            drawCrate(canvas, crates_[i], palette::accent(i * 2 + i / 5));
        canvas.ball(Point(ball_.position()), 26, palette::cream);
        canvas.line(Point(ball_.particles[1]->position), Point(ball_.particles[2]->position), 5,
                    palette::coral);
        for (const auto& string : physics.distanceConstraints()) drawString(canvas, *string);
        for (const Limb& limb : limbs_) drawLimb(canvas, limb);
        drawFace(canvas);
        for (const auto& [from, to] :
             {std::pair(at(-75, 490), at(75, 490)), {at(0, 494), at(0, 466)}})
            canvas.line(Point(bar_.placeOf(from)), Point(bar_.placeOf(to)), 8, wood);
    }

private:
    inline static const Color wood = rgb(0xe9c08f);

    /// The puppet's pieces pass through each other, and are heavy enough to kick.
    Rigid carve(Vec3 from, Vec3 to, float thick, float thin, Color color) {
        Form form = Form::disc(from, thick);
        if (from != to) {
            const Vec3 across = glm::cross(glm::normalize(to - from), {0, 0, 1});
            const std::vector corners = {from + across * (1.0 * thick), to + across * (1.0 * thin),
                                         to - across * (1.0 * thin), from - across * (1.0 * thick)};
            form = form + Form::disc(to, thin) +
                   Form::outlines(std::vector<std::vector<Vec3>>{corners});
        }
        Rigid body = makeRigid(physics, form, {0, 0.25});
        body.setMass(3 * body.mass());
        for (const Particle& p : body.particles) {
            p->layers = 2;
            p->collidesWith = 1;
        }
        limbs_.push_back({body, from, to, thick, thin, color});
        return body;
    }

    void hinge(const Rigid& a, const Rigid& b, Vec3 pivot, double backwards, double forwards) {
        const auto joint = physics.add(traer::Hinge{a, b, pivot});
        joint->minimumAngle = backwards;
        joint->maximumAngle = forwards;
        // A weak brake is friction, which keeps a limb from flapping.
        joint->motorSpeed = 0;
        joint->maximumTorque = 1500 * b.mass();
    }

    void tie(Vec3 onBar, const Rigid& body, Vec3 onBody, float share) {
        const auto nearest = [](const Rigid& whole, Vec3 place) {
            return *std::min_element(whole.particles.begin(), whole.particles.end(),
                                     [&](const Particle& a, const Particle& b) {
                                         return glm::distance(Vec3(a->position), place) <
                                                glm::distance(Vec3(b->position), place);
                                     });
        };
        const Particle top = nearest(bar_, onBar), end = nearest(body, onBody);
        physics.makeRope(top, end, share * glm::distance(top->position, end->position));
    }

    /// Returns the thigh and the upper arm.
    std::pair<Rigid, Rigid> buildSide(double side, float light) {
        const Rigid thigh = carve(at(0, 140), at(4, 76), 12, 9, shade(palette::sky, light));
        const Rigid shin = carve(at(4, 76), at(0, 16), 8, 6, shade(wood, light));
        const Rigid foot = carve(at(0, 11), at(26, 9), 8, 7, shade(palette::amber, light));
        const Rigid arm = carve(at(0, 226), at(-2, 178), 9, 7, shade(palette::coral, light * 0.9F));
        const Rigid hand = carve(at(-2, 178), at(4, 132), 5.5F, 7, shade(wood, light));
        hinge(thigh, shin, at(4, 76), -0.05, 2.3);
        hinge(shin, foot, at(0, 14), -0.35, 0.5);
        hinge(arm, hand, at(-2, 178), -2.3, 0);
        tie(at(75 * side, 486), thigh, at(13, 76), 0.985F);
        tie(at(-35 * side, 486), hand, at(4, 132), 0.9F);
        return {thigh, arm};
    }

    void buildPuppet() {
        const auto far = buildSide(-1, 0.62F);
        const Rigid chest = carve(at(0, 220), at(0, 180), 21, 16, palette::coral);
        const Rigid hips = carve(at(0, 165), at(0, 146), 16, 18, palette::sky);
        head_ = carve(at(2, 270), at(2, 270), 26, 26, wood);
        hinge(chest, hips, at(0, 172), -0.6, 0.3);
        hinge(chest, head_, at(0, 244), -0.5, 0.5);
        for (const auto& [thigh, arm] : {far, buildSide(1, 1)}) {
            hinge(hips, thigh, at(0, 140), -2, 0.8);
            hinge(chest, arm, at(0, 226), -3, 1);
        }
        tie(at(0, 466), head_, at(2, 296), 1);
    }

    void buildCrates() {
        constexpr int rows = 7;
        for (int row = 0; row < rows; ++row) {
            for (int i = 0; i < rows - row; ++i)
                crates_.push_back(makeRigid(
                    physics, Form::box({560 + 38 * i + 19 * row, floorLevel - 17 - 34 * row, 0},
                                       {34, 34, 0})));
        }
        for (const Rigid& crate : crates_) crate.setMass(crate.mass() / 5);
        ball_ = makeRigid(physics, Form::disc({400, floorLevel - 26, 0}, 26), {0.6, 0.5});
    }

    static void drawCrate(Canvas& canvas, const Rigid& crate, Color color) {
        const Point middle(crate.particles.back()->position);
        for (const auto& [share, light] : {std::pair(1.0F, 0.62F), {0.78F, 1.0F}}) {
            const auto corner = [&, share = share, light = light](std::size_t i) {
                return Vertex{glm::mix(middle, Point(crate.particles[i]->position), share),
                              shade(color, light)};
            };
            canvas.quad(corner(0), corner(1), corner(2), corner(3));
            for (std::size_t i = 0; i < 4; ++i)
                canvas.line(corner(i).at, corner((i + 1) % 4).at, 1, corner(i).color);
        }
    }

    /// A slack one is drawn with a belly of the right length.
    static void drawString(Canvas& canvas, const traer::DistanceConstraintF& string) {
        const Point from(string.a->position), to(string.b->position);
        const float span = glm::distance(from, to),
                    belly = std::sqrt(0.375F * span * std::max(string.maximumLength - span, 0.0F));
        const Point across = Point(to.y - from.y, from.x - to.x) / std::max(span, 1.0F) * -1.0F;
        std::vector<Vertex> points;
        for (int i = 0; i <= 16; ++i) {
            const float t = static_cast<float>(i) / 16;
            points.push_back({glm::mix(from, to, t) + across * (4 * t * (1 - t) * belly),
                              fade(palette::cream, 0.55F)});
        }
        canvas.stroke(points, 1.2F);
    }

    static void drawLimb(Canvas& canvas, const Limb& limb) {
        const Point from(limb.body.placeOf(limb.from)), to(limb.body.placeOf(limb.to));
        const Point across =
            Point(from.y - to.y, to.x - from.x) / std::max(glm::distance(from, to), 1.0F);
        for (const auto& [less, light] : {std::pair(0.0F, 0.6F), {1.8F, 1.0F}}) {
            const Color color = shade(limb.color, light);
            const float thick = limb.thick - less, thin = limb.thin - less;
            canvas.disc(from, thick, color);
            canvas.disc(to, thin, color);
            canvas.quad({from + across * thick, color}, {to + across * thin, color},
                        {to - across * thin, color}, {from - across * thick, color});
            for (const float side : {-1.0F, 1.0F})
                canvas.line(from + across * (side * thick), to + across * (side * thin), 1, color);
        }
        if (limb.thick < 15) canvas.disc(from, 2.2F, palette::night);
    }

    void drawFace(Canvas& canvas) const {
        const auto on = [&](double forwards, double up) {
            return Point(head_.placeOf(at(forwards, up)));
        };
        canvas.triangle({on(24, 274), wood}, {on(52, 268), wood}, {on(24, 264), shade(wood, 0.8F)});
        canvas.disc(on(6, 262), 6, fade(palette::coral, 0.6F));
        canvas.disc(on(14, 276), 3.2F, palette::ink);
        canvas.line(on(14, 256), on(22, 257), 1.8F, shade(palette::coral, 0.6F));
        canvas.triangle({on(-24, 280), palette::teal}, {on(18, 292), palette::teal},
                        {on(-24, 330), shade(palette::teal, 0.8F)});
        canvas.disc(on(-24, 330), 6, palette::amber);
    }

    Rigid bar_, head_, ball_;
    std::vector<Limb> limbs_;
    std::vector<Rigid> crates_;
    traer::ForceHandleOf<traer::Blade> blade_;
    Point aim_{200, 104}, place_{200, 104};
    float phase_ = 0, stride_ = 0.7F;
};

}  // namespace

SceneEntry marionette() {
    return {"marionette",
            "A puppet, and crates to kick over",
            "Drag to walk it, lift it or swing it. Right-drag to cut its strings.",
            make<Marionette>,
            {{Tool::left, "Walk", "Drag to walk it, lift it or swing it."},
             {Tool::right, "Cut", "Swipe to cut its strings."}}};
}

}  // namespace demo
