// The game's text files are runs of words between white space; lines mean nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/fail.h"

namespace orogen::mb {

// With a point or a comma, and with or without an exponent.
std::optional<double> parse_decimal(std::string_view word);
// The one form that the game reads.
std::string fixed_point(double value);

// Errors are Error(bad_file), with the line. `what` says what was expected: "a terrain code".
class Words {
 public:
  Words(const std::string& text, std::string_view name) : text_(text), name_(name), next_(text.c_str()), last_(next_) {}

  // Empty at the end.
  std::string_view word();
  [[nodiscard]] bool at_end();

  // The usual spellings are read in place; the string's final zero ends every loop.
  int64_t integer(std::string_view what) {
    const char* end = start_word();
    uint64_t value = 0;
    for (; is_digit(*end); ++end) value = value * 10 + (*end - '0');
    if (end == last_ || end - last_ > 18 || !is_blank(*end)) return unusual_integer(what);
    next_ = end;
    return static_cast<int64_t>(value);
  }
  double number(std::string_view what);

  // Of the last word.
  [[nodiscard]] size_t offset() const { return last_ - text_.data(); }
  [[nodiscard]] size_t end_offset() const { return next_ - text_.data(); }
  [[nodiscard]] size_t line_at(size_t offset) const;
  [[noreturn]] void fail_at(size_t offset, std::string_view reason) const;

  // The first number that the game could not read, and how many there were.
  size_t first_unusual = 0;
  size_t unusual_count = 0;

 private:
  static bool is_digit(char c) { return static_cast<unsigned char>(c - '0') < 10; }
  static bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

  const char* start_word() {
    const char* at = next_;
    while (*at != 0 && is_blank(*at)) ++at;
    return last_ = next_ = at;
  }
  int64_t unusual_integer(std::string_view what);
  [[noreturn]] void fail_expecting(std::string_view what, std::string_view found) const;

  std::string_view text_;
  std::string_view name_;
  const char* next_;
  const char* last_;
};

}  // namespace orogen::mb
