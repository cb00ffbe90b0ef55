#include "console/edit_commands.h"

#include <chrono>

#include "api/access.h"
#include "core/output.h"
#include "core/text.h"
#include "scene/prepared_scene.h"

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

Value time_step(Console& console, Words words) {
  const History& start = history_of(console);
  const int times = words.size() < 2 ? 5 : floor_within(number_in(words[1]), 1, 10'000);
  Report unheard;
  const auto map_of = [](const History& history) { return WorldAccess::open(history.world()).map; };
  const SceneRef before = map_of(start)->scene(unheard);
  const Box everywhere{Vec3(-infinity), Vec3(infinity)};
  std::vector<double> milliseconds;
  for (int time = 0; time < times; ++time) {
    History history = start;
    const auto began = std::chrono::steady_clock::now();
    history.run(words[0], unheard);
    std::ignore = prepared_scene(map_of(history)->scene_after(*before, unheard), *before, everywhere, unheard);
    milliseconds.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count());
  }
  std::ranges::sort(milliseconds);
  return Value::object({{"median_ms", milliseconds[milliseconds.size() / 2]}});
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
