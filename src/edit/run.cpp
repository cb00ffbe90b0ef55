// Runs steps, one after the other.
#include "edit/verb.h"

namespace orogen {
namespace {

MapRef run_step(const Step& step, MapRef map, EditState& state, Report& report) {
  try {
    const std::string_view only_for = step.verb->game;
    if (!only_for.empty() && (state.game == nullptr || state.game->name != only_for)) {
      fail(ErrorCode::unsupported, "{} has no {}", state.title(), step.verb->name);
    }
    StepCall call(step, std::move(map), state, report);
    return step.verb->run(call);
  } catch (const Error& error) {
    // A game knows nothing of the script, so its errors lack the place.
    const std::string place = step.place(step.column);
    const std::string_view line_alone = std::string_view(place).substr(0, place.rfind(' '));
    if (error.code() == ErrorCode::cancelled || std::string_view(error.what()).starts_with(line_alone)) throw;
    fail(error.code(), "{}: {}", place, error.what());
  }
}

}  // namespace

MapRef run_steps(MapRef map, std::span<const Step> steps, EditState& state, Report& report) {
  EditState running = state;
  for (size_t i = 0; i < steps.size(); ++i) {
    if (i > 0) report.progress("Editing", static_cast<double>(i) / static_cast<double>(steps.size()));
    map = run_step(steps[i], std::move(map), running, report);
  }
  state = std::move(running);
  return map;
}

}  // namespace orogen
