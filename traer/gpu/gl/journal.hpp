// Work that has gone ahead on a guess, kept so that it can be done again.
#pragma once

#include <functional>
#include <list>
#include <optional>
#include <vector>

#include "traer/gpu/gl/readback.hpp"

namespace traer::detail::gl {

/// How many iterations a solve needs is known only on the device, and asking would leave that idle.
/// So a step guesses, and is confirmed a few steps later. If it guessed too few, it and all that
/// has read its outputs are done again, into the same textures. Whoever holds those is then right.
///
/// When a guess is confirmed depends only on the calls, and never on the device's pace. So even an
/// unconfirmed texture is the same in every run.
class Journal {
public:
    /// Does some work again with no guess, and writes over the outputs that it had.
    using Redo = std::function<void(const std::vector<Texture>& outputs)>;

    /// Work that may have been cut short.
    struct Guess {
        std::vector<Texture> outputs;
        /// Single texels that tell whether it was.
        std::vector<Texture> verdicts;
        /// Takes their numbers, and returns whether the outputs stand.
        std::function<bool(const std::vector<float>&)> accept;
        Redo redo;
    };

    explicit Journal(const Features& features) : features_(features) {}

    /// Calls `attempt`, whose own passes are not recorded, and keeps its guess.
    void speculate(const std::function<Guess()>& attempt);
    /// Whether a pass that reads this must be recorded.
    [[nodiscard]] bool isUnconfirmed(const Texture& texture) const;
    /// Keeps a pass that has read such a texture.
    void record(std::vector<Texture> outputs, Redo redo);
    /// Makes every texture final. If it throws, a later call tries again.
    void confirmAll();
    /// Counts a call of the user's, and confirms what has been left for many.
    void age();
    /// Its owner calls this at the end, as only that knows whether the context is still there.
    void discardAll();

private:
    struct Entry {
        std::vector<Texture> outputs;
        Redo redo;
        // Only a guess has these.
        std::optional<Readback> verdicts{};
        std::function<bool(const std::vector<float>&)> accept{};
    };

    [[nodiscard]] std::size_t guessCount() const;
    void confirmOldest();
    void dropOldest();

    const Features& features_;
    std::list<Entry> entries_;  // The first is a guess.
    int callsSinceGuess_ = 0;
    bool working_ = false;  // Inside an attempt or a redo.
};

}  // namespace traer::detail::gl
