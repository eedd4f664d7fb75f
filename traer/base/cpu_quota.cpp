#include "traer/base/cpu_quota.hpp"

#include <algorithm>
#include <fstream>

namespace traer::detail {
namespace {

/// A group with no limit has "max" or −1.
std::optional<std::size_t> quotaIn(const std::string& folder) {
    long long quota = 0, period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
        std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
        std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return static_cast<std::size_t>(std::max(quota / period, 1LL));
}

}  // namespace

std::optional<std::size_t> cpuQuota(const std::string& root) {
    std::optional<std::size_t> least;
    std::ifstream groups(root + "/proc/self/cgroup");
    // Each line is number:controllers:path. Each group on that path may set a limit.
    for (std::string line; std::getline(groups, line);) {
        const std::size_t first = line.find(':'), second = line.find(':', first + 1);
        if (second == std::string::npos) continue;
        const std::string controllers = line.substr(first + 1, second - first - 1);
        if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos)
            continue;
        const std::string mount =
            root + (controllers.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
        for (std::string path = line.substr(second + 1) + "/";
             path.find('/') != std::string::npos;) {
            path.erase(path.rfind('/'));
            if (const auto quota = quotaIn(mount + path))
                least = std::min(*quota, least.value_or(*quota));
        }
    }
    return least;
}

}  // namespace traer::detail
