// The names that the language defines.
#pragma once

#include <span>
#include <string_view>

#include "formula/expression.h"

namespace orogen::formula {

enum class Typing {
  integer,       // A variable.
  floating,      // A variable or constant, or a function of floats.
  either,        // A function of integers, unless one argument is a float.
  last_integer,  // A function of floats whose last argument is an integer.
};

struct Builtin {
  std::string_view signature;  // "pi" or "lerp(a, b, t)".
  Op op;
  Typing typing;
  std::string_view meaning;
  double constant = 0;

  [[nodiscard]] std::string_view name() const { return signature.substr(0, signature.find('(')); }
  // 0 for a variable or constant.
  [[nodiscard]] size_t arity() const;
};

std::span<const Builtin> builtins();
// In any case; null when there is none.
const Builtin* find_builtin(std::string_view name);
// Our spelling of a name from another language, such as "ln(v)" for "log"; else empty.
std::string_view local_spelling(std::string_view name);

}  // namespace orogen::formula
