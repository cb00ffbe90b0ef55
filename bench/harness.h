// A benchmark measures the product and a peer in one run and prints their ratio beside its target.
// `orogen-bench [NAME...]` runs from the repository's root.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/files.h"

namespace orogen::bench {

// At namespace scope: const Registration formula_benchmark("formula", run);
struct Registration {
  Registration(std::string name, std::function<void()> run);
};

// One line of the result table each.
void at_least(std::string_view work, double measured, double target, std::string_view unit);
void at_most(std::string_view work, double measured, double target, std::string_view unit);
void figure(std::string_view work, double measured, std::string_view unit);
void skipped(std::string_view work, std::string_view reason);

struct Cost {
  double wall_seconds = 0;
  double cpu_seconds = 0;  // All threads.
  double peak_mib = 0;     // Commands only.
  std::string output;      // Commands only: standard output.
};

// The cost of one call, best of three timings by Google Benchmark.
Cost measure(const std::function<void()>& work);
// Runs a program to its end; throws if it exits with 2 or more.
Cost run_command(const std::vector<std::string>& words);
// Runs the built `orogen` with these arguments.
Cost run_orogen(std::vector<std::string> arguments);

double geometric_mean(const std::vector<double>& values);
// A folder that is removed when the run ends.
Path scratch();
// Real game files: OROGEN_CORPUS, or ../shared/corpus. It may be absent.
Path corpus();
// Debian's OpenArena data folder, or an empty path.
Path openarena();
// Seconds from its start to a picture on disk, over three maps; empty if it is not installed. In q3.cpp.
std::optional<double> ioquake3_first_picture();

}  // namespace orogen::bench
