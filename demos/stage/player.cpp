#include "demos/stage/player.hpp"

#include <algorithm>
#include <cmath>

#include "demos/stage/tracing.hpp"

namespace demo {

void Player::open(std::size_t index) {
    std::unique_ptr<Scene> next = scenes()[index % scenes().size()].make();
    sceneIndex_ = index % scenes().size();
    paused = false;
    recording_.reset();
    scene_ = std::move(next);
    clock_ = traer::FixedClock(1.0 / scene_->stepsPerSecond, 0.1);
    last_ = {};
    pressWaiting_ = false;
    cues_.clear();
    notes_.clear();
    firstCue_ = firstUnheard_ = step_ = 0;
    useStepper(0);
    const auto step = [this](Scene& scene, double time, double h) {
        const Cue& cue = cues_[stepAt(time) - firstCue_];
        apply(cue.settings);
        scene.step(cue.pointer, static_cast<float>(h));
        if (!paused && !scene.muted && stepAt(time) >= firstUnheard_)
            notes_.insert(notes_.end(), scene.notes.begin(), scene.notes.end());
        scene.notes.clear();
    };
    recording_.emplace(*scene_, step, traer::Timing{clock_.step(), memorySeconds, 0.5});
}

void Player::reset() {
    const Settings kept = settings();
    const bool wasPaused = paused;
    open(sceneIndex_);
    paused = wasPaused;
    apply(kept);
}

void Player::useStepper(std::size_t index) {
    if (scene_->steppers.empty()) return;
    stepperIndex_ = index % scene_->steppers.size();
    scene_->steppers[stepperIndex_].use();
    stepperKnown_ = true;
}

Player::Settings Player::settings() const {
    Settings now{{}, {}, stepperIndex_};
    for (const Slider& slider : scene_->sliders) now.sliders.push_back(*slider.value);
    for (const Toggle& toggle : scene_->toggles) now.toggles.push_back(*toggle.value);
    return now;
}

void Player::apply(const Settings& wanted) {
    for (std::size_t i = 0; i < wanted.sliders.size(); ++i)
        *scene_->sliders[i].value = wanted.sliders[i];
    for (std::size_t i = 0; i < wanted.toggles.size(); ++i)
        *scene_->toggles[i].value = wanted.toggles[i];
    if (!stepperKnown_ || wanted.stepper != stepperIndex_) useStepper(wanted.stepper);
}

std::size_t Player::stepAt(double seconds) const {
    return static_cast<std::size_t>(std::llround(seconds / clock_.step()));
}

void Player::play(double seconds, const Pointer& pointer) {
    notes_.clear();
    if (paused) {
        liftPointer();  // Or the first step back would cut along the way the pointer went.
    } else {
        run(seconds, pointer);
    }
}

void Player::singleStep(const Pointer& pointer) {
    if (time() < latest()) return seek(time() + frameSeconds);
    paused = true;
    run(frameSeconds, pointer);
}

void Player::seek(double seconds) {
    paused = true;
    const std::size_t step = stepAt(std::clamp(seconds, earliest(), latest()));
    if (step == step_) return;
    const Settings kept = settings();
    stepperKnown_ = false;
    recording_->at(secondsAt(step_ = step));
    apply(kept);
}

void Player::press(char key, const Pointer& pointer) {
    if (key == ' ') paused = !paused;
    if (key == '.') singleStep(pointer);
    if (key == ',') seek(time() - frameSeconds);
    if (key == '[') seek(time() - 1);
    if (key == ']') seek(time() + 1);
    if (key == 'r') reset();
    if (key == 'n' || key == '\t') open(sceneIndex_ + 1);
    if (key == 'b') open(sceneIndex_ + scenes().size() - 1);
    if (key == 's') useStepper(stepperIndex_ + 1);
    if (const auto i = static_cast<std::size_t>(key - '1'); i < scene_->toggles.size())
        *scene_->toggles[i].value = !*scene_->toggles[i].value;
}

void Player::run(double seconds, const Pointer& pointer) {
    const int steps = clock_.stepsFor(seconds);
    pressWaiting_ = pressWaiting_ || pointer.pressed;
    cues_.resize(step_ - firstCue_);
    firstUnheard_ = step_;

    // The pointer glides over the frame's steps, so that what it drags has a steady velocity.
    const bool jumped = !last_.present || pressWaiting_ || pointer.cutting != last_.cutting;
    if (jumped) last_.at = pointer.at;
    const Point start = last_.at;
    for (int i = 1; i <= steps; ++i) {
        Pointer now = pointer;
        now.before = last_.at;
        now.at = glm::mix(start, pointer.at, static_cast<float>(i) / static_cast<float>(steps));
        now.pressed = std::exchange(pressWaiting_, false);
        now.down = pointer.down || now.pressed;
        cues_.push_back({now, settings()});
        last_ = now;
    }
    recording_->recordTo(secondsAt(step_ = firstCue_ + cues_.size()));
    for (; firstCue_ < stepAt(recording_->earliest()); ++firstCue_) cues_.pop_front();
}

void Player::draw(Canvas& canvas, Point pixels) const {
    const Point perPixel = scene_->size / glm::max(pixels, 1.0F);
    const float pixel = std::max(perPixel.x, perPixel.y);
    const Point margin = (glm::max(pixels, 1.0F) * pixel - scene_->size) / 2.0F;
    canvas.start({-margin, scene_->size + margin}, pixel);
    scene_->draw(canvas);
}

void Player::exportFrame(const std::string& stem) const {
    Tracing tracing;
    Canvas canvas;
    canvas.tracing = &tracing;
    draw(canvas, scene_->size);
    tracing.write(stem, entry().about, canvas);
}

}  // namespace demo
