// The panels along the right edge: settings, keys and the function reference.
#include "viewer/controls.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"

namespace orogen::viewer {
namespace {

void variable_row(const Variable& variable, Settings& settings) {
  const Variable::Field field = variable.field(settings);
  ImGui::PushID(&variable);
  ImGui::AlignTextToFramePadding();
  text(variable.name);
  tooltip(fmt::format("{} (default {})", variable.help, variable.default_value().to_json()));
  ImGui::SameLine(std::min(lines(13.5F), ImGui::GetWindowWidth() * 0.55F));
  ImGui::SetNextItemWidth(-1);
  if (const auto* flag = std::get_if<bool*>(&field)) {
    ImGui::Checkbox("##value", *flag);
  } else if (const auto* whole = std::get_if<int*>(&field)) {
    ImGui::SliderInt("##value", *whole, static_cast<int>(variable.min), static_cast<int>(variable.max), "%d",
                     ImGuiSliderFlags_AlwaysClamp);
  } else if (const auto* real = std::get_if<float*>(&field)) {
    ImGui::SliderFloat("##value", *real, static_cast<float>(variable.min), static_cast<float>(variable.max), "%.2f",
                       ImGuiSliderFlags_AlwaysClamp);
  } else if (!variable.choices.empty()) {
    std::string& chosen = *std::get<std::string*>(field);
    if (ImGui::BeginCombo("##value", chosen.c_str())) {
      for (const std::string_view choice : variable.choices) {
        if (ImGui::Selectable(std::string(choice).c_str(), choice == chosen)) chosen = choice;
      }
      ImGui::EndCombo();
    }
  } else if (std::string path = *std::get<std::string*>(field); text_field("##value", "A file; Enter sets it", path)) {
    *std::get<std::string*>(field) = path;
  }
  tooltip(variable.help);
  ImGui::PopID();
}

void settings_panel(Settings& settings) {
  int& quality = settings.render.water.quality;
  ImGui::AlignTextToFramePadding();
  text("Water");
  for (const auto& [name, level] : {std::pair("Fast", 1), {"Balanced", 2}, {"Pretty", 3}}) {
    ImGui::SameLine();
    ImGui::RadioButton(name, &quality, level);
  }
  if (ImGui::Button("Restore the defaults")) settings = {};
  const auto group_of = [](const Variable& variable) {
    return variable.name.find("water") != std::string_view::npos ? 1 : variable.name.starts_with("r_") ? 0 : 2;
  };
  for (const auto& [title, group] : {std::pair("Picture", 0), {"Engine water", 1}, {"Viewer", 2}}) {
    if (!ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen)) continue;
    for (const Variable& variable : variables()) {
      if (group_of(variable) == group) variable_row(variable, settings);
    }
  }
}

void keys_panel() {
  for (const KeyHelp& key : key_help()) {
    wrapped_text(key.keys, color_of(Tone::typed));
    ImGui::SameLine(std::min(lines(10.5F), ImGui::GetWindowWidth() * 0.45F));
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

void draw_side_panel(Desk& desk) {
  const auto newest =
      std::find_if(desk.panels.rbegin(), desk.panels.rend(), [](Panel panel) { return panel != Panel::console; });
  if (newest == desk.panels.rend()) return;
  const Panel panel = *newest;
  std::erase_if(desk.panels, [&](Panel other) { return other != panel && other != Panel::console; });
  const ImVec4 area = work_area();
  const float margin = lines(0.7F);
  ImGui::SetNextWindowPos({area.z - margin, area.y + margin}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({std::min(lines(28), area.z - 2 * margin), area.w - area.y - 2 * margin});
  bool stays = true;
  ImGui::Begin(panel == Panel::settings ? "Settings"
               : panel == Panel::keys   ? "Keys"
                                        : "Function reference",
               &stays, fixed_window & ~ImGuiWindowFlags_NoTitleBar);
  if (panel == Panel::settings) settings_panel(desk.view.settings);
  if (panel == Panel::keys) keys_panel();
  if (panel == Panel::reference) reference_panel(desk);
  ImGui::End();
  if (!stays) desk.toggle(panel);
}

}  // namespace orogen::viewer
