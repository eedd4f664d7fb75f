// Members that are no part of an object's state, and so of no snapshot.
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

/// An `X` that a copy takes, but an assignment leaves alone: how an object is run, say.
template <class X>
struct Retained : X {
    Retained() = default;
    Retained(const Retained&) = default;
    // NOLINTNEXTLINE(cert-oop54-cpp,bugprone-unhandled-self-assignment): it changes nothing.
    Retained& operator=(const Retained& /*other*/) { return *this; }
    ~Retained() = default;
};

}  // namespace traer::detail
