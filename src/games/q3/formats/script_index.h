// Where each shader is defined among the game's scripts, and which definition the engine would take.
#pragma once

#include <map>
#include <span>

#include "games/q3/formats/script.h"
#include "orogen/options.h"
#include "vfs/vfs.h"

namespace orogen::q3 {

struct ScriptFile {
  GamePath path;
  std::string archive;
  std::string text;  // Without comments.
};

struct Definition {
  const ScriptFile* file = nullptr;
  int line = 0;           // Of the name.
  int body_line = 0;      // Of the opening brace.
  std::string_view body;  // From just past that brace to the closing one.

  [[nodiscard]] std::string place() const { return fmt::format("{}:{}", file->path.text(), line); }
};

// Lower case, forward slashes and no extension.
std::string shader_name(std::string_view name);

class ScriptIndex {
 public:
  ScriptIndex(const Vfs& data, ShaderDialect dialect);
  ScriptIndex(const ScriptIndex&) = delete;
  ScriptIndex& operator=(const ScriptIndex&) = delete;

  using Definitions = std::map<std::string, std::vector<Definition>, std::less<>>;

  [[nodiscard]] bool is_qfusion() const { return qfusion_; }
  // `rules`, with what the scripts themselves and the chosen dialect say of the engine.
  [[nodiscard]] Rules refined(Rules rules) const;
  [[nodiscard]] size_t file_count() const { return files_.size(); }
  // For each name, the winner first.
  [[nodiscard]] const Definitions& all() const { return definitions_; }
  // `name` is normalised. Empty when no script has it.
  [[nodiscard]] std::span<const Definition> find(std::string_view name) const;
  // Faults of whole files. A fatal one makes the game discard the file.
  [[nodiscard]] const std::vector<ScriptProblem>& problems() const { return problems_; }
  void report_problems(Report& report) const;

 private:
  void read_files(const Vfs& data);
  void index(const ScriptFile& file);

  std::vector<ScriptFile> files_;
  Definitions definitions_;
  std::vector<ScriptProblem> problems_;
  bool qfusion_ = false;
  bool derived_engine_ = false;
  bool strict_ = false;
};

}  // namespace orogen::q3
