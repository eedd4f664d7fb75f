#include "scenes.hpp"

#include <cstring>
#include <functional>
#include <map>

#include <traer/processing.hpp>
#include <traer/soft.hpp>

#include "numbering.hpp"

namespace bench {
namespace {

constexpr float sixtieth = 1.0F / 60;

class Whole final : public Scene {
public:
    explicit Whole(const Choice& choice) : size_(static_cast<std::size_t>(choice.size)) {
        Builders builders = stiffSheets();
        builders.merge(softScenes());
        builders.at(choice.name)();
        physics().setThreads(choice.threads);
        for (int i = 0; i < settling_; ++i) frame();
    }

    void frame() override { frame_(); }

    [[nodiscard]] const traer::ParticleSystemF& system() const override { return *physics_; }

private:
    using Builders = std::map<std::string, std::function<void()>>;

    Builders stiffSheets() {
        return {{"bare", [this] { hang(); }},
                {"hand",
                 [this] {
                     hang();
                     physics().add(traer::Grab{0.1});
                 }},
                {"floor",
                 [this] {
                     hang();
                     addFloor(2);
                 }},
                {"woven",
                 [this] {
                     hang({1e5, 1e3});
                 }},
                {"damped", [this] { hang({}, 10); }},
                {"hook",
                 [this] {
                     hang();
                     physics().add(IdleHook{});
                 }},
                {"ball", [this] { drape(false); }},
                {"shuffled", [this] { drape(true); }},
                {"dropped", [this] { fold(false); }},
                {"dragged", [this] { fold(true); }}};
    }

    Builders softScenes() {
        return {{"runge_kutta",
                 [this] {
                     useDialect();
                     hangSoft();
                     frame_ = [this] { dialect_.tick(); };
                 }},
                {"clock",
                 [this] {
                     hangSoft();
                     frame_ = [this] { clock_.advance(native_, 8); };
                 }},
                {"auto_substeps",
                 [this] {
                     hangSoft(1.5);
                     native_.setStepper(traer::VelocityVerlet{});
                     native_.setAutoSubsteps(true, 8);
                     tick();
                 }},
                {"dormand_prince",
                 [this] {
                     hangSoft();
                     native_.setStepper(traer::DormandPrince{1e-2});
                     tick();
                 }},
                {"tick",
                 [this] {
                     hangSoft();
                     tick();
                 }},
                {"pendulum", [this] {
                     swing();
                     tick();
                 }}};
    }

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

double Scene::strain() const {
    double sum = 0, count = 0;
    for (auto& s : system().springs()) {
        sum += std::abs(s->currentLength() / s->restLength - 1);
        ++count;
    }
    if (count > 0) return sum / count;
    const traer::SpatialHashF nearby(system());
    for (auto& a : system().particles()) {
        for (auto& b : nearby.within(a->position, 2 * a->radius)) {
            if (a == b) continue;
            sum += 1 - glm::distance(a->position, b->position) / (2 * a->radius);
            ++count;
        }
    }
    return count > 0 ? sum / count : 0;
}

std::uint32_t Scene::hash() const {
    std::uint32_t hash = 0x811C'9DC5U;  // FNV-1a.
    for (auto& p : system().particles()) {
        unsigned char bytes[sizeof p->position];
        std::memcpy(bytes, &p->position, sizeof bytes);
        for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100'0193U;
    }
    return hash;
}

std::unique_ptr<Scene> makeScene(const Choice& choice) {
    std::unique_ptr<Scene> everyday = makeEverydayScene(choice);
    return everyday ? std::move(everyday) : std::make_unique<Whole>(choice);
}

}  // namespace bench
