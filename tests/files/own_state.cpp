// A sketch's own forces, steppers and variables in a file.

#include <deque>
#include <sstream>

#include "tests/support/files.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/state.hpp"

using support::bytesOf;
using support::loadBytes;
using Lines = std::vector<std::string>;

namespace {

struct Pulse {
    traer::ParticleHandle target;
    double phase = 0;

    void apply(traer::ParticleSystem& /*physics*/) { target->force.x += (phase += 0.25); }
    void describeState(traer::Archive& archive) { archive("target", target)("phase", phase); }
};

struct RenamedPulse : Pulse {
    static constexpr const char* savedAs = "Pulse";
    int beats = 5;

    void describeState(traer::Archive& archive) {
        Pulse::describeState(archive);
        archive("beats", beats);
    }
};

struct SlowingEuler {
    double share = 1;

    void step(traer::ParticleSystem& physics, double h) {
        traer::SemiImplicitEuler{}.step(physics, h * (share *= 0.9));
    }
    void describeState(traer::Archive& archive) { archive("share", share); }
};

struct WobblingSphere : traer::Sphere {
    using Sphere::Sphere;
    double wobble = 0;
};

template <class X>
X throughFile(X value, X found = {}) {
    traer::ParticleSystem physics;
    loadBytes(physics, bytesOf(physics, [&](traer::Archive& archive) { archive("it", value); }),
              [&](traer::Archive& archive) { archive("it", found); });
    return found;
}

}  // namespace

TEST_CASE("a force and a stepper opt in with describeState, for files and snapshots alike") {
    traer::ParticleSystem original(1, 0.1), resumed;
    const auto pulse = original.addForce(Pulse{original.makeParticle()});
    original.setStepper(SlowingEuler{});
    original.tick();
    const auto early = original.snapshot();
    original.tick();
    original.restore(early);
    CHECK(pulse->phase == 0.25);

    std::stringstream file;
    CHECK(save(original, file).unsaved.empty());
    const auto error = support::fileErrorOf([&] { loadBytes(resumed, file.str()); });
    REQUIRE(error);
    CHECK(error->cause() == traer::FileError::Cause::mismatch);
    CHECK(support::contains(error->what(), "force 0 (Pulse)"));

    traer::load<Pulse, SlowingEuler>(resumed, file);
    for (int i = 0; i < 4; ++i) {
        original.tick();
        resumed.tick();
    }
    CHECK(support::numbersOf(resumed) == support::numbersOf(original));
    CHECK(traer::findForces<Pulse>(resumed).at(0)->target == resumed.particles()[0]);
}

TEST_CASE("a later version of a sketch opens an earlier one's file") {
    traer::ParticleSystem original, later;
    original.addForce(Pulse{original.makeParticle(), 3});
    RenamedPulse shared;
    later.addForce(std::ref(shared));
    later.add(traer::Collisions{});
    const traer::LoadResult result = loadBytes(later, bytesOf(original));
    CHECK((shared.phase == 3 && shared.beats == 5));
    CHECK(result.missing == Lines{"force 0 (Pulse): \"beats\""});
    CHECK(result.removed == Lines{"force 1 (traer::Collisions)"});
}

TEST_CASE("names in a file that nothing takes are reported") {
    traer::ParticleSystem original, earlier;
    original.addForce(RenamedPulse{{original.makeParticle()}});
    earlier.addForce(Pulse{});
    CHECK(loadBytes(earlier, bytesOf(original)).missing ==
          Lines{"force 0 (Pulse): nothing took \"beats\""});
}

TEST_CASE("what a shared pointer has is loaded in place, and put back if the load fails") {
    traer::ParticleSystem physics;
    auto first = std::make_shared<int>(1), second = std::make_shared<int>(2);
    const auto both = [&](traer::Archive& archive) { archive("first", first)("second", second); };
    const std::string file = bytesOf(physics, both);
    const auto unnamed = second = first = std::make_shared<int>(7);
    CHECK(support::fileErrorOf([&] {
        loadBytes(physics, file, [&](traer::Archive& archive) {
            both(archive);
            archive.require(false, "this is refused");
        });
    }));
    CHECK((first == unnamed && second == unnamed && *unnamed == 7));
    loadBytes(physics, file, both);
    CHECK((first == unnamed && *first == 1 && *second == 2));
}

TEST_CASE("a requirement need not hold before the load that meets it") {
    traer::ParticleSystem original, bare;
    auto tip = original.makeParticle();
    const auto state = [&](traer::Archive& archive) {
        archive("tip", tip).require(static_cast<bool>(tip), "there is a tip");
    };
    const std::string file = bytesOf(original, state);
    tip = {};
    loadBytes(bare, file, state);
    CHECK(tip == bare.particles()[0]);
}

