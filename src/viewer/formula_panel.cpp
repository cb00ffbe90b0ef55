#include "viewer/panels.h"
#include "viewer/widgets.h"

namespace orogen::viewer {
namespace {

// Starts a new row unless an item this many lines wide still fits on the current one.
void same_row_if_fits(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < lines(width)) ImGui::NewLine();
}

void formula_menus(Desk& desk) {
  const auto take = [&](std::string_view formula) { desk.workbench.evaluate(desk.formula = formula); };
  if (ImGui::Button("Examples")) ImGui::OpenPopup("examples");
  if (ImGui::BeginPopup("examples")) {
    for (const FormulaExample& example : formula_examples()) {
      if (ImGui::Selectable(std::string(example.name).c_str())) take(example.text);
      tooltip(example.text);
    }
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (ImGui::Button("History")) ImGui::OpenPopup("history");
  if (ImGui::BeginPopup("history")) {
    const std::vector<std::string> formulas = desk.preferences.formulas;
    if (formulas.empty()) text("Formulas that you evaluate are kept here.");
    for (const std::string& formula : formulas) {
      if (ImGui::Selectable(formula.substr(0, 90).c_str())) take(formula);
    }
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (ImGui::Button("Functions")) desk.toggle(Panel::reference);
}

void plane_fields(Desk& desk) {
  PlaneRecipe recipe = desk.workbench.recipe();
  constexpr ImGuiInputTextFlags on_enter = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll;
  bool changed = false;
  const auto field = [&](const char* label, const char* id, ImGuiDataType type, void* value, const char* format) {
    same_row_if_fits(5.5F);
    text(label);
    ImGui::SameLine(0, lines(0.3F));
    ImGui::SetNextItemWidth(lines(3.2F));
    changed |= ImGui::InputScalar(id, type, value, nullptr, nullptr, format, on_enter);
  };
  if (recipe.heights_file.empty()) {
    field("W", "##width", ImGuiDataType_S32, &recipe.cells.width, "%d");
    field("H", "##height", ImGuiDataType_S32, &recipe.cells.height, "%d");
    field("Seed", "##seed", ImGuiDataType_U64, &recipe.seed, nullptr);
  }
  same_row_if_fits(7.5F);
  if (bool flooded = recipe.sea_level.has_value(); ImGui::Checkbox("Sea", &flooded)) {
    recipe.sea_level = flooded ? std::optional(0.0) : std::nullopt;
    changed = true;
  }
  if (recipe.sea_level) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(lines(3.2F));
    changed |= ImGui::InputDouble("##sea", &*recipe.sea_level, 0, 0, "%g", on_enter);
  }
  if (changed) desk.workbench.change_plane(recipe);
}

void preview_buttons(Workbench& work) {
  same_row_if_fits(16);
  wrapped_text("Preview", color_of(Tone::warning));
  ImGui::SameLine();
  if (ImGui::Button("Apply")) work.apply_preview();
  ImGui::SameLine();
  if (ImGui::Button("Discard")) work.undo();
}

}  // namespace

void FormulaPanel::draw(Desk& desk) {
  if (!desk.has_scene || desk.is_open(Panel::console)) return;
  Workbench& work = desk.workbench;
  const ImVec4 area = work_area();
  const float margin = lines(0.7F);
  ImGui::SetNextWindowPos({margin, area.y + margin});
  ImGui::SetNextWindowSize({std::min(lines(work.has_map() ? 32 : 44), area.z - 2 * margin), 0});
  ImGui::Begin("Formula", nullptr, fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PushFont(desk.window.code_font());
  ImGui::SetNextItemWidth(-1);
  // The Enter that asks for the field must be up again, or it would evaluate at once.
  if (desk.focus_formula && !ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Enter))) ImGui::SetKeyboardFocusHere();
  const char* hint =
      work.has_map() ? "New heights, such as z + noise(x/4.0, y/4.0)" : "A formula, such as 8*sin(4*xt)*cos(4*yt)";
  const bool entered = text_field("##formula", hint, desk.formula, {&desk.preferences.formulas, &history_place_});
  if (ImGui::IsItemActive()) desk.focus_formula = false;
  if (entered) {
    work.evaluate(desk.formula);
    history_place_ = 0;
    desk.focus_formula = true;
  }
  if (!work.formula_error.empty()) {
    ImGui::Indent(ImGui::GetStyle().FramePadding.x);
    for (const std::string_view line : split_lines(work.formula_error)) {
      ImGui::PushStyleColor(ImGuiCol_Text, color_of(Tone::error));
      line.starts_with(' ') ? text(line) : wrapped_text(line, color_of(Tone::error));  // A caret's line must not wrap.
      ImGui::PopStyleColor();
    }
    ImGui::Unindent(ImGui::GetStyle().FramePadding.x);
  }
  ImGui::PopFont();

  formula_menus(desk);
  if (!work.has_map()) plane_fields(desk);
  if (work.has_preview() && !work.is_patching()) preview_buttons(work);
  faint_text(fmt::format("{} x {} cells, heights {:.4g} to {:.4g}", work.cells().width, work.cells().height,
                         work.height_range().x, work.height_range().y));
  ImGui::End();
}

}  // namespace orogen::viewer
