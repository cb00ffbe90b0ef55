// orogen-view, which `orogen view` starts with its own arguments.
#include "cli/command.h"
#include "platform/console.h"
#include "platform/desktop.h"
#include "viewer/viewer.h"

namespace orogen::viewer {
namespace {

cli::Outcome run_window(const cli::Arguments& arguments, Report& report) {
  cli::Outcome outcome{Value::object(), ""};
  Value printed = Value::array();
  Launch launch{arguments.operands.empty() ? "" : arguments.operands[0], arguments.open_options(),
                arguments.render_options(), arguments.all("--exec")};
  launch.scripts = arguments.scripts();
  launch.seed = arguments.seed();
  launch.shows_start = launch.map.empty() && launch.commands.empty();
  if (launch.map.empty() && !launch.scripts.empty()) fail(ErrorCode::bad_argument, "--do and --script need a MAP");
  launch.echo = [&](const LogLine& line) {
    if (line.tone >= Tone::warning) {
      report.warn("viewer", line.text);
    } else if (arguments.has("--json")) {
      printed.push(line.text);
    } else {
      platform::print_to(stdout, line.text + "\n");
    }
  };
  Viewer viewer(std::move(launch));
  while (viewer.step()) {
  }
  outcome.json.set("console", std::move(printed));
  return outcome;
}

}  // namespace
}  // namespace orogen::viewer

int main(int count, char** words) {
  if constexpr (orogen::platform::is_windows) orogen::platform::join_parent_console();
  std::vector<std::string> line = orogen::platform::program_arguments(count, words);
  line.insert(line.begin(), "view");
  return orogen::cli::run_program(std::move(line), orogen::viewer::run_window);
}
