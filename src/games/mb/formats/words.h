// The game's text files are runs of words between white space; lines mean nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/bytes.h"
#include "core/fail.h"
#include "core/text.h"

namespace orogen::mb {

// With a point or a comma, and with or without an exponent.
std::optional<double> parse_decimal(std::string_view word);
// The one form that the game reads: six decimals, or up to nine for a number that came with more.
std::string fixed_point(double value);
// The other way of decode_text.
Bytes encode_text(std::string_view text, TextEncoding encoding);
// How the first line ends; a space in a text of one line.
std::string_view line_ending_of(std::string_view text);

// Errors are Error(bad_file), with the line. `what` says what was expected: "a terrain code".
class Words {
 public:
  Words(std::string_view text, std::string_view name) : text_(text), name_(name) {}

  // Empty at the end.
  std::string_view word();
  [[nodiscard]] bool at_end();
  int64_t integer(std::string_view what);
  double number(std::string_view what);

  // The last word, and where it lies.
  [[nodiscard]] std::string_view last() const { return text_.substr(last_, next_ - last_); }
  [[nodiscard]] size_t offset() const { return last_; }
  [[nodiscard]] size_t end_offset() const { return next_; }
  [[nodiscard]] size_t line_at(size_t offset) const;
  [[noreturn]] void fail_at(size_t offset, std::string_view reason) const;

  // The first number that the game could not read, and how many there were.
  size_t first_unusual = 0;
  size_t unusual_count = 0;

 private:
  [[noreturn]] void fail_expecting(std::string_view what, std::string_view found) const;

  std::string_view text_;
  std::string_view name_;
  size_t last_ = 0;
  size_t next_ = 0;
};

// A text with some of its parts replaced, from its start to its end.
class TextPatch {
 public:
  explicit TextPatch(std::string_view text) : text_(text) {}

  // `part` is a view into the text, after the last one. An empty one inserts.
  void replace(std::string_view part, std::string_view with);
  [[nodiscard]] bool changes() const { return changes_; }
  [[nodiscard]] std::string finish();

 private:
  std::string_view text_;
  std::string patched_;
  size_t copied_ = 0;
  bool changes_ = false;
};

}  // namespace orogen::mb
