// The thread settings of anything that shares its work.
#pragma once

#include <utility>

#include "traer/base/threads.hpp"
#include "traer/base/transient.hpp"
#include "traer/store/access.hpp"

namespace traer::detail {

/// The base of ponds and fields. Their results are the same to the bit on any number of threads.
class Threaded {
public:
    /// As `ParticleSystem::setThreads`.
    void setThreads(int count) { threads_.setCount(count); }
    /// As `ParticleSystem::setExecutor`.
    void setExecutor(Executor executor) { threads_.executor = std::move(executor); }

protected:
    [[nodiscard]] const Threads& threads() const { return threads_; }

private:
    friend struct Access;
    Retained<Threads> threads_;
};

}  // namespace traer::detail
