// The thread settings of anything that shares its work.
#pragma once

#include <utility>

#include "traer/core/checks.hpp"
#include "traer/kernels/threads.hpp"

namespace traer {

namespace detail {

struct Access;

inline void setThreads(Threads& threads, int count) {
    requireBetween("setThreads", "count", count, 0, threadLimit);
    threads.wanted = count;
}

}  // namespace detail

/// The base of ponds and fields. Their results are the same to the bit on any number of threads.
class Threaded {
public:
    /// As `ParticleSystem::setThreads`.
    void setThreads(int count) { detail::setThreads(threads_, count); }
    /// As `ParticleSystem::setExecutor`.
    void setExecutor(Executor executor) { threads_.executor = std::move(executor); }

protected:
    [[nodiscard]] const detail::Threads& threads() const { return threads_; }

private:
    friend struct detail::Access;
    detail::Threads threads_;
};

}  // namespace traer
