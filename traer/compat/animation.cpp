// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/compat/animation.hpp"

#include "traer/base/checks.hpp"

namespace traer::processing {

using detail::finiteFloat;

Smoother::Smoother(double smoothness, double start) : state_(std::make_shared<State>()) {
    setSmoothness(smoothness);
    setValue(start);
}

Smoother::State& Smoother::state() const {
    if (!state_) detail::refuseNullHandle();
    return *state_;
}

void Smoother::tick() const {
    auto& [smoothness, target, value] = state();
    value = (1 - smoothness) * target + smoothness * value;
}

void Smoother::setSmoothness(double smoothness) const {
    state().smoothness = finiteFloat("Smoother", "smoothness", smoothness);
}

void Smoother::setTarget(double target) const {
    state().target = finiteFloat("Smoother", "target", target);
}

void Smoother::setValue(double value) const {
    state().target = state().value = finiteFloat("Smoother", "value", value);
}

void Smoother2D::tick() const {
    x_.tick();
    y_.tick();
}

void Smoother2D::setSmoothness(double smoothness) const {
    x_.setSmoothness(smoothness);
    y_.setSmoothness(smoothness);
}

// The last coordinate is checked first, so that a refusal leaves the others as they were.

void Smoother2D::setTarget(double x, double y) const {
    const float checked = finiteFloat("setTarget", "y", y);
    x_.setTarget(x);
    y_.setTarget(checked);
}

void Smoother2D::setValue(double x, double y) const {
    setTarget(x, y);
    x_.setValue(x);
    y_.setValue(y);
}

void Smoother3D::setTarget(double x, double y, double z) const {
    const float checked = finiteFloat("setTarget", "z", z);
    Smoother2D::setTarget(x, y);
    z_.setTarget(checked);
}

void Smoother3D::setValue(double x, double y, double z) const {
    setTarget(x, y, z);
    Smoother2D::setValue(x, y);
    z_.setValue(z);
}

void Smoother3D::tick() const {
    Smoother2D::tick();
    z_.tick();
}

void Smoother3D::setSmoothness(double smoothness) const {
    Smoother2D::setSmoothness(smoothness);
    z_.setSmoothness(smoothness);
}

Animator::Animator(double smoothness) : state_(std::make_shared<State>()) {
    setSmoothness(smoothness);
}

Animator::State& Animator::state() const {
    if (!state_) detail::refuseNullHandle();
    return *state_;
}

Smoother Animator::makeSmoother() const {
    return state().smoothers.emplace_back(state().smoothness);
}

Smoother2D Animator::make2DSmoother() const {
    Smoother2D point;
    point.x_ = makeSmoother();
    point.y_ = makeSmoother();
    return point;
}

Smoother3D Animator::make3DSmoother() const {
    Smoother3D point;
    static_cast<Smoother2D&>(point) = make2DSmoother();
    point.z_ = makeSmoother();
    return point;
}

void Animator::tick() const {
    for (const Smoother& smoother : state().smoothers) smoother.tick();
}

void Animator::setSmoothness(double smoothness) const {
    state().smoothness = finiteFloat("Animator", "smoothness", smoothness);
    for (const Smoother& smoother : state().smoothers) smoother.setSmoothness(smoothness);
}

}  // namespace traer::processing
