#include "viewer/controls.h"

#include <imgui.h>

namespace orogen::viewer {
namespace {

constexpr float sun_degrees_per_second = 60;

bool is_over_a_panel() {
  return ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) ||
         ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

}  // namespace

bool Controls::is_typing() const {
  return ImGui::GetIO().WantTextInput || desk_.focus_formula || desk_.is_open(Panel::console);
}

std::optional<Vec2> Controls::cursor() const {
  if (turning_) return desk_.window.points() / 2.0F;
  const bool is_taken = ImGui::GetIO().WantCaptureMouse || desk_.has_dialog();
  return is_taken && !desk_.toolbox.is_dragging() ? std::nullopt : mouse_.place;
}

Pointer Controls::pointer() const { return {desk_.lens(), mouse_.place.value_or(Vec2(0)), modifiers_}; }

bool Controls::is_idle_repeat(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN || event.key.repeat == 0) return false;
  const SDL_Scancode place = event.key.keysym.scancode;
  return place != SDL_SCANCODE_LEFTBRACKET && place != SDL_SCANCODE_RIGHTBRACKET;
}

bool Controls::needs_a_frame(const SDL_Event& event) const {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) return true;
  if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat != 0) return false;
  const SDL_Keysym key = event.key.keysym;
  if (key.scancode == SDL_SCANCODE_GRAVE || key.sym == SDLK_BACKQUOTE || (key.mod & KMOD_CTRL) != 0) return true;
  if (!is_typing() && !desk_.has_dialog()) return !is_steering_key(key.scancode);
  const bool types_a_character = key.sym >= SDLK_SPACE && key.sym != SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0;
  return !types_a_character || !ImGui::GetIO().WantTextInput;
}

void Controls::handle(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN) skips_text_ = false;
  const bool console_key = event.type == SDL_TEXTINPUT && (skips_text_ || std::string_view(event.text.text) == "`");
  // Dear ImGui would take Esc to throw away what was typed.
  const bool escape_key = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
  if (!console_key && !escape_key) desk_.window.pass_to_interface(event);
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    // The backend takes the modifiers as they are now, and a slow frame may have outlasted them.
    const uint16_t held = event.key.keysym.mod;
    modifiers_ = {(held & KMOD_CTRL) != 0, (held & KMOD_SHIFT) != 0, (held & KMOD_LALT) != 0};
    ImGui::GetIO().KeyCtrl = modifiers_.control;
    ImGui::GetIO().KeyShift = modifiers_.shift;
  }
  switch (event.type) {
    case SDL_QUIT: desk_.quit(); break;
    case SDL_KEYDOWN: press(event.key); break;
    case SDL_KEYUP:
      if (held_.contains(event.key.keysym.scancode)) released_.insert(event.key.keysym.scancode);
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: click(event.button); break;
    case SDL_MOUSEMOTION: move(event.motion); break;
    case SDL_MOUSEWHEEL: roll(event.wheel.y); break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && mouse_.buttons == MouseState().buttons) mouse_.place.reset();
      break;
    case SDL_DROPFILE: desk_.drop(Window::take_dropped_path(event.drop)); break;
    case trackpad_event: swipe(event.mgesture); break;
    default: break;
  }
}

void Controls::move(const SDL_MouseMotionEvent& motion) {
  if (turning_) return desk_.navigator.turn({motion.xrel, motion.yrel});
  const Vec2 place(motion.x, motion.y);
  if (panning_ && mouse_.place) desk_.navigator.pan(place - *mouse_.place);
  mouse_.place = place;
  // Every point of a stroke counts, however many come within one frame.
  if (desk_.toolbox.is_dragging()) desk_.toolbox.move(pointer());
}

void Controls::roll(int notches) {
  if (!desk_.has_scene || !cursor()) return;
  if (modifiers_.control) return desk_.toolbox.resize(notches);
  if (modifiers_.shift && desk_.toolbox.tool().id != ToolId::go) return desk_.toolbox.strengthen(notches);
  desk_.navigator.zoom(static_cast<float>(notches));
}

void Controls::swipe(const SDL_MultiGestureEvent& fingers) {
  if (!desk_.has_scene || !cursor()) return;
  const Vec2 slid(fingers.x, fingers.y);
  if (fingers.dDist != 0) {
    desk_.navigator.zoom(fingers.dDist);
  } else if (modifiers_.shift) {
    desk_.navigator.pan(slid);
  } else {
    desk_.navigator.orbit(slid);
  }
}

void Controls::click(const SDL_MouseButtonEvent& button) {
  const bool down = button.state == SDL_PRESSED;
  if (button.button > SDL_BUTTON_RIGHT) return;
  mouse_.buttons.at(button.button == SDL_BUTTON_LEFT ? 0 : button.button == SDL_BUTTON_RIGHT ? 1 : 2) = down;
  if (!turning_) mouse_.place = {button.x, button.y};
  if (down && (!desk_.has_scene || desk_.has_dialog() || is_over_a_panel())) return;
  const bool was_typing = ImGui::GetIO().WantTextInput;
  desk_.leave_field |= down;
  if (button.button == SDL_BUTTON_RIGHT) {
    turning_ = down;
    desk_.window.capture_mouse(down);
  } else if (button.button == SDL_BUTTON_MIDDLE) {
    panning_ = down;
  } else if (!down) {
    desk_.toolbox.release();
  } else if (desk_.toolbox.tool().id != ToolId::go || modifiers_.alt) {
    desk_.toolbox.press(pointer());
  } else if (const auto ground = was_typing ? std::nullopt : desk_.pointed_at(pointer().pixel)) {
    desk_.navigator.go_to(ground->position);
  }
}

float Controls::axis(SDL_Scancode more, SDL_Scancode less) const {
  return (held_.contains(more) ? 1.0F : 0.0F) - (held_.contains(less) ? 1.0F : 0.0F);
}

bool Controls::step(float seconds) {
  if (!desk_.has_scene) return false;
  if (is_typing() || desk_.has_dialog()) held_.clear();
  if (released_.empty()) slow_ = modifiers_.shift;
  const Vec3 way(axis(SDL_SCANCODE_W, SDL_SCANCODE_S), axis(SDL_SCANCODE_A, SDL_SCANCODE_D),
                 axis(SDL_SCANCODE_SPACE, SDL_SCANCODE_C));
  const Vec2 sun(axis(SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT), axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN));
  for (const SDL_Scancode key : released_) held_.erase(key);
  released_.clear();
  RenderSettings& render = desk_.view.settings.render;
  if (sun.x != 0) render.sun_yaw = std::remainder(render.sun_yaw + sun.x * sun_degrees_per_second * seconds, 360.0F);
  render.sun_pitch = std::clamp(render.sun_pitch + sun.y * sun_degrees_per_second * seconds, -90.0F, 90.0F);
  const bool glides = desk_.navigator.step({way, slow_}, seconds);
  cursor() && !turning_ ? desk_.toolbox.move(pointer()) : desk_.toolbox.leave();
  return glides || way != Vec3(0) || sun != Vec2(0);
}

}  // namespace orogen::viewer
