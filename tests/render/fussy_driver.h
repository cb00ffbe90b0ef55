// While it lives, the driver refuses every shader that contains a word.
#pragma once

#include <epoxy/gl.h>

#include <string>

namespace orogen::test {

class FussyDriver {
 public:
  explicit FussyDriver(std::string word) {
    refused = std::move(word);
    const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &nonsense, nullptr);  // The first call looks up the real function.
    glDeleteShader(shader);
    real = epoxy_glShaderSource;
    epoxy_glShaderSource = [](GLuint id, GLsizei count, const GLchar* const* pieces, const GLint* lengths) {
      const bool refuses = std::string(pieces[count - 1]).find(refused) != std::string::npos;
      refuses ? real(id, 1, &nonsense, nullptr) : real(id, count, pieces, lengths);
    };
  }
  FussyDriver(const FussyDriver&) = delete;
  FussyDriver& operator=(const FussyDriver&) = delete;
  ~FussyDriver() { epoxy_glShaderSource = real; }

 private:
  static constexpr const char* nonsense = "not today";
  static inline std::string refused;
  static inline PFNGLSHADERSOURCEPROC real = nullptr;
};

}  // namespace orogen::test
