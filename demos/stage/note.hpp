// A sound that a scene asks for. Whoever runs the scene may play it.
#pragma once

namespace demo {

/// One stroke on a metal tube.
struct Note {
    float pitch;     ///< In hertz.
    float loudness;  ///< From 0 to 1.
    float pan;       ///< From −1 on the left to 1 on the right.
};

}  // namespace demo
