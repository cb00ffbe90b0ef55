// The Windows program under Wine, beside this build. scripts/bench starts Wine for it.
#include "harness.h"
#include "platform/console.h"

namespace orogen::bench {
namespace {

using Line = std::vector<std::string>;

Cost run_under_wine(Line line) {
  line.insert(line.begin(), {"wine", "build/windows/bin/orogen.exe"});
  return run_command(line);
}

struct CpuSeconds {
  double here = INFINITY;
  double wine = INFINITY;
};

// The least of five runs each, taken in turns.
CpuSeconds cpu_seconds_of(const Line& line) {
  CpuSeconds least;
  for (int run = 0; run < 5; ++run) {
    least.here = std::min(least.here, run_orogen(line).cpu_seconds);
    least.wine = std::min(least.wine, run_under_wine(line).cpu_seconds);
  }
  return least;
}

void measure_windows() {
  if (!platform::environment_variable("WINEPREFIX")) {
    skipped("The Windows program", "run `scripts/bench windows`");
    return;
  }
  const auto file = [](const char* name) { return (scratch() / name).string(); };
  const std::string land = file("land.w3x");
  const std::string world = file("World/Maps/a/a.wdt");
  run_orogen({"generate", "4*fbm(3*xt, 3*yt, 5) + 1", "--cells", "480x480", "--sea-level", "0", "-o", land});
  run_orogen({"convert", land, "-o", world});

  const CpuSeconds start = cpu_seconds_of({"--version"});
  figure("Start the program and end it, under Wine", start.wine * 1000, "ms");
  const auto compare = [&](std::string_view work, const Line& line) {
    const CpuSeconds all = cpu_seconds_of(line);
    figure(fmt::format("{}, on Linux", work), all.here - start.here, "s");
    at_most("... under Wine", (all.wine - start.wine) / (all.here - start.here), 1.5, "x");
  };
  const auto edit = [](const std::string& map, const std::string& output) {
    return Line{"edit",      map,
                "--formula", "z + 0.5*noise(x/9.0, y/9.0)",
                "--do",      "paint rock where='slope > 0.2'",
                "--do",      "scatter trees",
                "-o",        output};
  };
  compare("edit: Warcraft III, 480x480", edit(land, file("edited.w3x")));
  compare("edit: WoW, 16 tiles", edit(world, file("World/Maps/b/b.wdt")));
  compare("convert: Warcraft III to WoW", {"convert", land, "-o", file("World/Maps/c/c.wdt")});
  compare("convert: WoW to Warcraft III", {"convert", world, "--cells", "480x480", "-o", file("back.w3x")});
  compare("convert: Warcraft III to .glb", {"convert", land, "-o", file("land.glb")});
  compare("mountains: 2049x2049", {"eval", "mountains(200*smooth01(1.1 - hypot(xt, yt)))", "--cells", "2048x2048"});
}

const Registration windows_benchmark("windows", measure_windows);

}  // namespace
}  // namespace orogen::bench
