// A scene file as a header and a chain of checked blocks. docs/file-format.md has the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "traer/files/place.hpp"
#include "traer/store/columns.hpp"

namespace traer::detail {

/// What this release writes. It reads every version up to this.
inline constexpr std::uint32_t fileVersion = 2;

class BlockWriter {
public:
    /// Writes the header. `precision` is the size of the system's numbers.
    BlockWriter(const Sink& sink, std::uint32_t precision);

    void write(const Column& block);
    void finish() { write(Column("end")); }

private:
    const Sink& sink_;
    Column buffer_;
    std::uint64_t chain_;
};

/// It takes no more from its source than the scene. All throw `FileError`.
class BlockReader {
public:
    BlockReader(const Source& source, std::uint32_t precision);

    /// Empty at the end.
    [[nodiscard]] std::optional<Column> next();

private:
    /// Memory grows only as the bytes arrive.
    void fill(std::uint64_t size);

    const Source& source_;
    Column buffer_;
    std::uint64_t chain_ = 0;
};

}  // namespace traer::detail
