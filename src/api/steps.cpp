#include "orogen/steps.h"

#include "api/access.h"
#include "core/run_guards.h"
#include "core/text.h"
#include "world/contract.h"
#include "world/steps.h"

namespace orogen {

Script read_script(const Path& file) {
  InputGuard::note_input(file);
  // A script past the limit is refused when it is parsed; in UTF-16 it takes twice the bytes.
  return {decode_text(read_file_head(file, 2 * max_script_bytes + 4)), file.string()};
}

std::vector<StepHelp> step_reference() {
  std::vector<StepHelp> all;
  for (const Verb* verb : all_verbs())
    all.push_back({std::string(verb->name), verb->usage(), std::string(verb->help), std::string(verb->game)});
  return all;
}

struct History::Version {
  World world;
  uint64_t seed = 0;
  Symmetry symmetry = Symmetry::none;
  std::string steps;  // That led here from the version before, a line each.
};

History::History(World start, uint64_t seed) : versions_{std::make_shared<Version>(Version{std::move(start), seed})} {}

const World& History::world() const { return versions_[position_]->world; }

std::string_view History::symmetry() const {
  return symmetry_names.at(static_cast<size_t>(versions_[position_]->symmetry));
}

void History::run(std::span<const Script> scripts, Report& report) {
  const std::vector<Step> steps = parse_steps(scripts, all_verbs());
  if (steps.empty()) return;
  const Version& before = *versions_[position_];
  const OpenMap& open = WorldAccess::open(before.world);
  EditState state = edit_state(open.game, before.seed, open.options);
  state.symmetry = before.symmetry;
  MapRef map = with_own_errors([&] { return run_steps(open.map, steps, state, report); });

  auto after =
      std::make_shared<Version>(Version{WorldAccess::next(before.world, std::move(map)), state.seed, state.symmetry});
  for (const Step& step : steps) after->steps.append(after->steps.empty() ? "" : "\n").append(step.text);
  versions_.resize(++position_);
  versions_.push_back(std::move(after));
}

void History::run(std::string_view steps, Report& report) {
  const Script script{std::string(steps)};
  run({&script, 1}, report);
}

void History::join() {
  if (position_ < 2) fail(ErrorCode::bad_argument, "a history needs two entries to join");
  auto joined = std::make_shared<Version>(*versions_[position_]);
  joined->steps = versions_[position_ - 1]->steps + "\n" + joined->steps;
  versions_.erase(versions_.begin() + static_cast<std::ptrdiff_t>(position_));
  versions_[--position_] = std::move(joined);
}

const std::string& History::entry(size_t index) const {
  if (index >= size()) fail(ErrorCode::bad_argument, "a history of {} entries has none at {}", size(), index);
  return versions_[index + 1]->steps;
}

void History::go_to(size_t position) {
  if (position > size()) fail(ErrorCode::bad_argument, "a history of {} entries has no position {}", size(), position);
  position_ = position;
}

bool History::undo() {
  if (position_ == 0) return false;
  --position_;
  return true;
}

bool History::redo() {
  if (position_ == size()) return false;
  ++position_;
  return true;
}

std::string History::script() const {
  std::string text = fmt::format("{}{}\n", script_heading, script_version);
  if (const uint64_t seed = versions_[0]->seed; seed != 0) text += fmt::format("seed {}\n", static_cast<int64_t>(seed));
  for (size_t index = 0; index < position_; ++index) text.append(entry(index)).append("\n");
  return text;
}

}  // namespace orogen
