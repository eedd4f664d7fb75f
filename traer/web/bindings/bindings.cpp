// What the WebAssembly module exports. Without TRAER_WEB it compiles to nothing, so that a project
// which compiles every file of a copied folder is none the wiser.
#ifdef TRAER_WEB

#include <emscripten/emscripten.h>

#include <malloc.h>

#include <cstdlib>
#include <new>
#include <stdexcept>

#include "traer/web/bindings/built_ins.hpp"
#include "traer/web/bindings/files.hpp"
#include "traer/web/bindings/obstacles.hpp"
#include "traer/web/bindings/processing.hpp"
#include "traer/web/bindings/rules.hpp"
#include "traer/web/bindings/sense.hpp"
#include "traer/web/bindings/sketch.hpp"
#include "traer/web/bindings/soft.hpp"
#include "traer/web/bindings/solids.hpp"
#include "traer/web/bindings/system.hpp"
#include "traer/web/bindings/upkeep.hpp"
#include "traer/web/bindings/water.hpp"

namespace traer::detail::web {
namespace {

/// How a call ended. src/wire.ts has the same list.
enum class Outcome { done, badArgument, scriptThrew, error, rangeError, fileError };

std::vector<double> arguments;
std::size_t bytesTaken = 0;
const char* stackTop = nullptr;

/// Nothing else would notice if calls within callbacks overran the 1 MB that the link gives it.
void requireStack() {
    if (stackTop - static_cast<const char*>(__builtin_frame_address(0)) > std::ptrdiff_t{1} << 19)
        throw std::out_of_range("traer: stack overflow: callbacks are nested too deeply");
}

[[nodiscard]] void* counted(void* block) {
    if (block == nullptr) throw std::bad_alloc();
    bytesTaken += malloc_usable_size(block);
    return block;
}
void giveBack(void* block) noexcept { bytesTaken -= malloc_usable_size(block), std::free(block); }

template <class T>
void bindPrecision() {
    bindMaking<T>(), bindLists<T>(), bindStepping<T>(), bindBuilders<T>(), bindShape<T>(),
        bindHelpers<T>();
    bindBuiltInsIn<T>(), bindRulesIn<T>(), bindSoftRulesIn<T>(), bindFiles<T>();
    bindSolids<T>(), bindSense<T>();
    bindUpkeep<T>();
}

template <class... Values>
Outcome endWith(Outcome outcome, const Values&... values) {
    results.clear();
    putAll(values...);
    return outcome;
}

/// If no overload fits, the one that got furthest says why.
Outcome callOverloads(std::size_t first) {
    Reader best(nullptr, nullptr);
    for (std::size_t i = first;
         i < bindings.size() && std::string_view(bindings[i].name) == bindings[first].name; ++i) {
        Reader in(arguments.data(), arguments.data() + arguments.size());
        bindings[i].invoke(bindings[i].function, in);
        if (in.wanted == nullptr) return Outcome::done;
        if (best.wanted == nullptr || in.index > best.index) best = in;
    }
    return endWith(Outcome::badArgument, static_cast<double>(best.index),
                   std::string_view(best.wanted));
}

/// With one argument it gets the member, and with more it sets it.
Outcome useMember(const Member& member) {
    Reader in(arguments.data(), arguments.data() + arguments.size());
    char* const object = static_cast<char*>(readObject(in, *member.owner));
    results.clear();
    if (object != nullptr)
        arguments.size() == 2 ? member.get(object + member.offset)
                              : member.set(object + member.offset, in);
    return in.wanted == nullptr ? Outcome::done
                                : endWith(Outcome::badArgument, static_cast<double>(in.index),
                                          std::string_view(in.wanted));
}

}  // namespace

extern "C" {

/// Gives the names of the functions, and the class and the name of each member. They are then known
/// by their places in those two lists, end to end.
EMSCRIPTEN_KEEPALIVE void start() {
    stackTop = static_cast<const char*>(__builtin_frame_address(0));
    bindBuiltIns(), bindScripts(), bindGroupAndClock(), bindRules(), bindSoftRules(),
        bindStuffAndForms();
    bindOscillators(), bindWater(), bindObstacles(), bindLoad(), bindProcessing();
    bindPrecision<float>(), bindPrecision<double>();
    // Overloads go side by side.
    for (auto each = bindings.begin(); each != bindings.end(); ++each) {
        const auto isAlike = [&](const Binding& other) {
            return std::string_view(other.name) == each->name;
        };
        const auto next = std::find_if(each + 1, bindings.end(), isAlike);
        if (next != bindings.end()) std::rotate(each + 1, next, next + 1);
    }
    putCount(WireTag::list, bindings.size() + members.size());
    for (const Binding& binding : bindings) put(binding.name);
    for (const Member& member : members) put(std::string(member.owner->name) + ':' + member.name);
}

/// Makes room for the arguments of the next call. It is null if there is no memory.
EMSCRIPTEN_KEEPALIVE double* prepare(std::size_t count) try {
    arguments.reserve(count + 1), arguments.resize(count);
    return arguments.data();
} catch (const std::exception&) {
    return nullptr;
}

EMSCRIPTEN_KEEPALIVE Outcome call(std::size_t index) try {
    requireStack();
    return index < bindings.size() ? callOverloads(index)
                                   : useMember(members[index - bindings.size()]);
} catch (const ScriptThrew&) {
    return Outcome::scriptThrew;
} catch (const FileError& error) {
    return endWith(Outcome::fileError, std::string_view(error.what()),
                   static_cast<double>(error.cause()));
} catch (const std::out_of_range& error) {
    return endWith(Outcome::rangeError, std::string_view(error.what()));
} catch (const std::bad_alloc&) {
    arguments = std::vector<double>();
    results = std::vector<double>();
    return endWith(Outcome::rangeError,
                   std::string_view("traer: out of memory: WebAssembly has at most 2 GB"));
} catch (const std::exception& error) {
    return endWith(Outcome::error, std::string_view(error.what()));
}

/// Null if the last call gave nothing.
EMSCRIPTEN_KEEPALIVE const double* result() { return results.empty() ? nullptr : results.data(); }

EMSCRIPTEN_KEEPALIVE std::size_t bytesInUse() { return bytesTaken; }
EMSCRIPTEN_KEEPALIVE void dropBox(Boxed* box) { delete box; }
EMSCRIPTEN_KEEPALIVE void dropRecord(Record* record) { release(record); }
}

}  // namespace traer::detail::web

// JavaScript's collector cannot see this memory, so it is counted. The other forms call these.
void* operator new(std::size_t size) { return traer::detail::web::counted(std::malloc(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return traer::detail::web::counted(memalign(static_cast<std::size_t>(alignment), size));
}
void operator delete(void* block) noexcept { traer::detail::web::giveBack(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    traer::detail::web::giveBack(block);
}

#endif
