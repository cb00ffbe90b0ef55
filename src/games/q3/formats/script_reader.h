// Reads the arguments of script keywords, forgiving what the engine forgives.
#pragma once

#include "games/q3/formats/script_expand.h"

namespace orogen::q3 {

template <class Kind>
struct CallSyntax {  // NOLINT(clang-analyzer-optin.performance.Padding): in the order that tables are read in.
  std::string_view name;
  Kind kind;
  std::string_view arguments;  // A letter each: number, optional number, vector, wave.
  bool qfusion_only = false;
};

class ScriptReader {
 public:
  ScriptReader(std::vector<Token> tokens, const Rules& rules, std::vector<ScriptProblem>& problems)
      : tokens_(std::move(tokens)), rules_(rules), problems_(problems) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] bool at_end() const { return next_ == tokens_.size(); }

  // The next word on any line, in lower case.
  std::string keyword();
  // The next word on this line, or nothing.
  std::string_view argument();
  std::string lower_argument();
  std::vector<std::string> remaining_arguments();
  void skip_line();
  float number();
  Vec3 vector();

  // A word of `syntax` and its arguments. Any other word is a problem.
  template <class Kind, size_t Size>
  std::optional<Call<Kind>> call(const CallSyntax<Kind> (&syntax)[Size]) {
    const std::string word = lower_argument();
    for (const CallSyntax<Kind>& entry : syntax) {
      if (!knows(entry.name, word, entry.qfusion_only)) continue;
      Call<Kind> result{entry.kind, entry.name};
      for (const char letter : entry.arguments) read_part(letter, result.numbers, result.wave);
      return result;
    }
    unknown_argument(word);
    return std::nullopt;
  }

  // At the last keyword. `fatal` is for what spoils the shader in Quake 3; other engines carry on.
  void problem(std::string cause, bool fatal = false);
  void unknown_argument(std::string_view word);
  void unknown_keyword();

 private:
  float number_in(std::string_view word);
  [[nodiscard]] bool knows(std::string_view name, std::string_view word, bool qfusion_only) const;
  void read_part(char letter, std::vector<float>& numbers, std::optional<WaveForm>& wave);

  std::vector<Token> tokens_;
  size_t next_ = 0;
  size_t keyword_ = 0;
  Rules rules_;
  std::vector<ScriptProblem>& problems_;
};

}  // namespace orogen::q3
