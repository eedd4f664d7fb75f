#ifdef TRAER_GPU

#include "traer/gpu/gl/journal.hpp"

#include <algorithm>
#include <utility>

namespace traer::detail::gl {
namespace {

/// Drivers let the CPU run two or three frames ahead, so a guess as old as this has been answered.
constexpr std::size_t guessLimit = 3;

/// Sets a flag while it lives.
class Raised {
public:
    explicit Raised(bool& flag) : flag_(flag) { flag_ = true; }
    Raised(const Raised&) = delete;
    Raised& operator=(const Raised&) = delete;
    ~Raised() { flag_ = false; }

private:
    bool& flag_;
};

}  // namespace

void Journal::speculate(const std::function<Guess()>& attempt) {
    if (guessCount() == guessLimit) confirmOldest();
    const Raised working(working_);
    Guess guess = attempt();
    entries_.push_back({std::move(guess.outputs), std::move(guess.redo),
                        Readback(std::move(guess.verdicts), features_), std::move(guess.accept)});
    callsSinceGuess_ = 0;
}

bool Journal::isUnconfirmed(const Texture& texture) const {
    const auto wrote = [&](const Entry& entry) {
        return std::count(entry.outputs.begin(), entry.outputs.end(), texture) > 0;
    };
    return texture && !working_ && std::any_of(entries_.begin(), entries_.end(), wrote);
}

// Entries hold their textures, so there is room only for what a frame does between steps: to paint
// each output and clear it out of obstacles, and to make a few views.
void Journal::record(std::vector<Texture> outputs, Redo redo) {
    entries_.push_back({std::move(outputs), std::move(redo)});
    std::size_t room = 16;
    for (const Entry& entry : entries_) room += entry.verdicts ? 2 * entry.outputs.size() : 0;
    if (entries_.size() > room) confirmOldest();
}

void Journal::confirmAll() {
    while (!working_ && !entries_.empty()) confirmOldest();
}

void Journal::age() {
    constexpr int patience = 64;
    if (!entries_.empty() && ++callsSinceGuess_ > patience) confirmAll();
}

void Journal::discardAll() {
    while (!entries_.empty()) dropOldest();
}

std::size_t Journal::guessCount() const {
    const auto isGuess = [](const Entry& entry) { return entry.verdicts.has_value(); };
    return static_cast<std::size_t>(std::count_if(entries_.begin(), entries_.end(), isGuess));
}

void Journal::confirmOldest() {
    const Entry& oldest = entries_.front();
    if (oldest.accept(oldest.verdicts->numbers(features_))) {
        dropOldest();
        while (!entries_.empty() && !entries_.front().verdicts) dropOldest();
        return;
    }
    const Raised working(working_);
    for (const Entry& entry : entries_) entry.redo(entry.outputs);
    discardAll();
}

void Journal::dropOldest() {
    if (entries_.front().verdicts) entries_.front().verdicts->discard();
    entries_.pop_front();
}

}  // namespace traer::detail::gl

#endif
