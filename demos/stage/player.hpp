// Runs one scene at a time against the wall clock, and records it. It needs no window.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include <traer/time.hpp>

#include "demos/stage/scene.hpp"

namespace demo {

/// The current scene, its clock, and the commands that the keys and the panel share.
class Player {
public:
    /// The length of a frame in a run with --frames, and of a single step while paused.
    static constexpr double frameSeconds = 1.0 / 60;
    /// How far back it can rewind.
    static constexpr double memorySeconds = 20;

    bool paused = false;

    /// Starts on a row of `scenes()`.
    explicit Player(std::size_t index) { open(index); }
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    /// Switches to a row of `scenes()`, counting round past the end, and plays it. If the scene
    /// cannot be made, it throws and the last one stays.
    void open(std::size_t index);
    /// Starts the scene again, with the same settings.
    void reset();
    /// Switches to one of the scene's steppers, counting round past the end.
    void useStepper(std::size_t index);

    /// Takes the steps that are due after a frame of `seconds`, unless paused. After a rewind, that
    /// records over what came later.
    void play(double seconds, const Pointer& pointer);
    /// What sounded in the last `play`. Going through the recording sounds nothing.
    [[nodiscard]] const std::vector<Note>& notes() const { return notes_; }
    /// Says that the pointer will get to its next place without crossing the stage.
    void liftPointer() { last_.present = false; }
    /// Pauses, and advances by one frame: through the recording, or past its end.
    void singleStep(const Pointer& pointer);
    /// Pauses, and shows the recorded time nearest to `seconds`. The settings stay as they are.
    void seek(double seconds);
    /// Does what a key asks, if it is one of those that need no window. Letters are in lower case.
    void press(char key, const Pointer& pointer);

    /// Fits the stage into an area of so many pixels, and draws the scene.
    void draw(Canvas& canvas, Point pixels) const;
    /// Writes the stage as STEM.obj and STEM.svg. Throws `std::runtime_error` if it cannot.
    void exportFrame(const std::string& stem) const;

    [[nodiscard]] Scene& scene() const { return *scene_; }
    [[nodiscard]] std::size_t sceneIndex() const { return sceneIndex_; }
    [[nodiscard]] const SceneEntry& entry() const { return scenes()[sceneIndex_]; }
    [[nodiscard]] std::size_t stepperIndex() const { return stepperIndex_; }

    /// The time on show, and the ends of the recording, in seconds since the scene began.
    [[nodiscard]] double time() const { return secondsAt(step_); }
    [[nodiscard]] double earliest() const { return secondsAt(firstCue_); }
    [[nodiscard]] double latest() const { return secondsAt(firstCue_ + cues_.size()); }

private:
    struct Settings {
        std::vector<float> sliders;
        std::vector<bool> toggles;
        std::size_t stepper;
    };
    /// All that came from outside in one step.
    struct Cue {
        Pointer pointer;
        Settings settings;
    };

    [[nodiscard]] double secondsAt(std::size_t step) const {
        return static_cast<double>(step) * clock_.step();
    }
    [[nodiscard]] std::size_t stepAt(double seconds) const;
    [[nodiscard]] Settings settings() const;
    void apply(const Settings& wanted);
    void run(double seconds, const Pointer& pointer);

    std::unique_ptr<Scene> scene_;
    std::optional<traer::Trajectory<Scene>> recording_;
    std::deque<Cue> cues_;
    std::vector<Note> notes_;
    std::size_t firstCue_ = 0;
    std::size_t firstUnheard_ = 0;  // Steps before this one are only being taken again.
    std::size_t step_ = 0;
    std::size_t sceneIndex_ = 0;
    std::size_t stepperIndex_ = 0;
    bool stepperKnown_ = false;  // A rewind brings back the stepper of that time.
    traer::FixedClock clock_;
    Pointer last_;
    bool pressWaiting_ = false;
};

}  // namespace demo
