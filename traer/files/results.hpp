// What `save` and `load` report.
#pragma once

#include <string>
#include <vector>

namespace traer {

/// What `save` returns.
struct SaveResult {
    /// A line for each force, rule or stepper that the file lacks some or all of, such as
    /// "force 3 (lambda): all of it". The number is its index in `forces()`.
    std::vector<std::string> unsaved;
    /// Where the path's old file now is, if a load had failed on it or had passed over some of its
    /// variables. Otherwise it is empty.
    std::string kept;
};

/// What `load` returns. If all its lists are empty, the system is the one that was saved.
struct LoadResult {
    /// What the saved scene had that could not be saved, and that the system had nothing to stand
    /// for. Also the names that only one of the file and your own `describeState` has.
    std::vector<std::string> missing;
    /// The system's forces and rules that were removed, as the saved scene had none like them.
    std::vector<std::string> removed;
    /// What could not be saved whole, and for which the system had one of the same type. That one
    /// goes on, so the run is the same only if it does what the saved one did.
    std::vector<std::string> assumed;
};

}  // namespace traer
