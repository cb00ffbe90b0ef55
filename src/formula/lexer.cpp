#include "formula/lexer.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "core/typed_text.h"

namespace orogen::formula {
namespace {

bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
bool is_letter(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

// One column of a terminal for each code point: nothing that could move its cursor gets through.
void append_visible(std::string& text, char32_t c) {
  if (is_space(c)) c = ' ';
  if (c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x202A && c <= 0x202E) || (c >= 0xD800 && c < 0xE000) ||
      c > 0x10FFFF) {
    c = 0xFFFD;
  }
  const int tail = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> lead{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead.at(tail) | c >> (6 * tail));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (c >> (6 * i) & 0x3F));
}

std::string_view advice_for(char32_t c) {
  switch (c) {
    case '[':
    case ']':
    case '{':
    case '}': return "; only round brackets group";
    case '?':
    case ':': return "; write a choice as if(condition, a, b)";
    case '"':
    case '\'':
    case U'“':
    case U'”':
    case U'‘':
    case U'’': return "; leave out the quotation marks";
    case U'²': return "; write a square as **2";
    case U'³': return "; write a cube as **3";
    case U'√': return "; write a root as sqrt(v)";
    case '.': return "; a number has one decimal point, and names have none";
    default: return "";
  }
}

class Lexer {
 public:
  explicit Lexer(const SourceText& source) : source_(source) {}

  Token next() {
    const size_t previous_end = place_;
    skip_blanks();
    if (place_ == source_.characters().size()) return {Token::Kind::end, "", previous_end, previous_end};
    Token token{Token::Kind::symbol, "", place_};
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
      read_number(token);
    } else if (is_letter(peek())) {
      token.kind = Token::Kind::name;
      while (is_letter(peek()) || is_digit(peek())) take(token);
    } else {
      read_symbol(token);
    }
    token.end = place_;
    return token;
  }

 private:
  [[nodiscard]] char32_t peek(size_t ahead = 0) const {
    return place_ + ahead < source_.characters().size() ? source_.characters()[place_ + ahead] : 0;
  }
  void take(Token& token) {
    token.text += peek() == U'−' ? '-' : static_cast<char>(peek());
    ++place_;
  }

  void skip_blanks() {
    for (bool comment = false; place_ < source_.characters().size(); ++place_) {
      comment = peek() == '#' || (comment && !is_line_break(peek()));
      if (!comment && !is_space(peek())) return;
    }
  }

  void read_number(Token& token) {
    token.kind = Token::Kind::integer;
    while (is_digit(peek())) take(token);
    if (token.text == "0" && (peek() == 'x' || peek() == 'X') && is_digit(peek(1))) {
      source_.fail_at(token.begin, "numbers are written in base 10");
    }
    if (peek() == '.') {
      token.kind = Token::Kind::floating;
      take(token);
      while (is_digit(peek())) take(token);
    }
    const bool has_sign = peek(1) == '-' || peek(1) == '+' || peek(1) == U'−';
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(has_sign ? 2 : 1))) {
      token.kind = Token::Kind::floating;
      take(token);
      take(token);
      while (is_digit(peek())) take(token);
    }
    if (peek() == '.') source_.fail_at(place_, "a number has at most one decimal point");
  }

  void read_symbol(Token& token) {
    // Longer symbols come first.
    static constexpr std::string_view symbols[] = {">>>", "**", "<<", ">>", "<=", ">=", "==", "!=", "&&",
                                                   "||",  "+",  "-",  "*",  "/",  "%",  "|",  "&",  "^",
                                                   "<",   ">",  "~",  "!",  "(",  ")",  ",",  ";",  "="};
    if (peek() == '/' && peek(1) == '/') {
      source_.fail_at(place_,
                      "`//` is no operator; `/` already divides integers to an integer, and `#` starts a comment");
    }
    const std::u32string_view rest = std::u32string_view(source_.characters()).substr(place_);
    for (const std::string_view symbol : symbols) {
      const auto same = [](char a, char32_t b) { return static_cast<char32_t>(a) == b; };
      if (!std::ranges::equal(symbol, rest.substr(0, symbol.size()), same)) continue;
      token.text = symbol;
      place_ += symbol.size();
      return;
    }
    token.text = plain_spelling(peek());
    if (token.text.empty()) {
      source_.fail_at(place_,
                      fmt::format("`{}` has no meaning here{}", source_.quote(place_, place_ + 1), advice_for(peek())));
    }
    if (is_letter(token.text[0])) token.kind = Token::Kind::name;
    ++place_;
  }

  const SourceText& source_;
  size_t place_ = 0;
};

}  // namespace

SourceText::SourceText(std::string_view text) : characters_(code_points(text)) {}

std::string SourceText::quote(size_t begin, size_t end) const {
  constexpr size_t longest = 40;
  std::string text;
  for (size_t i = begin; i < std::min(end, begin + longest); ++i) append_visible(text, characters_[i]);
  return end > begin + longest ? text + "..." : text;
}

std::string SourceText::describe(size_t place, std::string_view message) const {
  constexpr size_t reach = 48;  // Characters shown either side of the place.
  size_t line = 1;
  size_t line_begin = 0;
  for (size_t i = 0; i < place; ++i) {
    if (!is_line_break(characters_[i])) continue;
    line += characters_[i] == '\n' && i > 0 && characters_[i - 1] == '\r' ? 0 : 1;
    line_begin = i + 1;
  }
  size_t line_end = place;
  while (line_end < characters_.size() && !is_line_break(characters_[line_end])) ++line_end;
  const size_t begin = std::max(line_begin + reach, place) - reach;
  const size_t end = std::min(line_end, begin + 2 * reach);
  std::string excerpt = begin > line_begin ? "..." : "";
  const size_t indent = excerpt.size() + place - begin;
  for (size_t i = begin; i < end; ++i) append_visible(excerpt, characters_[i]);
  return fmt::format("formula, {}column {}: {}\n  {}{}\n  {}^", line > 1 ? fmt::format("line {}, ", line) : "",
                     place - line_begin + 1, message, excerpt, end < line_end ? "..." : "", std::string(indent, ' '));
}

void SourceText::fail_at(size_t place, std::string_view message) const {
  throw Error(ErrorCode::bad_formula, describe(place, message));
}

std::vector<Token> tokenize(const SourceText& source) {
  Lexer lexer(source);
  std::vector<Token> tokens{lexer.next()};
  while (tokens.back().kind != Token::Kind::end) tokens.push_back(lexer.next());
  return tokens;
}

}  // namespace orogen::formula
