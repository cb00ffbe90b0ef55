#include "viewer/desk.h"

#include "scene/pick.h"

namespace orogen::viewer {
namespace {

Report& heard_in(Report& report, Log& log) {
  report.on_warning = [&log](const Warning& warning) { log.add(Tone::warning, warning.message); };
  return report;
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || std::strchr("_-+=./,:", c) != nullptr;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

Desk::Desk(glm::ivec2 size, OpenOptions options, const Path& preferences_path)
    : preferences(preferences_path, heard_in(report, log)),
      window(size),
      view(report),
      console(view, std::move(options)),
      navigator(view),
      workbench(console.options, preferences, log,
                [this](const OpenMap& open, const SceneRef& scene, bool is_new) { show(open, scene, is_new); }) {
  console.editing = this;
  console.copy_to_clipboard = [this](const std::string& text) { copy(text, "The surface report"); };
}

void Desk::show(const OpenMap& map, const SceneRef& scene, bool is_new) {
  // Patching changes the units under the camera, as does leaving it.
  const bool same_world = has_scene && !is_new && view.open().game == map.game;
  view.size = window.pixels();
  view.show(map, scene);
  has_scene = scene_changed = true;
  pointed.reset();
  if (workbench.formula_error.empty() && (is_new || !map.map)) formula = workbench.current().recipe.formula;
  if (!same_world) {
    navigator.reset();
    if (first_view) view.aim(*std::exchange(first_view, std::nullopt));
    warming_up = true;
  }
}

void Desk::toggle(Panel panel) {
  if (std::erase(panels, panel) == 0) panels.push_back(panel);
}

void Desk::guard(std::function<void()> action) {
  if (workbench.is_unsaved()) {
    guarded_action = std::move(action);
  } else {
    action();
  }
}

void Desk::open(const Path& map) {
  guard([this, map] { workbench.open(map); });
}

const History* Desk::history() const { return workbench.has_map() ? &*workbench.current().history : nullptr; }

void Desk::save_here() {
  if (!workbench.has_map()) {
    file_task = FileTask::export_to;
  } else if (std::filesystem::exists(workbench.file())) {
    workbench.save(workbench.file());
  } else {
    file_task = FileTask::save_as;
  }
}

void Desk::queue_commands(std::string_view text) {
  try {
    std::ranges::move(split_commands(text), std::back_inserter(commands));
  } catch (const Error& error) {
    log.add(Tone::error, error.what());
  }
}

std::optional<Pointed> Desk::pointed_at(Vec2 point) {
  if (!has_scene) return std::nullopt;
  const auto hit = pick(view.live_regions(), ray_through(view.camera, view.aspect(), point),
                        {.entities = view.settings.render.entities, .props = false, .solid_only = true});
  if (!hit) return std::nullopt;
  const Probe probe = view.probe_below(hit->position + (hit->normal + Vec3(0, 0, 1)) * water::unit_of(view.scene()));
  const bool names_it = view.scene().daylight && !probe.surface.empty();
  return Pointed{hit->position, names_it ? probe.surface : hit->part->material->name, probe.liquid};
}

std::string Desk::render_command() const {
  const PlaneRecipe& recipe = workbench.current().recipe;
  Camera camera = view.camera;
  std::string line;
  if (workbench.has_map()) {
    line = "orogen render " + shell_word(workbench.file().string());
    if (!console.options.map.empty()) line += " --map " + shell_word(console.options.map);
  } else {
    // The plane is no file, so the command first makes a Warcraft III map of it, whose cells are 128 units.
    line = recipe.heights_file.empty()
               ? fmt::format("orogen generate {} --seed {}", shell_word(recipe.formula), recipe.seed)
               : "orogen convert " + shell_word(recipe.heights_file.string());
    line += fmt::format(" --cells {}x{}", workbench.cells().width, workbench.cells().height);
    if (recipe.sea_level) line += fmt::format(" --sea-level {}", *recipe.sea_level);
    line += " -o plane.w3e && orogen render plane.w3e";
    camera.eye *= 128;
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
  SDL_SetClipboardText(text.c_str());
  log.add(Tone::notice, fmt::format("{} is on the clipboard", what));
}

}  // namespace orogen::viewer
