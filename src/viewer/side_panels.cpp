// The panel along the right edge, and three of its contents: settings, keys and the function reference.
#include "editor/plain_words.h"
#include "orogen/formula.h"
#include "viewer/controls.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"

namespace orogen::viewer {
namespace {

void variable_row(const Variable& variable, std::string_view title, Settings& settings) {
  const Variable::Field field = variable.field(settings);
  ImGui::PushID(&variable);
  row_label(title, std::min(11.5F, ImGui::GetWindowWidth() / lines(2)));
  static const std::array<std::string, 3> qualities{"Fast", "Balanced", "Pretty"};
  if (variable.name == "r_water_quality") {
    int& quality = settings.render.water.quality;
    if (const auto chosen = choose("##value", qualities.at(quality - 1), qualities))
      quality = static_cast<int>(*chosen) + 1;
  } else if (const auto* flag = std::get_if<bool*>(&field)) {
    ImGui::Checkbox("##value", *flag);
  } else if (const auto* whole = std::get_if<int*>(&field)) {
    ImGui::SliderInt("##value", *whole, static_cast<int>(variable.min), static_cast<int>(variable.max), "%d",
                     ImGuiSliderFlags_AlwaysClamp);
  } else if (const auto* real = std::get_if<float*>(&field)) {
    ImGui::SliderFloat("##value", *real, static_cast<float>(variable.min), static_cast<float>(variable.max),
                       variable.name == "ui_scale" && **real == 0 ? "As the display" : "%.2f",
                       ImGuiSliderFlags_AlwaysClamp);
  } else if (std::string path = *std::get<std::string*>(field); text_field("##value", "A file; Enter sets it", path)) {
    *std::get<std::string*>(field) = path;
  }
  tooltip(fmt::format("{}\nIn the console: {}", variable.help, variable.name));
  ImGui::PopID();
}

void settings_panel(Settings& settings) {
  std::string_view group;
  bool is_open = false;
  for (const SettingTitle& setting : setting_titles()) {
    if (std::exchange(group, setting.group) != setting.group)
      is_open =
          ImGui::CollapsingHeader(std::string(group).c_str(), group != "Advanced" ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    if (is_open) variable_row(*find_variable(setting.variable), setting.title, settings);
  }
  if (ImGui::Button("Restore the defaults")) settings = {};
}

void keys_panel() {
  for (const KeyHelp& key : key_help()) {
    if (key.keys == nullptr) {
      ImGui::Spacing();
      faint_text(key.effect);
      ImGui::Separator();
      continue;
    }
    wrapped_text(key.keys, color_of(Tone::typed));
    ImGui::SameLine(std::min(lines(10), ImGui::GetWindowWidth() * 0.5F));
    wrapped_text(key.effect, color_of(Tone::plain));
  }
  ImGui::Separator();
  faint_text(
      "Drop a map, an archive, a height image or a game folder on the window. A war3map.w3e dropped on the plane takes "
      "its formula.");
}

void reference_panel(Desk& desk) {
  for (const FormulaHelp& entry : formula_reference()) {
    ImGui::PushFont(desk.window.code_font());
    wrapped_text(entry.signature, color_of(Tone::typed));
    ImGui::PopFont();
    ImGui::Indent(lines(0.8F));
    wrapped_text(entry.meaning, color_of(Tone::plain));
    ImGui::Unindent(lines(0.8F));
  }
}

}  // namespace

void draw_side_panel(Desk& desk, CheckPanel& check) {
  const auto found = std::ranges::find_if(desk.panels, [](Panel panel) { return panel != Panel::console; });
  if (found == desk.panels.end()) return;
  const Panel panel = *found;
  constexpr std::array titles{"", "Settings", "Keys", "Functions", "History", "Check"};
  const ImVec4 area = work_area();
  ImGui::SetNextWindowPos({area.z, area.y}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({side_panel_width(), area.w - area.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("Side", nullptr, fixed_window);
  ImGui::PopStyleVar();
  const char* title = titles.at(static_cast<size_t>(panel));
  heading(desk, title);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - lines(1.4F));
  if (icon_button("close", lines(1.4F))) desk.toggle(panel);
  ImGui::BeginChild(title);
  if (panel == Panel::settings) settings_panel(desk.view.settings);
  if (panel == Panel::keys) keys_panel();
  if (panel == Panel::reference) reference_panel(desk);
  if (panel == Panel::history) draw_history(desk);
  if (panel == Panel::check) check.draw(desk);
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace orogen::viewer
