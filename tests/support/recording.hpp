// Replays the files of tests/recordings, whose README gives the format. It needs no test framework,
// so that consumer projects can use it too.
#pragma once

#include <cmath>
#include <cstddef>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <traer/traer.hpp>

namespace support {

/// The words of a line after its command.
template <class T>
class Arguments {
public:
    explicit Arguments(std::istream& line) {
        for (std::string word; line >> word;) words_.push_back(word);
    }

    [[nodiscard]] const std::string& word(std::size_t i) const { return words_.at(i); }
    [[nodiscard]] std::size_t index(std::size_t i) const { return std::stoul(word(i)); }
    [[nodiscard]] T operator[](std::size_t i) const {
        // Not stod, which refuses subnormal numbers.
        if constexpr (sizeof(T) == sizeof(float)) {
            return std::strtof(word(i).c_str(), nullptr);
        } else {
            return std::strtod(word(i).c_str(), nullptr);
        }
    }
    [[nodiscard]] traer::BasicVec3<T> vector(std::size_t i) const {
        return {(*this)[i], (*this)[i + 1], (*this)[i + 2]};
    }

private:
    std::vector<std::string> words_;
};

/// Runs a file's commands. A player for one API fills in `commands`.
template <class T>
class Player {
public:
    Player() = default;
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    /// Returns how many expectations were met. Throws at the first that is not.
    int play(const std::string& path) {
        std::ifstream file(path);
        if (!file) throw std::runtime_error("cannot open " + path);
        int number = 0;
        for (std::string text; std::getline(file, text);) {
            ++number;
            std::istringstream line(text.substr(0, text.find('#')));
            std::string command;
            if (!(line >> command)) continue;
            try {
                commands.at(command)(Arguments<T>(line));
            } catch (const std::exception& error) {
                throw std::runtime_error(path + ":" + std::to_string(number) + ": " + error.what());
            }
        }
        return met_;
    }

protected:
    using Args = const Arguments<T>&;

    void expect(bool met) {
        if (!met) throw std::runtime_error("the state differs from the recording");
        ++met_;
    }
    void expectState(Args a, traer::BasicVec3<T> position, traer::BasicVec3<T> velocity) {
        expect(position == a.vector(1) && velocity == a.vector(4));
    }

    std::map<std::string, std::function<void(Args)>> commands;

private:
    int met_ = 0;
};

/// Plays a recording of the Go port on `traer::ParticleSystem`.
class NativePlayer : public Player<double> {
public:
    /// Called on the system as soon as there is one.
    std::function<void(traer::ParticleSystem&)> prepare = [](auto& /*physics*/) {};

    NativePlayer() {
        addMaking();
        addEditing();
        commands["tick"] = [this](Args a) {
            for (std::size_t i = 0; i < a.index(1); ++i) activity_ = physics_.tick(a[0]);
        };
        commands["expect"] = [this](Args a) {
            expectState(a, particle(a)->position, particle(a)->velocity);
        };
        commands["expect-activity"] = [this](Args a) {
            expect(std::abs(activity_ - a[0]) <= 1e-12 * a[0]);
        };
    }

private:
    void addMaking() {
        commands["system"] = [this](Args a) { prepare(physics_ = {a.vector(0), a[3]}); };
        commands["stepper"] = [this](Args a) {
            if (a.word(0) != "verlet") throw std::runtime_error("unknown stepper");
            physics_.setStepper(traer::Verlet{});
        };
        commands["particle"] = [this](Args a) {
            particles_.push_back(physics_.makeParticle(a[0], a[1], a[2], a[3]));
        };
        commands["spring"] = [this](Args a) {
            springs_.push_back(physics_.makeSpring(particle(a), particle(a, 1), a[2], a[3], a[4]));
        };
        commands["attraction"] = [this](Args a) {
            attractions_.push_back(
                physics_.makeAttraction(particle(a), particle(a, 1), a[2], a[3]));
        };
        commands["attract-earlier"] = [this](Args a) {
            for (std::size_t q = 0; q < a.index(0); ++q) {
                attractions_.push_back(
                    physics_.makeAttraction(particle(a), particles_.at(q), a[1], a[2]));
            }
        };
        commands["remove-particle"] = [this](Args a) { physics_.remove(particle(a)); };
        commands["remove-spring"] = [this](Args a) { physics_.remove(spring(a)); };
        commands["remove-attraction"] = [this](Args a) { physics_.remove(attraction(a)); };
        commands["clear"] = [this](Args) { physics_.clear(); };
    }

    void addEditing() {
        commands["gravity"] = [this](Args a) { physics_.gravity = a.vector(0); };
        commands["drag"] = [this](Args a) { physics_.drag = a[0]; };
        commands["fix"] = [this](Args a) { particle(a)->fixed = true; };
        commands["free"] = [this](Args a) { particle(a)->fixed = false; };
        commands["position"] = [this](Args a) { particle(a)->position = a.vector(1); };
        commands["velocity"] = [this](Args a) { particle(a)->velocity = a.vector(1); };
        commands["mass"] = [this](Args a) { particle(a)->mass = a[1]; };
        commands["spring-on"] = [this](Args a) { spring(a)->on = a.index(1) != 0; };
        commands["attraction-on"] = [this](Args a) { attraction(a)->on = a.index(1) != 0; };
        commands["set-spring"] = [this](Args a) {
            spring(a)->strength = a[1];
            spring(a)->damping = a[2];
            spring(a)->restLength = a[3];
        };
        commands["set-attraction"] = [this](Args a) {
            attraction(a)->strength = a[1];
            attraction(a)->setMinimumDistance(a[2]);
        };
    }

    traer::ParticleHandle particle(Args a, std::size_t i = 0) { return particles_.at(a.index(i)); }
    traer::SpringHandle spring(Args a) { return springs_.at(a.index(0)); }
    traer::AttractionHandle attraction(Args a) { return attractions_.at(a.index(0)); }

    traer::ParticleSystem physics_;
    std::vector<traer::ParticleHandle> particles_;
    std::vector<traer::SpringHandle> springs_;
    std::vector<traer::AttractionHandle> attractions_;
    double activity_ = 0;
};

}  // namespace support
