// The window as a page's canvas. Its worker has made the WebGL context current.
#include "viewer/window.h"

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include "viewer/controls.h"
#include "viewer/web/canvas.h"

namespace orogen::viewer {
namespace {

void name_keys(ImGuiIO& io) {
  constexpr std::array<std::pair<ImGuiKey, SDL_Scancode>, 22> places{{
      {ImGuiKey_Tab, SDL_SCANCODE_TAB},
      {ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
      {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
      {ImGuiKey_UpArrow, SDL_SCANCODE_UP},
      {ImGuiKey_DownArrow, SDL_SCANCODE_DOWN},
      {ImGuiKey_PageUp, SDL_SCANCODE_PAGEUP},
      {ImGuiKey_PageDown, SDL_SCANCODE_PAGEDOWN},
      {ImGuiKey_Home, SDL_SCANCODE_HOME},
      {ImGuiKey_End, SDL_SCANCODE_END},
      {ImGuiKey_Insert, SDL_SCANCODE_INSERT},
      {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
      {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
      {ImGuiKey_Space, SDL_SCANCODE_SPACE},
      {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
      {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
      {ImGuiKey_KeyPadEnter, SDL_SCANCODE_KP_ENTER},
      {ImGuiKey_A, SDL_SCANCODE_A},
      {ImGuiKey_C, SDL_SCANCODE_C},
      {ImGuiKey_V, SDL_SCANCODE_V},
      {ImGuiKey_X, SDL_SCANCODE_X},
      {ImGuiKey_Y, SDL_SCANCODE_Y},
      {ImGuiKey_Z, SDL_SCANCODE_Z},
  }};
  for (const auto& [key, place] : places) io.KeyMap[key] = place;
}

// A letter counts as the one that is written on its key, so that Ctrl+Z undoes in any layout.
int interface_key(const SDL_Keysym& key) {
  const char letter = letter_of(key);
  return letter >= 'A' ? SDL_SCANCODE_A + (letter - 'A') : key.scancode;
}

// As a style sheet calls it.
const char* cursor_name() {
  if (canvas().captures_mouse) return "none";
  switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput: return "text";
    case ImGuiMouseCursor_Hand: return "pointer";
    default: return "default";
  }
}

}  // namespace

struct Window::System {
  std::chrono::steady_clock::time_point last_frame = std::chrono::steady_clock::now();
  std::string cursor;
};

Window::Window(glm::ivec2 /*size*/) : system_(std::make_unique<System>()) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ClipboardUserData = this;
  io.GetClipboardTextFn = [](void*) { return canvas().clipboard.c_str(); };
  io.SetClipboardTextFn = [](void* window, const char* text) { static_cast<Window*>(window)->set_clipboard(text); };
  name_keys(io);
  ImGui_ImplOpenGL3_Init("#version 300 es");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

// A worker hears nothing while it waits, so the waiting is done between the steps.
void Window::take_events(std::deque<SDL_Event>& events, std::chrono::milliseconds /*patience*/) {
  std::ranges::copy(std::exchange(canvas().events, {}), std::back_inserter(events));
}

void Window::pass_to_interface(const SDL_Event& event) {
  constexpr float points_per_notch = 80;  // So that a panel follows the fingers.
  ImGuiIO& io = ImGui::GetIO();
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: io.KeysDown[interface_key(event.key.keysym)] = event.type == SDL_KEYDOWN; break;
    case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event.text.text); break;
    case SDL_MOUSEWHEEL: io.MouseWheel += static_cast<float>(event.wheel.y); break;
    case trackpad_event: io.MouseWheel += event.mgesture.y / points_per_notch; break;
    default: break;
  }
}

// Files come as a message of their own, and never as this event.
Path Window::take_dropped_path(const SDL_DropEvent& drop) { return drop.file; }

void Window::begin_system_frame() {
  const auto now = std::chrono::steady_clock::now();
  const Vec2 density = Vec2(pixels()) / points();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {points().x, points().y};
  io.DisplayFramebufferScale = {density.x, density.y};
  // A browser's clock is coarse, and no frame may take no time.
  io.DeltaTime = std::max(std::chrono::duration<float>(now - std::exchange(system_->last_frame, now)).count(), 1e-4F);
}

void Window::swap() {
  canvas().has_drawn = true;
  if (std::exchange(system_->cursor, cursor_name()) != cursor_name())
    canvas().send("cursor", Value::object({{"name", system_->cursor}}));
}

float Window::seconds_behind() const { return canvas().seconds_behind; }

// A page's points follow the display and the browser's zoom already.
float Window::display_scale() const { return 1; }

void Window::set_title(const std::string& title) { canvas().title = title; }

void Window::set_clipboard(const std::string& text) {
  canvas().clipboard = text;
  canvas().send("copy", Value::object({{"text", text}}));
}

void Window::capture_mouse(bool captures) { canvas().captures_mouse = captures; }

void Window::toggle_full_screen() { canvas().send("toggleFullScreen"); }

bool Window::is_full_screen() const { return canvas().is_full_screen; }

Vec2 Window::points() const { return canvas().points; }

glm::ivec2 Window::pixels() const { return canvas().pixels; }

}  // namespace orogen::viewer
