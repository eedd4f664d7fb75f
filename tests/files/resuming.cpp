// A scene that has been saved and loaded goes on as the one that was never stopped.

#include <map>
#include <set>
#include <sstream>

#include "tests/support/every_kind.hpp"
#include "tests/support/files.hpp"
#include "tests/support/testing.hpp"
#include "traer/files/blocks.hpp"

using support::allNumbersOf;
using support::bytesOf;
using support::loadBytes;

namespace {

template <class T>
void advanceFrames(traer::BasicParticleSystem<T>& physics, int frames) {
    for (int i = 0; i < frames; ++i) physics.advance(T(1) / 120);
}

template <class T>
void checkResuming(const std::function<void(traer::BasicParticleSystem<T>&)>& setStepper,
                   bool withSolids) {
    traer::BasicParticleSystem<T> original, resumed;
    support::Keepsakes<T> kept, found;
    buildEveryKind(original, kept, withSolids);
    setStepper(original);
    for (const int frames : {0, 1, 20}) {
        CAPTURE(frames);
        advanceFrames(original, frames);
        traer::SaveResult saved;
        const std::string file = bytesOf(original, std::ref(kept), &saved);
        CHECK(saved.unsaved.empty());
        resumed = {};
        found = {};
        const traer::LoadResult loaded = loadBytes(resumed, file, std::ref(found));
        CHECK((loaded.missing.empty() && loaded.removed.empty()));
        CHECK((bytesOf(resumed, std::ref(found)) == file));
        advanceFrames(original, 8);
        advanceFrames(resumed, 8);
        CHECK(allNumbersOf(resumed) == allNumbersOf(original));
        CHECK((bytesOf(resumed, std::ref(found)) == bytesOf(original, std::ref(kept))));
    }
}

using Columns = std::map<std::string, std::string>;

// NOLINTNEXTLINE(misc-no-recursion): columns nest only so deep.
void addColumns(const traer::detail::Column& column, const std::string& parent, Columns& all) {
    all[parent + column.name] += column.bytes;
    for (std::size_t i = 0; i < column.childCount(); ++i)
        addColumns(column.child(i), parent + column.name + '.', all);
}

/// The data of all a file's columns, by their paths.
Columns columnsOf(std::string_view file, std::uint32_t precision) {
    const traer::detail::Source source = [&](char* bytes, std::size_t count) {
        count = file.copy(bytes, count);
        file.remove_prefix(count);
        return count;
    };
    Columns all;
    traer::detail::BlockReader reader(source, precision);
    while (const auto block = reader.next()) addColumns(*block, "", all);
    return all;
}

/// Checks that saving a file again keeps all that it had, but for what has been migrated.
void checkKept(const Columns& before, Columns after, const std::set<std::string>& migrated) {
    // Each corner is now a vertex.
    for (const std::string part : {"", ".item.x", ".item.y", ".item.z"})
        after.try_emplace("rule.state.corners" + part, after["rule.state.vertices" + part]);
    for (const auto& column : before) {
        const std::string& path = column.first;
        const auto isWithin = [&](const std::string& part) { return path.rfind(part, 0) == 0; };
        INFO(path);
        // More rules now say that they have no tuning. The numbers of those that have one are
        // checked.
        if (path != "rule.state.tuning" && std::none_of(migrated.begin(), migrated.end(), isWithin))
            CHECK((after[path] == column.second));
    }
}

template <class T>
void checkRecorded(const char* name, std::uint64_t hashAtSave, std::size_t forceCount,
                   const std::set<std::string>& migrated) {
    const std::string file = support::readWhole(std::string(TRAER_RECORDINGS "/files/") + name);
    traer::BasicParticleSystem<T> physics;
    support::Keepsakes<T> found;
    CHECK(loadBytes(physics, file, std::ref(found)).missing.empty());
    CHECK(support::hashOfNumbers(allNumbersOf(physics)) == hashAtSave);
    CHECK(physics.forces().size() == forceCount);
    CHECK(physics.time() == support::about(0.25, 1e-6));
    CHECK(found.title == "Gr\xC3\xBCn\n");
    CHECK(found.frame == -1'099'511'627'776);
    CHECK(found.anchor->position == traer::BasicVec3<T>(-210, -30, 0));
    CHECK(found.cloth.at(0, 0)->position == traer::BasicVec3<T>(400, 0, -20));
    CHECK(found.air->dyes[0].buoyancy == 30);
    checkKept(columnsOf(file, sizeof(T)), columnsOf(bytesOf(physics, std::ref(found)), sizeof(T)),
              migrated);
    advanceFrames(physics, 5);
    for (auto& p : physics.particles()) CHECK(support::isFinite(p->position));
}

void editAtRandom(traer::ParticleSystemF& physics, support::Random& random, unsigned edits) {
    std::vector<traer::ParticleHandleF> all = {physics.makeParticle()};
    const auto any = [&] { return all[random.below(all.size())]; };
    for (unsigned i = 0; i < edits; ++i) {
        const std::size_t choice = random.below(24);
        if (choice < 8) all.push_back(physics.makeParticle(1, random.vector<float>(50)));
        if (choice >= 8 && choice < 18) physics.makeSpring(any(), any(), 0.01F, 0.01F);
        if (choice == 18) physics.makeAttraction(any(), any(), 3, 2)->on = i % 2 == 0;
        if (choice == 19) physics.makeRope(any(), any(), 90);
        if (choice == 20) physics.remove(any());
        if (choice == 21) any()->fixed = true;
        if (choice == 22 && i % 16 == 0) physics.tick();
    }
}

}  // namespace

