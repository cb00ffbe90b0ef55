// The functions of orogen/steps.h.
#include "binding.h"

namespace orogen::python {
namespace {

using KeptHistory = Guarded<History>;

KeptHistory new_history(const World& start, uint64_t seed) { return KeptHistory(History(start, seed)); }

KeptHistory copy_history(KeptHistory& kept) {
  return kept.use([](const History& history) { return KeptHistory(history); });
}

// A method with no arguments. Its result is copied before another thread gets its turn.
template <auto Method>
auto ask_history(KeptHistory& kept) {
  return kept.use(std::mem_fn(Method));
}

std::vector<std::string> history_entries(KeptHistory& kept) {
  return kept.use([](const History& history) {
    std::vector<std::string> entries(history.size());
    for (size_t i = 0; i < entries.size(); ++i) entries[i] = history.entry(i);
    return entries;
  });
}

World run_history(KeptHistory& kept, std::span<const Script> scripts, Report& report) {
  return kept.use([&](History& history) {
    history.run(scripts, report);
    return history.world();
  });
}

void move_history(KeptHistory& kept, int position) {
  if (position < 0) throw Error(ErrorCode::bad_argument, fmt::format("a history has no position {}", position));
  kept.use([&](History& history) { history.go_to(position); });
}

}  // namespace

std::vector<PyMethodDef> history_functions() {
  return {
      bound<&read_script>("read_script", {"path"}),
      bound<&step_reference>("step_reference"),
      bound<&gallery>("gallery"),
      bound<&gallery_script>("gallery_script", {"name"}),
      bound<&new_history>("new_history", {"start", "seed"}),
      bound<&copy_history>("history_copy", {"history"}),
      bound<&ask_history<&History::world>>("history_world", {"history"}),
      bound<&ask_history<&History::symmetry>>("history_symmetry", {"history"}),
      bound<&ask_history<&History::size>>("history_size", {"history"}),
      bound<&ask_history<&History::position>>("history_position", {"history"}),
      bound<&ask_history<&History::script>>("history_script", {"history"}),
      bound<&ask_history<&History::join>>("history_join", {"history"}),
      bound<&ask_history<&History::undo>>("history_undo", {"history"}),
      bound<&ask_history<&History::redo>>("history_redo", {"history"}),
      bound<&history_entries>("history_entries", {"history"}),
      bound<&run_history>("history_do", {"history", "steps"}),
      bound<&move_history>("history_go_to", {"history", "position"}),
  };
}

}  // namespace orogen::python
