#include "editor/shell_words.h"

#include <algorithm>

#include "core/typed_text.h"

namespace orogen::editor {
namespace {

bool is_plain(const std::string& text, std::string_view signs) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || signs.find(c) != std::string_view::npos;
  });
}

std::string posix_word(const std::string& text) {
  if (is_plain(text, "_-+=./,:")) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

// PowerShell takes typographic quotes for plain ones.
bool is_powershell_quote(char32_t c) { return c == '\'' || (c >= U'‘' && c <= U'‛'); }

std::string windows_word(std::string text) {
  if (is_plain(text, "_=./:\\")) return text;
  // PowerShell 5 hands double quotes on wrongly, and a step takes either kind.
  if (text.find('\'') == std::string::npos) std::ranges::replace(text, '"', '\'');
  // Before the closing quote, a backslash would escape it. A folder is the same with either slash.
  if (text.ends_with('\\')) text.back() = '/';
  const auto acts_in_double_quotes = [&](std::string_view sign) { return text.find(sign) != std::string::npos; };
  if (std::ranges::none_of(std::array{"$", "`", "%", "!", "\"", "“", "”", "„"}, acts_in_double_quotes))
    return '"' + text + '"';
  std::string quoted = "'";
  for (std::string_view rest = text; !rest.empty();) {
    const Character first = first_character(rest);
    for (int copies = is_powershell_quote(first.code) ? 2 : 1; copies > 0; --copies)
      quoted += rest.substr(0, first.size);
    rest.remove_prefix(first.size);
  }
  return quoted + "'";
}

}  // namespace

std::string shell_word(std::string text, Shell shell) {
  return shell == Shell::windows ? windows_word(std::move(text)) : posix_word(text);
}

}  // namespace orogen::editor
