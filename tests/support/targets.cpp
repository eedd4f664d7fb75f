#include "tests/support/targets.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <string>

#include <traer/traer.hpp>

#ifdef TRAER_HIGHWAY
#include <hwy/targets.h>

void support::onEachTarget(const std::function<void()>& test) {
    struct Reset {
        ~Reset() { hwy::SetSupportedTargetsForTest(0); }
    } const reset;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const std::string instructionSet = traer::instructionSet();
        CAPTURE(instructionSet);
        test();
    }
}

TEST_CASE("the kernels run on SIMD by default, and the tests reach each target") {
    const std::string best = traer::instructionSet();
    CHECK(best != "scalar");
    std::set<std::string> reached;
    support::onEachTarget([&] { reached.insert(traer::instructionSet()); });
    CHECK(reached.count(best) == 1);
#if HWY_ARCH_X86 && !defined(HWY_COMPILE_ONLY_STATIC)
    // Better targets have lower numbers, and the library leaves out those beyond AVX3.
    const auto all = hwy::SupportedAndGeneratedTargets();
    CHECK(static_cast<std::ptrdiff_t>(reached.size()) ==
          std::count_if(all.begin(), all.end(), [](auto target) { return target >= HWY_AVX3; }));
#endif
    std::string names;
    for (const std::string& name : reached) names += " " + name;
    MESSAGE("targets:" << names);
}
#else
void support::onEachTarget(const std::function<void()>& test) { test(); }

TEST_CASE("without Highway the kernels are scalar") {
    CHECK(std::string(traer::instructionSet()) == "scalar");
}
#endif