TEST_STEPPERS("a scene of every built-in kind resumes from a file to the bit", automatic,
              EVERY_STEPPER) {
    checkResuming<double>([&](auto& physics) { stepper.setOn(physics); }, false);
    checkResuming<float>([&](auto& physics) { stepper.setOn(physics); }, false);
}

TEST_CASE("so does one with stuff, rigid bodies and joints") {
    checkResuming<double>([](auto& /*physics*/) {}, true);
    checkResuming<float>([](auto& /*physics*/) {}, true);
}

TEST_CASE("the files of version 1 open, whole") {
    // Determinism hashes of the scenes' numbers, taken in the run that saved them.
    // These are what contacts, obstacles and a strand's root remembered of the last tick.
    const std::set<std::string> migrated = {"system.contacts", "rule.state.lastMove",
                                            "rule.state.left", "rule.state.way"};
    checkRecorded<double>("version-1-double.traer", 0x62a7ea8c69598853, 41, migrated);
    checkRecorded<float>("version-1-float.traer", 0xbdd3ce515951d3db, 41, migrated);
}

TEST_CASE("the files of version 2 open, whole") {
    // Determinism hashes, as above.
    checkRecorded<double>("version-2-double.traer", 0x54eda44c717f2897, 52, {});
    checkRecorded<float>("version-2-float.traer", 0x52bd9999057a18eb, 52, {});
}

TEST_CASE("the steppers keep the names that files have for them") {
    traer::ParticleSystemF physics;
    std::string names;
    for (const traer::detail::Kind& kind : traer::detail::makersFor(physics).kinds) {
        if (kind.makeStepper != nullptr) names += kind.description.name() + ' ';
    }
    CHECK(names ==
          "traer::Automatic traer::VelocityVerlet traer::Verlet traer::SemiImplicitEuler "
          "traer::Leapfrog "
          "traer::RungeKutta4 traer::DormandPrince traer::PositionBased "
          "traer::ModifiedEuler traer::ClassicEuler ");
}

