// The viewer: from Enter to new geometry, the cost of the interface, and of standing still.
#include "harness.h"
#include "orogen/value.h"
#include "view/formula_plane.h"

namespace orogen::bench {
namespace {

double plane_milliseconds(int cells) {
  const auto build = [cells] {
    Report report;
    plane_of(Formula::parse("16*smooth01(1.15 - hypot(xt, yt))*(1 + fbm(1.5*xt, 1.5*yt, 6)) - 6", report),
             {cells, cells}, 0.0);
  };
  build();  // The art is painted once.
  return measure(build).wall_seconds * 1000;
}

// The window on a virtual display, with settings of its own.
Cost run_window(std::vector<std::string> before, const std::vector<std::string>& arguments) {
  before.insert(before.begin(),
                {"env", "XDG_CONFIG_HOME=" + scratch().string(), "xvfb-run", "-a", "-s", "-screen 0 1280x720x24"});
  before.push_back((executable_path().parent_path() / "orogen-view").string());
  before.insert(before.end(), arguments.begin(), arguments.end());
  return run_command(before);
}

void measure_viewer() {
  const double small = plane_milliseconds(256);
  at_most("Viewer: Enter to geometry, 256x256 cells", small, 16, "ms");
  figure("Viewer: the same for each cell at 810x810", plane_milliseconds(810) / small / 10, "x 256x256");

  const Value printed =
      Value::from_json(run_window({}, {"--json", "--exec", "timerefresh 3; timerefresh 30; quit"}).output, "viewer");
  const std::string& timing = printed["console"].items().back().text();
  const auto milliseconds = [&](const std::string& key) {
    return std::stod(timing.substr(timing.find(key) + key.size()));
  };
  at_most("Viewer: the interface", 100 * milliseconds("interface_ms:") / milliseconds("scene_ms:"), 10, "% of a frame");

  const auto cpu_within = [](const char* seconds) {
    return run_window({"sh", "-c", R"(timeout "$@"; true)", "sh", seconds}, {"--set", "r_animate=0"}).cpu_seconds;
  };
  figure("Viewer: a still scene", std::max(cpu_within("25") - cpu_within("5"), 0.0) * 5, "% of a core");
}

const Registration viewer_benchmark("viewer", measure_viewer);

}  // namespace
}  // namespace orogen::bench
