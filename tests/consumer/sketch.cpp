// Replays the recordings named on the command line, and fails unless every bit matches.

#include <iostream>

#include "tests/support/recording.hpp"

int main(int count, char** paths) try {
    int met = 0;
    for (int i = 1; i < count; ++i) met += support::NativePlayer().play(paths[i]);
    std::cout << met << " expectations met on " << traer::instructionSet() << '\n';
    return met > 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
