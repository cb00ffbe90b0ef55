// Splits a formula into tokens, forgiving the signs that word processors put in, and points at places in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace orogen::formula {

// Places count code points.
class SourceText {
 public:
  explicit SourceText(std::string_view text);

  [[nodiscard]] const std::u32string& characters() const { return characters_; }
  // What was typed between two places, shortened if it is long.
  [[nodiscard]] std::string quote(size_t begin, size_t end) const;
  // "formula, column N: message", then an excerpt with a caret under the place.
  [[nodiscard]] std::string describe(size_t place, std::string_view message) const;
  // Throws that as Error(bad_formula).
  [[noreturn]] void fail_at(size_t place, std::string_view message) const;

 private:
  std::u32string characters_;
};

struct Token {
  enum class Kind { integer, floating, name, symbol, end };

  Kind kind = Kind::end;
  std::string text;  // In plain ASCII spelling.
  size_t begin = 0;
  size_t end = 0;

  [[nodiscard]] bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
  [[nodiscard]] bool is_number() const { return kind == Kind::integer || kind == Kind::floating; }
};

// The last token is always of kind `end`.
std::vector<Token> tokenize(const SourceText& source);

}  // namespace orogen::formula
