// The look of the interface, and its frames.
#include "viewer/window.h"

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <utility>

#include "render/built_in_files.h"
#include "render/gl.h"

namespace orogen::viewer {
namespace {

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

void Window::set_scale(float scale, float density) {
  const bool first = std::exchange(scale_, scale) == 0;
  density_ = density;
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
  const float density = std::round(static_cast<float>(pixels().x) / points().x * 20) / 20;  // Sizes are rounded.
  const bool differs = scale != scale_ || density != density_;
  if (differs && (scale_ == 0 || !ImGui::IsAnyItemActive())) set_scale(scale, density);
  ImGui_ImplOpenGL3_NewFrame();
  begin_system_frame();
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

}  // namespace orogen::viewer
