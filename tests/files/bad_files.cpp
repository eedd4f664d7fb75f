// Files that cannot be loaded, and disks that cannot be written.

#include <fstream>
#include <sstream>
#include <thread>

#include "tests/support/allocations.hpp"
#include "tests/support/every_kind.hpp"
#include "tests/support/files.hpp"
#include "tests/support/reseal.hpp"
#include "tests/support/testing.hpp"

#if defined(__linux__) || defined(__APPLE__)
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif

using support::bytesOf;
using support::fileErrorOf;
using FileCause = traer::FileError::Cause;

namespace {

/// A running scene that no refused load may change.
class Bystander {
public:
    traer::ParticleSystem physics;
    support::Keepsakes<double> kept;
    std::string file;

    Bystander() {
        buildEveryKind(physics, kept);
        for (int i = 0; i < 20; ++i) physics.advance(1.0 / 120);
        file = bytesOf(physics, std::ref(kept));
        physics.advance(1.0 / 120);
        before_ = bytesOf(physics, std::ref(kept));
    }

    std::optional<traer::FileError> refusalOf(const std::string& bytes) {
        return fileErrorOf([&] { support::loadBytes(physics, bytes, std::ref(kept)); });
    }
    bool refuses(const std::string& bytes, FileCause cause, const char* words) {
        const auto error = refusalOf(bytes);
        if (error && (error->cause() != cause || !support::contains(error->what(), words)))
            FAIL_CHECK(std::string(error->what()));
        return error.has_value();
    }
    [[nodiscard]] bool isUnchanged() { return bytesOf(physics, std::ref(kept)) == before_; }
    void startAgain() { CHECK_FALSE(refusalOf(before_)); }

private:
    std::string before_;
};

std::string withByte(std::string file, std::size_t at, int byte) {
    file.at(at) = static_cast<char>(byte);
    return file;
}

}  // namespace

TEST_CASE("the checksum is XXH64") {
    // From the reference program, xxhsum.
    const std::pair<std::size_t, std::uint64_t> known[] = {
        {0, 0xef46db3751d8e999},  {1, 0x1f25c8d0bc1f4bb6},   {4, 0x9bb64b7d66ee9fda},
        {14, 0xc7f1d4d0acfa5a14}, {31, 0xa2aa5f33cc4a6119},  {32, 0x23c3c17ef790fd97},
        {77, 0xc4e0603b2473c094}, {1000, 0x5f235fa033f1a3fb}};
    for (const auto& [size, sum] : known) {
        std::string bytes;
        for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<char>(i * 7 + 3));
        CHECK(traer::detail::checksum(bytes, 0) == sum);
    }
}

TEST_CASE("a bad file is refused with its cause, and the system is unchanged") {
    Bystander scene;
    const std::string& file = scene.file;
    CHECK((support::resealed(file) == file));
    CHECK(scene.refuses("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", FileCause::otherKind,
                        "not a scene file"));
    CHECK(scene.refuses(bytesOf(traer::ParticleSystemF()), FileCause::otherPrecision,
                        "ParticleSystemF"));
    CHECK(scene.refuses(support::resealed(withByte(file, 8, 99)), FileCause::newerVersion,
                        "version 99"));
    CHECK(scene.refuses(file.substr(0, 6) + file.substr(7), FileCause::damaged, "line ends"));
    support::Random random(1);
    for (std::size_t i = 0; i < 400; ++i) {
        const std::size_t at = i < 60    ? i
                               : i < 120 ? file.size() - (i - 59)
                                         : random.below(file.size());
        CAPTURE(at);
        CHECK(scene.refuses(file.substr(0, at), FileCause::cutShort, "cut short"));
        if (at >= 6)
            CHECK(scene.refuses(withByte(file, at, file[at] ^ 1 << i % 8), FileCause::damaged,
                                "damaged"));
    }
    CHECK(scene.isUnchanged());
}

TEST_CASE("a file that is wrong under sound checksums is loaded or refused, never half of each") {
    Bystander scene;
    support::Random random(2);
    int refused = 0;
    for (int i = 0; i < 150; ++i) {
        const std::size_t at = 24 + random.below(scene.file.size() - 24);
        CAPTURE(at);
        if (scene.refusalOf(
                support::resealed(withByte(scene.file, at, static_cast<int>(random.below(256)))))) {
            ++refused;
            CHECK(scene.isUnchanged());
        } else {
            scene.startAgain();
        }
    }
    CHECK(refused > 20);
}

TEST_CASE("a length is not trusted") {
    traer::ParticleSystem physics;
    // A block of 2^62 bytes. Asking for those would throw `std::bad_alloc`.
    const std::string file = support::resealed(withByte(bytesOf(physics), 31, 0x40));
    const auto error = fileErrorOf([&] { support::loadBytes(physics, file); });
    CHECK((error && error->cause() == FileCause::cutShort));
}

