// How anything tells its state, for files and snapshots alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "traer/store/archive_traits.hpp"

namespace traer {

class Archive;

namespace detail {

class ArchiveContext;
class Column;

/// A spring, attraction, rod or rope whose handle has forgotten which.
void describeLink(Archive& archive, std::string_view name, Handle<Owned>& link);
/// The system's force or rule that lies at an address. It is null if there is none.
[[nodiscard]] Record* describeRuleAt(Archive& archive, std::string_view name, const void* address);
/// Leaves a change that cannot be undone until the load has succeeded.
void whenLoaded(Archive& archive, std::function<void()> change);
/// Whether it is a snapshot's, and no file's.
[[nodiscard]] bool isInMemory(const Archive& archive);
/// See `Dialect::owner`. It is null unless a file is being loaded.
[[nodiscard]] void* ownerOfSystem(const Archive& archive);

}  // namespace detail

/// What `describeState` is given. One list of calls both saves and loads:
///
///     void describeState(traer::Archive& archive) { archive("phase", phase)("tip", tip); }
class Archive {
public:
    /// Saves a variable under a name, or loads it. One that the file lacks keeps its value.
    ///
    /// It may be a number, an enumeration, a string, a GLM vector or matrix, a handle, or anything
    /// with a `describeState`, such as a `Group` or a `Shape`. Or it is a vector, deque, array,
    /// optional, pair or shared pointer of those.
    template <class X>
    Archive& operator()(std::string_view name, X& value) {  // NOLINT(misc-no-recursion)
        static_assert(!std::is_const_v<X>, "traer: an Archive also loads, so takes nothing const");
        if (auto inner = field(name, detail::columnTypeOf<X>())) inner->transfer(value);
        return *this;
    }

    /// Whether variables are being set, not read.
    [[nodiscard]] bool isLoading() const noexcept { return isLoading_; }
    /// Whether the file has a name here. While saving, it has all.
    [[nodiscard]] bool has(std::string_view name) const;
    /// Has `save` report something that cannot be saved, such as "its callback".
    void leaveOut(std::string_view what);
    /// Unless `holds`, refuses to load the file, or to save one that would be refused. `rule` is a
    /// clause such as "each weight has a particle". A snapshot does not check it.
    void require(bool holds, std::string_view rule) const;

private:
    friend class detail::ArchiveContext;
    friend void detail::describeLink(Archive& archive, std::string_view name,
                                     Handle<detail::Owned>& link);
    friend detail::Record* detail::describeRuleAt(Archive& archive, std::string_view name,
                                                  const void* address);
    friend void detail::whenLoaded(Archive& archive, std::function<void()> change);
    friend bool detail::isInMemory(const Archive& archive);
    friend void* detail::ownerOfSystem(const Archive& archive);

    Archive(detail::ArchiveContext& context, detail::Column& column, int depth);

    /// Empty if the file lacks it.
    [[nodiscard]] std::optional<Archive> field(std::string_view name, detail::ColumnType type);
    [[nodiscard]] std::int64_t transferInteger(std::int64_t value);
    [[nodiscard]] std::size_t transferCount(std::size_t count);
    [[nodiscard]] detail::Record* transferRecord(detail::Record* record, detail::RecordKind kind,
                                                 std::size_t precision);
    /// Returns where to describe the object, unless that is done. A load replaces `object` only if
    /// it must, as others may refer to it.
    [[nodiscard]] std::optional<Archive> transferShared(std::shared_ptr<void>& object,
                                                        const void* type, bool isConst,
                                                        std::shared_ptr<void> (*make)());
    void transfer(float& value);
    void transfer(double& value);
    void transfer(std::string& value);

    // A type may have others of its kind within it. The depth is limited.
    // NOLINTBEGIN(misc-no-recursion)
    template <class X>
    void transfer(X& value) {
        if constexpr (std::is_integral_v<X> || std::is_enum_v<X>) {
            const std::int64_t number = transferInteger(static_cast<std::int64_t>(value));
            if (isLoading_) value = static_cast<X>(number);
            require(static_cast<std::int64_t>(value) == number, "a number fits its variable");
        } else if constexpr (detail::isHandle<X>) {
            transferHandle(value);
        } else if constexpr (detail::isFacePointer<X>) {
            describeFace(detail::blank, *this, value);
        } else if constexpr (detail::describesState<X>) {
            value.describeState(*this);
        } else if constexpr (detail::isGlmVector<X>) {
            for (decltype(X::length()) i = 0; i < X::length(); ++i)
                (*this)(std::string_view("xyzw").substr(static_cast<std::size_t>(i), 1), value[i]);
        } else {
            transferItems(value);
        }
    }
    template <class First, class Second>
    void transfer(std::pair<First, Second>& value) {
        (*this)("first", value.first)("second", value.second);
    }
    template <class X>
    void transfer(std::optional<X>& value) {
        const std::size_t count = transferCount(value ? 1 : 0);
        require(count <= 1, "an optional has one value at most");
        if (count == 0) return value.reset();
        if (!value) value.emplace(detail::makeBlank<X>());
        (*this)("item", *value);
    }
    template <class X>
    void transfer(std::shared_ptr<X>& value) {
        using Plain = std::remove_const_t<X>;
        if (value && detail::isPartOfMore(*value)) leaveOut("the class of what a pointer is to");
        std::shared_ptr<void> object = std::const_pointer_cast<Plain>(value);
        auto inner = transferShared(object, detail::typeTag<Plain>(), std::is_const_v<X>, [] {
            // NOLINTNEXTLINE(modernize-make-shared): it may have no move.
            return std::shared_ptr<void>(new Plain(detail::makeBlank<Plain>()));
        });
        if (inner) (*inner)("item", *static_cast<Plain*>(object.get()));
        if (isLoading_) value = std::static_pointer_cast<X>(object);
    }

    template <class List>
    void transferItems(List& list) {
        using Item = detail::ItemOf<List>;
        const std::size_t count = transferCount(std::size(list));
        if constexpr (detail::isGrowable<List>) {
            while (list.size() > count) list.pop_back();
            while (list.size() < count) list.push_back(detail::makeBlank<Item>());
        }
        require(std::size(list) == count, "an array keeps its length");
        if (count == 0) return;
        std::optional<Archive> items = field("item", detail::columnTypeOf<Item>());
        if (!items) return;
        for (auto&& item : list) {
            if constexpr (std::is_same_v<Item, bool>) {  // A vector gives no reference to one.
                item = items->transferInteger(item ? 1 : 0) != 0;
            } else {
                items->transfer(item);
            }
        }
    }
    // NOLINTEND(misc-no-recursion)

    template <class X>
    void transferHandle(X& handle) {
        using Traits = detail::HandleTraits<X>;
        using Object = typename Traits::Object;
        detail::Record* const record =
            transferRecord(detail::Access::record(handle), Traits::kind, Traits::precision);
        if (!isLoading_) return;
        handle = detail::Access::construct<X>(detail::Access::handle<Object>(record));
        require(record == nullptr || handle, "a handle is to a force of its own type");
    }

    detail::ArchiveContext* context_;
    detail::Column* column_;
    int depth_;
    bool isLoading_;
};

}  // namespace traer
