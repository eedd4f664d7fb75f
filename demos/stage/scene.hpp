// What a scene is. A new one is a file in scenes/ and a line in scenes/table.cpp.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <variant>
#include <vector>

#include <traer/traer.hpp>

#include "demos/stage/canvas.hpp"
#include "demos/stage/note.hpp"

namespace demo {

/// The mouse or a finger during one step, in stage units.
struct Pointer {
    Point at{0};
    Point before{0};       ///< Where it was in the step before.
    bool present = false;  ///< Whether it is over the stage. It never is in a run with --frames.
    bool down = false;     ///< The left button.
    bool pressed = false;  ///< Whether the left button has just gone down.
    bool cutting = false;  ///< The right button, or the left with Shift.
    float radius = 0;      ///< That of a fingertip. A mouse has none.

    /// How far it reaches, where a mouse would reach `distance`.
    [[nodiscard]] float reach(float distance) const { return std::max(distance, radius); }
};

/// A number that the panel can change while the scene runs.
struct Slider {
    const char* name;
    float* value;
    float low, high;
    /// If it chooses among things, their names. It then goes from 0 to the last, and the nearest is
    /// chosen.
    std::vector<const char*> choices{};

    /// The name of the one that is chosen, or "".
    [[nodiscard]] const char* choice() const {
        return choices.empty() ? "" : choices.at(chosen(*value));
    }
    [[nodiscard]] static std::size_t chosen(float value) {
        return static_cast<std::size_t>(std::lround(value));
    }
};

/// A switch that the panel, or the keys 1 to 9, can flip while the scene runs.
struct Toggle {
    const char* name;
    bool* value;
};

/// One of the steppers that a scene can switch between.
struct StepperChoice {
    const char* name;
    std::function<void()> use;
};

/// A sketch: it steps, and it draws.
class Scene {
public:
    /// The stage is centred in the window, and scaled to fit.
    Point size{960, 640};
    /// How often `step` is called, whatever the display's rate.
    int stepsPerSecond = 240;
    std::vector<Slider> sliders;
    std::vector<Toggle> toggles;
    /// The scene starts with the first.
    std::vector<StepperChoice> steppers;
    /// What `step` wants heard. The player takes them away after each.
    std::vector<Note> notes;
    /// For a scene that has notes to offer as a toggle.
    bool muted = false;

    Scene() { keep(random_); }
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene() = default;

    /// Advances by `dt` seconds.
    virtual void step(const Pointer& pointer, float dt) = 0;
    virtual void draw(Canvas& canvas) const = 0;

    /// Puts one part of a scene back as it was.
    using Undo = std::function<void()>;
    /// Saves what `keep` was given, for the timeline.
    [[nodiscard]] std::vector<Undo> snapshot() const;
    static void restore(const std::vector<Undo>& saved);

    /// A system of either precision.
    using System = std::variant<traer::ParticleSystemF*, traer::ParticleSystem*>;
    /// The systems among what `keep` was given.
    [[nodiscard]] const std::vector<System>& systems() const { return systems_; }

protected:
    /// Names the members that `step` changes, so that the timeline can rewind them.
    template <class... Parts>
    void keep(Parts&... parts) {
        (keepOne(parts), ...);
    }
    /// The same for something that a copy would not save.
    void keepBy(std::function<Undo()> save) { savers_.push_back(std::move(save)); }

    /// A number from `low` up to `high`. The sequence is the same in every run.
    float random(float low, float high) {
        return low + (high - low) * static_cast<float>(random_() % 100'000) / 100'000;
    }

private:
    template <class Part>
    void keepOne(Part& part) {
        keepBy([&part]() -> Undo { return [&part, saved = part] { part = saved; }; });
    }
    template <class T>
    void keepOne(traer::BasicParticleSystem<T>& physics) {
        systems_.emplace_back(&physics);
        keepBy([&physics]() -> Undo {
            return [&physics, saved = physics.snapshot()] { physics.restore(saved); };
        });
    }

    std::vector<System> systems_;
    std::vector<std::function<Undo()>> savers_;
    std::mt19937 random_{1};
};

/// A scene with a particle system, in stage units and seconds.
class ParticleScene : public Scene {
protected:
    using Particle = traer::ParticleHandleF;
    using Spring = traer::SpringHandleF;

    /// It starts on the default stepper, and offers others to compare with. Traer's own is not one,
    /// as it would take a stiff cloth in a hundred parts a frame.
    ParticleScene();

    traer::ParticleSystemF physics;
};

/// What a finger's drag can stand for: the mouse with one button down, or with none.
struct Tool {
    enum Button { none, left, right };

    Button button;
    const char* name;
    const char* help;
};

/// A row of the table of scenes.
struct SceneEntry {
    std::string name;
    std::string about;
    std::string help;
    std::unique_ptr<Scene> (*make)();
    /// For a touch screen, which starts on the first. With none, a drag is the left button and
    /// `help` serves.
    std::vector<Tool> tools{};
    std::string group{};  ///< Its heading in the menu, which the table fills in.
};

/// For `SceneEntry::make`.
template <class S>
std::unique_ptr<Scene> make() {
    return std::make_unique<S>();
}

/// Every scene, in the order of the menu.
[[nodiscard]] const std::vector<SceneEntry>& scenes();
/// A line for each.
[[nodiscard]] std::string sceneList();
/// The row of one. Throws `std::invalid_argument`, with a message that lists them all.
[[nodiscard]] std::size_t sceneNamed(const std::string& name);

}  // namespace demo
