// Plays a scene's notes, through SFML 2 or 3.
#pragma once

#include <memory>

#include "demos/stage/note.hpp"

namespace demo {

/// It looks for a device at its first note, and only then. With none it says so, and is silent.
class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    void play(const Note& note);
    /// Stops all that still rings.
    void hush();

private:
    struct State;
    void open();

    std::unique_ptr<State> state_;
    bool hasLooked_ = false;
};

}  // namespace demo
