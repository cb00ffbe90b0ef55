// Text as people save and type it. Nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orogen {

// Only ASCII letters change case, as in the games.
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
std::string to_lower(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);
// Keeps empty fields.
std::vector<std::string_view> split(std::string_view text, char separator);
// Runs of anything but white space.
std::vector<std::string_view> split_words(std::string_view text);
// Lines that end in LF, CRLF or CR, without their endings.
std::vector<std::string_view> split_lines(std::string_view text);

// The whole text must be the number. A leading + is allowed; infinities and NaN are not.
std::optional<double> parse_number(std::string_view text);
std::optional<int64_t> parse_integer(std::string_view text);
// The double that prints as this float does: 0.1 and not 0.10000000149.
double shortest_decimal(float value);

enum class TextEncoding { plain, utf8_with_mark, utf16_le, utf16_be };
// From the byte order mark, or from the zero bytes of unmarked UTF-16.
TextEncoding text_encoding(std::span<const uint8_t> bytes);
// To UTF-8 without a byte order mark. Plain text is passed through, whatever its code page.
std::string decode_text(std::span<const uint8_t> bytes);
// The code points of UTF-8 text; a stray byte is read as Latin-1.
std::u32string code_points(std::string_view text);

// For a terminal: control characters other than line breaks and tabs become \xNN.
std::string printable(std::string_view text);
// For a name in a list, where a line break would pass for the next entry.
std::string printable_name(std::string_view name);

// The candidate that `typed` most likely meant, if any is close.
std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> candidates);
// "; did you mean X?" or nothing, to end a message with.
std::string suggestion(std::string_view typed, std::span<const std::string> candidates);

}  // namespace orogen
