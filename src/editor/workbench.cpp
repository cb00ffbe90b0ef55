// Versions, their scenes, and steps.
#include "editor/workbench.h"

#include "api/access.h"
#include "scene/prepared_scene.h"
#include "world/catalog.h"

namespace orogen::editor {
namespace {

// A tool's steps were never typed, so their line and column say nothing.
std::string without_place(std::string_view message) {
  const size_t end = message.find(": ");
  return std::string(message.starts_with("line ") && end != std::string_view::npos ? message.substr(end + 2) : message);
}

void run_for_tool(History& history, const std::string& steps, bool is_stroke, Log& log, Report& report) {
  report.on_warning = [&log, is_stroke](const Warning& warning) {
    // Most strokes pass over some ground where there is nothing to do.
    if (!is_stroke || warning.code != "no_effect") log.warn({warning.code, without_place(warning.message)});
  };
  try {
    history.run(steps, report);
  } catch (const Error& error) {
    throw Error(error.code(), without_place(error.what()));
  }
}

// The window's thread can rebuild that much itself, keeping most of each region.
bool differs_little(const Map& map, const Map& older, Report& report) {
  constexpr double most_cells = 160 * 160;
  if (map.cells() != older.cells()) return false;
  double cells = 0;
  for (const Extent& extent : map.changed_since(older, report)) cells += extent.size().x * extent.size().y;
  return cells <= most_cells;
}

}  // namespace

OpenMap Version::open() const { return history ? WorldAccess::open(history->world()) : OpenMap(); }

Workbench::Workbench(OpenOptions& options, Preferences& preferences, Log& log, const Path& folder, Show show)
    : options_(options), preferences_(preferences), log_(log), show_(std::move(show)), keeper_(folder), jobs(log) {
  jobs.before_each = [this] { loaded_ = in_view; };
}

bool Workbench::is_unsaved() const {
  if (jobs.has(Jobs::Kind::edits)) return true;
  return has_map() ? current().open().map != saved_map_ : current().serial != saved_serial_;
}

bool Workbench::can_undo() const { return preview_ || (has_map() ? current().history->position() > 0 : at_ > 0); }

bool Workbench::can_redo() const {
  if (preview_) return false;
  return has_map() ? current().history->position() < current().history->size() : at_ + 1 < versions_.size();
}

bool Workbench::poll(std::chrono::milliseconds patience) {
  if (!jobs.poll(patience)) return false;
  // What a sketch stood for was cancelled, or has failed.
  if (sketching_ && !sliding_ && !jobs.busy() && shown_.scene) {
    sketching_ = false;
    on_screen_ = shown_.scene;
    show_(shown_, false);
  }
  if (!drawing_) keep_journal();
  return true;
}

void Workbench::keep_journal() {
  const Version& version = versions_[at_];
  try {
    keeper_.record(version.history && version.open().map != saved_map_ ? &*version.history : nullptr);
  } catch (const Error& error) {
    if (std::exchange(journal_failed_, true)) return;
    log_.warn({"journal_unwritten", fmt::format("{}; unsaved work would not survive a crash", error.what())});
  }
}

Shown Workbench::shown_of(const OpenMap& open, bool is_new, Report& report) const {
  const Map& map = *open.map;
  const bool goes_on = !is_new && on_screen_ && shown_.open.map;
  SceneRef scene = goes_on ? map.scene_after(unprepared(*on_screen_), report) : map.scene(report);
  const Box& bounds = scene->info().bounds;
  const Vec2 heights = Vec2(bounds.min.z, bounds.max.z) / static_cast<float>(map.frame().cell_size);
  if (goes_on && scene->info().streaming_tile_size > 0 && !differs_little(map, *shown_.open.map, report)) {
    scene = prepared_scene(std::move(scene), *on_screen_, loaded_, report);
  } else {
    scene = prepared_scene(std::move(scene), goes_on ? on_screen_.get() : nullptr, report);
  }
  return {open, std::move(scene), map.cells(), heights};
}

Workbench::Finish Workbench::prepare(Version version, Step step, const Finish& then, Report& report) {
  Shown shown;
  if (version.history) {
    shown = shown_of(version.open(), step == Step::first, report);
  } else if (const Game* game = version.recipe.game) {
    const auto files = std::make_shared<const TemporaryFolder>();
    const Path path = files->path / usual_map_path(*game, "land");
    write_land(version.recipe, path, report);
    shown = shown_of(open_map(path, {.data = options_.data}, report), true, report);
    shown.files = files;
  } else {
    const Plane plane = bare_land(version.recipe, false, report);
    shown = {{}, prepared_scene(plane.scene, nullptr, report), plane.cells, {plane.min, plane.max}};
  }
  return [=, this, version = std::move(version)] {
    adopt(version, step);
    const Shown older = std::exchange(shown_, shown);  // Its files must outlast its drawing.
    on_screen_ = shown.scene;
    sketching_ = false;
    if (then) then();
    show_(shown_, step == Step::first || step == Step::reframed);
  };
}

void Workbench::build(std::string title, Step step, std::function<Version(Report&)> make, Finish then) {
  jobs.add(Jobs::Kind::shows, std::move(title),
           [this, step, make = std::move(make), then = std::move(then)](Report& report) {
             return prepare(make(report), step, then, report);
           });
}

void Workbench::adopt(Version version, Step step) {
  preview_.reset();
  patching_ = false;
  if (step == Step::revisit) {
    at_ = std::min<size_t>(std::ranges::find(versions_, version.serial, &Version::serial) - versions_.begin(),
                           versions_.size() - 1);
    return;
  }
  version.serial = ++serials_;
  if (step == Step::preview) {
    preview_ = std::move(version);
    return;
  }
  if (step == Step::first) {
    ++works_;
    saved_serial_ = version.serial;
    file_.clear();
    formula_error.clear();
  }
  versions_.resize(step == Step::first || version.history ? 0 : at_ + 1);
  at_ = versions_.size();
  versions_.push_back(std::move(version));
}

// Jobs run one at a time, and only their ends change the versions, so a job may read them when its turn comes.
void Workbench::change(std::string title, Editing::Change change) {
  apply_preview();
  jobs.add(Jobs::Kind::edits, std::move(title), [this, change = std::move(change)](Report& report) -> Finish {
    Version version = versions_[at_];
    if (!version.history) return [] {};
    change(*version.history, report);
    version.gesture = 0;
    return prepare(std::move(version), Step::next, {}, report);
  });
}

void Workbench::run(std::string title, MakeSteps make) {
  change(std::move(title), [this, make = std::move(make)](History& history, Report& report) {
    run_for_tool(history, make(history, report), false, log_, report);
  });
}

void Workbench::run(std::string title, std::string steps) {
  run(std::move(title), [steps = std::move(steps)](const History&, Report&) { return steps; });
}

void Workbench::draw(std::string steps, Drawn how) {
  apply_preview();
  drawing_ = true;
  jobs.add(Jobs::Kind::edits, "Drawing",
           [this, how, gesture = gesture_, steps = std::move(steps)](Report& report) -> Finish {
             Version version = versions_[at_];
             if (!version.history || failed_gesture_ == gesture) return [] {};
             History& history = *version.history;
             const bool goes_on = std::exchange(version.gesture, gesture) == gesture;
             if (goes_on && how == Drawn::replaces) history.undo();
             // A stroke's mistake is told once, and ends it.
             if (how == Drawn::follows) failed_gesture_ = gesture;
             run_for_tool(history, steps, true, log_, report);
             failed_gesture_ = 0;
             if (goes_on && how == Drawn::follows) history.join();
             return prepare(std::move(version), Step::next, {}, report);
           });
}

void Workbench::end_gesture() {
  ++gesture_;
  if (std::exchange(drawing_, false) && !jobs.busy()) keep_journal();
}

void Workbench::go_to(size_t position) {
  change("Going through the history",
         [position](History& history, Report&) { history.go_to(std::min(position, history.size())); });
}

void Workbench::undo() {
  if (has_map() && !preview_) {
    change("Undoing", [](History& history, Report&) { history.undo(); });
    return;
  }
  if (!can_undo()) return;
  const Version earlier = versions_[preview_ ? at_ : at_ - 1];
  wanted_ = earlier.recipe;
  build("Undoing", Step::revisit, [earlier](Report&) { return Version(earlier); });
}

void Workbench::redo() {
  if (has_map() && !preview_) {
    change("Redoing", [](History& history, Report&) { history.redo(); });
    return;
  }
  if (!can_redo()) return;
  wanted_ = versions_[at_ + 1].recipe;
  build("Redoing", Step::revisit, [later = versions_[at_ + 1]](Report&) { return later; });
}

}  // namespace orogen::editor
