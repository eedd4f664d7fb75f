// Makes, edits, removes and ticks at random, in the library and in the plain loops side by side.

#include "tests/support/plain_system.hpp"
#include "tests/support/targets.hpp"
#include "tests/support/testing.hpp"

namespace {

template <class T>
class Twins {
public:
    explicit Twins(unsigned seed) : random_(seed) {}

    void act() {
        const std::size_t roll = random_.below(100);
        if (roll < 20 || particles_.empty()) return makeParticle();
        if (roll < 55) return makeLink();
        if (roll < 70) return edit();
        if (roll < 85) return remove();
        if (roll < 87) return changeStepper();
        tick();
    }

    /// The same objects in the same order, by loop and by index.
    void checkLists() const {
        checkList(physics_.particles(), plain_.particles, &Plain::Particle::mass,
                  &traer::BasicParticle<T>::mass);
        checkList(physics_.springs(), plain_.springs, &Plain::Spring::strength,
                  &traer::BasicSpring<T>::strength);
        checkList(physics_.attractions(), plain_.attractions, &Plain::Attraction::strength,
                  &traer::BasicAttraction<T>::strength);
    }

private:
    using Plain = support::PlainSystem<T>;

    T number(double low, double high) { return random_.between<T>(low, high); }

    /// Mostly a particle of the system, sometimes any that was ever made.
    auto anyParticle() {
        const std::size_t recent = std::min<std::size_t>(particles_.size(), 40);
        return particles_[particles_.size() - 1 -
                          random_.below(random_.below(10) == 0 ? particles_.size() : recent)];
    }

    void makeParticle() {
        const T mass = number(1, 3);
        const bool coincide = !particles_.empty() && random_.below(10) == 0;
        const auto position = coincide ? anyParticle().first->position : random_.vector<T>(50);
        particles_.emplace_back(physics_.makeParticle(mass, position),
                                plain_.makeParticle(mass, position));
    }

    void makeLink() {
        const auto [a, plainA] = anyParticle();
        const auto [b, plainB] = anyParticle();
        if (random_.below(2) == 0) {
            const T k = number(0, 0.05);
            const T c = number(0.02, 0.1);
            const T length = number(-5, 40);
            physics_.makeSpring(a, b, k, c, length);
            plain_.makeSpring(plainA, plainB, k, c, length);
        } else {
            const T k = number(-30, 30);
            const T minimum = number(3, 20);
            physics_.makeAttraction(a, b, k, minimum);
            plain_.makeAttraction(plainA, plainB, k, minimum);
        }
    }

    void edit() {
        const auto [p, twin] = anyParticle();
        const std::size_t roll = random_.below(8);
        if (roll == 0) p->position = twin->position = random_.vector<T>(50);
        if (roll == 1) p->velocity = twin->velocity = random_.vector<T>(2);
        if (roll == 2) p->mass = twin->mass = number(1, 3);
        if (roll == 3) p->fixed = twin->fixed = !twin->fixed;
        if (roll == 4) physics_.gravity = plain_.gravity = random_.vector<T>(0.1);
        if (roll == 5) physics_.drag = plain_.drag = number(0.05, 0.2);
        if (roll == 6 && !plain_.springs.empty()) {
            const std::size_t i = random_.below(plain_.springs.size());
            physics_.springs()[i]->on = plain_.springs[i]->on = random_.below(2) == 0;
            physics_.springs()[i]->restLength = plain_.springs[i]->restLength = number(0, 30);
        }
        if (roll == 7 && !plain_.attractions.empty()) {
            const std::size_t i = random_.below(plain_.attractions.size());
            physics_.attractions()[i]->on = plain_.attractions[i]->on = random_.below(2) == 0;
        }
    }

    void remove() {
        const std::size_t roll = random_.below(150);
        if (roll == 0) {
            physics_.clear();
            plain_.clear();
        } else if (roll < 50) {
            const auto [p, twin] = anyParticle();
            physics_.remove(p);
            plain_.remove(twin);
        } else if (roll < 100) {
            removeAny(physics_.springs(), plain_.springs);
        } else {
            removeAny(physics_.attractions(), plain_.attractions);
        }
    }

    template <class List, class PlainList>
    void removeAny(const List& list, const PlainList& plainList) {
        if (plainList.empty()) return;
        const std::size_t i = random_.below(plainList.size());
        physics_.remove(list[i]);
        plain_.remove(plainList[i].get());
    }

    void changeStepper() {
        using Method = typename Plain::Method;
        plain_.method = static_cast<Method>(random_.below(5));
        if (plain_.method == Method::velocityVerlet) physics_.setStepper(traer::VelocityVerlet{});
        if (plain_.method == Method::verlet) physics_.setStepper(traer::Verlet{});
        if (plain_.method == Method::semiImplicitEuler)
            physics_.setStepper(traer::SemiImplicitEuler{});
        if (plain_.method == Method::leapfrog) physics_.setStepper(traer::Leapfrog{});
        if (plain_.method == Method::rungeKutta4) physics_.setStepper(traer::RungeKutta4{});
    }

    void tick() {
        const T t = number(0.8, 4);
        // The activity is summed in another order, so it agrees to rounding only.
        const double tolerance = 64 * static_cast<double>(std::numeric_limits<T>::epsilon());
        const auto expected = static_cast<double>(plain_.tick(t));
        REQUIRE(std::abs(physics_.tick(t) - expected) <= tolerance * expected);
        bool same = true;
        for (const auto& [p, twin] : particles_) {
            same = same && p->position == twin->position && p->velocity == twin->velocity &&
                   (p->isRemoved() || p->force == twin->force);
        }
        REQUIRE(same);
    }

    template <class List, class PlainList, class PlainField, class Field>
    static void checkList(const List& list, const PlainList& plainList, PlainField plainField,
                          Field field) {
        REQUIRE(list.size() == plainList.size());
        std::size_t i = 0;
        bool same = true;
        for (auto& item : list) {
            same = same && item == list[i] && (*item).*field == (*plainList[i]).*plainField;
            ++i;
        }
        REQUIRE((same && i == list.size()));
    }

    support::Random random_;
    traer::BasicParticleSystem<T> physics_{T(0.1), T(0.1)};
    Plain plain_{{0, T(0.1), 0}, T(0.1)};
    std::vector<std::pair<traer::Handle<traer::BasicParticle<T>>, typename Plain::Particle*>>
        particles_;
};

}  // namespace

TEST_CASE_TEMPLATE("random scenes match the plain loops bit for bit", T, double, float) {
    support::onEachTarget([] {
        for (unsigned seed = 1; seed <= 12; ++seed) {
            CAPTURE(seed);
            Twins<T> twins(seed);
            for (int i = 0; i < 1200; ++i) {
                twins.act();
                if (i % 23 == 0) twins.checkLists();
            }
        }
    });
}

TEST_CASE_TEMPLATE("the activity has the same bits on every target", T, double, float) {
    std::vector<T> activities;
    support::onEachTarget([&] {
        support::Random random(7);
        traer::BasicParticleSystem<T> physics;
        for (int i = 0; i < 2503; ++i) {
            const auto p = physics.makeParticle();
            p->velocity = random.vector<T>(9);
            p->fixed = random.below(9) == 0;
        }
        activities.push_back(physics.tick());
        CHECK(activities.back() == activities.front());
    });
}
