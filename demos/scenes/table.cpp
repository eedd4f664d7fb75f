// The table of scenes. Each name is a function in the file of that name.

#include "demos/stage/scene.hpp"

// Declares the function and calls it, so that a scene takes one line here.
#define SCENE(function)               \
    [] {                              \
        extern SceneEntry function(); \
        return function();            \
    }()

namespace demo {

namespace {

struct Section {
    const char* heading;
    std::vector<SceneEntry> entries;
};

std::vector<SceneEntry> flattened(const std::vector<Section>& sections) {
    std::vector<SceneEntry> all;
    for (const Section& section : sections) {
        for (const SceneEntry& entry : section.entries)
            all.emplace_back(entry).group = section.heading;
    }
    return all;
}

}  // namespace

const std::vector<SceneEntry>& scenes() {
    // clang-format off
    static const std::vector<SceneEntry> table = flattened({
        {"Cloth, chains and water", {
            SCENE(cloth),
            SCENE(chains),
            SCENE(water),
            SCENE(flag),
            SCENE(drape),
            SCENE(dancer),
            SCENE(swell),
            SCENE(ripple),
            SCENE(rain),
        }},
        {"Soft matter", {
            SCENE(jelly),
            SCENE(pour),
            SCENE(lava),
            SCENE(hourglass),
            SCENE(letters),
            SCENE(squish),
            SCENE(marionette),
            SCENE(chimes),
            SCENE(balloon),
            SCENE(grass),
            SCENE(growth),
        }},
        {"Crowds", {
            SCENE(fountain),
            SCENE(galaxy),
            SCENE(life),
        }},
        {"Fields", {
            SCENE(rippleTank),
            SCENE(heat),
            SCENE(smoke),
            SCENE(wake),
            SCENE(ink),
        }},
        {"Motion and time", {
            SCENE(smoothing),
            SCENE(doublePendulum),
            SCENE(billiards),
            SCENE(steppers),
        }},
        {"Traer's own sketches", {
            SCENE(pendulum),
            SCENE(bouncyBalls),
            SCENE(classicCloth),
            SCENE(cloud),
            SCENE(arboretum),
            SCENE(tendrils),
            SCENE(box),
        }},
    });
    // clang-format on
    return table;
}

}  // namespace demo
