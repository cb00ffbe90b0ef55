#include "viewer/window.h"

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <epoxy/gl.h>
#include <imgui.h>

#include <utility>

#include "core/fail.h"
#include "render/built_in_files.h"

namespace orogen::viewer {
namespace {

[[noreturn]] void fail_to_open(std::string_view cause) {
  fail(ErrorCode::graphics, "no window can be opened ({}); `orogen render MAP -o OUT.png` needs no display", cause);
}

ImGuiStyle slate_style() {
  ImGuiStyle style;
  ImGui::StyleColorsDark(&style);
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = 4;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 10;
  style.WindowMinSize = {8, 8};
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 5};
  style.ItemSpacing = {8, 6};
  const ImVec4 slate(0.09F, 0.10F, 0.12F, 0.96F);
  const ImVec4 raised(0.19F, 0.21F, 0.25F, 1);
  const ImVec4 lit(0.27F, 0.31F, 0.37F, 1);
  const ImVec4 accent(0.36F, 0.66F, 0.62F, 1);
  for (const int part : {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg}) style.Colors[part] = slate;
  style.Colors[ImGuiCol_PopupBg] = {0.11F, 0.12F, 0.14F, 1};
  for (const int part : {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive})
    style.Colors[part] = raised;
  for (const int part :
       {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered})
    style.Colors[part] = lit;
  for (const int part : {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_CheckMark, ImGuiCol_SliderGrab,
                         ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram})
    style.Colors[part] = accent;
  style.Colors[ImGuiCol_MenuBarBg].w = 1;
  style.Colors[ImGuiCol_SliderGrab].w = 0.6F;  // The value is written over it.
  style.Colors[ImGuiCol_ScrollbarBg].w = 0;
  style.Colors[ImGuiCol_Border] = style.Colors[ImGuiCol_Separator] = {1, 1, 1, 0.1F};
  style.Colors[ImGuiCol_TextSelectedBg] = {accent.x, accent.y, accent.z, 0.4F};
  style.Colors[ImGuiCol_TextDisabled] = {0.62F, 0.66F, 0.72F, 1};
  style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.45F};
  return style;
}

ImFont* add_font(std::string_view bytes, float size) {
  // Latin, Greek, Cyrillic, punctuation, arrows and the minus sign.
  static constexpr std::array<ImWchar, 11> ranges{0x20,   0x17F,  0x370,  0x4FF,  0x2010, 0x2027,
                                                  0x2190, 0x2193, 0x2212, 0x2212, 0};
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                                    std::round(size), &config, ranges.data());
}

}  // namespace

Window::Window(glm::ivec2 size) {
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) fail_to_open(SDL_GetError());
  if (const std::string_view driver = SDL_GetCurrentVideoDriver(); driver == "offscreen" || driver == "dummy")
    fail_to_open("there is no display");
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_.reset(SDL_CreateWindow("Orogen", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                 SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (window_) context_ = SDL_GL_CreateContext(window_.get());
  if (context_ == nullptr) fail_to_open(SDL_GetError());
  SDL_GL_SetSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  window_.reset();
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

// Where the system already counts the window in scaled points, nothing is left to scale.
float Window::display_scale() const {
  int points = 0;
  float dots_per_inch = 96;
  SDL_GetWindowSize(window_.get(), &points, nullptr);
  if (pixels().x == points)
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window_.get()), nullptr, &dots_per_inch, nullptr);
  return std::clamp(std::round(dots_per_inch / 96 * 4 - 0.25F) / 4, 1.0F, 4.0F);
}

void Window::set_scale(float scale) {
  const bool first = std::exchange(scale_, scale) == 0;
  int points = 1;
  SDL_GetWindowSize(window_.get(), &points, nullptr);
  const float density = static_cast<float>(pixels().x) / static_cast<float>(std::max(points, 1));
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  io.FontGlobalScale = 1 / density;
  add_font(interface_font(), 16 * scale * density);
  title_font_ = add_font(interface_font(), 21 * scale * density);
  code_font_ = add_font(code_font_file(), 15 * scale * density);
  ImGui::GetStyle() = slate_style();
  ImGui::GetStyle().ScaleAllSizes(scale);
  if (first) return;
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Window::begin_interface(float scale, const MouseState& mouse) {
  scale = scale == 0 ? display_scale() : std::max(scale, 0.6F);
  if (scale != scale_ && (scale_ == 0 || !ImGui::IsAnyItemActive())) set_scale(scale);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = mouse.place ? ImVec2(mouse.place->x, mouse.place->y) : ImVec2(-FLT_MAX, -FLT_MAX);
  std::ranges::copy(mouse.buttons, io.MouseDown);
  ImGui::NewFrame();
}

void Window::end_interface() {
  ImGui::Render();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::toggle_full_screen() {
  if (SDL_SetWindowFullscreen(window_.get(), full_screen_ ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP) == 0)
    full_screen_ = !full_screen_;
}

Vec2 Window::points() const {
  glm::ivec2 size(0);
  SDL_GetWindowSize(window_.get(), &size.x, &size.y);
  return glm::max(size, 1);
}

glm::ivec2 Window::pixels() const {
  glm::ivec2 size(0);
  SDL_GL_GetDrawableSize(window_.get(), &size.x, &size.y);
  return glm::max(size, 1);
}

}  // namespace orogen::viewer
