#ifdef TRAER_GPU

#include "traer/gpu/gl/program.hpp"

#include <algorithm>
#include <sstream>

#include "traer/gpu/device.hpp"
#include "traer/gpu/gl/formats.hpp"
#include "traer/gpu/gl/framebuffer.hpp"

namespace traer::detail::gl {
namespace {

// Textures lie in tiles, so a square group reads fewer of them than a wide one.
constexpr int groupColumns = 16, groupRows = 16;

/// `gl_VertexID` would do, but a compatibility context may draw nothing without attribute 0.
constexpr const char* coverSource = R"(
layout(location = 0) in vec2 corner;
void main() { gl_Position = vec4(corner, 0, 1); }
)";

std::string versionLines(const Features& features, bool compute) {
    if (compute) return "#version 430 core\n";
    if (!features.embedded) return "#version 330 core\n";
    return "#version 300 es\n"
           "precision highp float; precision highp int; precision highp sampler2D;\n";
}

/// The pass, between its outputs and a `main` for its kind of shader. It sets plain variables, as
/// WebGL would not let it index a fragment's outputs.
std::string wrapped(const Pass& pass, bool compute) {
    std::ostringstream text, stores;
    text << "uniform ivec2 size;\n";
    for (std::size_t i = 0; i < outputLimit && pass.outputs[i] != Format::none; ++i) {
        const char n = static_cast<char>('0' + i);
        text << "vec4 out" << n << ";\n";
        if (compute) {
            text << "layout(binding = " << n << ", " << namesOf(pass.outputs[i]).glsl
                 << ") writeonly uniform image2D target" << n << ";\n";
            stores << "imageStore(target" << n << ", at, out" << n << ");\n";
        } else {
            text << "layout(location = " << n << ") out vec4 target" << n << ";\n";
            stores << "target" << n << " = out" << n << ";\n";
        }
    }
    for (const char* source : pass.sources) text << (source != nullptr ? source : "");
    if (compute) {
        text << "layout(local_size_x = " << std::to_string(groupColumns)
             << ", local_size_y = " << std::to_string(groupRows) << R"() in;
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, size))) return;
)";
    } else {
        text << "void main() { ivec2 at = ivec2(gl_FragCoord.xy);\n";
    }
    return text.str() + "run(at);\n" + stores.str() + "}\n";
}

/// Returns the compiler's log.
std::string attachShader(GLuint program, GLenum stage, const std::string& text) {
    const GLuint shader = glCreateShader(stage);
    const char* const start = text.c_str();
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    char log[1024] = {};
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return log;
}

/// Older Apple GPUs write at most 256 bits a pixel at once, and a lattice has 288. No query gives
/// that limit, but a framebuffer that is over it is incomplete.
std::size_t mostPerDraw(const Outputs& outputs) {
    for (std::size_t count = outputLimit;; --count) {
        bool fits = true;
        for (std::size_t first = 0; first < outputLimit && outputs[first]; first += count) {
            attach(outputs, first, count);
            if (count == 1) requireComplete("draw to one of the fluids' textures");
            fits = fits && isComplete();
        }
        if (fits) return count;
    }
}

void dispatchOver([[maybe_unused]] const Outputs& outputs) {
#ifdef TRAER_DESKTOP_GL
    for (GLuint i = 0; i < outputLimit && outputs[i]; ++i) {
        glBindImageTexture(i, outputs[i]->name, 0, GL_FALSE, 0, GL_WRITE_ONLY,
                           namesOf(outputs[i]->format).stored);
    }
    const Size size = outputs[0]->size;
    glDispatchCompute(static_cast<GLuint>((size.columns + groupColumns - 1) / groupColumns),
                      static_cast<GLuint>((size.rows + groupRows - 1) / groupRows), 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
#endif
}

}  // namespace

unsigned makeCover() {
    constexpr GLfloat triangle[] = {-1, -1, 3, -1, -1, 3};
    const auto hosts = static_cast<GLuint>(integerOf(GL_ARRAY_BUFFER_BINDING));
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof triangle, triangle, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, hosts);
    return buffer;
}

Program::Program(const Pass& pass, const Features& features, bool compute)
    : name_(glCreateProgram()), compute_(compute) {
    const std::string version = versionLines(features, compute);
    GLenum stage = GL_FRAGMENT_SHADER;
#ifdef TRAER_DESKTOP_GL
    if (compute) stage = GL_COMPUTE_SHADER;
#endif
    if (!compute) attachShader(name_, GL_VERTEX_SHADER, version + coverSource);
    const std::string log = attachShader(name_, stage, version + wrapped(pass, compute));
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        char linkLog[1024] = {};
        glGetProgramInfoLog(name_, sizeof linkLog, nullptr, linkLog);
        glDeleteProgram(name_);
        throw gpu::Error(
            gpu::Error::Cause::unsupported,
            features.renderer + " refused the pass \"" + pass.name + "\": " + log + linkLog);
    }
    findUniforms();
}

void Program::findUniforms() {
    GLint count = 0;
    glGetProgramiv(name_, GL_ACTIVE_UNIFORMS, &count);
    glUseProgram(name_);
    unsigned unit = 0;
    for (GLint i = 0; i < count; ++i) {
        char word[64] = {};
        GLint length = 0;
        GLenum type = 0;
        glGetActiveUniform(name_, static_cast<GLuint>(i), sizeof word, nullptr, &length, &type,
                           word);
        uniforms_.push_back({word, glGetUniformLocation(name_, word), type, unit});
        if (type == GL_SAMPLER_2D)
            glUniform1i(uniforms_.back().location, static_cast<GLint>(unit++));
    }
}

void Program::set(const Input& input) const {
    const auto found = std::find_if(uniforms_.begin(), uniforms_.end(),
                                    [&](const Uniform& each) { return each.name == input.name; });
    if (found == uniforms_.end()) return;
    const auto whole = [&](std::size_t i) { return static_cast<GLint>(input.numbers[i]); };
    const auto real = [&](std::size_t i) { return static_cast<GLfloat>(input.numbers[i]); };
    const GLint at = found->location;
    switch (found->type) {
        case GL_SAMPLER_2D:
            glActiveTexture(GL_TEXTURE0 + found->unit);
            return glBindTexture(GL_TEXTURE_2D, input.texture->name);
        case GL_BOOL:
        case GL_INT:
            return glUniform1i(at, whole(0));
        case GL_BOOL_VEC2:
        case GL_INT_VEC2:
            return glUniform2i(at, whole(0), whole(1));
        case GL_BOOL_VEC4:
        case GL_INT_VEC4:
            return glUniform4i(at, whole(0), whole(1), whole(2), whole(3));
        case GL_FLOAT:
            return glUniform1f(at, real(0));
        case GL_FLOAT_VEC2:
            return glUniform2f(at, real(0), real(1));
        default:
            return glUniform4f(at, real(0), real(1), real(2), real(3));
    }
}

void Program::drawOver(const Outputs& outputs) {
    if (outputsPerDraw_ == 0) outputsPerDraw_ = mostPerDraw(outputs);
    glViewport(0, 0, outputs[0]->size.columns, outputs[0]->size.rows);
    for (std::size_t first = 0; first < outputLimit && outputs[first]; first += outputsPerDraw_) {
        attach(outputs, first, outputsPerDraw_);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

void Program::launch(const Outputs& outputs) {
    set({"size", outputs[0]->size});
    if (compute_) {
        dispatchOver(outputs);
    } else {
        drawOver(outputs);
    }
}

}  // namespace traer::detail::gl

#endif
