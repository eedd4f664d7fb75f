// The steps of a dance.
#pragma once

#include "demos/stage/figure.hpp"

namespace demo {

/// How she stands after so many beats. The dance goes round and round.
[[nodiscard]] Stance danceAt(double beats);

}  // namespace demo
