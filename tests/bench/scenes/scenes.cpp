#include "scenes.hpp"

#include <cstring>
#include <functional>
#include <map>
#include <random>

#include <traer/processing.hpp>
#include <traer/soft.hpp>

#include "numbering.hpp"

namespace bench {
namespace {

constexpr float sixtieth = 1.0F / 60;

enum class Ball { analytic, mesh };

/// A ball of 9,800 triangles.
traer::MeshObstacle globe(double radius) {
    constexpr int count = 70;
    constexpr double step = 3.14159265358979323846 / count;
    std::vector<traer::Vec3> vertices;
    std::vector<int> indices;
    for (int i = 0; i < count * (count + 1); ++i) {
        const int ring = i / count, next = ring * count + (i + 1) % count;
        const double down = ring * step, around = 2 * (i % count) * step;
        vertices.push_back(radius * traer::Vec3(std::sin(down) * std::cos(around), std::cos(down),
                                                std::sin(down) * std::sin(around)));
        if (ring > 0)
            indices.insert(indices.end(), {i, next, i - count, next, next - count, i - count});
    }
    return {vertices, indices, {0, 0.5}};
}

class Whole final : public Scene {
public:
    explicit Whole(const Choice& choice) : size_(static_cast<std::size_t>(choice.size)) {
        const std::map<std::string, std::function<void()>> builders = {
            {"bare", [this] { hang(); }},
            {"hand", [this] { hang(), physics().add(traer::Grab{0.1}); }},
            {"floor", [this] { hang(), addFloor(2); }},
            {"woven",
             [this] {
                 hang({1e5, 1e3});
             }},
            {"damped", [this] { hang({}, 10); }},
            {"hook", [this] { hang(), physics().add(IdleHook{}); }},
            {"ball", [this] { drape(false); }},
            {"shuffled", [this] { drape(true); }},
            {"model", [this] { drapeModel(Ball::analytic); }},
            {"model_on_mesh", [this] { drapeModel(Ball::mesh); }},
            {"model_folding",
             [this] { native_.add(traer::ShapeCollisions{drapeModel(Ball::analytic)}); }},
            {"dropped", [this] { fold(false); }},
            {"dragged", [this] { fold(true); }},
            {"heap", [this] { pile(); }},
            {"runge_kutta",
             [this] { useDialect(), hangSoft(), frame_ = [this] { dialect_.tick(); }; }},
            {"clock", [this] { hangSoft(), frame_ = [this] { clock_.advance(native_, 8); }; }},
            {"auto_substeps",
             [this] {
                 hangSoft(1.5), native_.setStepper(traer::VelocityVerlet{}),
                     native_.setAutoSubsteps(true, 8), tick();
             }},
            {"dormand_prince",
             [this] { hangSoft(), native_.setStepper(traer::DormandPrince{1e-2}), tick(); }},
            {"tick", [this] { hangSoft(), tick(); }},
            {"pendulum", [this] { swing(), tick(); }}};
        builders.at(choice.name)();
        physics().setThreads(choice.threads);
        for (int i = 0; i < settling_; ++i) frame();
    }

    void frame() override { frame_(); }

    [[nodiscard]] double strain() const override {
        double sum = 0, count = 0;
        for (auto& s : physics_->springs())
            sum += std::abs(s->currentLength() / s->restLength - 1), ++count;
        if (count > 0) return sum / count;
        const traer::SpatialHashF nearby(*physics_);
        for (auto& a : physics_->particles()) {
            for (auto& b : nearby.within(a->position, 2 * a->radius)) {
                if (a != b)
                    sum += 1 - glm::distance(a->position, b->position) / (2 * a->radius), ++count;
            }
        }
        return sum / count;
    }

    [[nodiscard]] std::uint32_t hash() const override {
        std::uint32_t hash = 0x811C'9DC5U;  // FNV-1a.
        for (auto& p : physics_->particles()) {
            unsigned char bytes[sizeof p->position];
            std::memcpy(bytes, &p->position, sizeof bytes);
            for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100'0193U;
        }
        return hash;
    }

private:
    struct IdleHook {
        static void constrain(traer::ParticleSystemF& /*physics*/, const traer::StepF& /*step*/) {}
    };

    [[nodiscard]] traer::ParticleSystemF& physics() { return *physics_; }
    [[nodiscard]] int side() const { return static_cast<int>(size_); }
    void useDialect() { physics_ = &dialect_.native(); }
    void tick() {
        frame_ = [this] { native_.tick(); };
    }
    void addFloor(double depth) { native_.add(traer::Plane{{0, depth, 0}, {0, -1, 0}, {0, 0.5}}); }

    /// A stiff sheet of 1 m falls from level, hung by one edge.
    void hang(traer::Weave weave = {}, double damping = 0) {
        native_.gravity.y = 9.81F;
        native_.setStepper(traer::PositionBased{10});
        const auto cloth = makeCloth(native_, {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, side(), side()},
                                     {1e12, damping}, weave);
        for (std::size_t x = 0; x < size_; ++x) cloth.at(x, 0)->fixed = true;
    }

