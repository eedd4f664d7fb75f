// The calls on springs and attractions that are the same in both dialects.
#pragma once

#include <utility>

#include "traer/compat/custom_forces.hpp"

namespace traer::detail {

/// What a spring and an attraction share.
template <class Link>
class ClassicLink : public processing::Force {
public:
    /// Adds this link's force to its ends. A tick does that by itself.
    void apply() override { Classic::apply(link_); }
    /// Makes the link act.
    void turnOn() override { link_->turnOn(); }
    /// Stops the link from acting.
    void turnOff() override { link_->turnOff(); }
    /// Whether it acts.
    bool isOn() override { return link_->on; }
    /// Whether it acts.
    [[nodiscard]] bool isOn() const override { return link_->on; }
    /// Sets the strength.
    void setStrength(double value) const {
        link_->strength = finiteFloat("setStrength", "strength", value);
    }
    /// The engine's own handle, for use with the native API.
    [[nodiscard]] const Handle<Link>& native() const { return link_; }

protected:
    explicit ClassicLink(Handle<Link> link = {}) : link_(std::move(link)) {}
    void describeHandle(Archive& archive) { archive("handle", link_); }

private:
    Handle<Link> link_;
};

/// A spring, but for its ends and its getters.
class ClassicSpring : public ClassicLink<SpringF> {
public:
    /// The distance between the ends.
    [[nodiscard]] float currentLength() const { return native()->currentLength(); }
    /// Sets the damping.
    void setDamping(double value) const {
        native()->damping = finiteFloat("setDamping", "damping", value);
    }
    /// Sets the rest length.
    void setRestLength(double value) const {
        native()->restLength = finiteFloat("setRestLength", "restLength", value);
    }

protected:
    using ClassicLink::ClassicLink;
};

/// An attraction, but for its ends.
class ClassicAttraction : public ClassicLink<AttractionF> {
public:
    /// The strength. A negative one repels.
    [[nodiscard]] float getStrength() const { return native()->strength; }
    /// The distance inside which the force fades.
    [[nodiscard]] float getMinimumDistance() const { return Classic::minimumDistance(*native()); }
    /// Sets that distance.
    void setMinimumDistance(double value) const {
        native()->setMinimumDistance(static_cast<float>(value));
    }

protected:
    using ClassicLink::ClassicLink;
};

}  // namespace traer::detail
