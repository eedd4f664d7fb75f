// The thread settings of anything that shares its work.
#pragma once

#include <utility>

#include "traer/core/access.hpp"
#include "traer/core/checks.hpp"
#include "traer/core/transient.hpp"
#include "traer/kernels/threads.hpp"

namespace traer::detail {

inline void setThreadCount(Threads& threads, int count) {
    requireBetween("setThreads", "count", count, 0, threadLimit);
    threads.wanted = count;
}

/// The base of ponds and fields. Their results are the same to the bit on any number of threads.
class Threaded {
public:
    /// As `ParticleSystem::setThreads`.
    void setThreads(int count) { setThreadCount(threads_, count); }
    /// As `ParticleSystem::setExecutor`.
    void setExecutor(Executor executor) { threads_.executor = std::move(executor); }

protected:
    [[nodiscard]] const Threads& threads() const { return threads_; }

private:
    friend struct Access;
    Retained<Threads> threads_;
};

}  // namespace traer::detail
