// What each key does.
#include "viewer/controls.h"

namespace orogen::viewer {
namespace {

constexpr int resize_cells = 8;

}  // namespace

std::span<const KeyHelp> key_help() {
  static constexpr std::array table{
      KeyHelp{nullptr, "Moving"},
      KeyHelp{"W A S D", "Move; slower with Shift"},
      KeyHelp{"Space, C", "Up and down; jump when walking"},
      KeyHelp{"Right button", "Turn"},
      KeyHelp{"Middle button", "Drag the ground"},
      KeyHelp{"Wheel", "Closer and farther"},
      KeyHelp{"Two fingers", "In a browser: orbit; with Shift, drag; pinch to zoom"},
      KeyHelp{"Ctrl+Shift+C", "Reset the camera"},
      KeyHelp{"F, T", "Walk or fly; top view"},
      KeyHelp{"N, Shift+N", "Next and previous spawn or town"},
      KeyHelp{nullptr, "Tools"},
      KeyHelp{"Left button", "Use the tool; with Ctrl, in reverse"},
      KeyHelp{"Alt+click", "Take up a surface or an object"},
      KeyHelp{"[ ], Ctrl+wheel", "Size of the brush, the objects or the plane"},
      KeyHelp{"Shift+[ ] or wheel", "Strength; the plane's other side"},
      KeyHelp{"R, Shift+R", "Turn objects, or what is pasted"},
      KeyHelp{"E", "Mirror what is pasted"},
      KeyHelp{"Tab", "Fold the tool's settings away"},
      KeyHelp{"Delete", "Remove the selected objects"},
      KeyHelp{"Ctrl+C, Ctrl+V", "Copy and paste a region"},
      KeyHelp{"Ctrl+Z, Ctrl+Y", "Undo and redo"},
      KeyHelp{"Enter", "Edit the formula, then evaluate it"},
      KeyHelp{nullptr, "Looking"},
      KeyHelp{"G, L", "Grid; lighting"},
      KeyHelp{"Arrows, Shift+L", "Turn and reset the light"},
      KeyHelp{"X", "Throw a stone"},
      KeyHelp{nullptr, "Window"},
      KeyHelp{"Ctrl+N, O, S, E", "New (in a browser, Alt+N), open, save, export"},
      KeyHelp{"F1, F2, F3", "Keys, settings, functions"},
      KeyHelp{"F4, F5, F6", "History, check, minimap"},
      KeyHelp{"`", "Console"},
      KeyHelp{"F11", "Full screen"},
      KeyHelp{"Esc", "Close a panel or put the tool down; else quit"},
  };
  return table;
}

bool is_steering_key(SDL_Scancode place) {
  constexpr std::array keys{SDL_SCANCODE_W,     SDL_SCANCODE_A,    SDL_SCANCODE_S,    SDL_SCANCODE_D,
                            SDL_SCANCODE_C,     SDL_SCANCODE_UP,   SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT,
                            SDL_SCANCODE_RIGHT, SDL_SCANCODE_SPACE};
  return std::ranges::find(keys, place) != keys.end();
}

char letter_of(const SDL_Keysym& key) {
  if (key.sym >= SDLK_a && key.sym <= SDLK_z) return static_cast<char>('A' + (key.sym - SDLK_a));
  if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0)
    return "1234567890"[key.scancode - SDL_SCANCODE_1];
  const bool is_foreign = key.sym > SDLK_DELETE || key.sym == SDLK_UNKNOWN;
  const bool has_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  return is_foreign && has_letter ? static_cast<char>('A' + (key.scancode - SDL_SCANCODE_A)) : '\0';
}

void Controls::escape() {
  Workbench& work = desk_.workbench;
  if (desk_.file_task != FileTask::none) {
    desk_.choose_file(FileTask::none);
  } else if (desk_.guarded_action) {
    desk_.guarded_action = nullptr;
  } else if (work.asks_to_overwrite()) {
    work.confirm_overwrite(false);
  } else if (work.is_patching()) {
    work.confirm_patch(false);
  } else if (!desk_.recoverable.empty()) {
    desk_.recoverable.clear();
  } else if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || (is_typing() && !desk_.is_open(Panel::console))) {
    desk_.leave_field = true;
  } else if (desk_.shows_start) {
    desk_.shows_start = false;
  } else if (desk_.is_open(Panel::console)) {
    desk_.toggle(Panel::console);
  } else if (work.jobs.busy() && work.jobs.is_slow()) {
    work.jobs.cancel();
  } else if (desk_.toolbox.put_down()) {
    desk_.shows_formula = work.has_preview();
  } else if (!desk_.panels.empty()) {
    desk_.panels.pop_back();
  } else if (!std::exchange(desk_.shows_formula, false) || !work.has_map()) {
    desk_.quit();
  }
}

