#include "games/q3/formats/script_expand.h"

#include "core/text.h"
#include "games/q3/formats/lexer.h"

namespace orogen::q3 {
namespace {

using Tokens = std::span<const Token>;

constexpr size_t max_template_arguments = 12;
constexpr size_t max_word_length = 1024;

// Remote views are not drawn, so scripts take the branch that their authors wrote for that case.
float operand_value(std::string_view word, const Rules& rules) {
  const std::string name = to_lower(word);
  if (name == "deluxe" || name == "deluxemaps") return rules.deluxe ? 1 : 0;
  if (name == "texturecubemap" || name == "glsl" || name == "true") return 1;
  if (name == "maxtexturesize" || name == "maxtexturecubemapsize") return 4096;
  if (name == "maxtextureunits") return 8;
  return std::trunc(leading_number(word));
}

std::optional<bool> compare(float a, std::string_view comparison, float b) {
  if (comparison == "<") return a < b;
  if (comparison == "<=") return a <= b;
  if (comparison == ">") return a > b;
  if (comparison == ">=") return a >= b;
  if (comparison == "==") return a == b;
  if (comparison == "!=") return a != b;
  return std::nullopt;
}

// Left to right, with no precedence. Empty for bad syntax.
std::optional<bool> evaluate_condition(Tokens words, const Rules& rules) {
  bool result = false;
  bool conjunction = false;
  for (size_t i = 0;; ++i) {
    bool negated = false;
    for (; i < words.size() && words[i].text == "!"; ++i) negated = !negated;
    if (i == words.size()) return std::nullopt;
    const float operand = operand_value(words[i++].text, rules);
    bool term = operand != 0;
    if (i + 1 < words.size()) {
      if (const auto compared = compare(operand, words[i].text, operand_value(words[i + 1].text, rules))) {
        term = *compared;
        i += 2;
      }
    }
    result = conjunction ? result && term != negated : result || term != negated;
    if (i == words.size()) return result;
    if (words[i].text != "&&" && words[i].text != "||") return std::nullopt;
    conjunction = words[i].text == "&&";
  }
}

std::string with_arguments(std::string_view word, Tokens arguments) {
  std::string result;
  while (!word.empty() && result.size() < max_word_length) {
    const size_t end = word[0] == '$' ? std::min(word.find_first_not_of("0123456789", 1), word.size()) : 1;
    const int64_t number = parse_integer(word.substr(1, end - 1)).value_or(0);
    const bool filled = number >= 1 && number <= std::ssize(arguments);
    result += filled ? std::string_view(arguments[number - 1].text) : word.substr(0, end);
    word.remove_prefix(end);
  }
  return result;
}

std::vector<Token> tokens_of(const Definition& definition, Tokens arguments) {
  std::vector<Token> tokens;
  Lexer lexer(definition.body, definition.body_line);
  while (const std::optional<Word> word = lexer.next()) {
    tokens.push_back(
        {with_arguments(word->text, arguments), definition.file, word->line, word->starts_line || tokens.empty()});
  }
  return tokens;
}

Tokens rest_of_line(Tokens tokens, size_t keyword) {
  size_t end = keyword + 1;
  while (end < tokens.size() && !tokens[end].starts_line) ++end;
  return tokens.subspan(keyword + 1, end - keyword - 1);
}

}  // namespace

std::vector<Token> expand(const Definition& definition, const ScriptIndex& scripts, const Rules& rules,
                          std::vector<ScriptProblem>& problems) {
  std::vector<Token> tokens = tokens_of(definition, {});
  if (!rules.qfusion) return tokens;
  std::vector<Token> result;
  int skipped_levels = 0;
  int template_depth = 0;
  for (size_t i = 0; i < tokens.size();) {
    const Token token = tokens[i];
    const auto is = [&](std::string_view keyword) { return equals_ignoring_case(token.text, keyword); };
    const Tokens line = is("if") || is("template") ? rest_of_line(tokens, i) : Tokens();
    i += 1 + line.size();
    if (is("endif")) {
      skipped_levels = std::max(skipped_levels - 1, 0);
    } else if (skipped_levels > 0) {
      skipped_levels += is("if") ? 1 : 0;
    } else if (is("if")) {
      const std::optional<bool> holds = evaluate_condition(line, rules);
      if (!holds) problems.push_back({token.place(), "the condition makes no sense, so its block is skipped"});
      skipped_levels = holds.value_or(false) ? 0 : 1;
    } else if (!is("template")) {
      result.push_back(token);
    } else if (const auto body = scripts.find(line.empty() ? "" : GamePath(line[0].text).text());
               body.empty() || line.empty()) {
      problems.push_back({token.place(), fmt::format("there is no template '{}'", line.empty() ? "" : line[0].text)});
    } else if (++template_depth > max_template_depth) {
      problems.push_back({token.place(),
                          fmt::format("templates are nested past the limit of {}; does '{}' include itself?",
                                      max_template_depth, line[0].text),
                          true});
      return {};
    } else {
      // The template's closing brace ends the shader, so nothing after this line is read.
      tokens = tokens_of(body[0], line.subspan(1, std::min(line.size() - 1, max_template_arguments)));
      i = 0;
    }
  }
  return result;
}

}  // namespace orogen::q3
