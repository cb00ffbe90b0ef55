#include "viewer/viewer.h"

#include <imgui.h>
#include <imgui_internal.h>

#include "render/gl.h"
#include "scene/pick.h"

namespace orogen::viewer {
namespace {

using namespace std::chrono_literals;

}  // namespace

Viewer::Viewer(Launch launch)
    : desk({launch.picture.width, launch.picture.height}, launch.open, launch.preferences),
      echo_(std::move(launch.echo)) {
  desk.preferences.apply(desk.view.settings, desk.report);
  for (const std::string& setting : launch.picture.settings) apply_setting(desk.view.settings, setting, desk.report);
  kept_settings_ = desk.view.settings;
  desk.view.seconds = launch.picture.time;
  desk.first_view = launch.picture.view;
  desk.console.time_frames = [this](int count) { return time_frames(count); };
  desk.shows_start = launch.shows_start;
  for (const std::string& line : launch.commands) desk.queue_commands(line);
  if (!launch.opens_work) return;
  launch.map.empty() ? desk.workbench.start_plane()
                     : desk.workbench.open(launch.map, std::move(launch.scripts), launch.seed);
}

bool Viewer::is_settled() const {
  return desk.has_scene && !desk.workbench.jobs.busy() && !desk.warming_up && !desk.view.is_loading() &&
         !desk.scene_changed && desk.commands.empty() && events_.empty() && interface_frames_ == 0 && !moving_ &&
         !is_hurried_ && !desk.thumbnails.jobs.busy() && !desk.checks.busy() && !desk.listings.busy();
}

bool Viewer::take_events(std::chrono::milliseconds patience) {
  desk.window.take_events(events_, patience);
  // A held key counts from its press to its release. Its repeats would only pile up behind a slow frame.
  std::erase_if(events_, Controls::is_idle_repeat);
  const bool any = !events_.empty();
  // A field that is about to take the keyboard must have it before more is typed.
  if (desk.focus_formula && interface_frames_ > 0) return false;
  for (bool first = true; !events_.empty(); first = false) {
    const SDL_Event event = events_.front();
    const bool needs_a_frame = controls_.needs_a_frame(event);
    if (needs_a_frame && !first) break;
    events_.pop_front();
    controls_.handle(event);
    if (needs_a_frame) break;
  }
  return any;
}

bool Viewer::has_due_commands() const {
  return !desk.commands.empty() && desk.has_scene && !desk.workbench.jobs.busy() && !desk.warming_up &&
         !desk.guarded_action && !desk.workbench.asks_to_overwrite() && !desk.console.quitting;
}

void Viewer::run_commands() {
  while (has_due_commands()) {
    const QueuedCommand command = std::move(desk.commands.front());
    desk.commands.pop_front();
    try {
      const ConsoleResult result = desk.console.run(command.text);
      if (!result.value.is_null()) desk.log.add(Tone::plain, result.text);
    } catch (const std::exception& error) {
      desk.log.add(Tone::error, error.what());
    }
    if (command.is_typed && std::exchange(desk.console.quitting, false)) desk.quit();
    desk.scene_changed = true;
  }
}

bool Viewer::is_animated() {
  MapView& view = desk.view;
  if (!desk.has_scene) return false;
  // Where a frame is slow, the cursor and the panels are worth more than waves.
  if (pace_.is_slow() && (desk.has_dialog() || Clock::now() - last_input_ < 2s)) return !view.water().is_still();
  return !view.water().is_still() || (view.settings.animate && view.renderer().stats().animated);
}

bool Viewer::draw_scene(float seconds) {
  MapView& view = desk.view;
  if (!desk.has_scene) return false;
  view.size = desk.window.pixels();
  if (desk.warming_up) desk.warming_up = !view.warm_up(40ms);
  if (desk.warming_up) return false;
  const auto start = Clock::now();
  const std::tuple state(view.camera, view.settings, view.size);
  const bool differs = state != drawn_ || desk.scene_changed || view.is_loading();
  const bool is_handled = desk.toolbox.is_dragging() || ImGui::IsAnyItemActive() || controls_.is_steering();
  if (differs && scenes_drawn_ > 0 && (is_handled || view.camera != std::get<Camera>(drawn_))) last_motion_ = start;
  const bool is_busy = start - last_motion_ < std::chrono::duration<float>(Pace::rest) || desk.toolbox.is_dragging();
  // What was typed is worth more than one more frame of waves.
  if (!differs && (!events_.empty() || (is_hurried_ ? is_busy : !is_animated()))) return false;

  if (view.settings.animate || !view.water().is_still()) view.seconds += seconds;
  is_hurried_ = pace_.is_slow() && is_busy;
  const Settings own = std::exchange(view.settings, is_hurried_ ? pace_.hurried(view.settings) : view.settings);
  // These two are worked out afresh for the whole map at each edit.
  std::string& overlay = view.settings.render.overlay;
  if (is_hurried_ && desk.toolbox.is_dragging() && (overlay == "pathing" || overlay == "flow")) overlay = "none";
  view.draw_live();
  view.settings = own;
  drawn_ = state;
  desk.scene_changed = false;
  ++scenes_drawn_;
  const float reach = view.scene().streaming_tile_size * static_cast<float>(view.settings.streaming.radius + 1);
  desk.workbench.in_view = Box{view.camera.eye, view.camera.eye}.grown(reach);
  return true;
}

void Viewer::look_under_cursor(bool scene_moved) {
  const std::optional<Vec2> cursor = controls_.cursor();
  if (std::exchange(cursor_, cursor) != cursor || scene_moved)
    desk.pointed = cursor ? desk.pointed_at(*cursor) : std::nullopt;
  if (!desk.console.aiming || !scene_moved) return;
  const auto hit = pick(desk.view.live_regions(), ray_through(desk.view.camera, desk.view.aspect(), Vec2(0)),
                        {.entities = desk.view.settings.render.entities});
  desk.aimed = hit ? hit->part->material->name : "";
}

void Viewer::draw_interface() {
  desk.window.begin_interface(desk.view.settings.interface_scale, controls_.mouse());
  if (std::exchange(desk.leave_field, false)) {
    desk.focus_formula = false;
    ImGui::ClearActiveID();
    ImGui::ClosePopupsExceptModals();
  }
  draw_top_bar(desk);
  if (desk.has_scene && !desk.shows_start) {
    const float beside_tools = tool_card_.draw(desk, draw_tool_rail(desk));
    formula_panel_.draw(desk, beside_tools);
    draw_side_panel(desk, check_panel_);
    minimap_.draw(desk);
  }
  console_panel_.draw(desk);
  start_screen_.draw(desk);
  notices_ = draw_overlays(desk);
  draw_status_line(desk);
  dialogs_.draw(desk);
  desk.window.end_interface();
}

Value Viewer::time_frames(int count) {
  std::array<Clock::duration, 2> spent{};
  for (int frame = 0; frame < count; ++frame) {
    const auto start = Clock::now();
    desk.view.draw_live();
    desk.view.renderer().present(desk.window.pixels());
    glFinish();
    const auto middle = Clock::now();
    draw_interface();
    glFinish();
    spent[1] += Clock::now() - middle;
    desk.window.swap();
    spent[0] += middle - start;
  }
  const auto each = [&](Clock::duration all) { return std::chrono::duration<double, std::milli>(all).count() / count; };
  return Value::object({{"scene_ms", each(spent[0])}, {"interface_ms", each(spent[1])}});
}

void Viewer::keep_preferences() {
  desk.preferences.note_changes(std::exchange(kept_settings_, desk.view.settings), desk.view.settings);
  kept_files_ = desk.preferences.recent_files;
  kept_formulas_ = desk.preferences.formulas;
  desk.preferences.save(desk.report);
}

std::chrono::milliseconds Viewer::idle_time(std::chrono::milliseconds patience) {
  const bool lively = !events_.empty() || interface_frames_ > 0 || moving_ || has_due_commands() || desk.warming_up ||
                      is_animated() || (desk.has_scene && (desk.view.is_loading() || desk.scene_changed));
  if (lively) return 0ms;
  if (desk.workbench.jobs.busy()) return std::min(patience, 4ms);
  if (is_hurried_ || desk.thumbnails.jobs.busy() || desk.checks.busy() || desk.listings.busy())
    return std::min(patience, 20ms);
  const bool waves_wait = pace_.is_slow() && desk.view.settings.animate && Clock::now() - last_input_ < 3s;
  return notices_ || ImGui::GetIO().WantTextInput || waves_wait ? std::min(patience, 300ms) : patience;
}

void Viewer::take_finished_work() {
  Workbench& work = desk.workbench;
  desk.toolbox.brush.formula = desk.formula;
  desk.toolbox.update();
  // A dab takes far less than a frame, so it is worth waiting for.
  const bool is_drawing = desk.toolbox.is_dragging();
  if (work.poll(is_drawing ? 8ms : 0ms)) {
    interface_frames_ = 3;
    desk.toolbox.update();
    if (!desk.has_scene && !work.jobs.busy() && std::exchange(opening_, false)) {
      work.start_plane();
      desk.shows_start = desk.commands.empty();
    }
  }
  for (Jobs* jobs : {&desk.thumbnails.jobs, &desk.checks, &desk.listings}) {
    if (jobs->poll()) interface_frames_ = std::max(interface_frames_, 2);
  }
}

void Viewer::echo_log() {
  if (desk.log.collect()) interface_frames_ = 3;
  for (; lines_echoed_ < desk.log.total(); ++lines_echoed_) {
    const size_t from_end = desk.log.total() - lines_echoed_;
    if (echo_ && from_end <= desk.log.lines().size()) echo_(desk.log.lines()[desk.log.lines().size() - from_end]);
  }
}

bool Viewer::step(std::chrono::milliseconds patience) {
  Workbench& work = desk.workbench;
  if (const auto frame = std::exchange(last_frame_, std::nullopt)) {
    desk.frame_seconds = std::chrono::duration<float>(*frame).count() + desk.window.seconds_behind();
    pace_.drew(desk.frame_seconds, is_hurried_);
  }
  const auto wait = idle_time(patience);
  if (take_events(wait)) {
    interface_frames_ = 3;
    last_input_ = Clock::now();
  }
  const auto now = Clock::now();
  const float elapsed = std::chrono::duration<float>(now - std::exchange(last_step_, now)).count();
  const float seconds = wait == 0ms ? std::min(elapsed, 0.25F) : 1.0F / 60;

  moving_ = controls_.step(seconds);
  take_finished_work();
  run_commands();
  echo_log();
  if (desk.console.quitting && !work.jobs.has(Jobs::Kind::writes)) {
    keep_preferences();
    work.close();
    return false;
  }

  const Camera before = std::get<Camera>(drawn_);
  const bool changed = desk.scene_changed;
  const auto start = Clock::now();
  const bool drew = draw_scene(seconds);
  const bool blinks = notices_ || ImGui::GetIO().WantTextInput || (work.jobs.busy() && work.jobs.is_slow());
  if (drew || interface_frames_ > 0 || desk.warming_up || (blinks && now - last_interface_ > 80ms)) {
    look_under_cursor(drew && (changed || before != desk.view.camera));
    desk.view.renderer().present(desk.window.pixels(), scenes_drawn_ > 0 && !desk.warming_up);
    draw_interface();
    desk.window.swap();
    last_interface_ = Clock::now();
    interface_frames_ = std::max(interface_frames_ - 1, 0);
    if (drew) last_frame_ = last_interface_ - start;
    const std::string name = !work.has_map()       ? "Formula plane"
                             : work.file().empty() ? "New map"
                                                   : work.file().filename().string();
    desk.window.set_title(fmt::format("{}{} - Orogen", name, work.is_unsaved() ? " *" : ""));
  }
  const bool is_at_rest = !moving_ && !ImGui::IsAnyItemActive() && !work.jobs.busy();
  const bool has_news = kept_settings_ != desk.view.settings || kept_files_ != desk.preferences.recent_files ||
                        kept_formulas_ != desk.preferences.formulas;
  if (is_at_rest && has_news) keep_preferences();
  return true;
}

}  // namespace orogen::viewer
