// What must not depend on the platform.

#include <filesystem>
#include <fstream>

#include "tests/support/testing.hpp"
#include "traer/base/cpu_quota.hpp"

namespace portability_tests {

using namespace traer::detail;

TEST_CASE("the library's own sine, exponential and arc cosine agree with the platform's") {
    support::Random random(1);
    double worst = 0;
    const auto compare = [&](double own, double theirs) {
        worst = std::max(worst, std::abs(own / theirs - 1));
    };
    for (int i = 0; i < 5000; ++i) {
        const double angle = random.between(-1, 1) * (i % 2 == 0 ? 7 : 1e6),
                     x = random.between(-1, 1);
        compare(sine(angle), std::sin(angle));
        compare(cosine(angle), std::cos(angle));
        compare(exponential(700 * x), std::exp(700 * x));
        compare(arcCosine(x), std::acos(x));
    }
    CHECK(worst < 1e-15);
}

TEST_CASE("they are right where a closed form says") {
    // The double nearest to π falls short of it by this.
    CHECK(sine(support::pi) == 1.2246467991473532e-16);
    CHECK(cosine(support::pi / 4) == std::sqrt(0.5));
    CHECK(sine(0) == 0);
    CHECK(exponential(0) == 1);
    CHECK(arcCosine(1) == 0);
    CHECK(arcCosine(-1) == support::pi);
    CHECK(std::abs(sine(1e300)) <= 1);
}

TEST_CASE("numbers that are not finite are spelt one way") {
    CHECK(show(-support::nan) == "nan");
    CHECK(show(support::infinity) == "inf");
    CHECK(show(-support::infinity) == "-inf");
}

TEST_CASE("a container's quota of processors is read from either kind of control group") {
    namespace fs = std::filesystem;
    const fs::path root =
        fs::temp_directory_path() / ("traer-" + std::to_string(std::random_device()()));
    const auto write = [&](const std::string& name, const char* text) {
        fs::create_directories((root / name).parent_path());
        std::ofstream(root / name) << text;
    };
    CHECK_FALSE(cpuQuota(root.string()));
    write("proc/self/cgroup", "0::/pod/box\n");
    write("sys/fs/cgroup/pod/box/cpu.max", "max 100000\n");
    CHECK_FALSE(cpuQuota(root.string()));
    write("sys/fs/cgroup/pod/cpu.max", "350000 100000\n");
    CHECK(cpuQuota(root.string()) == 3U);
    write("sys/fs/cgroup/cpu.max", "50000 100000\n");
    CHECK(cpuQuota(root.string()) == 1U);

    write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/1f\n");
    write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    CHECK_FALSE(cpuQuota(root.string()));
    write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
    CHECK(cpuQuota(root.string()) == 2U);
    fs::remove_all(root);
}

}  // namespace portability_tests
