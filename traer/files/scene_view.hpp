// A system as the compiled reader and writer see it.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "traer/files/place.hpp"
#include "traer/files/results.hpp"
#include "traer/store/description.hpp"
#include "traer/system/dialect.hpp"
#include "traer/system/engine.hpp"

namespace traer::detail {

/// `T` is float or double.
template <class T>
struct SceneView {
    Engine<T>& engine;
    T* gravity;
    T& drag;
    int& substepLimit;
    Description stepper;  ///< Its type is null for the default.
    std::shared_ptr<Dialect> dialect;
    std::function<void(Archive&)> sketch;
};

/// A stepper that has been made and not yet set. Null is the default.
struct NewStepper {
    std::shared_ptr<void> stepper;
    Description description;
};

/// A type that `load` can make. It has one of the two ways.
struct Kind {
    Description description;
    Record* (*makeRule)(Registry& forces) = nullptr;
    NewStepper (*makeStepper)() = nullptr;
};

/// All that needs GLM to make.
struct Makers {
    Record* (*particle)(Registry& particles);
    /// For springs, attractions and constraints.
    std::array<Record* (*)(Registry& links, Record* a, Record* b), 3> links;
    std::vector<Kind> kinds;
    std::function<void(const std::shared_ptr<void>& stepper)> setStepper;
};

template <class T>
[[nodiscard]] SaveResult writeScene(const SceneView<T>& scene, const Output& output);
template <class T>
[[nodiscard]] LoadResult readScene(const SceneView<T>& scene, const Makers& makers,
                                   const Input& input);

}  // namespace traer::detail
