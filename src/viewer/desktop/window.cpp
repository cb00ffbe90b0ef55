// The window through SDL.
#include "viewer/window.h"

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include "core/fail.h"

namespace orogen::viewer {
namespace {

[[noreturn]] void fail_to_open(std::string_view cause) {
  fail(ErrorCode::graphics, "no window can be opened ({}); `orogen render MAP -o OUT.png` needs no display", cause);
}

[[noreturn]] void fail_for_want_of_driver() {
  fail(ErrorCode::graphics,
       "Orogen's editor needs OpenGL 3.3, and no graphics driver offers it. Install the one from your graphics card's "
       "maker. The commands that draw no picture work without it.");
}

// Windows would leave its title bar off the screen, as on a laptop whose display is scaled.
void keep_on_screen(SDL_Window* window, glm::ivec2 size) {
  constexpr int title_bar = 32;  // Points.
  SDL_Rect usable{};
  if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &usable) != 0) return;
  if (size.x <= usable.w && size.y + 2 * title_bar <= usable.h) return;
  SDL_SetWindowSize(window, std::min(size.x, usable.w * 9 / 10), std::min(size.y, usable.h * 8 / 10));
  SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
  SDL_MaximizeWindow(window);
}

}  // namespace

struct Window::System {
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window{nullptr, SDL_DestroyWindow};
  SDL_GLContext context = nullptr;
  bool is_full_screen = false;
};

Window::Window(glm::ivec2 size) : system_(std::make_unique<System>()) {
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");  // Sizes are then points there too, on each display by its own scale.
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) fail_to_open(SDL_GetError());
  if (const std::string_view driver = SDL_GetCurrentVideoDriver(); driver == "offscreen" || driver == "dummy")
    fail_to_open("there is no display");
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  system_->window.reset(SDL_CreateWindow("Orogen", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (system_->window) system_->context = SDL_GL_CreateContext(system_->window.get());
  if (system_->context == nullptr && platform::is_windows) fail_for_want_of_driver();
  if (system_->context == nullptr) fail_to_open(SDL_GetError());
  if (platform::is_windows) keep_on_screen(system_->window.get(), size);
  SDL_GL_SetSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(system_->window.get(), system_->context);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(system_->context);
  system_->window.reset();
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void Window::take_events(std::deque<SDL_Event>& events, std::chrono::milliseconds patience) {
  SDL_Event event;
  const bool waits = events.empty() && patience.count() > 0;
  if (waits && SDL_WaitEventTimeout(&event, static_cast<int>(patience.count())) != 0) events.push_back(event);
  while (SDL_PollEvent(&event) != 0) events.push_back(event);
}

void Window::pass_to_interface(const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); }

Path Window::take_dropped_path(const SDL_DropEvent& drop) {
  return std::unique_ptr<char, void (*)(void*)>(drop.file, SDL_free).get();
}

void Window::begin_system_frame() { ImGui_ImplSDL2_NewFrame(); }

void Window::swap() { SDL_GL_SwapWindow(system_->window.get()); }

float Window::seconds_behind() const { return 0; }

// Where the system already counts the window in scaled points, nothing is left to scale.
float Window::display_scale() const {
  float dots_per_inch = 96;
  if (Vec2(pixels()) == points())
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(system_->window.get()), nullptr, &dots_per_inch, nullptr);
  return std::clamp(std::round(dots_per_inch / 96 * 4 - 0.25F) / 4, 1.0F, 4.0F);
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(system_->window.get())) SDL_SetWindowTitle(system_->window.get(), title.c_str());
}

void Window::set_clipboard(const std::string& text) { SDL_SetClipboardText(text.c_str()); }

void Window::capture_mouse(bool captures) { SDL_SetRelativeMouseMode(captures ? SDL_TRUE : SDL_FALSE); }

void Window::toggle_full_screen() {
  const bool wanted = !system_->is_full_screen;
  if (SDL_SetWindowFullscreen(system_->window.get(), wanted ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0)
    system_->is_full_screen = wanted;
}

bool Window::is_full_screen() const { return system_->is_full_screen; }

Vec2 Window::points() const {
  glm::ivec2 size(0);
  SDL_GetWindowSize(system_->window.get(), &size.x, &size.y);
  return glm::max(size, 1);
}

glm::ivec2 Window::pixels() const {
  glm::ivec2 size(0);
  SDL_GL_GetDrawableSize(system_->window.get(), &size.x, &size.y);
  return glm::max(size, 1);
}

}  // namespace orogen::viewer
