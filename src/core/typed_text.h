// Text as it comes from a web page or a word processor, where a space or a minus need not be the plain one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orogen {

bool is_line_break(char32_t c);
// No-break spaces, spaces of no width and byte order marks too.
bool is_space(char32_t c);
// What a sign such as − or × stands for in ASCII; empty for any other character.
std::string_view plain_spelling(char32_t c);

// The first character of UTF-8 text, which must not be empty. A stray byte is read as Latin-1.
struct Character {
  char32_t code = 0;
  size_t size = 1;  // Bytes.
};
Character first_character(std::string_view text);

// With every space a plain one, and such signs in ASCII. For numbers, not for names.
std::string plainly_spelt(std::string_view text);
// The same without a # comment, and without the spaces at its ends: a flag's or a console's value that is no name.
std::string typed_value(std::string_view text);
// With each byte that is no UTF-8 read as Windows-1252, which is where such text mostly comes from.
std::string as_utf8(std::string_view text);
// Numbers between commas, spelt in any such way and below 1e30. Nothing if a field is no such number.
std::optional<std::vector<double>> parse_number_list(std::string_view text);

}  // namespace orogen
