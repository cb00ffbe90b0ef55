#include "viewer/controls.h"

#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

namespace orogen::viewer {
namespace {

constexpr int resize_cells = 8;
constexpr float sun_degrees_per_second = 60;

Vec2 picture_point(ImVec2 position) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return {position.x / size.x * 2 - 1, 1 - position.y / size.y * 2};
}

}  // namespace

std::span<const KeyHelp> key_help() {
  static constexpr std::array table{
      KeyHelp{"W A S D", "Move; slower with Shift"},
      KeyHelp{"Space, C", "Up and down; jump when walking"},
      KeyHelp{"Right mouse button", "Turn"},
      KeyHelp{"Left click", "Go to that ground"},
      KeyHelp{"Wheel", "Closer and farther"},
      KeyHelp{"Ctrl+Shift+C", "Reset the camera"},
      KeyHelp{"F", "Walk or fly"},
      KeyHelp{"T", "Top view"},
      KeyHelp{"N, Shift+N", "Next and previous spawn or town"},
      KeyHelp{"X", "Throw a stone"},
      KeyHelp{"Enter", "Edit the formula, then evaluate it"},
      KeyHelp{"[ ]", "The plane's width; with Shift, its height"},
      KeyHelp{"G", "Grid"},
      KeyHelp{"L", "Lighting"},
      KeyHelp{"Arrows, Shift+L", "Turn and reset the light"},
      KeyHelp{"Ctrl+Z, Ctrl+Y", "Undo and redo"},
      KeyHelp{"Ctrl+O, S, E", "Open, save and export"},
      KeyHelp{"`", "Console"},
      KeyHelp{"F1, F2, F3", "Keys, settings and the function reference"},
      KeyHelp{"F11", "Full screen"},
      KeyHelp{"Esc", "Close a panel, else quit"},
  };
  return table;
}

bool Controls::is_typing() const {
  return ImGui::GetIO().WantTextInput || desk_.focus_formula || desk_.is_open(Panel::console);
}

bool Controls::has_dialog() const {
  return desk_.guarded_action || desk_.file_task != FileTask::none || desk_.workbench.is_patching();
}

std::optional<Vec2> Controls::cursor() const {
  const ImGuiIO& io = ImGui::GetIO();
  if (turning_) return Vec2(0);
  return io.WantCaptureMouse || !ImGui::IsMousePosValid() ? std::nullopt : std::optional(picture_point(io.MousePos));
}

void Controls::handle(const SDL_Event& event) {
  const bool console_key = event.type == SDL_TEXTINPUT && std::string_view(event.text.text) == "`";
  // Dear ImGui would take Esc to throw away what was typed.
  const bool escape_key = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
  if (!console_key && !escape_key) ImGui_ImplSDL2_ProcessEvent(&event);
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    // The backend takes the modifiers as they are now, and a slow frame may have outlasted them.
    ImGui::GetIO().KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
    ImGui::GetIO().KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
  }
  switch (event.type) {
    case SDL_QUIT: desk_.guard([this] { desk_.console.quitting = true; }); break;
    case SDL_KEYDOWN: press(event.key); break;
    case SDL_KEYUP:
      if (held_.contains(event.key.keysym.scancode)) released_.insert(event.key.keysym.scancode);
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: click(event.button); break;
    case SDL_MOUSEMOTION:
      if (turning_) desk_.navigator.turn({event.motion.xrel, event.motion.yrel});
      break;
    case SDL_MOUSEWHEEL:
      if (desk_.has_scene && cursor()) desk_.navigator.zoom(static_cast<float>(event.wheel.y));
      break;
    case SDL_DROPFILE: {
      const Path path = event.drop.file;
      SDL_free(event.drop.file);
      const auto drop = [this, path] { desk_.workbench.drop(path); };
      // The plane's formula stays in the history, and a folder only adds data.
      std::error_code unreadable;
      const bool replaces_map =
          desk_.workbench.has_map() && (!std::filesystem::is_directory(path, unreadable) || looks_like_map(path));

      replaces_map ? desk_.guard(drop) : drop();
      break;
    }
    default: break;
  }
}

void Controls::click(const SDL_MouseButtonEvent& button) {
  const bool down = button.state == SDL_PRESSED;
  if (down && (!desk_.has_scene || has_dialog() ||
               ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) ||
               ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)))
    return;
  if (button.button == SDL_BUTTON_RIGHT) {
    turning_ = down;
    desk_.leave_field |= down;
    SDL_SetRelativeMouseMode(down ? SDL_TRUE : SDL_FALSE);
  } else if (button.button == SDL_BUTTON_LEFT && down && !ImGui::GetIO().WantTextInput) {
    const ImVec2 position(static_cast<float>(button.x), static_cast<float>(button.y));
    if (const auto ground = desk_.pointed_at(picture_point(position))) desk_.navigator.go_to(ground->position);
  }
}

