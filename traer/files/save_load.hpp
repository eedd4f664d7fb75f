// Saving a system, and going on from there in another run.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "traer/base/file_error.hpp"
#include "traer/files/kinds.hpp"

namespace traer {

/// Names a sketch's own variables to an `Archive`, so that they are saved with the system. Handles,
/// shapes and groups among them are loaded as those of the loaded scene.
using SketchState = std::function<void(Archive&)>;

namespace detail {

template <class T>
[[nodiscard]] SceneView<T> viewOf(const BasicParticleSystem<T>& given, const SketchState& sketch) {
    auto& physics = const_cast<BasicParticleSystem<T>&>(given);  // A save only reads through it.
    const std::shared_ptr<Dialect> dialect = Access::dialect(physics).lock();
    if (dialect && dialect->settle && !Access::engine(physics).stepping) dialect->settle();
    const auto& stepper = Access::stepper(physics);
    return {Access::engine(physics),
            &physics.gravity.x,
            physics.drag,
            Access::substepLimit(physics),
            stepper ? stepper->description() : Description{},
            dialect,
            sketch};
}

template <class Fields, class Own, class T>
LoadResult loadFrom(BasicParticleSystem<T>& physics, const Input& input,
                    const SketchState& sketch) {
    Makers makers = makersFor(physics);
    addKinds<T>(makers.kinds, Fields{});
    addKinds<T>(makers.kinds, Own{});
    return readScene(viewOf(physics, sketch), makers, input);
}

}  // namespace detail

/// Saves a whole system to a path, in UTF-8. Whenever the program or the machine stops, the path
/// has the old scene or the new one. If this program's last `load` of the path failed, or passed
/// over variables, the old file is kept as NAME.kept-1 or the next that is free. Throws `FileError`
/// if it cannot be written.
template <class T>
SaveResult save(const BasicParticleSystem<T>& physics, const std::string& path,
                const SketchState& sketch = {}) {
    return detail::writeScene(detail::viewOf(physics, sketch),
                              detail::outputTo("save", path, detail::Survives::powerCut));
}
/// The same to a binary stream.
template <class T>
SaveResult save(const BasicParticleSystem<T>& physics, std::ostream& stream,
                const SketchState& sketch = {}) {
    return detail::writeScene(detail::viewOf(physics, sketch), detail::outputTo("save", stream));
}

/// Replaces all that a system has with a saved scene, from which a run is the same to the bit.
/// Throws `FileError`, and then changes nothing.
///
/// A force, rule or stepper that the system has already takes the state of its like in the file.
/// The rest are made: any built-in one, and any of `OwnTypes`. The particles and links are new.
template <class... OwnTypes, class T, class Fields = decltype(fieldKinds(detail::InPrecision<T>{}))>
LoadResult load(BasicParticleSystem<T>& physics, const std::string& path,
                const SketchState& sketch = {}) {
    return detail::loadFrom<Fields, detail::Kinds<OwnTypes...>>(physics, detail::inputFrom(path),
                                                                sketch);
}
/// The same from a binary stream, which it leaves just after the scene.
template <class... OwnTypes, class T, class Fields = decltype(fieldKinds(detail::InPrecision<T>{}))>
LoadResult load(BasicParticleSystem<T>& physics, std::istream& stream,
                const SketchState& sketch = {}) {
    return detail::loadFrom<Fields, detail::Kinds<OwnTypes...>>(physics, detail::inputFrom(stream),
                                                                sketch);
}

/// Handles to a system's forces and rules of one type, in order.
template <class F, class T>
[[nodiscard]] std::vector<ForceHandleOf<F>> findForces(const BasicParticleSystem<T>& physics) {
    std::vector<ForceHandleOf<F>> found;
    for (const ForceHandle& force : physics.forces()) {
        if (auto typed = detail::Access::construct<ForceHandleOf<F>>(force))
            found.push_back(std::move(typed));
    }
    return found;
}

}  // namespace traer
