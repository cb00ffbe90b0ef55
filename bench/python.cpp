// What the Python module adds to the library's own cost. python_side.py does the same work from the wheel.
#include <cstdlib>

#include "core/text.h"
#include "harness.h"
#include "orogen/world.h"

namespace orogen::bench {
namespace {

Cost run_python_side(const char* python, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {python, "bench/python_side.py"});
  return run_command(arguments);
}

double printed_seconds(const Cost& cost) { return parse_number(trim(cost.output)).value(); }

void compare_steps(const char* python) {
  Report report;
  const Path path = scratch() / "python.w3x";
  generate("4*fbm(2*xt, 2*yt, 5)", path, {.cells = GridSize{128, 128}}, report);
  const World world = World::open(path, {}, report);
  for (const char* step : {"raise 1 at=0,0 radius=4", "smooth", "erode 0.5"}) {
    const double native = measure([&] { std::ignore = world.with_steps(step, report); }).cpu_seconds;
    const double bound = printed_seconds(run_python_side(python, {"step", path, step}));
    figure(fmt::format("`{}` on 128x128 cells, in C++", step), native * 1e6, "us");
    at_most("... from Python, against that", bound / native, 1.1, "x");
  }
}

void compare_layers(const char* python) {
  Report report;
  const GridSize cells{2048, 2048};
  const Path path = scratch() / "python/World/Maps/Wide/Wide.wdt";
  generate("20*xt*yt", path, {.cells = cells, .paint = {"grass: 1"}}, report);
  const World world = World::open(path, {}, report);
  const double native = measure([&] { std::ignore = world.read(Layer::height, {0, 0, cells}, report); }).cpu_seconds;
  const Cost whole = run_python_side(python, {"layer", path});
  const Cost in_strips = run_python_side(python, {"strips", path});
  const double array_mib = static_cast<double>(cells.vertex_count() * sizeof(double)) / (1 << 20);
  figure("Read 2049x2049 heights, in C++", native * 1e3, "ms");
  figure("... into NumPy, against that", printed_seconds(whole) / native, "x");
  // The layer itself counts as one, and each copy as another.
  at_most("... peak memory that it adds, in layers", (whole.peak_mib - in_strips.peak_mib) / array_mib, 2, "x");
  std::filesystem::remove_all(scratch() / "python");
}

void measure_python() {
  const char* python = std::getenv("OROGEN_WHEEL_PYTHON");
  if (python == nullptr) return skipped("Python", "OROGEN_WHEEL_PYTHON names no Python that has the wheel");
  set_max_threads(1);
  compare_steps(python);
  compare_layers(python);
  set_max_threads(0);
}

const Registration python_benchmark("python", measure_python);

}  // namespace
}  // namespace orogen::bench
