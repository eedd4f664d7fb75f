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
    // clang-format off
    static const std::vector<SceneEntry> table = {
        SCENE(cloth),
        SCENE(chains),
        SCENE(flag),
        SCENE(jelly),
        SCENE(drape),
        SCENE(pour),
        SCENE(letters),
        SCENE(life),
        SCENE(growth),
        SCENE(grass),
        SCENE(balloon),
        SCENE(fountain),
        SCENE(galaxy),
        SCENE(water),
        SCENE(swell),
        SCENE(ripple),
        SCENE(rain),
        SCENE(rippleTank),
        SCENE(heat),
        SCENE(smoke),
        SCENE(wake),
        SCENE(ink),
        SCENE(smoothing),
        SCENE(doublePendulum),
        SCENE(billiards),
        SCENE(steppers),
        SCENE(pendulum),
        SCENE(bouncyBalls),
        SCENE(classicCloth),
        SCENE(cloud),
        SCENE(arboretum),
        SCENE(tendrils),
        SCENE(box),
    };
    // clang-format on
    return table;
}

}  // namespace demo
