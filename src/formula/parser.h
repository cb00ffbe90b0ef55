// From text to a typed Expression, with errors and warnings that say what was probably meant.
#pragma once

#include <string_view>

#include "formula/expression.h"
#include "orogen/formula.h"

namespace orogen::formula {

inline constexpr size_t max_formula_bytes = 65536;
inline constexpr int max_nesting = 256;

Expression parse_expression(std::string_view text, Report& report, const FormulaOptions& options = {});

}  // namespace orogen::formula
