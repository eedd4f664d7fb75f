// What a column of a scene file holds.
#pragma once

namespace traer::detail {

/// Files have these letters in them, so none may change.
enum class ColumnType : char {
    byte = 'b',
    integer = 'i',
    binary32 = 'f',
    binary64 = 'd',
    text = 's',
    particle = 'p',
    link = 'l',
    rule = 'o',
    shared = '*',
    list = '[',
    record = '{',
};

}  // namespace traer::detail
