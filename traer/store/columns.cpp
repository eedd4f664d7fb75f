#include "traer/store/columns.hpp"

#include "traer/base/file_error.hpp"

namespace traer::detail {

Column* Column::find(std::string_view child) {
    for (std::size_t tries = 0; tries < children_.size(); ++tries) {
        if (nextChild_ >= children_.size()) nextChild_ = 0;
        Column* const candidate = children_[nextChild_++].get();
        if (candidate->name == child) return candidate;
    }
    return nullptr;
}

Column& Column::add(std::string_view child, ColumnType childType) {
    return *children_.emplace_back(std::make_unique<Column>(child, childType));
}

std::uint64_t Column::takeUnsigned() {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && !isAtEnd(); shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes[next_++]);
        number |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return number;
    }
    failAsDamaged("a field has too few values");
}

std::string_view Column::take(std::uint64_t size) {
    if (size > bytes.size() - next_) failAsDamaged("a field has too few values");
    const std::string_view taken(bytes.data() + next_, static_cast<std::size_t>(size));
    next_ += taken.size();
    return taken;
}

// A list never has more items than bytes, so a reader allocates only for what it has been given.
// NOLINTNEXTLINE(misc-no-recursion): it is at most `depthLimit` deep.
void Column::encode(Column& out) const {
    const std::size_t start = out.bytes.size();
    out.putText(name);
    out.bytes.push_back(static_cast<char>(type));
    out.putUnsigned(children_.size());
    for (const auto& child : children_) child->encode(out);
    const std::size_t size = out.bytes.size() - start + bytes.size();
    const std::size_t padding = items > size ? items - size : 0;
    out.putUnsigned(bytes.size() + padding);
    out.bytes.append(bytes).append(padding, '\0');
}

// NOLINTNEXTLINE(misc-no-recursion): likewise.
Column Column::decode(Column& in, int depth) {
    const std::size_t start = in.next_;
    Column column(in.takeText());
    column.type = static_cast<ColumnType>(in.take(1)[0]);
    const std::uint64_t count = in.takeUnsigned();
    if (count > (depth < depthLimit ? childLimit : 0))
        failAsDamaged("its fields are too many, or lie too deep");
    for (std::uint64_t i = 0; i < count; ++i)
        column.children_.push_back(std::make_unique<Column>(decode(in, depth + 1)));
    column.bytes = in.takeText();
    column.items = in.next_ - start;
    return column;
}

}  // namespace traer::detail
