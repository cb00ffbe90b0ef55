#include "core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include "core/bytes.h"
#include "core/decimal.h"
#include "core/typed_text.h"

namespace orogen {
namespace {

constexpr std::string_view white_space = " \t\r\n\f\v";

template <class T>
std::optional<T> parse_whole(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  T value{};
  std::from_chars_result result{};
  if constexpr (std::is_integral_v<T>) {
    result = std::from_chars(text.data(), text.data() + text.size(), value);
  } else {
    result = float_from_chars(text.data(), text.data() + text.size(), value);
  }
  if (result.ec != std::errc() || result.ptr != text.data() + text.size()) return std::nullopt;
  return value;
}

void append_utf8(char32_t code, std::string& text) {
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(tail == 0 ? code : (0xFF80U >> tail) | (code >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

// Insertions, deletions, replacements and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> old(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    fields.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return fields;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t start = text.find_first_not_of(white_space); start != std::string_view::npos;) {
    const size_t end = text.find_first_of(white_space, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(white_space, end);
  }
  return words;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (size_t start = 0; start < text.size();) {
    size_t end = start;
    while (end < text.size() && text[end] != '\r' && text[end] != '\n') ++end;
    lines.push_back(text.substr(start, end - start));
    start = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

std::optional<double> parse_number(std::string_view text) {
  const std::optional<double> value = parse_whole<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<int64_t> parse_integer(std::string_view text) { return parse_whole<int64_t>(text); }

double shortest_decimal(float value) { return parse_number(fmt::format("{}", value)).value_or(value); }

TextEncoding text_encoding(ByteView bytes) {
  const std::string_view head = as_text(bytes);
  if (head.starts_with("\xEF\xBB\xBF")) return TextEncoding::utf8_with_mark;
  if (head.starts_with("\xFF\xFE")) return TextEncoding::utf16_le;
  if (head.starts_with("\xFE\xFF")) return TextEncoding::utf16_be;
  if (bytes.size() < 4) return TextEncoding::plain;
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return TextEncoding::utf16_le;
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return TextEncoding::utf16_be;
  return TextEncoding::plain;
}

std::string decode_text(ByteView bytes) {
  const TextEncoding encoding = text_encoding(bytes);
  if (encoding == TextEncoding::plain) return std::string(as_text(bytes));
  if (encoding == TextEncoding::utf8_with_mark) return std::string(as_text(bytes.subspan(3)));
  const size_t high = encoding == TextEncoding::utf16_le ? 1 : 0;
  const auto unit_at = [&](size_t i) { return static_cast<char32_t>(bytes[i + high] << 8 | bytes[i + 1 - high]); };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (size_t i = unit_at(0) == 0xFEFF ? 2 : 0; i + 1 < bytes.size(); i += 2) {
    char32_t code = unit_at(i);
    if ((code & 0xFC00) == 0xD800 && i + 3 < bytes.size() && (unit_at(i + 2) & 0xFC00) == 0xDC00) {
      i += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(i) & 0x3FF);
    }
    append_utf8(code, text);
  }
  return text;
}

std::u32string code_points(std::string_view text) {
  std::u32string codes;
  while (!text.empty()) {
    const Character next = first_character(text);
    codes += next.code;
    text.remove_prefix(next.size);
  }
  return codes;
}

std::string as_utf8(std::string_view text) {
  // Windows-1252 differs from Latin-1 only in these, from 0x80 on. It leaves five unused.
  constexpr std::u32string_view windows = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  constexpr std::array<char32_t, 5> least_of_size{0, 0, 0x80, 0x800, 0x10000};
  std::string sound;
  while (!text.empty()) {
    Character next = first_character(text);
    const bool is_surrogate = next.code >= 0xD800 && next.code < 0xE000;
    if (next.code < least_of_size.at(next.size) || next.code > 0x10FFFF || is_surrogate)
      next = {static_cast<uint8_t>(text[0]), 1};
    const bool is_windows_own = next.size == 1 && next.code >= 0x80 && next.code < 0xA0;
    append_utf8(is_windows_own ? windows[next.code - 0x80] : next.code, sound);
    text.remove_prefix(next.size);
  }
  return sound;
}

std::string printable(std::string_view text) {
  std::string safe;
  for (const char32_t code : code_points(text)) {
    if ((code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0)) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned>(code));
    } else {
      append_utf8(code, safe);
    }
  }
  return safe;
}

std::string printable_name(std::string_view name) {
  return fmt::format("{}", fmt::join(split(printable(name), '\n'), "\\x0a"));
}

std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> candidates) {
  const std::string lower = to_lower(typed.substr(0, 256));
  size_t best = lower.size() / 3 + 2;
  size_t longest_start = 0;  // Of equally near names, the one that begins most like what was typed wins.
  std::optional<std::string> nearest;
  for (const std::string& candidate : candidates) {
    if (candidate.size() > lower.size() + best) continue;
    const std::string name = to_lower(candidate);
    const size_t distance = edit_distance(lower, name);
    const size_t start = std::ranges::mismatch(lower, name).in1 - lower.begin();
    const bool better = distance < best || (distance == best && nearest && start > longest_start);
    if (better && distance < std::max(lower.size(), name.size())) {
      longest_start = start;
      best = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view typed, std::span<const std::string> candidates) {
  const std::optional<std::string> nearest = nearest_name(typed, candidates);
  return nearest ? fmt::format("; did you mean {}?", *nearest) : "";
}

}  // namespace orogen
