// Members that a copy leaves behind.
#pragma once

namespace traer::detail {

/// An `X` that a copy starts afresh and an assignment leaves alone: working memory, say, which no
/// snapshot should pay for.
template <class X>
struct Transient : X {
    Transient() = default;
    // NOLINTNEXTLINE(bugprone-copy-constructor-init): not copying is its purpose.
    Transient(const Transient& /*other*/) : X() {}
    Transient(Transient&&) noexcept = default;
    // NOLINTNEXTLINE(cert-oop54-cpp,bugprone-unhandled-self-assignment): it changes nothing.
    Transient& operator=(const Transient& /*other*/) { return *this; }
    ~Transient() = default;
};

}  // namespace traer::detail
