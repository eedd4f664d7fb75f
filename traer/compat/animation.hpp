// traer.animation: values that ease towards a target, a fixed share of the way each tick.
//
// Each class is a reference, as in Java. It is null until assigned, and using it then throws.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace traer::processing {

/// One eased value. A tick sets value = (1 − smoothness)·target + smoothness·value.
class Smoother {
public:
    /// A null reference.
    Smoother(std::nullptr_t = nullptr) {}
    /// A smoothness of 0 jumps to the target, and one near 1 is slow.
    explicit Smoother(double smoothness, double start = 0);
    /// So that `Smoother(0)` is not taken for a null reference.
    explicit Smoother(int smoothness) : Smoother(smoothness, 0.0) {}

    /// Moves the value towards the target.
    void tick() const;
    /// Sets the smoothness.
    void setSmoothness(double smoothness) const;
    /// Sets where the value is going.
    void setTarget(double target) const;
    /// Sets both the value and the target.
    void setValue(double value) const;
    /// Where the value is going.
    [[nodiscard]] float getTarget() const { return state().target; }
    /// The value.
    [[nodiscard]] float getValue() const { return state().value; }

    /// Whether both refer to the same smoother.
    friend bool operator==(const Smoother& a, const Smoother& b) { return a.state_ == b.state_; }
    /// Whether they refer to different smoothers.
    friend bool operator!=(const Smoother& a, const Smoother& b) { return !(a == b); }

private:
    struct State {
        float smoothness, target, value;
    };
    [[nodiscard]] State& state() const;

    std::shared_ptr<State> state_;
};

/// A `Smoother` for each of x and y.
class Smoother2D {
public:
    /// A null reference.
    Smoother2D(std::nullptr_t = nullptr) {}
    /// Starts at the origin.
    explicit Smoother2D(double smoothness) : Smoother2D(0, 0, smoothness) {}
    /// So that `Smoother2D(0)` is not taken for a null reference.
    explicit Smoother2D(int smoothness) : Smoother2D(0, 0, smoothness) {}
    /// Starts at a point.
    Smoother2D(double x, double y, double smoothness) : x_(smoothness, x), y_(smoothness, y) {}

    /// Moves both values towards their targets.
    void tick() const;
    /// Sets the smoothness of both.
    void setSmoothness(double smoothness) const;
    /// Sets where the point is going.
    void setTarget(double x, double y) const;
    /// Sets both the point and its target.
    void setValue(double x, double y) const;

    /// The value of x.
    [[nodiscard]] float x() const { return x_.getValue(); }
    /// The value of y.
    [[nodiscard]] float y() const { return y_.getValue(); }
    /// Sets the value and the target of x.
    void setX(double x) const { x_.setValue(x); }
    /// Sets the value and the target of y.
    void setY(double y) const { y_.setValue(y); }
    /// Sets the target of x.
    void setXTarget(double x) const { x_.setTarget(x); }
    /// Sets the target of y.
    void setYTarget(double y) const { y_.setTarget(y); }
    /// The target of x.
    [[nodiscard]] float getXTarget() const { return x_.getTarget(); }
    /// The target of y.
    [[nodiscard]] float getYTarget() const { return y_.getTarget(); }

    /// Whether both refer to the same smoother.
    friend bool operator==(const Smoother2D& a, const Smoother2D& b) { return a.x_ == b.x_; }
    /// Whether they refer to different smoothers.
    friend bool operator!=(const Smoother2D& a, const Smoother2D& b) { return !(a == b); }

private:
    friend class Animator;
    Smoother x_, y_;
};

/// A `Smoother` for each of x, y and z. It has the calls of `Smoother2D` for x and y.
class Smoother3D : private Smoother2D {
public:
    /// A null reference.
    Smoother3D(std::nullptr_t = nullptr) {}
    /// Starts at the origin.
    explicit Smoother3D(double smoothness) : Smoother3D(0, 0, 0, smoothness) {}
    /// So that `Smoother3D(0)` is not taken for a null reference.
    explicit Smoother3D(int smoothness) : Smoother3D(0, 0, 0, smoothness) {}
    /// Starts at a point.
    Smoother3D(double x, double y, double z, double smoothness)
        : Smoother2D(x, y, smoothness), z_(smoothness, z) {}

    using Smoother2D::getXTarget;
    using Smoother2D::getYTarget;
    using Smoother2D::setX;
    using Smoother2D::setXTarget;
    using Smoother2D::setY;
    using Smoother2D::setYTarget;
    using Smoother2D::x;
    using Smoother2D::y;

    /// Moves all three values towards their targets.
    void tick() const;
    /// Sets the smoothness of all three.
    void setSmoothness(double smoothness) const;
    /// Sets where the point is going.
    void setTarget(double x, double y, double z) const;
    /// Sets both the point and its target.
    void setValue(double x, double y, double z) const;

    /// The value of z.
    [[nodiscard]] float z() const { return z_.getValue(); }
    /// Sets the value and the target of z.
    void setZ(double z) const { z_.setValue(z); }
    /// Sets the target of z.
    void setZTarget(double z) const { z_.setTarget(z); }
    /// The target of z.
    [[nodiscard]] float getZTarget() const { return z_.getTarget(); }

    /// Whether both refer to the same smoother.
    friend bool operator==(const Smoother3D& a, const Smoother3D& b) { return a.z_ == b.z_; }
    /// Whether they refer to different smoothers.
    friend bool operator!=(const Smoother3D& a, const Smoother3D& b) { return !(a == b); }

private:
    friend class Animator;
    Smoother z_;
};

/// Makes smoothers, and ticks them all.
class Animator {
public:
    /// A null reference.
    Animator(std::nullptr_t = nullptr) {}
    /// Its smoothers start with this smoothness.
    explicit Animator(double smoothness);
    /// So that `Animator(0)` is not taken for a null reference.
    explicit Animator(int smoothness) : Animator(static_cast<double>(smoothness)) {}

    /// Makes a smoother that this ticks.
    [[nodiscard]] Smoother makeSmoother() const;
    /// Makes a 2D smoother that this ticks.
    [[nodiscard]] Smoother2D make2DSmoother() const;
    /// Makes a 3D smoother that this ticks.
    [[nodiscard]] Smoother3D make3DSmoother() const;
    /// Ticks every smoother that this made.
    void tick() const;
    /// Sets the smoothness of those made so far, and of later ones.
    void setSmoothness(double smoothness) const;

    /// Whether both refer to the same animator.
    friend bool operator==(const Animator& a, const Animator& b) { return a.state_ == b.state_; }
    /// Whether they refer to different animators.
    friend bool operator!=(const Animator& a, const Animator& b) { return !(a == b); }

private:
    struct State {
        float smoothness;
        std::vector<Smoother> smoothers;
    };
    [[nodiscard]] State& state() const;

    std::shared_ptr<State> state_;
};

}  // namespace traer::processing
