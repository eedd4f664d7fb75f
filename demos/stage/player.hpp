// Runs one scene at a time against the wall clock. It needs no window.
#pragma once

#include <cstddef>
#include <memory>

#include "demos/stage/scene.hpp"

namespace demo {

/// The current scene, its clock, and the commands that the keys and the panel share.
class Player {
public:
    /// The length of a frame in a run with --frames, and of a single step while paused.
    static constexpr double frameSeconds = 1.0 / 60;

    bool paused = false;

    /// Starts on a row of `scenes()`.
    explicit Player(std::size_t index) { open(index); }

    /// Switches to a row of `scenes()`, counting round past the end.
    void open(std::size_t index);
    /// Starts the scene again, with the same settings.
    void reset();
    /// Switches to one of the scene's steppers, counting round past the end.
    void useStepper(std::size_t index);

    /// Takes the steps that are due after a frame of `seconds`, unless paused.
    void play(double seconds, const Pointer& pointer);
    /// Pauses, and advances by one frame.
    void singleStep(const Pointer& pointer);

    /// Fits the stage into an area of so many pixels, and draws the scene.
    void draw(Canvas& canvas, Point pixels) const;

    [[nodiscard]] Scene& scene() const { return *scene_; }
    [[nodiscard]] std::size_t sceneIndex() const { return sceneIndex_; }
    [[nodiscard]] const SceneEntry& entry() const { return scenes()[sceneIndex_]; }
    [[nodiscard]] std::size_t stepperIndex() const { return stepperIndex_; }

private:
    void run(double seconds, const Pointer& pointer);

    std::unique_ptr<Scene> scene_;
    std::size_t sceneIndex_ = 0;
    std::size_t stepperIndex_ = 0;
    traer::FixedClock clock_;
    Pointer last_;
    bool pressWaiting_ = false;
};

}  // namespace demo
