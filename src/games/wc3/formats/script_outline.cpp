#include "games/wc3/formats/script_outline.h"

#include <algorithm>
#include <charconv>

#include "core/text.h"

namespace orogen::wc3 {
namespace {

bool is_word_letter(char c) {
  return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '$';
}

size_t length_through(std::string_view text, std::string_view closing, size_t from) {
  const size_t found = text.find(closing, from);
  return found == std::string_view::npos ? text.size() : found + closing.size();
}

// Of Lua's [[...]] or [==[...]==] at the start of the text, or 0.
size_t long_bracket_length(std::string_view text) {
  if (!text.starts_with('[')) return 0;
  const size_t second = text.find_first_not_of('=', 1);
  if (second == std::string_view::npos || text[second] != '[') return 0;
  return length_through(text, "]" + std::string(second - 1, '=') + "]", second);
}

size_t comment_length(std::string_view text, Language language) {
  if (!text.starts_with(language == Language::lua ? "--" : "//")) return 0;
  const size_t block = language == Language::lua ? long_bracket_length(text.substr(2)) : 0;
  return block > 0 ? block + 2 : std::min(text.find_first_of("\r\n"), text.size());
}

size_t token_length(std::string_view text, Language language) {
  size_t length = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (length < text.size() && text[length] != text[0]) length += text[length] == '\\' ? 2 : 1;
    return std::min(length + 1, text.size());
  }
  if (language == Language::lua && text[0] == '[') return std::max(long_bracket_length(text), length);
  while (is_word_letter(text[0]) && length < text.size() && is_word_letter(text[length])) ++length;
  return length;
}

std::vector<std::string_view> script_tokens(std::string_view text, Language language) {
  std::vector<std::string_view> tokens;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  while (!text.empty()) {
    size_t length = static_cast<unsigned char>(text[0]) <= ' ' ? 1 : comment_length(text, language);
    if (length == 0) {
      length = token_length(text, language);
      tokens.push_back(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return tokens;
}

std::string_view spanning(std::string_view first, std::string_view last) {
  const ptrdiff_t gap = last.data() - first.data() - std::ssize(first);  // Negative where they are one.
  return {first.data(), first.size() + gap + last.size()};
}

// Follows the blocks and brackets of a script, a token at a time.
class Outliner {
 public:
  Outliner(ScriptOutline& outline, Language language, const std::function<bool(std::string_view)>& wants_call)
      : outline_(outline), tokens_(outline.tokens), language_(language), wants_call_(wants_call) {}

  void take(size_t at) {
    const std::string_view token = tokens_[at];
    if (token == "(" || token == "{") {
      open_bracket(at);
    } else if (token == "," || token == ")" || token == "}") {
      end_argument(at);
    } else if (token == "function" && (language_ == Language::lua || token_at(at + 2) == "takes")) {
      const bool named = token_at(at + 2) == (language_ == Language::lua ? "(" : "takes");
      blocks_.push_back({token, named ? token_at(at + 1) : std::string_view()});
    } else if (language_ == Language::lua && (token == "if" || token == "do")) {
      blocks_.push_back({token, caller()});
    } else if (token == (language_ == Language::lua ? "end" : "endfunction") && !blocks_.empty()) {
      const Block block = blocks_.back();
      if (block.opening == "function") outline_.functions.push_back({block.function, spanning(block.opening, token)});
      blocks_.pop_back();
    }
  }

 private:
  struct Block {
    std::string_view opening;
    std::string_view function;
  };
  struct Bracket {
    std::optional<ScriptCall> call;
    size_t argument = 0;  // Its first token.
  };

  // Empty off either end.
  [[nodiscard]] std::string_view token_at(size_t at) const { return at < tokens_.size() ? tokens_[at] : ""; }
  [[nodiscard]] std::string_view caller() const { return blocks_.empty() ? "" : blocks_.back().function; }

  void open_bracket(size_t at) {
    const std::string_view before = token_at(at - 2);
    const bool is_call = tokens_[at] == "(" && at > 0 && before != "function" && before != "." && before != ":";
    brackets_.push_back({.argument = at + 1});
    if (is_call && wants_call_(tokens_[at - 1])) brackets_.back().call = {.name = tokens_[at - 1], .caller = caller()};
  }

  void end_argument(size_t at) {
    if (brackets_.empty()) return;
    Bracket& bracket = brackets_.back();
    if (bracket.call && bracket.argument < at) {
      bracket.call->arguments.push_back(spanning(tokens_[bracket.argument], tokens_[at - 1]));
    }
    bracket.argument = at + 1;
    if (tokens_[at] == ",") return;
    if (bracket.call) {
      bracket.call->text = spanning(bracket.call->name, tokens_[at]);
      outline_.calls.push_back(std::move(*bracket.call));
    }
    brackets_.pop_back();
  }

  ScriptOutline& outline_;
  const std::vector<std::string_view>& tokens_;
  Language language_;
  const std::function<bool(std::string_view)>& wants_call_;
  std::vector<Block> blocks_;
  std::vector<Bracket> brackets_;
};

}  // namespace

ScriptOutline::ScriptOutline(std::string_view script, Language language,
                             const std::function<bool(std::string_view)>& wants_call)
    : tokens(script_tokens(script, language)) {
  Outliner outliner(*this, language, wants_call);
  for (size_t at = 0; at < tokens.size(); ++at) outliner.take(at);
}

const ScriptFunction* ScriptOutline::function(std::string_view name) const {
  const auto found = std::ranges::find(functions.rbegin(), functions.rend(), name, &ScriptFunction::name);
  return found == functions.rend() ? nullptr : &*found;
}

std::optional<double> literal_number(std::string_view argument) {
  argument = trim(argument);
  while (argument.starts_with('(') && argument.ends_with(')')) argument = trim(argument.substr(1, argument.size() - 2));
  const double sign = argument.starts_with('-') ? -1 : 1;
  if (sign < 0) argument = trim(argument.substr(1));
  const size_t prefix = argument.starts_with('$') ? 1 : argument.starts_with("0x") ? 2 : 0;
  if (prefix == 0) {
    const std::optional<double> number = parse_number(argument);
    return number ? std::optional(sign * *number) : std::nullopt;
  }
  uint32_t value = 0;
  const char* end = argument.data() + argument.size();
  const auto [stop, error] = std::from_chars(argument.data() + prefix, end, value, 16);
  return stop == end && error == std::errc() ? std::optional(sign * value) : std::nullopt;
}

std::optional<std::string_view> literal_id(std::string_view argument) {
  if (argument.starts_with("FourCC(") && argument.ends_with(')')) {
    argument = trim(argument.substr(7, argument.size() - 8));
  }
  const bool quoted = argument.size() == 6 && (argument[0] == '\'' || argument[0] == '"') && argument[5] == argument[0];
  return quoted ? std::optional(argument.substr(1, 4)) : std::nullopt;
}

void TextEdits::replace(std::string_view part, std::string replacement) {
  const auto first = static_cast<size_t>(part.data() - text_.data());
  replacements_.push_back({first, first + part.size(), std::move(replacement)});
}

std::string TextEdits::applied() const {
  std::vector<Replacement> sorted = replacements_;
  std::ranges::stable_sort(sorted, {},
                           [](const Replacement& one) { return std::pair(one.first, one.end > one.first); });
  std::string result;
  size_t done = 0;
  for (const Replacement& replacement : sorted) {
    if (replacement.first < done) continue;
    result += text_.substr(done, replacement.first - done);
    result += replacement.text;
    done = replacement.end;
  }
  return result += text_.substr(done);
}

std::string_view line_holding(std::string_view text, std::string_view part) {
  const auto at = static_cast<size_t>(part.data() - text.data());
  const size_t first = text.substr(0, at).find_last_of("\r\n") + 1;  // 0 where there is none.
  size_t end = std::min(text.find_first_of("\r\n", at), text.size());
  if (end < text.size()) end += text.substr(end).starts_with("\r\n") ? 2 : 1;
  return text.substr(first, end - first);
}

}  // namespace orogen::wc3
