// Minimum, maximum and mean of nine formulas over 2049x2049 vertices, parsing included.
#include "orogen/formula.h"

#include <muParser.h>

#include "core/parallel.h"
#include "core/text.h"
#include "formula_peers.h"
#include "harness.h"

namespace orogen::bench {
namespace {

constexpr int race_cells = 2048;

struct Race {
  const char* ours;
  const char* numpy;     // Rows broadcast against columns, its quickest form.
  const char* muparser;  // Null where it has no spelling.
};

constexpr std::array<Race, race_count> races{{
    {"(xn & yn) >> 1", "(xn & yn) >> 1", nullptr},
    {"(0.5*xx * xt**2) + (0.5*yy * yt**2)", "1024.*xt**2 + 1024.*yt**2", "1024*xt^2 + 1024*yt^2"},
    {"(16*cos(4.0 * xt)) * (16.0*cos(4.0 * yt)) / 16", "(16*cos(4*xt)) * (16*cos(4*yt)) / 16",
     "(16*cos(4*xt)) * (16*cos(4*yt)) / 16"},
    {"max(0, 16 + -32.0*sqrt(xt**2 + yt**2))", "maximum(0, 16 - 32*sqrt(xt**2 + yt**2))",
     "max(0, 16 - 32*sqrt(xt^2 + yt^2))"},
    {"sqrt(x * y) + sqrt(-x * y)", "sqrt(maximum(0, x*y)) + sqrt(maximum(0, -x*y))",
     "sqrt(max(0, x*y)) + sqrt(max(0, -x*y))"},
    {"repeat(x * y, 8)", "x*y - 8*floor(x*y/8)", "x*y - 8*floor(x*y/8)"},
    {"(0.75*max(xx, yy))*smooth01(xtn * ytn)", "1536 * (xtn*ytn)**2 * (3 - 2*xtn*ytn)",
     "1536 * (xtn*ytn)^2 * (3 - 2*xtn*ytn)"},
    {"(x**3 + y**3) / (xx*yy/4)", "trunc((x**3 + y**3) / 1048576)", "trunc((x^3 + y^3) / 1048576)"},
    {"max((x**4 + y**2)/(1 << 14), (x**2 + y**4)/(1 << 14))", "maximum((x**4 + y**2)//16384, (x**2 + y**4)//16384)",
     "max(floor((x^4 + y^2)/16384), floor((x^2 + y^4)/16384))"},
}};

double with_orogen(const char* text) {
  Report report;
  const FormulaStatistics found = Formula::parse(text, report).statistics({race_cells, race_cells}, report);
  return found.min + found.max + found.mean;
}

double with_muparser(const char* text) {
  std::array<double, 6> variables{};
  const std::array names{"x", "xtn", "xt", "y", "ytn", "yt"};
  mu::Parser parser;
  for (size_t i = 0; i < names.size(); ++i) parser.DefineVar(names[i], &variables[i]);
  parser.DefineFun("floor", +[](double value) { return std::floor(value); });
  parser.DefineFun("trunc", +[](double value) { return std::trunc(value); });
  parser.SetExpr(text);
  return sweep(race_cells, [&](Axis x, Axis y) {
    variables = {static_cast<double>(x.centred), x.unit, x.t, static_cast<double>(y.centred), y.unit, y.t};
    return parser.Eval();
  });
}

double numpy_seconds(const char* text) {
  constexpr const char* script = R"(
import sys, time, numpy
xn = numpy.arange(2049)[None, :]
names = {"xn": xn, "x": xn - 1024, "xt": xn / 1024 - 1, "xtn": xn / 2048}
names.update({"y" + name[1:]: row.T for name, row in names.items()})
def seconds():
    start = time.process_time()
    grid = eval(sys.argv[1], vars(numpy), names)
    grid.min(), grid.max(), grid.mean()
    return time.process_time() - start
print(min(seconds() for _ in range(5))))";
  return parse_number(trim(run_command({"/usr/bin/python3", "-c", script, text}).output)).value_or(0);
}

void race_formulas() {
  std::vector<double> muparser, numpy, plain, fast, threaded;
  for (int i = 0; i < race_count; ++i) {
    const Race& race = races.at(i);
    set_thread_limit(1);
    const Cost ours = measure([&] { with_orogen(race.ours); });
    const double answer = with_orogen(race.ours);
    const auto ratio_to = [&](const std::function<double()>& peer) {
      const auto checked = [&] {
        if (std::abs(peer() - answer) > 1e-6 * (1 + std::abs(answer)))
          fail(ErrorCode::bad_formula, "a peer disagrees on {}", race.ours);
      };
      return measure(checked).cpu_seconds / ours.cpu_seconds;
    };
    figure(race.ours, ours.cpu_seconds * 1e9 / ((race_cells + 1.0) * (race_cells + 1)), "ns");
    if (race.muparser != nullptr) muparser.push_back(ratio_to([&] { return with_muparser(race.muparser); }));
    plain.push_back(ratio_to([&] { return plain_cpp(i, race_cells); }));
    fast.push_back(ratio_to([&] { return fast_math_cpp(i, race_cells); }));
    numpy.push_back(numpy_seconds(race.numpy) / ours.cpu_seconds);
    set_thread_limit(2);
    threaded.push_back(ours.wall_seconds / measure([&] { with_orogen(race.ours); }).wall_seconds);
  }
  set_thread_limit(0);
  at_least("Nine formulas, one thread, against muparser", geometric_mean(muparser), 25, "x");
  if (numpy[0] > 0) {
    at_least("... against NumPy", geometric_mean(numpy), 4, "x");
  } else {
    skipped("... against NumPy", "python3-numpy is not installed");
  }
  at_least("... against C++ at -O2", geometric_mean(plain), 2, "x");
  figure("... against C++ at -O3 -march=native -ffast-math", geometric_mean(fast), "x");
  at_least("Two threads against one, wall time", geometric_mean(threaded), 1.7, "x");
  at_most("Peak memory of eval over 16384x16384 cells",
          run_orogen({"eval", races[3].ours, "--cells", "16384x16384"}).peak_mib, 100, "MiB");
}

const Registration formula_benchmark("formula", race_formulas);

}  // namespace
}  // namespace orogen::bench
