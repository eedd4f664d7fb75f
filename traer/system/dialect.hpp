// What a system knows of the classic dialect that owns it.
#pragma once

#include <any>
#include <functional>

namespace traer {
class Archive;
}

namespace traer::detail {

/// It shares its life with the system. A step holds on to it, as a force may drop a sketch's last
/// reference to that system.
struct Dialect {
    /// If set, they save and restore what the dialect keeps beside the system, with a snapshot.
    std::function<std::any()> save;
    std::function<void(const std::any& saved)> restore;
    /// Likewise with a file.
    std::function<void(Archive& archive)> describeState;
    /// Carries out the edits to its containers that would wait for the next tick.
    std::function<void()> settle;
    /// The `physics::ParticleSystem`, if it is that dialect.
    void* owner = nullptr;
};

}  // namespace traer::detail
