// A maximum that threads share. Only compiled files include this.
#pragma once

#include <atomic>

namespace traer::detail {

/// The greatest of some numbers, or 0. It is the same in whatever order they come.
template <class T>
class Greatest {
public:
    void add(T number) {
        T known = value_.load(std::memory_order_relaxed);
        while (number > known && !value_.compare_exchange_weak(known, number)) {
        }
    }
    [[nodiscard]] T value() const { return value_; }

private:
    std::atomic<T> value_{0};
};

}  // namespace traer::detail
