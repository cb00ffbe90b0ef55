#include "viewer/viewer.h"

#include <epoxy/gl.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "scene/pick.h"

namespace orogen::viewer {
namespace {

using namespace std::chrono_literals;

// Dear ImGui sees keys and buttons only as they stand at each frame, so one that goes down ends the frame's events.
bool needs_a_frame(const SDL_Event& event) {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) return true;
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return false;
  const SDL_Keysym key = event.key.keysym;
  return key.sym < SDLK_SPACE || key.sym >= SDLK_DELETE || key.sym == SDLK_BACKQUOTE || (key.mod & KMOD_CTRL) != 0 ||
         !ImGui::GetIO().WantTextInput;
}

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
  for (const std::string& line : launch.commands) desk.queue_commands(line);
  launch.map.empty() ? desk.workbench.start_plane()
                     : desk.workbench.open(launch.map, std::move(launch.scripts), launch.seed);
}

bool Viewer::is_settled() const {
  return desk.has_scene && !desk.workbench.jobs.busy() && !desk.warming_up && !desk.view.is_loading() &&
         !desk.scene_changed && desk.commands.empty() && events_.empty() && interface_frames_ == 0 && !moving_;
}

bool Viewer::take_events(std::chrono::milliseconds patience) {
  SDL_Event event;
  if (events_.empty() && patience > 0ms && SDL_WaitEventTimeout(&event, static_cast<int>(patience.count())) != 0)
    events_.push_back(event);
  while (SDL_PollEvent(&event) != 0) events_.push_back(event);
  const bool any = !events_.empty();
  // A field that is about to take the keyboard must have it before more is typed.
  if (desk.focus_formula && interface_frames_ > 0) return false;
  for (bool first = true; !events_.empty(); first = false) {
    event = events_.front();
    if (needs_a_frame(event) && !first) break;
    events_.pop_front();
    controls_.handle(event);
    if (needs_a_frame(event)) break;
  }
  return any;
}

void Viewer::run_commands() {
  while (!desk.commands.empty() && desk.has_scene && !desk.workbench.jobs.busy() && !desk.warming_up &&
         !desk.guarded_action && !desk.console.quitting) {
    const TypedCommand command = std::move(desk.commands.front());
    desk.commands.pop_front();
    try {
      const ConsoleResult result = desk.console.run(command.text);
      if (!result.value.is_null()) desk.log.add(Tone::plain, result.text);
    } catch (const std::exception& error) {
      desk.log.add(Tone::error, error.what());
    }
    desk.scene_changed = true;
  }
}

bool Viewer::draw_scene(float seconds) {
  MapView& view = desk.view;
  if (!desk.has_scene) return false;
  view.size = desk.window.pixels();
  if (desk.warming_up) desk.warming_up = !view.warm_up(40ms);
  if (desk.warming_up) return false;
  const bool stirs = !view.water().is_still();
  const bool animated = stirs || (view.settings.animate && view.renderer().stats().animated);
  const std::tuple state(view.camera, view.settings, view.size);
  // What was typed is worth more than one more frame of waves.
  if (state == drawn_ && !desk.scene_changed && !view.is_loading() && (!animated || !events_.empty())) return false;
  if (view.settings.animate || stirs) view.seconds += seconds;
  view.draw_live();
  drawn_ = state;
  desk.scene_changed = false;
  ++scenes_drawn_;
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
  desk.window.begin_interface(desk.view.settings.interface_scale);
  if (std::exchange(desk.leave_field, false)) {
    desk.focus_formula = false;
    ImGui::ClearActiveID();
    ImGui::ClosePopupsExceptModals();
  }
  draw_menu_bar(desk);
  formula_panel_.draw(desk);
  console_panel_.draw(desk);
  draw_side_panel(desk);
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
  desk.preferences.save(desk.report);
}

bool Viewer::step(std::chrono::milliseconds patience) {
  Workbench& work = desk.workbench;
  const bool animated = desk.has_scene && (!desk.view.water().is_still() ||
                                           (desk.view.settings.animate && desk.view.renderer().stats().animated));
  const bool lively = interface_frames_ > 0 || moving_ ||
                      (!desk.commands.empty() && !work.jobs.busy() && !desk.guarded_action) || desk.warming_up ||
                      animated || (desk.has_scene && desk.view.is_loading());
  const bool blinks = notices_ || ImGui::GetIO().WantTextInput;
  const auto wait = lively ? 0ms : work.jobs.busy() ? 4ms : blinks ? 300ms : patience;
  if (take_events(std::min(wait, patience))) interface_frames_ = 3;
  const auto now = Clock::now();
  const float elapsed = std::chrono::duration<float>(now - std::exchange(last_step_, now)).count();
  const float seconds = lively ? std::min(elapsed, 0.25F) : 1.0F / 60;

  if (work.jobs.poll()) {
    interface_frames_ = 3;
    if (!desk.has_scene && !work.jobs.busy() && std::exchange(opening_, false)) work.start_plane();
    if (desk.has_scene) keep_preferences();
  }
  moving_ = controls_.step(seconds);
  run_commands();
  if (desk.log.collect()) interface_frames_ = 3;
  for (; lines_echoed_ < desk.log.total(); ++lines_echoed_) {
    const size_t from_end = desk.log.total() - lines_echoed_;
    if (echo_ && from_end <= desk.log.lines().size()) echo_(desk.log.lines()[desk.log.lines().size() - from_end]);
  }
  if (desk.console.quitting) {
    keep_preferences();
    return false;
  }

  const Camera before = std::get<Camera>(drawn_);
  const bool changed = desk.scene_changed;
  const bool drew = draw_scene(seconds);
  if (drew || interface_frames_ > 0 || blinks || desk.warming_up || (work.jobs.busy() && work.jobs.is_slow())) {
    look_under_cursor(drew && (changed || before != desk.view.camera));
    desk.view.renderer().present(desk.window.pixels(), scenes_drawn_ > 0 && !desk.warming_up);
    draw_interface();
    desk.window.swap();
    interface_frames_ = std::max(interface_frames_ - 1, 0);
    if (drew) desk.frame_seconds = std::chrono::duration<float>(Clock::now() - now).count();
    const std::string name = work.has_map() ? work.file().filename().string() : "Formula plane";
    desk.window.set_title(fmt::format("{}{} - Orogen", name, work.is_unsaved() ? " *" : ""));
  }
  if (kept_settings_ != desk.view.settings && !moving_ && !ImGui::IsAnyItemActive()) keep_preferences();
  return true;
}

}  // namespace orogen::viewer