    /// A stiff sheet of 2 m lies over a ball, with its skirt on the floor.
    void drape(bool shuffled) {
        native_.gravity.y = 9.81F;
        native_.drag = 0.5F;
        native_.setStepper(traer::PositionBased{10});
        const float spacing = 2 / static_cast<float>(size_ - 1);
        std::vector<traer::ParticleHandleF> grid(size_ * size_);
        for (const std::size_t i : numbering(grid.size(), shuffled)) {
            const glm::vec3 cell(i % size_, 0, i / size_);
            grid[i] = native_.makeParticle(1, cell * spacing - glm::vec3(1, 0.45F, 1));
        }
        for (const std::size_t link : numbering(2 * grid.size(), shuffled)) {
            const std::size_t i = link / 2;
            if (link % 2 == 0 && i % size_ != 0) native_.makeSpring(grid[i - 1], grid[i], 1e12F, 0);
            if (link % 2 == 1 && i >= size_) native_.makeSpring(grid[i - size_], grid[i], 1e12F, 0);
        }
        native_.add(traer::Sphere{{0, 0, 0}, 0.4, {0, 0.5}});
        addFloor(0.4);
        native_.add(traer::Grab{0.1});
        settling_ = 180;
    }

    /// A sheet of 1 m and 1 kg, of triangles that bend and come in any order, lies over a ball.
    traer::ShapeF drapeModel(Ball ball) {
        const double mass = 1.0 / static_cast<double>(size_ * size_);
        native_.gravity.y = 9.81F;
        native_.drag = static_cast<float>(mass / 2);
        native_.setStepper(traer::PositionBased{10});
        const std::vector<std::size_t> order = numbering(size_ * size_, true);
        std::vector<traer::Vec3> vertices(order.size());
        std::vector<std::size_t> indices;
        for (const std::size_t i : order) {
            const traer::Vec3 cell(i % size_, 0, i / size_);
            vertices[order[i]] = cell / (side() - 1.0) - traer::Vec3(0.5, 0.25, 0.5);
            if (i % size_ == 0 || i < size_) continue;
            for (const std::size_t corner : {i, i - 1, i - size_, i - 1, i - size_ - 1, i - size_})
                indices.push_back(order[corner]);
        }
        traer::ShapeF cloth = makeMesh(native_, vertices, indices, {1e9, 0, mass, 0.004});
        native_.add(traer::MeshBending{cloth, 1e-4});
        addFloor(0.2);
        if (ball == Ball::analytic) native_.add(traer::Sphere{{0, 0, 0}, 0.2, {0, 0.5}});
        if (ball == Ball::mesh) native_.add(globe(0.2));
        settling_ = 60;
        return cloth;
    }

    /// A stiff sheet of 2 m falls edge first into a pile. A hand then drags it to and fro through
    /// its own folds, at up to 3 m/s.
    void fold(bool drags) {
        native_.gravity.y = 9.81F;
        native_.drag = 0.5F;
        native_.setStepper(traer::PositionBased{10});
        const auto cloth =
            makeCloth(native_, {{-1, -2.2, 0}, {2, 0, 0}, {0.02, 2, 0.1}, side(), side()},
                      {1e12, 0, 1, 0.98 / (side() - 1)});
        native_.add(traer::ShapeCollisions{cloth, {0, 0.3}});
        addFloor(0);
        settling_ = drags ? 180 : 0;
        if (!drags) return;
        frame_ = [this, hand = native_.add(traer::Grab{0.2})] {
            const double turn = 2.5 * (native_.time() - 3);
            hand->update(1.2 * std::sin(turn), -0.05 - 0.3 * (1 - std::cos(1.3 * turn)), turn > 0);
            native_.advance(sixtieth);
        };
    }

    /// Discs of radius 4 fall into a box, and lie about 45 deep.
    void pile() {
        native_.gravity.y = 500;
        native_.drag = 0.1F;
        native_.setStepper(traer::PositionBased{8});
        const std::size_t columns = size_ / 50;
        std::mt19937 random(1);
        for (std::size_t i = 0; i < size_; ++i) {
            const glm::vec3 cell(i % columns, i / columns, 0);
            const float jitter = static_cast<float>(random() % 1000) / 1000;
            native_.makeParticle(1, cell * glm::vec3(9, -9, 0) + glm::vec3(4 + jitter, -5, 0))
                ->radius = 4;
        }
        native_.add(traer::Collisions{{0, 0.3}});
        native_.add(traer::Bounds{{0, -2000, 0}, {9 * columns, 0, 0}, {0, 0.3}});
        settling_ = 240;
    }

    /// A sheet of soft springs, in the units of Traer's own sketches.
    void hangSoft(double strength = 0.1) {
        physics().gravity = glm::vec3(0, 0.05, 0.02) / static_cast<float>(size_);
        physics().drag = 0.1F;
        const double length = side() - 1;
        const auto cloth =
            makeGrid(physics(), {{0, 0, 0}, {length, 0, 0}, {0, length, 0}, side(), side()},
                     {strength, strength});
        for (std::size_t x = 0; x < size_; ++x) cloth.at(x, 0)->fixed = true;
    }

    void swing() {
        native_.gravity.y = 0.01F;
        native_.drag = 0.1F;
        const auto anchor = native_.makeParticle();
        anchor->fixed = true;
        native_.makeSpring(anchor, native_.makeParticle(1, 0, 75, 0), 0.1F, 0.1F, 75);
    }

    std::size_t size_;
    traer::ParticleSystemF native_;
    traer::processing::ParticleSystem dialect_;
    traer::ParticleSystemF* physics_ = &native_;
    traer::FixedClock clock_{1, 8};
    std::function<void()> frame_ = [this] { native_.advance(sixtieth); };
    int settling_ = 30;
};

}  // namespace

std::unique_ptr<Scene> makeScene(const Choice& choice) { return std::make_unique<Whole>(choice); }

}  // namespace bench
