// A tap fills a cup, which you can carry and tip into a pool with things afloat.

#include <cmath>
#include <vector>

#include <traer/soft.hpp>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

class Pour : public ParticleScene {
public:
    Pour() {
        sliders = {{"flow", &flow_, 0, 1},
                   {"thickness", &thickness_, 0, 1},
                   {"tension", &tension_, 0, 1},
                   {"stickiness", &wetting_, 0, 1}};
        keep(cupVelocity_, cupSpin_);
        physics.gravity.y = 800;
        physics.add(traer::SpeedLimit{1200});
        traer::Group water = makeBlock(physics, {0, 530, 0}, {960, 640, 0}, spacing).particles;
        tap_ = physics.add(traer::Emitter{{250, 44, 0}, 0, traer::Emitter::forever, {0, 260, 0}});
        tap_->positionSpread.x = 9;
        tap_->radius = spacing / 2;
        liquid_ = physics.add(traer::Liquid{spacing, water});
        for (const double x : {130, 560, 820}) {
            const auto ball =
                balls_.emplace_back(physics.makeParticle(34, static_cast<float>(x), 495));
            ball->radius = 26;
        }
        boat_ = makeBody(physics, {{{620, 470}, {770, 470}, {742, 510}, {648, 510}}}, 12,
                         {2e5, 200, 1.5});
        physics.add(traer::ShapeMatching{boat_});
        physics.add(traer::Collisions{});
        physics.add(traer::Bounds{{0, -300, 0}, {960, 640, 0}, {0, 0.1}});
        for (const auto* points : {&cupPoints_, &slidePoints_, &wheelPoints_})
            walls_.push_back(physics.add(traer::PolylineObstacle{*points}));
        for (const auto& wall : walls_) wall->thickness = 8;
        walls_[0]->position = {250, 190, 0};
        walls_[2]->position = {690, 345, 0};
    }

    void step(const Pointer& pointer, float dt) override {
        // Left alone, the cup fills and tips in turn.
        const bool tips =
            pointer.present ? pointer.down || pointer.cutting : std::fmod(physics.time(), 6) > 3.6;
        const Point above = pointer.at - Point(0, 2 * pointer.radius);  // A finger would hide it.
        const Point aim = pointer.present ? glm::clamp(above, {90, 130}, {870, 540})
                                          : Point(tips ? 330 : 250, 190);
        traer::PolylineObstacle& cup = *walls_[0];
        // A jerk would fling the liquid out.
        const traer::Vec3 way = glm::clamp(traer::Vec3(aim, 0) - cup.position, -220.0, 220.0);
        cupVelocity_ += (way * 16.0 - cupVelocity_ * 8.0) * (1.0 * dt);
        cupSpin_ += (((tips ? 2.1 : 0) - cup.angle) * 6 - cupSpin_ * 4.5) * dt;
        cup.position += cupVelocity_ * (1.0 * dt);
        cup.angle += cupSpin_ * dt;
        walls_[2]->angle += 1.3 * dt;
        tap_->rate = 170 * flow_;
        liquid_->viscosity = 2500 * thickness_ * thickness_;
        liquid_->surfaceTension = 3e5 * tension_ * tension_;
        liquid_->wetting = wetting_;
        physics.advance(dt);
        tap_->forEach(physics, [this](traer::ParticleF& drop, float /*age*/) {
            liquid_->group.add(handleOf(drop));
        });
        drain();
    }

    void draw(Canvas& canvas) const override {
        canvas.glow({400, 260}, 760, fade(palette::slate, 0.75F));
        drawLiquid(canvas);
        for (std::size_t i = 0; i < balls_.size(); ++i)
            canvas.ball(balls_[i]->position, balls_[i]->radius + 1,
                        i == 1 ? palette::amber : palette::coral);
        std::vector<Point> hull;
        for (const std::uint32_t i : boat_.outlines[0])
            hull.emplace_back(boat_.particles[i]->position);
        canvas.fill({hull}, [](Point /*at*/) { return shade(palette::amber, 0.75F); });
        for (std::size_t i = 0; i < hull.size(); ++i)
            canvas.oval(hull[i], hull[(i + 1) % hull.size()], 3, 6, palette::amber);
        drawWall(canvas, *walls_[0], cupPoints_, palette::cream);
        drawWall(canvas, *walls_[1], slidePoints_, palette::steel);
        drawWall(canvas, *walls_[2], wheelPoints_, palette::violet);
        canvas.box({{234, canvas.view().low.y}, {266, 44}}, palette::slate, palette::steel);
        canvas.oval({234, 45}, {266, 45}, 2.5F, 5, palette::cream);
    }

private:
    static constexpr double spacing = 6;
    static constexpr std::size_t mostParticles = 3900;

