// The vectors of the C++ ports' dialect, which are views of the engine's.
#pragma once

#include <atomic>
#include <type_traits>

#include "traer/base/vector.hpp"

namespace traer::detail {

#ifdef TRAER_HOST_VECTOR
using HostVector = TRAER_HOST_VECTOR;
#else
using HostVector = Vec3F;
#endif
static_assert(sizeof(HostVector) == sizeof(Vec3F) && std::is_same_v<decltype(HostVector::z), float>,
              "TRAER_HOST_VECTOR must be a struct of three floats, named x, y and z");

[[nodiscard]] inline HostVector& asHostVector(Vec3F& vector) {
    return *static_cast<HostVector*>(static_cast<void*>(&vector));
}

/// A compiler takes two types never to share memory, and may reorder their reads and writes. So
/// code that uses the engine's view of a vector has one of these alive. It costs no instructions.
struct EngineView {
    EngineView() { std::atomic_signal_fence(std::memory_order_seq_cst); }
    EngineView(const EngineView&) = delete;
    EngineView& operator=(const EngineView&) = delete;
    ~EngineView() { std::atomic_signal_fence(std::memory_order_seq_cst); }
};

}  // namespace traer::detail
