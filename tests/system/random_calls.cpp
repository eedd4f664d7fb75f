// Seeded calls across all features together, between ticks and from inside them. The sanitizers
// watch for crashes, and the checks here for lost state.

#include <algorithm>

#include <traer/files.hpp>

#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"

namespace random_call_tests {

using namespace traer;

/// What a user's code throws.
struct Interruption {};

struct Level {
    static constexpr std::size_t particleCount = 2;

    template <class Points>
    auto evaluate(Points& x) const {
        x.setGradient(0, {0, -1, 0});
        x.setGradient(1, {0, 1, 0});
        return x.between(0, 1).y;
    }
};

struct Dome : Obstacle<Dome> {
    static Clearance clearance(const Vec3& point) { return fromPoint(point - Vec3(0, 60, 0), 30); }
};

/// Makes the same calls on a system for the same seed, so long as that behaves the same.
template <class T>
class Monkey {
    using System = BasicParticleSystem<T>;
    using Particles = std::vector<Handle<BasicParticle<T>>>;

public:
    System physics{50, T(0.2)};

    explicit Monkey(int threads) : threads_(threads) { configure(); }

    void play(unsigned seed, int calls) {
        random_ = support::Random(seed);
        for (int i = 0; i < calls; ++i) {
            CAPTURE(i);
            const std::size_t kind = random_.below(20);
            kind < 7 ? step() : kind < 9 ? manage() : edit();
        }
    }
    /// What the calls remember beside the system. Going back to a snapshot starts it afresh.
    void forget() {
        saved_.clear();
        hands_.clear();
        emitters_.clear();
        clock_ = FixedClock(0.01);
    }

private:
    /// Calls back into the system from each kind of hook.
    struct Meddler {
        Monkey* monkey;
        std::size_t when;

        void beforeStep(System& /*physics*/, const BasicStep<T>& /*step*/) const { at(0); }
        void apply(System& /*physics*/) const { at(1); }
        void constrain(System& /*physics*/, const BasicStep<T>& /*step*/) const { at(2); }
        void confine(System& /*physics*/, const BasicStep<T>& /*step*/) const { at(3); }
        void afterStep(System& /*physics*/, const BasicStep<T>& /*step*/) const { at(4); }
        void at(std::size_t now) const {
            if (now == when) monkey->meddle();
        }
    };

    /// And from a rule that has no hooks, and so leaves the solver its copy.
    struct Joiner : SolverRule {
        Monkey* monkey;

        void join(BasicSolver<T>& /*solver*/) const { monkey->meddle(); }
    };

    void configure() {
        physics.setThreads(threads_);
        if (threads_ > 1) {
            detail::Access::engine(physics).threads.leastWork = 0;
            physics.setExecutor([](std::size_t count, const auto& task) {
                while (count-- > 0) task(count);
            });
        }
        physics.onNonFinite([](const auto& /*report*/) {});
    }

    bool oneIn(std::size_t count) { return random_.below(count) == 0; }
    double number(double low, double high) { return random_.between(low, high); }
    Vec3 place() { return random_.vector(40) * Vec3(1, 1, oneIn(4) ? 1 : 0); }
    Surface surface() { return {number(0, 1), number(0, 1)}; }
    template <class List>
    auto any(const List& list) {
        return list[random_.below(list.size())];
    }
    auto particle() {
        return physics.particles().empty() ? physics.makeParticle() : any(physics.particles());
    }
    Group group() {
        if (oneIn(2)) return {};
        if (!emitters_.empty() && oneIn(3)) return any(emitters_)->particles();
        return Particles{particle(), particle(), particle(), particle()};
    }

    void meddle() {
        if (meddlings_ == 0 || !oneIn(3)) return;
        --meddlings_;
        if (oneIn(8)) throw Interruption();
        edit();
    }

    void edit() {
        const std::size_t kind = random_.below(20);
        const bool roomy = physics.particles().size() < 150 && physics.forces().size() < 12;
        if (kind < 5 || !roomy) return remove();
        kind < 9 ? make() : kind < 11 ? build() : kind < 15 ? add() : write();
    }

