// The words of shader scripts and entity lists. Only white space separates them: braces and parentheses do not.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orogen::q3 {

struct Word {
  std::string_view text;  // Without its quotes.
  int line = 0;
  bool starts_line = false;
};

// Removes comments outside quotes, even those glued to a word, and makes every line end in LF. Lines keep their
// numbers.
std::string strip_comments(std::string_view text);

// Reads text that strip_comments made.
class Lexer {
 public:
  explicit Lexer(std::string_view text, int first_line = 1) : text_(text), line_(first_line) {}

  std::optional<Word> next();
  // Just past the last word.
  [[nodiscard]] size_t offset() const { return offset_; }

 private:
  std::string_view text_;
  size_t offset_ = 0;
  int line_;
};

// The number that the text starts with, or 0, as C's atof reads it. The result is finite.
float leading_number(std::string_view text);
// Whether that is not what was meant, as with a decimal comma or a typographic minus.
bool is_misread(std::string_view number);

}  // namespace orogen::q3
