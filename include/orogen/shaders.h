// Quake 3 and Warsow shader scripts, read as the game's engine reads them.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "orogen/options.h"
#include "orogen/report.h"
#include "orogen/value.h"

namespace orogen {

// Names may have either slash, any case and an extension; results give them with forward slashes and no extension.
class ShaderLibrary {
 public:
  // Reads every script in `options.data`.
  static ShaderLibrary open(const OpenOptions& options, Report& report);

  // {files, names, dialect}
  [[nodiscard]] Value count() const;
  // The names that contain `text`, sorted.
  [[nodiscard]] std::vector<std::string> list(std::string_view text = {}) const;
  // The winning definition as parsed, its file and line, and the definitions that lost.
  [[nodiscard]] Value info(std::string_view name, Report& report) const;
  // The material that the renderer would draw.
  [[nodiscard]] Value resolve(std::string_view name, Report& report) const;
  // Each image, with the archive it comes from or that it is missing.
  [[nodiscard]] Value deps(std::string_view name, Report& report) const;

 private:
  struct Scripts;
  explicit ShaderLibrary(std::shared_ptr<const Scripts> scripts) : scripts_(std::move(scripts)) {}
  std::shared_ptr<const Scripts> scripts_;
};

}  // namespace orogen
