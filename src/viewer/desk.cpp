#include "viewer/desk.h"

#include "core/text.h"
#include "editor/shell_words.h"
#include "scene/pick.h"
#include "world/catalog.h"

namespace orogen::viewer {
namespace {

Report& heard_in(Report& report, Log& log) {
  report.on_warning = [&log](const Warning& warning) { log.warn(warning); };
  return report;
}

Path work_folder_beside(const Path& preferences) {
  return preferences.empty() ? fs::temp_directory_path() / "orogen-work" : preferences.parent_path() / "work";
}

}  // namespace

Path Page::download_path(const Path& name) { return fs::absolute(("/" / name).lexically_normal().relative_path()); }

Desk::Desk(glm::ivec2 size, OpenOptions options, const Path& preferences_path)
    : preferences(preferences_path, heard_in(report, log)),
      window(size),
      view(report),
      console(view, std::move(options)),
      navigator(view),
      workbench(console.options, preferences, log, work_folder_beside(preferences_path),
                [this](const Shown& shown, bool is_new) { show(shown, is_new); }),
      recoverable(abandoned_journals(workbench.keeper().folder(), report)) {
  console.editing = this;
  console.copy_to_clipboard = [this](const std::string& text) { copy(text, "The surface report"); };
  console.pick_tool = [this](Words words) { toolbox.pick_typed(words); };
}

void Desk::show(const Shown& shown, bool is_new) {
  const bool was_shown = std::exchange(has_scene, true);
  const bool same_game = was_shown && view.open().game == shown.open.game;
  const float old_north = was_shown ? view.scene().north_yaw : 0;
  view.size = window.pixels();
  view.show(shown.open, shown.scene);
  scene_changed = true;
  pointed.reset();

  const GridFrame frame = shown.frame();
  const GridFrame old_frame = std::exchange(shown_frame_, frame);
  const GridSize old_cells = std::exchange(shown_cells_, shown.cells);
  if (is_new || !was_shown) {
    navigator.reset();
    if (first_view) view.aim(*std::exchange(first_view, std::nullopt));
    warming_up = !workbench.is_sketch();
    shows_formula = false;
  } else if (!same_game) {
    // The same land in other units: the camera stays over the same part of it.
    Camera& camera = view.camera;
    const double ratio = static_cast<double>(shown.cells.width) / old_cells.width;
    const double scale = ratio * frame.cell_size / old_frame.cell_size;
    const DVec2 offset = old_frame.to_cell(Vec2(camera.eye)) - Extent::of(old_cells).middle();
    camera.eye = DVec3(frame.to_world(Extent::of(shown.cells).middle() + offset * ratio), camera.eye.z * scale);
    camera.yaw += view.scene().north_yaw - old_north;
    camera.ortho_width *= static_cast<float>(scale);
  }

  // Undo brings an older formula back, but what has been typed since the newest must stay.
  const Version& version = workbench.current();
  if (workbench.is_sketch() || !workbench.formula_error.empty()) return;
  const bool is_older = version.serial <= formula_serial_;
  formula_serial_ = std::max(formula_serial_, version.serial);
  if (is_new || (!version.history && (is_older || !ImGui::GetIO().WantTextInput))) formula = version.recipe.formula;
}

bool Desk::has_dialog() const {
  return guarded_action || file_task != FileTask::none || workbench.is_patching() || workbench.asks_to_overwrite() ||
         shows_start || !recoverable.empty();
}

void Desk::toggle(Panel panel) {
  if (std::erase(panels, panel) > 0) return;
  // The others share the right side.
  if (panel != Panel::console) std::erase_if(panels, [](Panel other) { return other != Panel::console; });
  panels.push_back(panel);
}

void Desk::guard(std::function<void()> action) {
  toolbox.release();
  if (workbench.is_unsaved()) {
    guarded_action = std::move(action);
  } else {
    action();
  }
}

void Desk::open(const Path& map) {
  guard([this, map] {
    shows_start = false;
    workbench.open(map);
  });
}

void Desk::drop(const Path& path) {
  const auto take = [this, path] {
    shows_start = false;
    workbench.drop(path);
  };
  // The plane's formula stays in the history, and a folder only adds data.
  std::error_code unreadable;
  const bool replaces_map = workbench.has_map() && (!fs::is_directory(path, unreadable) || looks_like_map(path));
  replaces_map ? guard(take) : take();
}

const History* Desk::history() const { return workbench.has_map() ? &*workbench.current().history : nullptr; }

void Desk::reload() {
  if (history() != nullptr && history()->size() == 0) workbench.reload();
}

void Desk::quit() {
  if (page) return;
  guard([this] { console.quitting = true; });
}

void Desk::choose_file(FileTask task, std::function<void()> then) {
  if (page && task == FileTask::open) return page->ask_for_files(false);
  file_task = task;
  after_file = std::move(then);
}

void Desk::save_here(std::function<void()> then) {
  toolbox.release();
  std::error_code unreadable;
  if (page && workbench.has_map() && !workbench.file().empty()) {
    workbench.save(Page::download_path(name_to_save_as()), std::move(then));
  } else if (workbench.has_map() && fs::exists(workbench.file(), unreadable)) {
    workbench.save(workbench.file(), std::move(then));
  } else {
    choose_file(workbench.has_map() ? FileTask::save_as : FileTask::export_to, std::move(then));
  }
}

void Desk::save(const std::optional<Path>& path) {
  if (!path && workbench.file().empty()) fail(ErrorCode::bad_argument, "the map has no file yet; give one: save FILE");
  if (page) return workbench.save(Page::download_path(path.value_or(name_to_save_as())));
  workbench.save(path.value_or(workbench.file()));
}

Path Desk::name_to_save_as() const {
  const Path& file = workbench.file();
  const Game& game = *workbench.shown().open.game;
  Path usual = usual_map_path(game, file.empty() ? "land" : file.stem().string());
  // A map of many files goes in the folders that its game looks in.
  if (file.empty() || extension_of(file) == ".wdt" || !fs::exists(file)) return usual;
  return file.filename() == usual.filename() && usual.has_parent_path()
             ? file.parent_path().filename() / file.filename()
             : file.filename();
}

void Desk::pick_tool(ToolId id) {
  toolbox.pick(id);
  if (toolbox.tool().id != id || workbench.has_preview()) return;
  shows_formula = id == ToolId::formula;
  if (shows_formula && trim(formula).empty()) formula = "size = 6.0;\nz + 0.5*ridged(x/size, y/size, 3)";
}

void Desk::queue_commands(std::string_view text, bool is_typed) {
  try {
    for (TypedCommand& command : split_commands(text)) commands.push_back({std::move(command.text), is_typed});
  } catch (const Error& error) {
    log.add(Tone::error, error.what());
  }
}

Lens Desk::lens() const { return {view.camera, window.points()}; }

std::optional<Pointed> Desk::pointed_at(Vec2 pixel) {
  if (!has_scene) return std::nullopt;
  const auto hit = pick(view.live_regions(), lens().ray(pixel),
                        {.entities = view.settings.render.entities, .props = false, .solid_only = true});
  if (!hit) return std::nullopt;
  Probe probe = view.probe_below(hit->position + (hit->normal + Vec3(0, 0, 1)) * water::unit_of(view.scene()));
  // A sea's floor may be drawn lower than it is.
  if (!probe.height && view.open().map) probe = view.open().map->probe(Vec2(hit->position), std::nullopt, report);
  const Game* game = view.open().game;
  const std::string surface =
      !view.scene().daylight || game == nullptr ? hit->part->material->name : surface_title(*game, probe.surface);
  return Pointed{hit->position, surface, probe.liquid};
}

std::string Desk::render_command() const {
  const PlaneRecipe& recipe = workbench.current().recipe;
  Camera camera = view.camera;
  std::string line;
  if (workbench.has_map()) {
    line = "orogen render " + shell_word(workbench.file().string());
    if (!console.options.map.empty()) line += " --map " + shell_word(console.options.map);
  } else {
    // The plane is no file, so the command first makes a map of it. A cell of Warcraft III has 128 units.
    const std::string map = recipe.game != nullptr ? usual_map_path(*recipe.game, "plane").string() : "plane.w3e";
    line = recipe.heights_file.empty()
               ? fmt::format("orogen generate {} --seed {}", shell_word(recipe.formula), recipe.seed)
               : "orogen convert " + shell_word(recipe.heights_file.string());
    const GridSize cells = recipe.heights_file.empty() ? recipe.cells : workbench.cells();
    line += fmt::format(" --cells {}x{}", cells.width, cells.height);
    if (recipe.sea_level) line += fmt::format(" --sea-level {}", *recipe.sea_level);
    if (!recipe.tileset.empty()) line += " --tileset " + recipe.tileset;
    for (const std::string_view step : split_lines(trim(recipe.steps))) {
      if (!step.empty()) line += " --do " + shell_word(std::string(step));
    }
    // Only a new line parts commands in both cmd and PowerShell 5.
    line += fmt::format(" -o {0}{1}orogen render {0}", map, platform::is_windows ? "\n" : " && ");
    if (recipe.game == nullptr) camera.eye *= 128;
  }
  for (const Path& data : console.options.data) line += " --data " + shell_word(data.string());
  line += camera.ortho_width > 0 ? " --top"
                                 : fmt::format(" --eye {},{},{} --yaw {} --pitch {} --fov {}", camera.eye.x,
                                               camera.eye.y, camera.eye.z, camera.yaw, camera.pitch, camera.fov);
  line += fmt::format(" --size {}x{} --time {:.3f}", view.size.x, view.size.y, view.seconds);
  for (const Variable& variable : variables()) {
    const Value value = variable.value(view.settings);
    if (value == variable.default_value() || !variable.name.starts_with("r_")) continue;
    line += " --set " +
            shell_word(fmt::format("{}={}", variable.name, value.text().empty() ? value.to_json() : value.text()));
  }
  return line + " -o view.png";
}

void Desk::copy(const std::string& text, std::string_view what) {
  window.set_clipboard(text);
  log.add(Tone::notice, fmt::format("{} is on the clipboard", what));
}

}  // namespace orogen::viewer