    void make() {
        const auto a = particle(),
                   b = physics.makeParticle(T(number(0.5, 3)), BasicVec3<T>(place()));
        b->radius = T(oneIn(20) ? 60 : number(0, 4));
        const std::size_t kind = random_.below(6);
        if (kind == 0) physics.makeSpring(a, b, 30, 2, 10);
        if (kind == 1) physics.makeRod(a, b);
        if (kind == 2) physics.makeRope(a, b, 30);
        if (kind == 3) physics.makeAttraction(a, b, T(number(-99, 99)), 5);
        if (kind == 4) {
            physics.remove(a);
            physics.makeSpring(a, b, 9, 1);
        }
    }

    void build() {
        const Material material = oneIn(3) ? Material::rods(1, 1) : Material{40, 2, 1, 1};
        const std::size_t kind = random_.below(6);
        if (kind > 3) {
            buildSoft(material);
        } else if (kind == 3) {
            const auto a = particle();
            physics.add(ConstraintBatch<Level>{0.01})->add({a, physics.makeParticle()});
        } else if (kind == 0) {
            const auto from = particle();
            const auto chain = makeChain(physics, from, place(), 5, material);
            physics.add(Bending{chain.particles, 50});
        } else if (kind == 1) {
            physics.add(Pressure{makeRing(physics, place(), 9, 7, material).particles, 90, 1.2});
        } else {
            const auto cloth =
                makeCloth(physics, {place(), {30, 0, 3}, {0, 20, 0}, 6, 4}, material, {9, 9});
            physics.addForce(Wind{cloth, place(), 0.01})->gusts = 5;
        }
    }

    void buildSoft(const Material& material) {
        const Vec3 at = place();
        const std::size_t kind = random_.below(4);
        const BasicShape<T> shape =
            kind == 0   ? makeSphere(physics, at, 9, 2, material)
            : kind == 1 ? makeCloth(physics, {at, {30, 0, 3}, {0, 20, 0}, 5, 4}, material)
            : kind == 2 ? makeChain(physics, at, at + Vec3(30, 9, 0), 6, material)
                        : makeBody(physics, {{{0, 0}, {20, 0}, {9, 20}}}, 7, material);
        if (kind == 0) physics.add(MeshPressure{shape});
        if (kind == 1) physics.add(MeshBending{shape, 30});
        if (kind == 2) physics.add(Strand{shape});
        if (kind == 3) physics.add(ShapeMatching{shape});
        if (oneIn(2)) physics.add(Tethers{shape});
        if (oneIn(2)) physics.add(ShapeCollisions{shape, surface()});
    }

    void add() {
        const Group chosen = group();
        const Vec3 at = place();
        const std::size_t kind = random_.below(6);
        if (kind == 5) return sense(at, chosen);
        kind < 2 ? addContact(at, chosen) : kind < 3 ? addForce(at, chosen) : addTool(at, chosen);
    }

    void addContact(const Vec3& at, const Group& chosen) {
        const Surface feel = surface();
        const std::size_t kind = random_.below(14);
        if (kind == 0) physics.add(Bounds{{-60, -60, 0}, {60, 60, 0}, feel, chosen});
        if (kind == 1) physics.add(Wrap{Vec3(-70), Vec3(70), chosen});
        if (kind == 2) physics.add(Plane{at, {0.1, -1, 0}, feel, chosen});
        if (kind == 3) physics.add(Sphere{at, 12, feel, chosen})->velocity = {5, 0, 0};
        if (kind == 4) physics.add(Box{at, at + Vec3(20, 9, 0), feel, chosen});
        if (kind == 5) physics.add(Capsule{at, -at, 3, feel, chosen});
        if (kind == 6) physics.add(Dome{})->group = chosen;
        if (kind == 7) physics.add(SpeedLimit{200, chosen});
        if (kind == 8) physics.add(Liquid{9, chosen})->surfaceTension = 1e3;
        if (kind == 9) physics.add(PolylineObstacle{{{-40, 0}, Vec2(at), {40, 9}}, feel, chosen});
        if (kind == 10)
            physics.add(MeshObstacle{{at, {70, 9, -50}, {0, 9, 50}}, {0, 1, 2}, feel, chosen});
        if (kind == 11) physics.add(Sand{9, chosen})->cohesion = 2;
        if (kind > 11) physics.add(Collisions{feel, chosen});
    }