TEST_CASE("the system's refusals name the path, and leave no file") {
    const support::Scratch folder;
    traer::ParticleSystem physics;
    const auto check = [](const std::function<void()>& call, const std::string& words) {
        const auto error = fileErrorOf(call);
        CAPTURE(words);
        CHECK((error && support::contains(error->what(), words)));
    };
    check([&] { support::loadPath(physics, folder / "none"); }, "none\": No such file");
    check([&] { support::loadPath(physics, folder / ""); }, "directory");
    check([&] { save(physics, folder / "none/scene"); }, "scene\": No such file");
    check([&] { save(physics, folder / ""); }, "directory");
    check([&] { save(physics, ""); }, "cannot write");
    std::ofstream closed;
    check([&] { save(physics, closed); }, "stream");
    CHECK(folder.fileCount() == 0);
    support::writeWhole(folder / "long", bytesOf(physics) + "x");
    check([&] { support::loadPath(physics, folder / "long"); },
          "past its end (\"" + folder / "long");
}

#if defined(__linux__) || defined(__APPLE__)

TEST_CASE("a save follows a link, and keeps the file's permissions") {
    namespace fs = std::filesystem;
    const support::Scratch folder;
    const std::string path = folder / "sc\xC3\xA8ne 1.traer";
    traer::ParticleSystem physics;
    save(physics, path);
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(fs::path(path).filename(), folder / "link");
    physics.makeParticle();
    save(physics, folder / "link");
    CHECK((support::readWhole(path) == bytesOf(physics)));
    CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(folder.fileCount() == 2);
}

TEST_CASE("a disk that fills at any point leaves the old scene") {
    const support::Scratch folder;
    const Bystander scene;
    const traer::ParticleSystem old;
    save(old, folder / "scene");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    const std::size_t size = bytesOf(scene.physics).size();
    for (std::size_t room = size - 1; room < size; room -= 1 + size / 40) {
        const rlimit small = {room, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        const auto error = fileErrorOf([&] { save(scene.physics, folder / "scene"); });
        setrlimit(RLIMIT_FSIZE, &usual);
        CHECK((error && error->cause() == FileCause::system));
        CHECK((support::readWhole(folder / "scene") == bytesOf(old)));
        CHECK(folder.fileCount() == 1);
    }
    static_cast<void>(std::signal(SIGXFSZ, handler));
}

namespace {

/// Saves for ever, each time with a higher number in every particle, and then reports that number.
[[noreturn]] void saveUntilKilled(traer::ParticleSystemF& physics, const std::string& path,
                                  int report) {
    for (int number = physics.particles()[0]->tag + 1;; ++number) {
        for (auto& p : physics.particles()) p->tag = number;
        save(physics, path);
        if (write(report, &number, sizeof number) < 0) _exit(1);
    }
}

}  // namespace

TEST_CASE("200 kills during saves lose nothing") {
    const support::Scratch folder;
    const std::string path = folder / "scene";
    traer::ParticleSystemF physics;
    makeGrid(physics, {{0, 0, 0}, {90, 0, 0}, {0, 90, 0}, 70, 70}, {});
    save(physics, path);
    support::Random random(3);
    // A kill that comes between two saves does not count.
    for (int during = 0, tries = 0; during < 200; ++tries) {
        REQUIRE(tries < 5000);
        std::filesystem::remove(path + ".saving");
        int ends[2], reported = physics.particles()[0]->tag;
        REQUIRE(pipe(ends) == 0);
        const pid_t child = fork();
        if (child == 0) saveUntilKilled(physics, path, ends[1]);
        REQUIRE(child > 0);
        close(ends[1]);
        for (int i = 0; i < 2000 && !std::filesystem::exists(path + ".saving"); ++i)
            std::this_thread::sleep_for(std::chrono::microseconds(50));
        std::this_thread::sleep_for(std::chrono::microseconds(random.below(3000)));
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        while (read(ends[0], &reported, sizeof reported) > 0) {
        }
        close(ends[0]);
        during += std::filesystem::exists(path + ".saving") ? 1 : 0;

        support::loadPath(physics, path);
        const int number = physics.particles()[0]->tag;
        CHECK((number == reported || number == reported + 1));
        CHECK((physics.particles().size() == 4900 && physics.particles().back()->tag == number));
    }
    support::writeWhole(path + ".saving", std::string(1'000'000, 'x'));
    save(physics, path);
    CHECK((support::readWhole(path) == bytesOf(physics)));
    CHECK(folder.fileCount() == 1);
}

TEST_CASE("saves to one path at the same time take turns") {
    const support::Scratch folder;
    const auto keepSaving = [&](int side) {
        traer::ParticleSystem physics, loaded;
        makeGrid(physics, {{0, 0, 0}, {90, 0, 0}, {0, 90, 0}, side, side}, {});
        return fileErrorOf([&] {
            for (int i = 0; i < 30; ++i) {
                save(physics, folder / "scene");
                support::loadPath(loaded, folder / "scene");
            }
        });
    };
    std::optional<traer::FileError> theirs;
    std::thread other([&] { theirs = keepSaving(20); });
    CHECK_FALSE(keepSaving(40));
    other.join();
    CHECK_FALSE(theirs);
    CHECK(folder.fileCount() == 1);
}

#endif