TEST_CASE("an object known only by its base class is reported") {
    struct Base {
        virtual ~Base() = default;
        virtual void apply(traer::ParticleSystem& /*physics*/) {}
        void describeState(traer::Archive& /*archive*/) {}
    };
    struct Derived : Base {};
    std::shared_ptr<Base> force = std::make_shared<Derived>();
    traer::ParticleSystem physics;
    physics.addForce(force);
    traer::SaveResult saved;
    static_cast<void>(bytesOf(
        physics, [&](traer::Archive& archive) { archive("force", force); }, &saved));
    CHECK(saved.unsaved == Lines{"the sketch's own state: the class of what a pointer is to",
                                 "force 0 (Base): what it adds to its base class"});
}

TEST_CASE("what cannot be saved is named, when saving and when loading") {
    const auto build = [](traer::ParticleSystem& physics) {
        physics.makeParticle();
        physics.addForce([](traer::ParticleSystem& own) { own.particles()[0]->force.x += 1; });
        physics.add(traer::Tear{0.5, [](auto&&...) {}});
        physics.add(WobblingSphere{{0, 90, 0}, 3});
        physics.setStepper(
            [](traer::ParticleSystem& own, double h) { traer::Leapfrog{}.step(own, h); });
    };
    traer::ParticleSystem original, bare, rebuilt;
    build(original);
    build(rebuilt);
    original.tick();
    traer::SaveResult saved;
    const std::string file = bytesOf(original, {}, &saved);
    CHECK(saved.unsaved == Lines{"the stepper (lambda): all of it", "force 0 (lambda): all of it",
                                 "force 1 (traer::Tear): its callback",
                                 "force 2 (WobblingSphere): what it adds to its base class"});
    CHECK(loadBytes(bare, file).missing.size() == 4);
    CHECK(bare.forces().empty());

    const traer::LoadResult loaded = loadBytes(rebuilt, file);
    CHECK((loaded.missing.empty() && loaded.assumed.size() == 4));
    CHECK(loaded.assumed.at(1) == "force 1 (traer::Tear): its callback");
    original.tick();
    rebuilt.tick();
    CHECK(support::numbersOf(rebuilt) == support::numbersOf(original));
}

TEST_CASE("an Archive takes the standard types") {
    enum class Mood : char { calm, wild = 100 };
    using Nested = std::deque<std::pair<std::optional<std::string>, std::array<Mood, 2>>>;
    const Nested nested = {{std::string("a\0b", 3), {Mood::wild}}, {std::nullopt, {}}};
    CHECK((throughFile(nested, Nested(5)) == nested));
    CHECK(throughFile(UINT64_MAX) == UINT64_MAX);
    CHECK(throughFile(INT64_MIN) == INT64_MIN);
    CHECK(throughFile(std::vector{true, false, true}) == std::vector{true, false, true});
    CHECK((throughFile(glm::mat3(2), glm::mat3(0)) == glm::mat3(2)));
    CHECK(std::signbit(throughFile(-0.0F)));
    CHECK(std::isnan(throughFile(support::nan)));
    const auto one = std::make_shared<int>(4);
    const auto twins = throughFile(std::vector{one, one, std::shared_ptr<int>()});
    CHECK((twins[0] == twins[1] && twins[0] != one && *twins[0] == 4 && !twins[2]));
}

TEST_CASE("a variable that cannot take what was saved refuses the file, and all is as it was") {
    traer::ParticleSystem original, physics;
    original.add(traer::SpeedLimit{7});
    const auto limit = physics.add(traer::SpeedLimit{3});
    const auto bob = physics.makeParticle();
    int first = 1, second = 300;
    const std::string file = bytesOf(
        original, [&](traer::Archive& archive) { archive("first", first)("second", second); });
    const auto refusal = [&](auto other) {
        first = 9;
        const auto error = support::fileErrorOf([&] {
            loadBytes(physics, file,
                      [&](traer::Archive& archive) { archive("first", first)("second", other); });
        });
        CHECK((first == 9 && limit->speed == 3 && !bob->isRemoved()));
        return error ? std::string(error->what()) : "";
    };
    CHECK(support::contains(refusal(0.5), "\"second\" was saved from a variable of another type"));
    CHECK(support::contains(refusal(std::uint8_t{0}), "a number fits its variable"));
}

TEST_CASE("save refuses another system's handle, a change meanwhile, and a call from a rule") {
    traer::ParticleSystem physics, other;
    auto stranger = other.makeParticle();
    CHECK_NAMES("another system",
                bytesOf(physics, [&](traer::Archive& archive) { archive("p", stranger); }));
    CHECK_NAMES("must not make or remove",
                bytesOf(physics, [&](traer::Archive& /*archive*/) { physics.makeParticle(); }));
    physics.addForce([&] { static_cast<void>(bytesOf(physics)); });
    CHECK(support::contains(support::errorOf<std::logic_error>([&] { physics.tick(); }),
                            "cannot call save"));
}
