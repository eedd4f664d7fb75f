#include "demos/stage/player.hpp"

#include <algorithm>

namespace demo {

void Player::open(std::size_t index) {
    sceneIndex_ = index % scenes().size();
    scene_ = entry().make();
    clock_ = traer::FixedClock(1.0 / scene_->stepsPerSecond, 0.1);
    last_ = {};
    useStepper(0);
}

void Player::reset() {
    const std::unique_ptr<Scene> old = std::move(scene_);
    const std::size_t stepper = stepperIndex_;
    open(sceneIndex_);
    useStepper(stepper);
    for (std::size_t i = 0; i < old->sliders.size(); ++i) {
        *scene_->sliders[i].value = *old->sliders[i].value;
    }
    for (std::size_t i = 0; i < old->toggles.size(); ++i) {
        *scene_->toggles[i].value = *old->toggles[i].value;
    }
}

void Player::useStepper(std::size_t index) {
    if (scene_->steppers.empty()) return;
    stepperIndex_ = index % scene_->steppers.size();
    scene_->steppers[stepperIndex_].use();
}

void Player::play(double seconds, const Pointer& pointer) {
    if (paused) {
        last_.present = false;  // Or the first step back would cut along the way the pointer went.
    } else {
        run(seconds, pointer);
    }
}

void Player::singleStep(const Pointer& pointer) {
    paused = true;
    run(frameSeconds, pointer);
}

void Player::run(double seconds, const Pointer& pointer) {
    const int steps = clock_.stepsFor(seconds);
    pressWaiting_ = pressWaiting_ || pointer.pressed;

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
        scene_->step(now, static_cast<float>(clock_.step()));
        last_ = now;
    }
}

void Player::draw(Canvas& canvas, Point pixels) const {
    const Point perPixel = scene_->size / glm::max(pixels, 1.0F);
    const float pixel = std::max(perPixel.x, perPixel.y);
    const Point margin = (glm::max(pixels, 1.0F) * pixel - scene_->size) / 2.0F;
    canvas.start({-margin, scene_->size + margin}, pixel);
    scene_->draw(canvas);
}

}  // namespace demo
