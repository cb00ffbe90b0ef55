#include "console/edit_commands.h"

#include "core/output.h"
#include "core/text.h"

namespace orogen {
namespace {

const History& history_of(const Console& console) {
  const History* history = console.editing->history();
  if (history == nullptr) fail(ErrorCode::unsupported, "steps need a map; open one, or export this land and open that");
  return *history;
}

}  // namespace

void run_step(Console& console, std::string_view line) {
  std::ignore = history_of(console);
  console.editing->change([step = std::string(line)](History& history, Report& report) { history.run(step, report); });
}

Value undo_step(Console& console, Words /*words*/) {
  if (history_of(console).position() == 0) fail(ErrorCode::bad_argument, "there is nothing to undo");
  console.editing->change([](History& history, Report&) { history.undo(); });
  return {};
}

Value redo_step(Console& console, Words /*words*/) {
  const History& now = history_of(console);
  if (now.position() == now.size()) fail(ErrorCode::bad_argument, "there is nothing to redo");
  console.editing->change([](History& history, Report&) { history.redo(); });
  return {};
}

Value show_history(Console& console, Words words) {
  const std::string script = history_of(console).script();
  if (words.empty()) return trim(script);
  refuse_to_overwrite(history_of(console).world().files(), words[0]);
  write_file(words[0], script);
  return Value::object({{"history", words[0]}});
}

Value save_world(Console& console, Words words) {
  const std::vector<Path> files = history_of(console).world().files();
  if (words.empty() && files.empty())
    fail(ErrorCode::bad_argument, "the map has no file of its own; give one: save FILE");
  console.editing->save(words.empty() ? std::nullopt : std::optional<Path>(words[0]));
  return {};
}

}  // namespace orogen
