// The text of a Wavefront OBJ file, checked line by line.
#pragma once

#include <string>

namespace demo {

/// An OBJ file with one statement to a line, and no comments.
struct ObjText {
    std::string statements;
    /// The file's last line, without any comment.
    std::string lastLine;
    bool endsInLineBreak = false;
};

/// Throws `std::runtime_error`, with the line's number, at a vertex or a face that is not whole or
/// has what is no finite number. tinyobjloader would take that for 0.
[[nodiscard]] ObjText checkedObjText(const std::string& text);

}  // namespace demo
