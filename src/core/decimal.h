// std::from_chars for floats, which the browser's standard library lacks.
#pragma once

#include <charconv>

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>

#include <cmath>
#include <string_view>
#endif

namespace orogen {

template <class Float>
std::from_chars_result float_from_chars(const char* first, const char* last, Float& value,
                                        bool allows_exponent = true) {
#ifdef __cpp_lib_to_chars
  return std::from_chars(first, last, value, allows_exponent ? std::chars_format::general : std::chars_format::fixed);
#else
  Float read = 0;
  const auto [end, error] =
      fast_float::from_chars(first, last, read, allows_exponent ? fast_float::general : fast_float::fixed);
  if (error != std::errc()) return {end, error};
  // This library rounds what is out of range to 0 or infinity, where the standard one refuses it.
  const std::string_view text(first, end);
  const bool has_figures = text.find_first_of("123456789") < text.find_first_of("eE");
  if (has_figures && (read == 0 || std::isinf(read))) return {end, std::errc::result_out_of_range};
  value = read;
  return {end, error};
#endif
}

}  // namespace orogen
