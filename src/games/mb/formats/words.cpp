#include "games/mb/formats/words.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/decimal.h"

namespace orogen::mb {

std::optional<double> parse_decimal(std::string_view word) {
  std::string pointed(word);
  std::ranges::replace(pointed, ',', '.');
  return parse_number(pointed);
}

std::string fixed_point(double value) {
  if (std::round(value * 1e6) / 1e6 == value || std::abs(value) >= 1e6) return fmt::format("{:.6f}", value);
  std::string text = fmt::format("{:.9f}", value);
  for (int spare = 3; spare > 0 && text.back() == '0'; --spare) text.pop_back();
  return text;
}

Bytes encode_text(std::string_view text, TextEncoding encoding) {
  if (encoding == TextEncoding::plain) return to_bytes(text);
  const std::string marked = "\ufeff" + std::string(text);
  if (encoding == TextEncoding::utf8_with_mark) return to_bytes(marked);
  Writer out;
  const auto put = [&](uint32_t unit) {
    out.u16(static_cast<uint16_t>(encoding == TextEncoding::utf16_le ? unit : unit << 8 | unit >> 8));
  };
  for (const char32_t c : code_points(marked)) {
    if (c > 0xFFFF) put(0xD800 + ((c - 0x10000) >> 10));
    put(c > 0xFFFF ? 0xDC00 + (c & 0x3FF) : c);
  }
  return out.take();
}

std::string_view line_ending_of(std::string_view text) {
  const size_t first = text.find_first_of("\r\n");
  if (first == std::string_view::npos) return " ";
  return text.substr(first, text.substr(first).starts_with("\r\n") ? 2 : 1);
}

std::string_view Words::word() {
  // In bytes. Text that was pasted from a web page has no-break spaces.
  const auto separator_at = [&](size_t at) -> size_t {
    if (static_cast<unsigned char>(text_[at]) <= ' ') return 1;
    return text_[at] == '\xC2' && text_.substr(at).starts_with("\u00a0") ? 2 : 0;
  };
  size_t at = next_;
  while (at < text_.size() && separator_at(at) > 0) at += separator_at(at);
  last_ = at;
  while (at < text_.size() && separator_at(at) == 0) ++at;
  next_ = at;
  return last();
}

bool Words::at_end() {
  const bool empty = word().empty();
  next_ = last_;
  return empty;
}

double Words::number(std::string_view what) {
  const std::string_view text = word();
  double usual = 0;
  const auto [end, error] = float_from_chars(text.data(), text.data() + text.size(), usual, false);
  if (error == std::errc() && end == text.data() + text.size() && std::isfinite(usual)) return usual;
  const std::optional<double> parsed = parse_decimal(text);
  if (!parsed) fail_expecting(what, text);
  if (text.find_first_of(",eE") != std::string_view::npos && unusual_count++ == 0) first_unusual = offset();
  return *parsed;
}

int64_t Words::integer(std::string_view what) {
  const std::string_view text = word();
  const std::optional<int64_t> parsed = parse_integer(text);
  if (!parsed) fail_expecting(what, text);
  return *parsed;
}

size_t Words::line_at(size_t offset) const {
  size_t line = 1;
  for (size_t i = 0; i < std::min(offset, text_.size()); ++i) {
    line += text_[i] == '\r' || (text_[i] == '\n' && (i == 0 || text_[i - 1] != '\r')) ? 1 : 0;
  }
  return line;
}

void Words::fail_at(size_t offset, std::string_view reason) const {
  fail(ErrorCode::bad_file, "{}:{}: {}", name_, line_at(offset), reason);
}

void Words::fail_expecting(std::string_view what, std::string_view found) const {
  if (found.empty()) fail_at(offset(), fmt::format("the file ends where {} should be", what));
  fail_at(offset(), fmt::format("`{}` stands where {} should be", printable(found.substr(0, 24)), what));
}

void TextPatch::replace(std::string_view part, std::string_view with) {
  if (part == with) return;
  const size_t start = part.data() - text_.data();
  patched_.append(text_, copied_, start - copied_).append(with);
  copied_ = start + part.size();
  changes_ = true;
}

std::string TextPatch::finish() { return std::move(patched_.append(text_, copied_)); }

}  // namespace orogen::mb
