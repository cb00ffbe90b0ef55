// Running one command: warnings, progress, output and the exit status.
#include <chrono>

#include "cli/command.h"
#include "cli/pasted_flags.h"
#include "core/fail.h"
#include "core/run_guards.h"
#include "core/text.h"
#include "core/warning_kinds.h"
#include "orogen/world.h"
#include "platform/console.h"
#include "platform/desktop.h"
#include "platform/process.h"
#include "platform/system.h"

namespace orogen::cli {
namespace {

using platform::print_to;

// Standard error: warnings, and under them one line of progress when it is a terminal and the work is slow.
class Messages {
 public:
  explicit Messages(Report& report) : report_(report) {
    if (platform::is_terminal(stderr))
      report.on_progress = [this](std::string_view task, double done) { show(task, done); };
  }

  // A window stays open for hours, so its warnings cannot wait for the end.
  void warn_at_once() {
    report_.on_warning = [this](const Warning& warning) { say("warning", warning.message); };
    has_warned_ = true;
  }
  // One line for each kind.
  void warn() {
    if (std::exchange(has_warned_, true)) return;
    for (const WarningKind& kind : warnings_by_kind(report_.warnings()))
      say("warning", kind.line("--json lists them all"));
  }
  void say(std::string_view kind, std::string_view message) {
    clear();
    print_to(stderr, fmt::format("orogen: {}: {}\n", kind, printable(message)));
  }
  void clear() {
    if (std::exchange(shown_, false)) print_to(stderr, "\r\x1b[K");
  }

 private:
  using Clock = std::chrono::steady_clock;

  void show(std::string_view task, double done) {
    if (Clock::now() < next_) return;
    next_ = Clock::now() + std::chrono::milliseconds(100);
    shown_ = true;
    print_to(stderr, fmt::format("\r\x1b[K{} {:3.0f}%", printable(task), done * 100));
  }

  Report& report_;
  bool has_warned_ = false;
  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(400);
  bool shown_ = false;
};

Outcome failure(Messages& messages, ErrorCode code, std::string_view message) {
  messages.warn();
  messages.say("error", message);
  if constexpr (platform::is_windows) platform::show_if_unprintable(message);
  return {Value::object({{"error", Value::object({{"code", to_string(code)}, {"message", message}})}}), "", 2};
}

}  // namespace

int run_program(std::vector<std::string> words, Outcome (*instead)(const Arguments&, Report&)) {
  platform::survive_file_size_limit();
  words = with_plain_flags(words);
  const auto end_of_flags = std::ranges::find(words, "--");
  const bool json = std::find(words.begin(), end_of_flags, "--json") != end_of_flags;
  Report report;
  Messages messages(report);
  if (instead != nullptr) messages.warn_at_once();
  // The viewer lives long, and asks for itself before it ends or writes over anything.
  std::optional<InputGuard> inputs;
  std::optional<InterruptionGuard> interruption;
  if (instead == nullptr) inputs.emplace();
  if (instead == nullptr) interruption.emplace(report);
  Outcome outcome;
  try {
    const Invocation invocation = parse_command_line(std::move(words));
    if (invocation.command == nullptr) {
      outcome = {Value::object({{"text", invocation.message}}), invocation.message};
    } else {
      if (const auto threads = invocation.arguments.integer("--threads", 0, 4096))
        set_max_threads(static_cast<int>(*threads));
      outcome = (instead != nullptr ? instead : invocation.command->run)(invocation.arguments, report);
    }
  } catch (const Error& error) {
    outcome = failure(messages, error.code(), error.what());
  } catch (const std::bad_alloc&) {
    outcome = failure(messages, ErrorCode::limit, "the machine has too little memory for this");
  } catch (const std::exception& error) {
    outcome = failure(messages, ErrorCode::io, error.what());
  }
  messages.warn();
  messages.clear();
  if (json) {
    Value warnings = Value::array();
    for (const Warning& warning : report.warnings())
      warnings.push(Value::object({{"code", warning.code}, {"message", warning.message}}));
    outcome.text = outcome.json.set("warnings", std::move(warnings)).to_json(platform::is_terminal(stdout)) + "\n";
  }
  if (print_to(stdout, outcome.text ? *outcome.text : outcome.json.to_text())) return outcome.status;
  return failure(messages, ErrorCode::io, fmt::format("standard output: {}", std::strerror(errno))).status;
}

}  // namespace orogen::cli