void Controls::press_with_control(char letter, bool shift) {
  Workbench& work = desk_.workbench;
  if (letter == 'N') desk_.shows_start = true;
  if (letter == 'O') desk_.choose_file(FileTask::open);
  if (letter == 'E') desk_.choose_file(FileTask::export_to);
  if (letter == 'S') shift&& work.has_map() ? desk_.choose_file(FileTask::save_as) : desk_.save_here();
  if (letter == 'C' && shift) desk_.navigator.reset();
  if (is_typing() || desk_.toolbox.is_dragging()) return;
  if (letter == 'Z' && !shift) work.undo();
  if (letter == 'Y' || (letter == 'Z' && shift)) work.redo();
  if (letter == 'C' && !shift) desk_.toolbox.copy();
  if (letter == 'V') desk_.toolbox.paste();
}

void Controls::press_plain(const SDL_KeyboardEvent& key, bool shift) {
  const SDL_Scancode place = key.keysym.scancode;
  Toolbox& toolbox = desk_.toolbox;
  if (is_steering_key(place)) {
    held_.insert(place);
    released_.erase(place);
    slow_ = shift;
    return;
  }
  if (place == SDL_SCANCODE_LEFTBRACKET || place == SDL_SCANCODE_RIGHTBRACKET) {
    const int way = place == SDL_SCANCODE_LEFTBRACKET ? -1 : 1;
    shift ? toolbox.strengthen(way) : toolbox.resize(way);
    desk_.workbench.resize_plane(shift ? 0 : way * resize_cells, shift ? way * resize_cells : 0);
    return;
  }
  const SDL_Keycode code = key.keysym.sym;
  if (code == SDLK_RETURN || code == SDLK_KP_ENTER) desk_.focus_formula = desk_.shows_formula = true;
  if (code == SDLK_TAB) desk_.folds_tool = !desk_.folds_tool;
  if (code == SDLK_DELETE || code == SDLK_BACKSPACE) toolbox.remove_selected();
  const char letter = letter_of(key.keysym);
  RenderSettings& render = desk_.view.settings.render;
  if (letter == 'G') render.grid = !render.grid;
  if (letter == 'L' && !shift) render.lighting = !render.lighting;
  if (letter == 'L' && shift) render.sun_yaw = render.sun_pitch = 0;
  if (letter == 'F') desk_.navigator.toggle_walking();
  if (letter == 'T') desk_.navigator.toggle_top();
  if (letter == 'N') desk_.navigator.visit_next(shift ? -1 : 1);
  if (letter == 'X') desk_.queue_commands("water throw");
  if (letter == 'R') toolbox.turn(1, shift);
  if (letter == 'E') toolbox.mirror();
  if (const auto tool = std::ranges::find(tools(), letter, &Tool::key); tool != tools().end())
    desk_.pick_tool(tool->id);
}

void Controls::press(const SDL_KeyboardEvent& key) {
  const bool shift = modifiers_.shift;
  const SDL_Keycode code = key.keysym.sym;
  if (code == SDLK_ESCAPE) return escape();
  if (code == SDLK_F11) desk_.window.toggle_full_screen();
  if (desk_.shows_start && modifiers_.control && letter_of(key.keysym) == 'O') desk_.choose_file(FileTask::open);
  if (desk_.has_dialog() || !desk_.has_scene) return;
  constexpr std::array panels{Panel::keys, Panel::settings, Panel::reference, Panel::history, Panel::check};
  if (code >= SDLK_F1 && code <= SDLK_F5) desk_.toggle(panels.at(code - SDLK_F1));
  if (code == SDLK_F6) desk_.shows_minimap = !desk_.shows_minimap;
  // Some layouts have the formula language's ^ where others have the backquote.
  const bool in_formula = is_typing() && !desk_.is_open(Panel::console);
  if (!shift && (code == SDLK_BACKQUOTE || (key.keysym.scancode == SDL_SCANCODE_GRAVE && !in_formula))) {
    desk_.toggle(Panel::console);
    skips_text_ = true;
  }
  // No page may have Ctrl+N.
  if (desk_.page && modifiers_.alt && letter_of(key.keysym) == 'N') desk_.shows_start = true;
  if (modifiers_.control) return press_with_control(letter_of(key.keysym), shift);
  if (!is_typing() && (key.keysym.mod & (KMOD_LALT | KMOD_GUI)) == 0) press_plain(key, shift);
}

}  // namespace orogen::viewer
