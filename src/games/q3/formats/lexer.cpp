#include "games/q3/formats/lexer.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/decimal.h"

namespace orogen::q3 {
namespace {

// The engine compares signed chars, so bytes from 0x80 are blank too.
bool is_blank(char c) { return static_cast<signed char>(c) <= ' '; }

}  // namespace

std::string strip_comments(std::string_view text) {
  enum class State { code, quoted, line_comment, block_comment };
  State state = State::code;
  std::string result;
  result.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const char after = i + 1 < text.size() ? text[i + 1] : '\0';
    if (c == '\r' || c == '\n') {
      if (c == '\n' || after != '\n') result += '\n';
      if (state == State::line_comment) state = State::code;
    } else if (state == State::code && c == '/' && (after == '/' || after == '*')) {
      state = after == '/' ? State::line_comment : State::block_comment;
      ++i;
    } else if (state == State::block_comment && c == '*' && after == '/') {
      state = State::code;
      ++i;
    } else if (state == State::code || state == State::quoted) {
      if (c == '"') state = state == State::code ? State::quoted : State::code;
      result += c;
    }
  }
  return result;
}

std::optional<Word> Lexer::next() {
  const int previous_line = line_;
  for (; offset_ < text_.size() && is_blank(text_[offset_]); ++offset_) line_ += text_[offset_] == '\n' ? 1 : 0;
  if (offset_ == text_.size()) return std::nullopt;
  Word word{.line = line_, .starts_line = line_ != previous_line};
  const size_t start = offset_;
  if (text_[start] == '"') {
    const size_t end = std::min(text_.find('"', start + 1), text_.size());
    word.text = text_.substr(start + 1, end - start - 1);
    line_ += static_cast<int>(std::ranges::count(word.text, '\n'));
    offset_ = std::min(end + 1, text_.size());
  } else {
    while (offset_ < text_.size() && !is_blank(text_[offset_])) ++offset_;
    word.text = text_.substr(start, offset_ - start);
  }
  return word;
}

float leading_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  float value = 0;
  float_from_chars(text.data(), text.data() + text.size(), value);
  return std::isfinite(value) ? value : 0;
}

bool is_misread(std::string_view number) {
  constexpr std::string_view digits = "0123456789";
  // atof stops at the first character that it cannot use. Digits after that are lost.
  const size_t start = number.starts_with('+') ? 1 : 0;
  float value = 0;
  const char* stop = float_from_chars(number.data() + start, number.data() + number.size(), value).ptr;
  return number.find_first_of(digits, stop - number.data()) != std::string_view::npos;
}

}  // namespace orogen::q3
