#include "core/typed_text.h"

#include <bit>

#include "core/text.h"

namespace orogen {

bool is_line_break(char32_t c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; }

bool is_space(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || is_line_break(c) || c == 0xA0 || (c >= 0x2000 && c <= 0x200D) ||
         c == 0x202F || c == 0x205F || c == 0x2060 || c == 0x3000 || c == 0xFEFF;
}

std::string_view plain_spelling(char32_t c) {
  switch (c) {
    case U'−':
    case U'–':
    case U'‐':
    case U'‑': return "-";
    case U'×':
    case U'·':
    case U'⋅':
    case U'∗': return "*";
    case U'÷': return "/";
    case U'≤': return "<=";
    case U'≥': return ">=";
    case U'≠': return "!=";
    case U'π': return "pi";
    case U'τ': return "tau";
    default: return {};
  }
}

Character first_character(std::string_view text) {
  const auto byte = [&](size_t index) { return static_cast<uint8_t>(text[index]); };
  const size_t length = std::countl_one(byte(0));
  bool whole = length >= 2 && length <= 4 && length <= text.size();
  char32_t code = byte(0) & (0x7FU >> length);
  for (size_t i = 1; whole && i < length; ++i) {
    whole = (byte(i) & 0xC0) == 0x80;
    code = code << 6 | (byte(i) & 0x3F);
  }
  return whole ? Character{code, length} : Character{byte(0), 1};
}

std::string plainly_spelt(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto [code, size] = first_character(text);
    const std::string_view spelling = is_space(code) ? " " : plain_spelling(code);
    plain += spelling.empty() ? text.substr(0, size) : spelling;
    text.remove_prefix(size);
  }
  return plain;
}

std::string typed_value(std::string_view text) {
  std::string bare;
  for (const std::string_view line : split_lines(text)) bare += plainly_spelt(line.substr(0, line.find('#'))) + " ";
  return std::string(trim(bare));
}

std::optional<std::vector<double>> parse_number_list(std::string_view text) {
  const std::string plain = typed_value(text);
  std::vector<double> numbers;
  for (const std::string_view field : split(plain, ',')) {
    const std::optional<double> number = parse_number(trim(field));
    if (!number || std::abs(*number) >= 1e30) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace orogen
