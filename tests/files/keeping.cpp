// A save never destroys what a load could not take in.

#include "tests/support/files.hpp"
#include "tests/support/testing.hpp"

namespace keeping_tests {

using support::loadPath;
using support::readWhole;

struct Sway {
    double strength = 1;
    void apply(traer::ParticleSystemF& /*physics*/) const {}
    void describeState(traer::Archive& archive) { archive("strength", strength); }
};
struct Renamed : Sway {
    void describeState(traer::Archive& archive) { Sway::describeState(archive); }
};
/// It is saved in part, so a program that lacks it goes on without.
struct Derived : Sway {};

struct Tug {
    static constexpr const char* savedAs = "Tug";
    double strength = 1;
    void apply(traer::ParticleSystemF& /*physics*/) const {}
    void describeState(traer::Archive& archive) { archive("strength", strength); }
};
struct StatelessTug {
    static constexpr const char* savedAs = "Tug";
    void apply(traer::ParticleSystemF& /*physics*/) const {}
};

/// The recipe "Resume after a power cut". Returns the frames so far, and what a failed load said.
template <class Force>
std::pair<int, std::string> runInstallation(const std::string& path, int length,
                                            const char* counter = "frames") {
    traer::ParticleSystemF physics;
    physics.addForce(Force{});
    int frames = 0;
    const auto state = [&](traer::Archive& archive) { archive(counter, frames); };
    const auto error = support::fileErrorOf([&] {
        if (std::filesystem::exists(path)) loadPath(physics, path, state);
    });
    for (int i = 0; i < length; ++i) {
        if (++frames % 60 == 0) save(physics, path, state);
    }
    return {frames, error ? error->what() : ""};
}

TEST_CASE("a scene that could not be loaded is still there after the sketch has started afresh") {
    const support::Scratch folder;
    const std::string path = folder / "mobile.traer";
    runInstallation<Sway>(path, 300);
    CHECK(runInstallation<Sway>(path, 300).first == 600);
    CHECK(folder.fileCount() == 1);

    const auto [frames, message] = runInstallation<Renamed>(path, 120);
    CHECK(frames == 120);
    CHECK(support::contains(message, "mobile.traer.kept-1"));
    CHECK(runInstallation<Renamed>(path, 120).first == 240);
    CHECK(folder.fileCount() == 2);

    CHECK(runInstallation<Sway>(path, 60).first == 60);  // The name is changed back.
    CHECK(runInstallation<Sway>(path + ".kept-1", 0).first == 600);
    CHECK(runInstallation<Renamed>(path + ".kept-2", 0).first == 240);
}

TEST_CASE("so are the variables that a load passed over") {
    const support::Scratch folder;
    const std::string path = folder / "mobile.traer";
    runInstallation<Sway>(path, 600);
    CHECK(runInstallation<Sway>(path, 60, "count").first == 60);
    CHECK(runInstallation<Sway>(path, 60, "count").first == 120);
    CHECK(runInstallation<Sway>(path + ".kept-1", 0).first == 600);
    CHECK(folder.fileCount() == 2);

    traer::ParticleSystemF editor;
    editor.addForce(Sway{});
    loadPath(editor, path);
    CHECK(runInstallation<Sway>(save(editor, path).kept, 0, "count").first == 120);
}

TEST_CASE("also if they lie behind a pointer, or in a force that now has no state") {
    struct Old {
        std::shared_ptr<Sway> sway = std::make_shared<Sway>();
        void describeState(traer::Archive& archive) { archive("sway", sway); }
    };
    struct Bare {
        static void describeState(traer::Archive& /*archive*/) {}
    };
    const support::Scratch folder;
    traer::ParticleSystemF physics;
    Old old;
    save(physics, folder / "a", [&](traer::Archive& archive) { old.describeState(archive); });
    auto bare = std::make_shared<Bare>();
    const auto state = [&](traer::Archive& archive) { archive("sway", bare); };
    CHECK(support::contains(loadPath(physics, folder / "a", state).missing.at(0), "strength"));
    CHECK_FALSE(save(physics, folder / "a", state).kept.empty());

    traer::ParticleSystemF before, after;
    before.addForce(Tug{});
    after.addForce(StatelessTug{});
    save(before, folder / "b");
    CHECK(support::contains(loadPath(after, folder / "b").missing.at(0), "strength"));
    CHECK_FALSE(save(after, folder / "b").kept.empty());
}

TEST_CASE("and a force that the sketch went on without") {
    const support::Scratch folder;
    runInstallation<Derived>(folder / "scene", 60);
    CHECK(runInstallation<Sway>(folder / "scene", 60).first == 120);
    CHECK(runInstallation<Derived>(folder / "scene.kept-1", 0).first == 60);
}

TEST_CASE("a file is kept whatever stopped the load, and however its path is spelt") {
    const support::Scratch folder;
    const traer::ParticleSystem other;
    traer::ParticleSystemF physics;
    const std::string whole = support::bytesOf(physics);
    for (const std::string& old :
         {support::bytesOf(other), whole.substr(0, whole.size() - 1), std::string("A poem")}) {
        support::writeWhole(folder / "scene", old);
        CHECK(support::fileErrorOf([&] { loadPath(physics, folder / "./scene"); }));
        CHECK(readWhole(save(other, folder / "scene").kept) == old);
        CHECK(save(physics, folder / "scene").kept.empty());
    }
    const auto throwing = [](traer::Archive& /*archive*/) { throw std::logic_error("mine"); };
    CHECK_THROWS_AS(loadPath(physics, folder / "scene", throwing), std::logic_error);
    CHECK(readWhole(save(physics, folder / "scene").kept) == whole);
}

TEST_CASE("nothing is kept if there was no file, or a later load took it in") {
    const support::Scratch folder;
    traer::ParticleSystem physics;
    traer::ParticleSystemF single;
    CHECK(support::fileErrorOf([&] { loadPath(physics, folder / "scene"); }));
    save(physics, folder / "scene");
    CHECK(support::fileErrorOf([&] { loadPath(single, folder / "scene"); }));
    loadPath(physics, folder / "scene");
    save(physics, folder / "scene");
    CHECK(folder.fileCount() == 1);
}

}  // namespace keeping_tests
