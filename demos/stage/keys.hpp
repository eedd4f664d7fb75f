// The keys that both shells have.
#pragma once

namespace demo {

/// A key and what it does.
struct KeyHelp {
    const char* key;
    const char* action;
};

inline constexpr KeyHelp keyHelp[] = {
    {"Space", "pause"},
    {", .", "a frame back, on"},
    {"[ ]", "a second back, on"},
    {"R", "reset"},
    {"N B", "next scene, back"},
    {"S", "switch stepper"},
    {"1 to 9", "flip a switch"},
    {"P", "screenshot"},
    {"E", "export OBJ, SVG"},
    {"H", "hide panel"},
    {"Esc", "quit"},
};

}  // namespace demo
