// `check` and `diff` stream a World of Warcraft map, so their memory does not grow with it.
#include "harness.h"

namespace orogen::bench {
namespace {

// The peaks of check and of diff, and their CPU times.
std::array<Cost, 2> check_and_diff(int tiles) {
  const Path folder = scratch() / fmt::format("checking{}", tiles);
  const Path before = folder / "a/World/Maps/land/land.wdt";
  const Path after = folder / "b/World/Maps/land/land.wdt";
  run_orogen({"generate", "20*sin(x/40.0)*cos(y/50.0)", "--cells", fmt::format("{0}x{0}", tiles * 128), "-o", before});
  run_orogen({"edit", before, "--formula", "z + (xt > 0.2)", "-o", after});
  std::array costs{run_orogen({"check", after}), run_orogen({"diff", before, after})};
  std::filesystem::remove_all(folder);
  return costs;
}

void run_checking() {
  const std::array small = check_and_diff(5);
  const std::array large = check_and_diff(16);
  for (size_t i = 0; i < 2; ++i) {
    const std::string_view command = i == 0 ? "check" : "diff";
    at_most(fmt::format("{} of 256 tiles, peak memory", command), large[i].peak_mib / small[i].peak_mib, 1.5,
            "x 25 tiles");
    figure(fmt::format("{} of 256 tiles, CPU time", command), large[i].cpu_seconds / small[i].cpu_seconds,
           "x 25 tiles");
  }
}

const Registration checking_benchmark("checking", run_checking);

}  // namespace
}  // namespace orogen::bench