void Controls::escape() {
  if (desk_.guarded_action) {
    desk_.guarded_action = nullptr;
  } else if (desk_.file_task != FileTask::none) {
    desk_.file_task = FileTask::none;
  } else if (desk_.workbench.is_patching()) {
    desk_.workbench.confirm_patch(false);
  } else if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || (is_typing() && !desk_.is_open(Panel::console))) {
    desk_.leave_field = true;
  } else if (!desk_.panels.empty()) {
    desk_.panels.pop_back();
  } else {
    desk_.guard([this] { desk_.console.quitting = true; });
  }
}

void Controls::press_with_control(SDL_Keycode key, bool shift) {
  if (key == SDLK_o) desk_.file_task = FileTask::open;
  if (key == SDLK_e) desk_.file_task = FileTask::export_to;
  if (key == SDLK_s && shift && desk_.workbench.has_map()) {
    desk_.file_task = FileTask::save_as;
  } else if (key == SDLK_s) {
    desk_.save_here();
  }
  if (key == SDLK_c && shift) desk_.navigator.reset();
  if (is_typing()) return;
  if (key == SDLK_z && !shift) desk_.workbench.undo();
  if (key == SDLK_y || (key == SDLK_z && shift)) desk_.workbench.redo();
}

void Controls::press(const SDL_KeyboardEvent& key) {
  const bool shift = (key.keysym.mod & KMOD_SHIFT) != 0;
  const SDL_Keycode code = key.keysym.sym;
  const SDL_Scancode place = key.keysym.scancode;
  if (key.repeat == 0) {
    if (code == SDLK_ESCAPE) escape();
    if (code == SDLK_F11) desk_.window.toggle_full_screen();
    if (code == SDLK_F1) desk_.toggle(Panel::keys);
    if (code == SDLK_F2) desk_.toggle(Panel::settings);
    if (code == SDLK_F3) desk_.toggle(Panel::reference);
  }
  if (has_dialog() || !desk_.has_scene) return;
  // Some layouts have the formula language's ^ where others have the backquote.
  const bool in_formula = is_typing() && !desk_.is_open(Panel::console);
  if (key.repeat == 0 && !shift && (code == SDLK_BACKQUOTE || (place == SDL_SCANCODE_GRAVE && !in_formula)))
    desk_.toggle(Panel::console);
  if ((key.keysym.mod & KMOD_CTRL) != 0) press_with_control(code, shift);
  if (is_typing() || (key.keysym.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) != 0) return;

  held_.insert(place);
  released_.erase(place);
  slow_ = shift;
  if (place == SDL_SCANCODE_LEFTBRACKET || place == SDL_SCANCODE_RIGHTBRACKET) {
    const int change = place == SDL_SCANCODE_LEFTBRACKET ? -resize_cells : resize_cells;
    desk_.workbench.resize_plane(shift ? 0 : change, shift ? change : 0);
  }
  if (key.repeat != 0) return;
  RenderSettings& render = desk_.view.settings.render;
  if (code == SDLK_RETURN || code == SDLK_KP_ENTER) desk_.focus_formula = true;
  if (code == SDLK_g) render.grid = !render.grid;
  if (code == SDLK_l && !shift) render.lighting = !render.lighting;
  if (code == SDLK_l && shift) render.sun_yaw = render.sun_pitch = 0;
  if (code == SDLK_f) desk_.navigator.toggle_walking();
  if (code == SDLK_t) desk_.navigator.toggle_top();
  if (code == SDLK_n) desk_.navigator.visit_next(shift ? -1 : 1);
  if (code == SDLK_x) desk_.queue_commands("water throw");
}

float Controls::axis(SDL_Scancode more, SDL_Scancode less) const {
  return (held_.contains(more) ? 1.0F : 0.0F) - (held_.contains(less) ? 1.0F : 0.0F);
}

bool Controls::step(float seconds) {
  if (!desk_.has_scene) return false;
  if (is_typing() || has_dialog()) held_.clear();
  if (released_.empty()) slow_ = (SDL_GetModState() & KMOD_SHIFT) != 0;
  const Vec3 way(axis(SDL_SCANCODE_W, SDL_SCANCODE_S), axis(SDL_SCANCODE_A, SDL_SCANCODE_D),
                 axis(SDL_SCANCODE_SPACE, SDL_SCANCODE_C));
  const Vec2 sun(axis(SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT), axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN));
  for (const SDL_Scancode key : released_) held_.erase(key);
  released_.clear();
  RenderSettings& render = desk_.view.settings.render;
  if (sun.x != 0) render.sun_yaw = std::remainder(render.sun_yaw + sun.x * sun_degrees_per_second * seconds, 360.0F);
  render.sun_pitch = std::clamp(render.sun_pitch + sun.y * sun_degrees_per_second * seconds, -90.0F, 90.0F);
  return desk_.navigator.step({way, slow_}, seconds) || way != Vec3(0) || sun != Vec2(0);
}

}  // namespace orogen::viewer
