#include "formula/builtins.h"

#include <algorithm>
#include <numbers>

#include "core/text.h"

namespace orogen::formula {

size_t Builtin::arity() const {
  return signature.ends_with(')') ? static_cast<size_t>(std::ranges::count(signature, ',')) + 1 : 0;
}

std::span<const Builtin> builtins() {
  using enum Typing;
  static constexpr Builtin all[] = {
      {"xx", Op::xx, integer, "cells from west to east"},
      {"yy", Op::yy, integer, "cells from south to north"},
      {"x", Op::x, integer, "column, from -xx/2 in the west to xx/2"},
      {"y", Op::y, integer, "row, from -yy/2 in the south to yy/2"},
      {"xt", Op::xt, floating, "-1.0 in the west to 1.0 in the east"},
      {"yt", Op::yt, floating, "-1.0 in the south to 1.0 in the north"},
      {"xn", Op::xn, integer, "column, from 0 to xx"},
      {"yn", Op::yn, integer, "row, from 0 to yy"},
      {"xtn", Op::xtn, floating, "0.0 in the west to 1.0 in the east"},
      {"ytn", Op::ytn, floating, "0.0 in the south to 1.0 in the north"},
      {"z", Op::z, floating, "the height already there, in cells"},
      {"wx", Op::exact_xn, floating, "the vertex's X in the game's own axes and units"},
      {"wy", Op::exact_yn, floating, "its Y"},
      {"slope", Op::slope, floating, "rise over run; in steps, edits and paint rules"},
      {"depth", Op::depth, floating, "cells of liquid over the ground, or 0; likewise"},
      {"level", Op::level, floating, "the cliff layer, or 0; likewise"},
      {"tau", Op::literal, floating, "6.283..., a whole turn", 2 * std::numbers::pi},
      {"pi", Op::literal, floating, "3.141...", std::numbers::pi},
      {"e", Op::literal, floating, "2.718...", std::numbers::e},
      {"phi", Op::literal, floating, "1.618..., the golden ratio", std::numbers::phi},
      {"sqrt2", Op::literal, floating, "1.414...", std::numbers::sqrt2},
      {"if(condition, a, b)", Op::select, either, "a where the condition is not 0, else b"},
      {"abs(v)", Op::abs, either, "v without its sign"},
      {"sign(v)", Op::sign, either, "-1 below zero, else 1"},
      {"sign0(v)", Op::sign0, either, "-1, 0 or 1"},
      {"min(a, b)", Op::min, either, "the lesser"},
      {"max(a, b)", Op::max, either, "the greater"},
      {"clamp(v, low, high)", Op::clamp, either, "v kept within low..high"},
      {"clamp01(v)", Op::clamp01, floating, "v kept within 0..1"},
      {"clampn11(v)", Op::clampn11, floating, "v kept within -1..1"},
      {"floor(v)", Op::floor, floating, "rounded down"},
      {"ceil(v)", Op::ceil, floating, "rounded up"},
      {"round(v)", Op::round, floating, "the nearest whole number, halves away from zero"},
      {"sqrt(v)", Op::sqrt, floating, "square root"},
      {"hypot(a, b)", Op::hypot, floating, "the length of (a, b)"},
      {"exp(v)", Op::exp, floating, "e to the power v"},
      {"ln(v)", Op::ln, floating, "natural logarithm"},
      {"logbase(v, base)", Op::logbase, floating, "logarithm to any base"},
      {"cos(radians)", Op::cos, floating, "cosine"},
      {"sin(radians)", Op::sin, floating, "sine"},
      {"tan(radians)", Op::tan, floating, "tangent"},
      {"acos(v)", Op::acos, floating, "the angle whose cosine is v"},
      {"asin(v)", Op::asin, floating, "the angle whose sine is v"},
      {"atan(v)", Op::atan, floating, "the angle whose tangent is v"},
      {"atan2xy(x, y)", Op::atan2xy, floating, "the direction of (x, y), from -pi to pi"},
      {"lerp(a, b, t)", Op::lerp, floating, "a at t = 0 and b at t = 1, on a line"},
      {"invlerp(a, b, v)", Op::invlerp, floating, "the t at which lerp(a, b, t) is v"},
      {"remap(from_low, from_high, to_low, to_high, v)", Op::remap, floating, "v carried from one range to another"},
      {"repeat(v, length)", Op::repeat, floating, "v wrapped into 0..length"},
      {"smooth01(v)", Op::smooth01, floating, "an S-curve from 0 to 1, flat outside"},
      {"quadratic(a, b, c, which)", Op::quadratic, last_integer, "root 0 or 1 of a*t*t + b*t + c; 0 if it has none"},
      {"noise(x, y)", Op::noise, floating, "smooth hills about one unit wide, in -1..1"},
      {"fbm(x, y, octaves)", Op::fbm, last_integer, "noise with ever finer detail, in -1..1"},
      {"ridged(x, y, octaves)", Op::ridged, last_integer, "sharp mountain ridges, in -1..1"},
      {"blur(v, cells)", Op::blur, floating, "v smoothed over that radius"},
      {"distance(condition)", Op::distance, floating, "cells to the nearest vertex where the condition holds"},
      {"flow(h)", Op::flow, floating, "how many cells of the land h drain through the vertex, its own included"},
      {"lake(h)", Op::lake, floating, "the depth of the water that would stand on the land h"},
      {"mountains(uplift)", Op::mountains, floating, "land carved by rivers, with ranges where uplift is high"},
      {"erode(h, amount)", Op::erode, floating, "h with valleys, gullies and fans worn into it; amount is 0 to 1"},
  };
  return all;
}

const Builtin* find_builtin(std::string_view name) {
  for (const Builtin& builtin : builtins()) {
    if (equals_ignoring_case(builtin.name(), name)) return &builtin;
  }
  return nullptr;
}

std::string_view local_spelling(std::string_view name) {
  static constexpr std::pair<std::string_view, std::string_view> spellings[] = {
      {"log", "ln(v)"},           {"log2", "logbase(v, 2)"},     {"log10", "logbase(v, 10)"},
      {"pow", "a ** b"},          {"atan2", "atan2xy(x, y)"},    {"mod", "a % b"},
      {"fmod", "a % b"},          {"smoothstep", "smooth01(v)"}, {"mix", "lerp(a, b, t)"},
      {"saturate", "clamp01(v)"}, {"fract", "repeat(v, 1)"},     {"perlin", "noise(x, y)"},
      {"random", "noise(x, y)"},  {"rand", "noise(x, y)"},       {"height", "z"}};
  for (const auto& [foreign, ours] : spellings) {
    if (equals_ignoring_case(foreign, name)) return ours;
  }
  return {};
}

}  // namespace orogen::formula