TEST_CASE("that scene has every kind that load can make") {
    traer::ParticleSystem physics;
    support::Keepsakes<double> kept;
    buildEveryKind(physics, kept);
    const std::string file = bytesOf(physics);
    for (const traer::detail::Kind& kind : traer::detail::makersFor(physics).kinds) {
        CAPTURE(kind.description.name());
        CHECK((kind.makeStepper != nullptr || support::contains(file, kind.description.name())));
    }
}

TEST_CASE("loading into the system that built the scene keeps its rules, and finds its handles") {
    traer::ParticleSystem original, rebuilt;
    support::Keepsakes<double> kept, found;
    buildEveryKind(original, kept);
    buildEveryKind(rebuilt, found);
    advanceFrames(original, 25);
    advanceFrames(rebuilt, 3);
    const auto air = found.air;
    const auto oldCorner = found.cloth.at(4, 3);
    const auto before = rebuilt.snapshot();
    const auto numbersBefore = allNumbersOf(rebuilt);

    CHECK(loadBytes(rebuilt, bytesOf(original, std::ref(kept)), std::ref(found)).removed.empty());
    CHECK(found.air == air);
    CHECK(oldCorner->isRemoved());
    CHECK(found.anchor->isRemoved());
    CHECK(found.cloth.springs.back()->isRemoved());
    CHECK(found.cloth.triangleIndices() == kept.cloth.triangleIndices());
    found.cloth.at(4, 3)->velocity.y = kept.cloth.at(4, 3)->velocity.y = -90;
    advanceFrames(original, 10);
    advanceFrames(rebuilt, 10);
    CHECK(allNumbersOf(rebuilt) == allNumbersOf(original));
    CHECK(found.drops.memberCount() ==
          traer::findForces<traer::Emitter>(rebuilt)[1]->particles().memberCount());

    rebuilt.restore(before);
    CHECK(allNumbersOf(rebuilt) == numbersBefore);
}

TEST_CASE("random edits, holes and anchors survive a file, in more rows than a block has") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        support::Random random(seed);
        traer::ParticleSystemF original(random.vector<float>(1), 0.01F), resumed;
        if (seed % 2 == 0) original.setStepper(traer::PositionBased{2});
        editAtRandom(original, random, seed < 2 ? 9000 : 20 * seed);
        loadBytes(resumed, bytesOf(original));
        for (int i = 0; i < 3; ++i) {
            original.tick();
            resumed.tick();
        }
        CHECK(support::numbersOf(resumed) == support::numbersOf(original));
    }
}

TEST_CASE("scenes follow each other on a stream") {
    traer::ParticleSystem physics(2, 0), empty;
    physics.makeParticle();
    std::stringstream stream;
    save(physics, stream);
    save(empty, stream);
    stream << "more";
    load(empty, stream);
    CHECK(empty.particles().size() == 1);
    load(physics, stream);
    CHECK((physics.particles().empty() && physics.gravity.y == 0));
    std::string rest;
    stream >> rest;
    CHECK(rest == "more");
}

TEST_CASE("waves, heat and ponds advance with a system as they do alone") {
    traer::Domain box(12, 9);
    traer::Wave wave(box, 3);
    traer::Heat heat(box, 2);
    traer::Pond pond(40, 9, 0.5);
    wave.height(4, 4) = heat.temperature(4, 4) = 1;
    pond.rain = {30, {0, 0}, {50, 50}};
    traer::ParticleSystem physics;
    const auto waves = physics.add(wave);
    const auto warmth = physics.add(heat);
    const auto rings = physics.add(pond);
    for (int i = 0; i < 9; ++i) {
        physics.advance(0.1);
        wave.advance(0.1);
        heat.advance(0.1);
        pond.advance(0.1);
    }
    CHECK(waves->height(6, 5) == wave.height(6, 5));
    CHECK(warmth->temperature(6, 5) == heat.temperature(6, 5));
    CHECK(rings->heightAt({20, 20}) == pond.heightAt({20, 20}));
    physics.advance(5);  // Far over the wave's stable step.
    CHECK(std::abs(waves->height(4, 4)) < 1);
}
