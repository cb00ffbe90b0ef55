#include "render/program.h"

#include <array>

#include "core/fail.h"
#include "core/text.h"
#include "render/built_in_files.h"
#include "render/driver.h"

namespace orogen {
namespace {

void append_with_includes(std::string_view source, std::string& result) {
  constexpr std::string_view directive = "#include \"";
  for (const std::string_view line : split_lines(source)) {
    if (line.starts_with(directive)) {
      append_with_includes(embedded_shader(line.substr(directive.size(), line.size() - directive.size() - 1)), result);
    } else {
      result.append(line).push_back('\n');
    }
  }
}

void attach_stage(GLuint program, GLenum stage, const std::string& body) {
  // In ES, whatever is not given a precision may have as few as 8 bits.
  std::string source = is_desktop_gl() ? "#version 330 core\n"
                                       : "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                         "precision highp sampler2D;\nprecision highp sampler2DArray;\n"
                                         "precision highp sampler2DShadow;\n";
  source += stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\ninvariant gl_Position;\n"
                                      : "#define VARYING in\nlayout(location = 0) out vec4 out_color;\n";
  source += body;
  keep_shader_source(source, stage);
  const GLuint shader = glCreateShader(stage);
  const char* const text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

std::string log_of(GLuint program) {
  std::array<char, 1024> text{};
  std::array<GLuint, 2> shaders{};
  glGetAttachedShaders(program, shaders.size(), nullptr, shaders.data());
  for (const GLuint shader : shaders) {
    if (text[0] == 0) glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
  }
  if (text[0] == 0) glGetProgramInfoLog(program, text.size(), nullptr, text.data());
  return std::string(trim(text.data()));
}

}  // namespace

Program::Program(std::string_view source) {
  std::string body;
  append_with_includes(source, body);
  const GLuint id = object_.id();
  attach_stage(id, GL_VERTEX_SHADER, body);
  attach_stage(id, GL_FRAGMENT_SHADER, body);
  glLinkProgram(id);
  GLint linked = 0;
  glGetProgramiv(id, GL_LINK_STATUS, &linked);
  if (linked == 0) fail(ErrorCode::graphics, "the driver refused a shader: {}", log_of(id));
  if (const GLuint block = glGetUniformBlockIndex(id, "Frame"); block != GL_INVALID_INDEX)
    glUniformBlockBinding(id, block, 0);
  list_uniforms();
}

void Program::list_uniforms() {
  use();
  GLint count = 0;
  glGetProgramiv(object_.id(), GL_ACTIVE_UNIFORMS, &count);
  int units = 0;
  for (GLint i = 0; i < count; ++i) {
    std::array<char, 64> name{};
    GLint size = 0;
    GLenum type = 0;
    glGetActiveUniform(object_.id(), i, name.size(), nullptr, &size, &type, name.data());
    Uniform uniform{std::string(split(name.data(), '[')[0]), glGetUniformLocation(object_.id(), name.data())};
    if (uniform.location < 0) continue;
    if (type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_ARRAY || type == GL_SAMPLER_CUBE ||
        type == GL_SAMPLER_2D_SHADOW) {
      uniform.texture_unit = ++units;  // Unit 0 is left for uploads, which may come between two bindings.
      glUniform1i(uniform.location, uniform.texture_unit);
    }
    uniforms_.push_back(std::move(uniform));
  }
}

const Program::Uniform& Program::find(std::string_view name) const {
  static const Uniform none;
  const auto found = std::ranges::find(uniforms_, name, &Uniform::name);
  return found == uniforms_.end() ? none : *found;
}

void Program::set(std::string_view name, std::span<const Vec4> values) const {
  if (!values.empty()) glUniform4fv(find(name).location, static_cast<GLsizei>(values.size()), &values[0].x);
}

void Program::set(std::string_view name, const GpuTexture& texture) const {
  const int unit = find(name).texture_unit;
  if (unit < 0) return;
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(texture.target, texture.object.id());
  glActiveTexture(GL_TEXTURE0);
}

const Program& ProgramCache::get(const std::string& source) {
  return programs_.try_emplace(source, source).first->second;
}

const Program& ProgramCache::get_file(std::string_view name, std::string_view defines) {
  return get(fmt::format("{}#include \"{}\"\n", defines, name));
}

std::string define_if(bool condition, std::string_view name) {
  return condition ? fmt::format("#define {}\n", name) : std::string();
}

}  // namespace orogen
