// The table of scenes. Each name is a function in the file of that name.

#include "demos/stage/scene.hpp"

// Declares the function and calls it, so that a scene takes one line here.
#define SCENE(function)               \
    [] {                              \
        extern SceneEntry function(); \
        return function();            \
    }()

namespace demo {

const std::vector<SceneEntry>& scenes() {
    static const std::vector<SceneEntry> table = {
        SCENE(cloth),
        SCENE(chains),
        SCENE(water),
    };
    return table;
}

}  // namespace demo
