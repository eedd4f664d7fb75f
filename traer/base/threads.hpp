// Sharing a pass among threads.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace traer {

/// A host's own thread pool. It must call `task(0)` to `task(count − 1)`, once each, in any order
/// and on any threads, and return when all have. The tasks do not throw.
using Executor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

/// The most threads that `setThreads` takes.
inline constexpr int threadLimit = 256;

namespace detail {

class ThreadPool;

/// How one system uses threads. No result may depend on how a pass is split.
class Threads {
public:
    /// 0 is one for each processor that this program may use, up to 16.
    int wanted = 0;
    /// If set, it runs the tasks, and the library starts no thread.
    Executor executor;
    /// The least work worth a task, in units of about one spring. Tests lower it to force threads.
    std::size_t leastWork = 16'384;

    /// Sets `wanted`, or throws `std::invalid_argument`.
    void setCount(int count);

    /// How many tasks to split this much work into.
    [[nodiscard]] std::size_t tasksFor(std::size_t work) const {
        return work <= 2 * leastWork ? 1 : tasksForLarge(work);
    }

    /// Calls `task(i)` for each i below `count`. Rethrows the first exception when all are done.
    template <class Task>
    void run(std::size_t count, const Task& task) const {
        if (count == 1) return task(0);
        runAll(count, &task,
               [](const void* t, std::size_t i) { (*static_cast<const Task*>(t))(i); });
    }

    /// Calls `visit(begin, end)` on ranges that cover `size` items, each of which is `cost` work.
    /// With a cost of 0 there is one range.
    template <class Visit>
    void split(std::size_t size, std::size_t cost, const Visit& visit) const {
        const std::size_t tasks = tasksFor(size * cost);
        run(tasks, [&](std::size_t i) { visit(size * i / tasks, size * (i + 1) / tasks); });
    }

private:
    [[nodiscard]] std::size_t tasksForLarge(std::size_t work) const;
    void runAll(std::size_t count, const void* task, void (*call)(const void*, std::size_t)) const;

    mutable std::shared_ptr<ThreadPool> pool_;
};

}  // namespace detail
}  // namespace traer