    void sense(const Vec3& at, const Group& chosen) {
        const std::size_t kind = random_.below(6);
        if (kind == 0) physics.add(ContactSensor{chosen});
        if (kind == 1) physics.add(Gauge{});
        if (kind == 2) physics.add(BitmapObstacle{4, 3, 15, surface(), chosen})->position = at;
        if (kind == 3)
            physics.add(PolylineObstacle{{{-40, 0}, Vec2(at), {40, 9}}})->pin(particle(), 9);
        if (kind > 3) static_cast<void>(BasicFinder<T>(physics).firstAlong({at, {1, 2, 0}}, 3));
    }

    /// What a sketch does with them in each frame.
    void exchange() {
        for (const auto& camera : findForces<BitmapObstacle>(physics)) {
            std::vector<double> distances(12);
            for (double& distance : distances) distance = number(-5, 9);
            camera->setDistances(distances);
        }
        for (const auto& line : findForces<PolylineObstacle>(physics))
            line->setVertices({{-40, number(0, 9)}, Vec2(place()), {40, 9}});
        for (const auto& sensor : findForces<ContactSensor>(physics)) {
            for (const auto& contact : sensor->contacts(physics)) {
                REQUIRE(support::isFinite(contact.impulse + contact.normal + contact.position));
                if (oneIn(30)) physics.remove(contact.a);
            }
        }
        for (const auto& gauge : findForces<Gauge>(physics))
            REQUIRE(support::isFinite(gauge->loadOn(any(physics.forces())).force));
    }

    void addForce(const Vec3& at, const Group& chosen) {
        const std::size_t kind = random_.below(6);
        if (kind == 5) physics.addForce(PairForce{9, [](T apart) { return apart - 9; }, chosen});
        if (kind == 0) physics.addForce(Attractor{at, 900, 5, chosen});
        if (kind == 1) physics.addForce(Vortex{at, 50, 20, chosen});
        if (kind == 2) physics.addForce(ManyBody{-50, 3, 0.7, chosen});
        if (kind == 3) physics.addForce(NoiseFlow{30, 20, 0.5, chosen});
        if (kind == 4) physics.add(WaterRow{-50, 50, at.y, 12, 40, chosen})->density = 0.1;
    }

    void addTool(const Vec3& at, const Group& chosen) {
        const std::size_t kind = random_.below(9);
        if (kind == 0) physics.add(RestThreshold{1, chosen});
        if (kind == 1) physics.add(Tear{0.05, [this](const auto& /*spring*/) { meddle(); }});
        if (kind == 2) physics.add(Blade{})->update(at.x, at.y, true);
        if (kind == 3) emitters_.push_back(physics.add(Emitter{at, 60, 0.1, -at, {9, 9, 0}}));
        if (kind == 4 || kind == 5) point(hands_.emplace_back(physics.add(Grab{40, chosen})));
        if (kind == 6) physics.add(Joiner{{}, this});
        if (kind > 6) physics.add(Meddler{this, random_.below(5)});
    }

    void point(const ForceHandleOf<Grab>& hand) {
        hand->takesFixed = oneIn(3);
        hand->maximumForce = oneIn(3) ? std::optional(500.0) : std::nullopt;
        const Vec2 at(place());
        hand->update(at, !oneIn(5));
    }

    void write() {
        const auto p = particle();
        const std::size_t kind = random_.below(9);
        // A pin has this mass, by which any other fixed particle shows.
        if (kind == 0) {
            p->fixed = true;
            p->mass = 7;
        }
        if (kind == 2 && oneIn(3)) p->jump();
        if (kind == 1) p->velocity = BasicVec3<T>(place() * 9.0);
        if (kind == 2) p->position = particle()->position;
        if (kind == 3 && !p->fixed && oneIn(4)) p->mass = 0;
        if (kind == 4 && !physics.springs().empty()) any(physics.springs())->turnOff();
        if (kind == 5 && !hands_.empty()) point(any(hands_));
        if (kind == 6 && !emitters_.empty()) any(emitters_)->burst(9);
        if (kind == 7 && !emitters_.empty()) {
            const auto emitter = any(emitters_);
            emitter->position = place();
            emitter->radius = 2;
        }
        if (kind == 8) chooseStepper();
    }

