// resume save|load FOLDER: saves a scene of every kind in each precision, or loads those. Either
// way it then runs on, and prints determinism hashes for another process or platform to match.
// resume web FOLDER: saves all but the fields, which JavaScript lacks, before and after that run.

#include <iostream>

#include "tests/support/every_kind.hpp"
#include "tests/support/files.hpp"

namespace {

template <class T>
void resume(bool saves, const std::string& path) {
    traer::BasicParticleSystem<T> physics;
    support::Keepsakes<T> kept;
    const auto run = [&] {
        for (int i = 0; i < 30; ++i) physics.advance(T(1) / 120);
    };
    if (saves) {
        buildEveryKind(physics, kept);
        run();
        save(physics, path, std::ref(kept));
    } else {
        support::loadPath(physics, path, std::ref(kept));
    }
    std::cout << std::hex << support::hashOfNumbers(support::allNumbersOf(physics)) << ' ';
    run();
    std::cout << support::hashOfNumbers(support::allNumbersOf(physics)) << ' ';
}

template <class T>
void saveForWeb(const std::string& stem) {
    traer::BasicParticleSystem<T> physics;
    support::Keepsakes<T> kept;
    support::buildBusyScene(physics);
    addEverySoftKind(physics, kept);
    addEveryToolkitKind(physics, kept);
    for (const char* const ending : {"-before.traer", "-after.traer"}) {
        for (int i = 0; i < 30; ++i) physics.advance(T(1) / 120);
        save(physics, stem + ending);
    }
}

}  // namespace

int main(int count, char** words) try {
    if (count != 3) return 2;
    if (words[1] == std::string("web")) {
        saveForWeb<double>(words[2] + std::string("/double"));
        saveForWeb<float>(words[2] + std::string("/float"));
        return 0;
    }
    const bool saves = words[1] == std::string("save");
    resume<double>(saves, words[2] + std::string("/double.traer"));
    resume<float>(saves, words[2] + std::string("/float.traer"));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
