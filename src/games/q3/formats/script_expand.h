// A definition's words, with QFusion's `if` blocks decided and its templates filled in.
#pragma once

#include "games/q3/formats/script_index.h"

namespace orogen::q3 {

inline constexpr int max_template_depth = 16;

struct Token {
  std::string text;
  const ScriptFile* file = nullptr;
  int line = 0;
  bool starts_line = false;

  [[nodiscard]] std::string place() const { return fmt::format("{}:{}", file->path.text(), line); }
};

std::vector<Token> expand(const Definition& definition, const ScriptIndex& scripts, const Rules& rules,
                          std::vector<ScriptProblem>& problems);

}  // namespace orogen::q3