    /// Once the pool is full, it leaks through its floor as fast as the tap runs.
    void drain() {
        if (physics.particles().size() < mostParticles) return;
        std::vector<Particle> lowest;
        liquid_->group.forEach(physics, [&](traer::ParticleF& p) {
            if (p.position.y > 630) lowest.push_back(handleOf(p));
        });
        for (int i = 0; i < 3 && !lowest.empty(); ++i)
            physics.remove(
                lowest[static_cast<std::size_t>(random(0, static_cast<float>(lowest.size())))]);
    }

    void drawLiquid(Canvas& canvas) const {
        const auto colorAt = [](Point at) {
            return glm::mix(glm::mix(palette::teal, palette::sky, 0.45F),
                            shade(palette::sky, 0.42F), glm::smoothstep(420.0F, 660.0F, at.y));
        };
        std::vector<std::vector<Point>> loops;
        for (const auto& loop : liquid_->outlines(physics))
            loops.emplace_back(loop.begin(), loop.end());
        canvas.fill(loops, colorAt);
        for (const std::vector<Point>& loop : loops) {
            std::vector<Vertex> rim;
            for (std::size_t i = 0; i < loop.size() + 2; ++i) {
                const Point at = loop[i % loop.size()];
                const bool isAtTank = at.y > 636 || at.x < 3 || at.x > 957;
                rim.push_back({at, glm::mix(colorAt(at), palette::cream, isAtTank ? 0 : 0.55F)});
            }
            canvas.stroke(rim, 2.2F);
        }
        liquid_->group.forEach(physics, [&](const traer::ParticleF& p) {
            canvas.spark(
                p.position, 1.3F,
                fade(palette::cream,
                     glm::smoothstep(0.0F, 700.0F, glm::length(p.velocity)) * 0.6F + 0.04F));
        });
    }

    static void drawWall(Canvas& canvas, const traer::PolylineObstacle& wall,
                         const std::vector<traer::Vec2>& points, Color color) {
        const glm::dmat2 turn(std::cos(wall.angle), std::sin(wall.angle), -std::sin(wall.angle),
                              std::cos(wall.angle));
        const auto at = [&](std::size_t i) {
            return Point(turn * points[i] + traer::Vec2(wall.position));
        };
        for (std::size_t i = 1; i < points.size(); ++i)
            canvas.oval(at(i - 1), at(i), 2.25F, 4.5F, color);
    }

    const std::vector<traer::Vec2>
        cupPoints_ = {{-72, -62}, {-62, -48}, {-60, 10}, {-50, 40}, {-28, 56},
                      {28, 56},   {50, 40},   {60, 10},  {62, -48}, {72, -62}},
        slidePoints_ = {{330, 300}, {380, 345}, {440, 368}, {500, 372}, {545, 360}},
        wheelPoints_ = {{-62, 22}, {-50, 0}, {50, 0}, {62, -22}, {50, 0},   {0, 0},
                        {0, 50},   {22, 62}, {0, 50}, {0, -50},  {-22, -62}};
    std::vector<traer::ForceHandleOf<traer::PolylineObstacle>> walls_;
    std::vector<Particle> balls_;
    traer::BodyF boat_;
    traer::ForceHandleOf<traer::Emitter> tap_;
    traer::ForceHandleOf<traer::Liquid> liquid_;
    traer::Vec3 cupVelocity_{0};
    double cupSpin_ = 0;
    float flow_ = 1, thickness_ = 0.2F, tension_ = 0.3F, wetting_ = 0.4F;
};

}  // namespace

SceneEntry pour() {
    return {"pour",
            "Liquid, a cup and a boat",
            "Carry the cup. Press to tip it.",
            make<Pour>,
            {{Tool::none, "Carry", "Drag to carry the cup."},
             {Tool::left, "Tip", "Hold to tip the cup."}}};
}

}  // namespace demo
