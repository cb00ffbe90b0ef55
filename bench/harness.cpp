#include "harness.h"

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "core/fail.h"
#include "core/text.h"

namespace orogen::bench {
namespace {

int missed_targets = 0;

std::map<std::string, std::function<void()>>& benchmarks() {
  static std::map<std::string, std::function<void()>> all;
  return all;
}

void print_row(std::string_view work, double measured, std::string_view unit, std::string_view verdict) {
  fmt::print("  {:<68} {:>9.3f} {:<5} {}\n", work, measured, unit, verdict);
  std::fflush(stdout);
}

class BestRun : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      cost.wall_seconds = std::min(cost.wall_seconds, run.real_accumulated_time / static_cast<double>(run.iterations));
      cost.cpu_seconds = std::min(cost.cpu_seconds, run.cpu_accumulated_time / static_cast<double>(run.iterations));
    }
  }
  Cost cost{INFINITY, INFINITY};
};

double seconds_of(const timeval& time) { return static_cast<double>(time.tv_sec) + time.tv_usec * 1e-6; }

}  // namespace

Registration::Registration(std::string name, std::function<void()> run) {
  benchmarks()[std::move(name)] = std::move(run);
}

void at_least(std::string_view work, double measured, double target, std::string_view unit) {
  missed_targets += measured >= target ? 0 : 1;
  print_row(work, measured, unit, fmt::format("target >= {:<6} {}", target, measured >= target ? "met" : "MISSED"));
}

void at_most(std::string_view work, double measured, double target, std::string_view unit) {
  missed_targets += measured <= target ? 0 : 1;
  print_row(work, measured, unit, fmt::format("target <= {:<6} {}", target, measured <= target ? "met" : "MISSED"));
}

void figure(std::string_view work, double measured, std::string_view unit) { print_row(work, measured, unit, ""); }

void skipped(std::string_view work, std::string_view reason) { fmt::print("  {:<68} skipped: {}\n", work, reason); }

Cost measure(const std::function<void()>& work) {
  const auto repeat = [&](benchmark::State& state) {
    while (state.KeepRunning()) work();
  };
  benchmark::RegisterBenchmark("work", repeat)->MinTime(0.05)->Repetitions(3)->MeasureProcessCPUTime();
  BestRun best;
  benchmark::RunSpecifiedBenchmarks(&best);
  benchmark::ClearRegisteredBenchmarks();
  return best.cost;
}

Cost run_command(const std::vector<std::string>& words) {
  // GNU time reads the peak: a child's own figure would start from this process's memory.
  const std::string peak_file = (scratch() / "peak").string();
  const std::string output_file = (scratch() / "output").string();
  std::vector<std::string> line{"time", "--quiet", "--format=%M", "--output=" + peak_file};
  line.insert(line.end(), words.begin(), words.end());
  std::vector<char*> arguments;
  arguments.reserve(line.size() + 1);
  for (std::string& word : line) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  const int refusal = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  rusage usage{};
  if (refusal != 0 || wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) > 1) {
    fail(ErrorCode::io, "`{}` failed", fmt::join(words, " "));
  }
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  return {wall.count(), seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
          parse_number(trim(read_text_file(peak_file))).value_or(0) / 1024, read_text_file(output_file)};
}

Cost run_orogen(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), (executable_path().parent_path() / "orogen").string());
  return run_command(arguments);
}

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

Path scratch() {
  const Path folder = std::filesystem::temp_directory_path() / fmt::format("orogen-bench-{}", getpid());
  std::filesystem::create_directories(folder);
  return folder;
}

Path corpus() {
  const char* chosen = std::getenv("OROGEN_CORPUS");
  return chosen != nullptr ? chosen : "../shared/corpus";
}

Path openarena() {
  const std::string listing = run_command({"dpkg", "-L", "openarena-data"}).output;
  for (const std::string_view line : split(listing, '\n')) {
    if (line.ends_with("/baseoa")) return line;
  }
  return {};
}

}  // namespace orogen::bench

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape): a crash is report enough here.
  using namespace orogen::bench;
  const std::vector<std::string> chosen(words + 1, words + count);
  std::vector<std::string> names;
  for (const auto& [name, run] : benchmarks()) names.emplace_back(name);
  for (const std::string& name : chosen) {
    if (std::ranges::count(names, name) > 0) continue;
    fmt::print(stderr, "There is no benchmark {}, only: {}\n", name, fmt::join(names, " "));
    return 2;
  }
  for (const auto& [name, run] : benchmarks()) {
    if (!chosen.empty() && std::ranges::find(chosen, name) == chosen.end()) continue;
    fmt::print("{}\n", name);
    try {
      run();
    } catch (const orogen::Error& error) {
      ++missed_targets;
      fmt::print("  failed: {}\n", error.what());
    }
  }
  std::filesystem::remove_all(scratch());
  return missed_targets == 0 ? 0 : 1;
}
