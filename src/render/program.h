// GLSL programs. A source holds both stages, told apart by `#ifdef VERTEX`, and may `#include` files of shaders/.
#pragma once

#include <span>
#include <unordered_map>

#include "render/gl.h"

namespace orogen {

// Setting a uniform that the compiler has dropped does nothing. Call use() first.
class Program {
 public:
  // Throws Error(graphics) with the driver's log.
  explicit Program(std::string_view source);

  void use() const { glUseProgram(object_.id()); }
  void set(std::string_view name, float value) const { glUniform1f(find(name).location, value); }
  void set(std::string_view name, const Vec4& value) const { glUniform4fv(find(name).location, 1, &value.x); }
  void set(std::string_view name, const Mat4& value) const {
    glUniformMatrix4fv(find(name).location, 1, GL_FALSE, &value[0].x);
  }
  void set(std::string_view name, std::span<const Vec4> values) const;
  void set(std::string_view name, const GpuTexture& texture) const;

 private:
  struct Uniform {
    std::string name;
    GLint location = -1;
    int texture_unit = -1;
  };
  [[nodiscard]] const Uniform& find(std::string_view name) const;
  void list_uniforms();

  GlObject<GlKind::program> object_;
  std::vector<Uniform> uniforms_;
};

class ProgramCache {
 public:
  const Program& get(const std::string& source);
  // One of the files in shaders/, after some `#define` lines.
  const Program& get_file(std::string_view name, std::string_view defines = {});
  [[nodiscard]] size_t size() const { return programs_.size(); }

 private:
  std::unordered_map<std::string, Program> programs_;
};

// "#define NAME\n" or nothing.
std::string define_if(bool condition, std::string_view name);

}  // namespace orogen
