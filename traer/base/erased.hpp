// Owning an object of any type.
#pragma once

#include <memory>
#include <utility>

namespace traer::detail {

/// As `make_shared`, which compiles some thirty functions for each type. This compiles two.
template <class X, class... Arguments>
[[nodiscard]] std::shared_ptr<void> makeErased(Arguments&&... arguments) {
    void (*const destroy)(void*) = [](void* object) {
        std::default_delete<X>()(static_cast<X*>(object));
    };
    return {static_cast<void*>(new X(std::forward<Arguments>(arguments)...)), destroy};
}

}  // namespace traer::detail
