#include "demos/web/painter.hpp"

#include <array>
#include <stdexcept>
#include <string>

namespace demo {
namespace {

constexpr const char* placing = R"(
uniform vec4 view;
layout(location = 0) in vec2 at;
layout(location = 1) in vec4 color;
out vec4 blended;
void main() {
    blended = clamp(color, 0.0, 1.0);
    gl_Position = vec4(((at - view.xy) / (view.zw - view.xy) * 2.0 - 1.0) * vec2(1, -1), 0, 1);
})";
// An image's corners carry their places in it as their colours.
constexpr const char* colouring = R"(
uniform highp sampler2D layer0, layer1, layer2, layer3;
uniform vec3 color0, color1, color2, color3;
in vec4 blended;
out vec4 pixel;
float valueIn(highp sampler2D layer, vec2 place) { return texture(layer, place).r; }
)";

void attach(GLuint program, GLenum kind, const std::string& source) {
    const std::string whole = "#version 300 es\nprecision highp float;\n" + source;
    const char* const text = whole.c_str();
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint programFor(const std::string& pixel, const char* helpers = "") {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, placing);
    attach(program, GL_FRAGMENT_SHADER,
           std::string(colouring) + helpers + "\nvoid main() { pixel = " + pixel + "; }");
    glLinkProgram(program);
    GLint isLinked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    if (isLinked == 0) throw std::runtime_error("WebGL refused a shader");
    return program;
}

}  // namespace

WebPainter::WebPainter()
    : plain_(programFor("blended")), textured_(programFor("texture(layer0, blended.xy)")) {
    glGenVertexArrays(1, &layout_), glBindVertexArray(layout_);
    glGenBuffers(1, &buffer_), glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glEnableVertexAttribArray(0), glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* const colorOffset = reinterpret_cast<const void*>(offsetof(Vertex, color));
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), colorOffset);

    glGenTextures(1, &texture_), glBindTexture(GL_TEXTURE_2D, texture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glEnable(GL_BLEND);
    glClearColor(0, 0, 0, 1);
}

void WebPainter::paint(const Canvas& canvas, Point pixels) {
    view_ = canvas.view();
    glViewport(0, 0, static_cast<GLsizei>(pixels.x), static_cast<GLsizei>(pixels.y));
    glClear(GL_COLOR_BUFFER_BIT);

    const std::vector<Vertex>& all = canvas.vertices();
    const std::size_t under = canvas.image().isEmpty() ? 0 : canvas.image().verticesUnder;
    const std::size_t overlay = canvas.overlayStart();
    use(plain_);
    triangles(all.data(), under, GL_ONE_MINUS_SRC_ALPHA);
    if (!canvas.image().isEmpty()) image(canvas.image()), use(plain_);
    triangles(all.data() + under, overlay - under, GL_ONE_MINUS_SRC_ALPHA);
    triangles(canvas.sparks().data(), canvas.sparks().size(), GL_ONE);
    triangles(all.data() + overlay, all.size() - overlay, GL_ONE_MINUS_SRC_ALPHA);
}

void WebPainter::use(GLuint program) const {
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "view"), view_.low.x, view_.low.y, view_.high.x,
                view_.high.y);
}

void WebPainter::triangles(const Vertex* first, std::size_t count, GLenum behind) const {
    if (count == 0) return;
    glBlendFunc(GL_SRC_ALPHA, behind);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * sizeof(Vertex)), first,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(count));
}

void WebPainter::image(const Image& image) {
    const Shading& shading = image.shading;
    if (shading.source != nullptr && shading.source != shadedSource_) {
        glDeleteProgram(shaded_);
        shaded_ = programFor("vec4(colorAt(blended.xy), 1)", shadedSource_ = shading.source);
    }
    use(shading.source != nullptr ? shaded_ : textured_);
    const auto uniform = [&](const char* name, GLuint i) {
        return glGetUniformLocation(shaded_, (name + std::to_string(i)).c_str());
    };
    for (GLuint i = 0; i < shading.colors.size(); ++i)
        glUniform3fv(uniform("color", i), 1, &shading.colors[i].r);
    for (GLuint i = 0; i < shading.layers.size(); ++i) {
        glUniform1i(uniform("layer", i), static_cast<GLint>(i));
        glActiveTexture(GL_TEXTURE0 + i), glBindTexture(GL_TEXTURE_2D, shading.layers[i]);
    }
    if (shading.source == nullptr) {
        glActiveTexture(GL_TEXTURE0), glBindTexture(GL_TEXTURE_2D, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image.columns, image.rows, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image.rgba.data());
    }
    const auto corner = [&](float x, float y) {
        return Vertex{glm::mix(image.place.low, image.place.high, Point(x, y)), {x, y, 0, 1}};
    };
    const std::array corners = {corner(0, 0), corner(1, 0), corner(0, 1),
                                corner(0, 1), corner(1, 0), corner(1, 1)};
    triangles(corners.data(), corners.size(), GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace demo
