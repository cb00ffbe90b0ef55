#include "orogen/formula.h"

namespace orogen {

std::span<const FormulaExample> formula_examples() {
  static constexpr FormulaExample all[] = {
      {"Sierpinski steps", "(xn & yn) >> 1"},
      {"Bowl", "(0.5*xx * xt**2) + (0.5*yy * yt**2)"},
      {"Egg crate", "(16*cos(4.0 * xt)) * (16.0*cos(4.0 * yt)) / 16"},
      {"Cone", "max(0, 16 + -32.0*sqrt(xt**2 + yt**2))"},
      {"Four petals", "sqrt(x * y) + sqrt(-x * y)"},
      {"Organ pipes", "(25.0*cos(xt)) | (25.0*sin(yt))"},
      {"Rosettes", "repeat(x * y, 8)"},
      {"Lifted corner", "(0.75*max(xx, yy))*smooth01(xtn * ytn)"},
      {"Blade", "quadratic(0.5*y**2, -0.5*x**2, 0, 0) / (1.0/8 * max(xx, yy))"},
      {"Corner towers", "abs(x**2)/(xx/2) & abs(y**2)/(yy/2)"},
      {"Cubic terraces", "(x**3 + y**3) / (xx*yy/4)"},
      {"Basket", "max( (x**4 + y**2)/(1 << 14), (x**2 + y**4)/(1 << 14))"},
      {"Skyline", "( ((xx/2 + x)(xx/4 + x) & (yy/2 + y)(yy/4 + y)) ) / (2 *max(xx, yy))"},
      {"Rolling hills", "3*fbm(x/40.0, y/40.0, 5)"},
      {"Mountain range", "7*ridged(x/70.0, y/70.0, 6) + 3"},
      {"Island",
       "r = hypot(xt, yt); 9*smooth01(1 - r) * (1 + 0.5*ridged(1.2*xt, 1.2*yt, 5)) + fbm(2*xt, 2*yt, 5) - 1.5"},
  };
  return all;
}

}  // namespace orogen
