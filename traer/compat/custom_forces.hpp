// The Force class that sketches subclass, and a classic system's list of them.
#pragma once

#include <algorithm>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "traer/compat/classic.hpp"

namespace traer {

namespace detail {
class CustomForces;
}

namespace processing {

/// The base of custom forces, springs and attractions, in both dialects.
///
/// Override `apply`. If you override the switch too, check it in `apply`, as in the original.
class Force {
public:
    /// A force that is on.
    Force() = default;
    /// A copy is a force of its own, in no system.
    Force(const Force& other) : on_(other.on_) {}
    /// Takes the other's switch, and stays in any system that it is in.
    Force& operator=(const Force& other) {
        if (this != &other) on_ = other.on_;
        return *this;
    }
    virtual ~Force() = default;

    /// Adds to particles' forces. It runs at each stage of a step, and sees that stage's state.
    virtual void apply() = 0;
    /// Makes the force act.
    virtual void turnOn() { on_ = true; }
    /// Stops the force from acting.
    virtual void turnOff() { on_ = false; }
    /// Whether it acts.
    virtual bool isOn() { return on_; }
    /// Whether it does not.
    virtual bool isOff() { return !isOn(); }

private:
    friend class detail::CustomForces;

    bool on_ = true;
    std::shared_ptr<char> life_;  // Tells a system that borrows this force when it is gone.
};

}  // namespace processing

namespace detail {

/// Java keeps a force alive for as long as a system has it. This comes as near as C++ allows.
class CustomForces {
public:
    using Force = processing::Force;

    /// Owns a temporary or a smart pointer, and borrows a variable or a plain pointer. If a
    /// borrowed force dies first, a copy made now takes over, as most are locals of a set-up
    /// function.
    template <class Given>
    void add(ParticleSystemF& physics, Given&& given) {
        using Plain = std::decay_t<Given>;
        if constexpr (std::is_pointer_v<Plain>) {
            requireTarget("addCustomForce", "force", given);
            add(physics, *given);
        } else if constexpr (isPointer<Plain>) {
            requireTarget("addCustomForce", "force", given);
            add(physics, Entry{nullptr, {}, std::forward<Given>(given)});
        } else if constexpr (std::is_lvalue_reference_v<Given>) {
            Force& force = given;
            if (!force.life_) force.life_ = std::make_shared<char>();
            add(physics, Entry{&force, force.life_, standInFor(given)});
        } else {
            add(physics, Entry{nullptr, {}, std::make_shared<Plain>(std::forward<Given>(given))});
        }
    }

    [[nodiscard]] int size() const { return static_cast<int>(entries().size()); }
    [[nodiscard]] Force& at(int index) const {
        return entries()[checkedIndex("getCustomForce", index, entries().size())]->force();
    }

    /// The result lives at least until the next removal.
    Force& remove(ParticleSystemF& physics, int index) {
        lastRemoved_ = entries()[checkedIndex("removeCustomForce", index, entries().size())];
        entries_.erase(entries_.begin() + index);
        physics.remove(lastRemoved_);
        return lastRemoved_->force();
    }
    /// Does nothing if the force is not in the list.
    void remove(ParticleSystemF& physics, const Force& force) {
        const auto found = std::find_if(entries().begin(), entries().end(), [&](const auto& entry) {
            return &entry->force() == &force;
        });
        if (found != entries().end()) remove(physics, static_cast<int>(found - entries().begin()));
    }

private:
    struct Entry {
        Force* borrowed;
        std::weak_ptr<char> life;
        std::shared_ptr<Force> owned;

        [[nodiscard]] Force& force() const { return life.expired() ? *owned : *borrowed; }
        void operator()() const {
            if (force().on_) force().apply();
        }
        // Only the base class is known here, so a copy would lose the force's own state.
        [[nodiscard]] static int snapshot() {
            refuse("snapshot",
                   "a force given to addCustomForce cannot be saved: give it to native().addForce");
        }
        static void restore(int /*saved*/) {}
    };
    struct Nothing : Force {
        void apply() override {}
    };

    template <class F>
    static std::shared_ptr<Force> standInFor([[maybe_unused]] const F& force) {
        if constexpr (std::is_copy_constructible_v<F>) {
            return std::make_shared<F>(force);
        } else {
            return std::make_shared<Nothing>();
        }
    }

    void add(ParticleSystemF& physics, Entry entry) {
        entries().push_back(physics.addForce(std::move(entry)));
    }

    /// Restoring a snapshot of the system removes those added since, which are at the end.
    [[nodiscard]] std::vector<ForceHandleOf<Entry>>& entries() const {
        while (!entries_.empty() && static_cast<const ForceHandle&>(entries_.back())->isRemoved())
            entries_.pop_back();
        return entries_;
    }

    mutable std::vector<ForceHandleOf<Entry>> entries_;
    ForceHandleOf<Entry> lastRemoved_;
};

}  // namespace detail
}  // namespace traer
