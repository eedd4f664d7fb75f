// A whole file, read and checked, beside the system that it is for. Only compiled files include
// this.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "traer/files/rows.hpp"
#include "traer/files/scene_view.hpp"

namespace traer::detail {

/// Its records are in the system's memory, and not yet in its lists.
struct FileContents {
    std::array<std::shared_ptr<Slots>, listCount> living;
    std::array<Slots, 4> removed;
    std::optional<Column> system, stepper, dialect, sketch;
    std::vector<Column> rules, shared;

    /// A particle or a link, by the file's count. Throws `FileError`.
    [[nodiscard]] Record* at(std::size_t list, std::uint64_t index) const;

    /// Throws `FileError`. `T` is float or double.
    template <class T>
    void read(const Source& source, Graph& graph, const Makers& makers);
};

}  // namespace traer::detail