    void chooseStepper() {
        const std::size_t kind = random_.below(11);
        if (kind == 0) physics.setStepper(VelocityVerlet{});
        if (kind == 1) physics.setStepper(Verlet{});
        if (kind == 2) physics.setStepper(SemiImplicitEuler{});
        if (kind == 3) physics.setStepper(Leapfrog{});
        if (kind == 4) physics.setStepper(RungeKutta4{});
        if (kind == 5) {
            DormandPrince adaptive{10};
            adaptive.tryLimit = 10;
            physics.setStepper(adaptive);
        }
        if (kind == 6) physics.setStepper([](System& own, T h) { Leapfrog{}.step(own, h); });
        if (kind == 7) physics.setStepper([](System& own, T h) { PositionBased{2}.step(own, h); });
        if (kind == 8) physics.setStepper(Automatic{});
        if (kind > 8) physics.setStepper(PositionBased{static_cast<int>(random_.below(5))});
        physics.setMaximumSubsteps(static_cast<int>(2 + random_.below(10)));
        physics.setAutoSubsteps(oneIn(4), 3);
    }

    void remove() {
        const auto removeOne = [this](const auto& list) {
            if (!list.empty()) physics.remove(any(list));
        };
        const std::size_t kind = random_.below(30);
        for (std::size_t i = 0; i < kind && kind < 12; ++i) removeOne(physics.particles());
        if (kind >= 12 && kind < 20) removeOne(physics.forces());
        if (kind >= 20 && kind < 23) removeOne(physics.springs());
        if (kind >= 23 && kind < 25) removeOne(physics.distanceConstraints());
        if (kind == 25) removeOne(physics.attractions());
        if (kind > 25 && kind < 29) cut(physics, {-50, 0, 0}, place());
        if (kind == 29) physics.clear();
    }

    /// The calls that are allowed only between ticks.
    void manage() {
        const std::size_t kind = random_.below(6);
        if (kind == 0) saved_.emplace_back(physics.snapshot(), support::numbersOf(physics));
        if (kind == 1 && !saved_.empty()) {
            const auto [snapshot, numbers] = any(saved_);
            physics.restore(snapshot);
            REQUIRE(support::numbersOf(physics) == numbers);
        }
        if (kind == 2) {
            System away = std::move(physics);
            // NOLINTNEXTLINE(bugprone-use-after-move)
            makeChain(physics, Vec3(0), Vec3(9), 3, Material::rods());
            physics.tick();
            physics = std::move(away);
        }
        if (kind == 3) {
            const auto p = particle();
            REQUIRE(BasicSpatialHash<T>(physics).nearest(Vec3(p->position))->position ==
                    p->position);
        }
        if (kind > 3) chooseStepper();
    }

    void step() {
        const double before = physics.time();
        const bool byClock = oneIn(4);
        if (oneIn(2)) exchange();
        meddlings_ = 4;
        try {
            byClock ? void(clock_.advance(physics, 0.03)) : void(physics.advance(T(1) / 64));
            if (!byClock) REQUIRE(physics.time() == before + 1.0 / 64);
        } catch (const Interruption&) {
            if (!byClock) REQUIRE(physics.time() == before);
        } catch (const std::runtime_error& error) {
            REQUIRE(support::contains(error.what(), "DormandPrince"));
        }
        meddlings_ = 0;
        const auto isSound = [](const auto& p) {
            return support::isFinite(p->position) && support::isFinite(p->velocity) &&
                   (!p->fixed || p->mass == 7);
        };
        REQUIRE(std::all_of(physics.particles().begin(), physics.particles().end(), isSound));
    }

    int threads_;
    support::Random random_{0};
    int meddlings_ = 0;
    FixedClock clock_{0.01};
    std::vector<ForceHandleOf<Grab>> hands_;
    std::vector<ForceHandleOf<Emitter>> emitters_;
    std::vector<std::pair<BasicSnapshot<T>, std::vector<double>>> saved_;
};

TEST_CASE_TEMPLATE("random calls leave a sound system, the same on threads and after a restore", T,
                   float, double) {
    for (unsigned seed = 0; seed < 50; ++seed) {
        CAPTURE(seed);
        Monkey<T> alone(1), threaded(3);
        alone.play(seed, 120);
        threaded.play(seed, 120);
        REQUIRE(support::numbersOf(alone.physics) == support::numbersOf(threaded.physics));

        const auto saved = alone.physics.snapshot();
        alone.forget();
        alone.play(seed + 1000, 80);
        const auto expected = support::numbersOf(alone.physics);
        alone.physics.restore(saved);
        alone.forget();
        alone.play(seed + 1000, 80);
        REQUIRE(support::numbersOf(alone.physics) == expected);
    }
}

}  // namespace random_call_tests
