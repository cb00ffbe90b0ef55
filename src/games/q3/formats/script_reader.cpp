#include "games/q3/formats/script_reader.h"

#include "core/text.h"
#include "games/q3/formats/lexer.h"

namespace orogen::q3 {

std::string ScriptReader::keyword() {
  keyword_ = next_++;
  return to_lower(tokens_[keyword_].text);
}

std::string_view ScriptReader::argument() {
  if (at_end() || tokens_[next_].starts_line) return {};
  if (rules_.qfusion && tokens_[next_].text == "}") return {};
  return tokens_[next_++].text;
}

std::string ScriptReader::lower_argument() { return to_lower(argument()); }

std::vector<std::string> ScriptReader::remaining_arguments() {
  std::vector<std::string> words;
  for (std::string_view word = argument(); !word.empty(); word = argument()) words.emplace_back(word);
  return words;
}

void ScriptReader::skip_line() { remaining_arguments(); }

float ScriptReader::number_in(std::string_view word) {
  const float value = leading_number(word);
  if (is_misread(word)) problem(fmt::format("the game reads '{:.40}' as {}", word, value));
  return value;
}

float ScriptReader::number() { return number_in(argument()); }

Vec3 ScriptReader::vector() {
  Vec3 result(0);
  std::string_view word = argument();
  const bool opened = word == "(";
  if (opened) word = argument();
  for (int axis = 0; axis < 3; ++axis) {
    if (axis > 0) word = argument();
    result[axis] = number_in(word.substr(word.starts_with('(') ? 1 : 0));
  }
  const bool closed = opened && !word.ends_with(')') && argument() == ")";
  if (!closed && !rules_.qfusion) problem("a vector needs spaces inside its parentheses: ( x y z )", true);
  return result;
}

bool ScriptReader::knows(std::string_view name, std::string_view word, bool qfusion_only) const {
  return equals_ignoring_case(name, word) && (rules_.qfusion || !qfusion_only);
}

void ScriptReader::read_part(char letter, std::vector<float>& numbers, std::optional<WaveForm>& wave) {
  if (letter == 'v') {
    const Vec3 value = vector();
    numbers.insert(numbers.end(), {value.x, value.y, value.z});
  } else if (letter == 'w') {
    const std::string name = lower_argument();
    for (int i = 0; i <= static_cast<int>(rules_.qfusion ? WaveForm::distance_ramp : WaveForm::noise); ++i) {
      if (name == to_string(static_cast<WaveForm>(i))) wave = static_cast<WaveForm>(i);
    }
    if (!wave) problem(fmt::format("unknown wave '{}', read as sin", name));
    wave = wave.value_or(WaveForm::sin);
    for (int i = 0; i < 4; ++i) numbers.push_back(number());
  } else {
    const std::string_view word = argument();
    if (word.empty() && letter == 'n') problem(fmt::format("{} lacks a number, read as 0", tokens_[keyword_].text));
    numbers.push_back(number_in(word));
  }
}

void ScriptReader::problem(std::string cause, bool fatal) {
  constexpr size_t most_problems = 32;
  if (problems_.size() >= most_problems && (!fatal || problems_.back().fatal)) return;
  problems_.push_back(
      {tokens_[keyword_].place(), std::move(cause), fatal && !rules_.qfusion && !rules_.derived_engine});
}

void ScriptReader::unknown_argument(std::string_view word) {
  problem(fmt::format("{} does not take '{}'", tokens_[keyword_].text, word));
}

void ScriptReader::unknown_keyword() {
  if (!rules_.derived_engine) problem(fmt::format("unknown keyword '{}'", tokens_[keyword_].text), true);
  skip_line();
}

}  // namespace orogen::q3
