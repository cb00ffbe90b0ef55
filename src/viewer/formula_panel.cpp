// The formula, its sliders and examples, and the plane's size, sea and game.
#include "core/text.h"
#include "editor/plain_words.h"
#include "orogen/formula.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"
#include "world/catalog.h"
#include "world/games.h"

namespace orogen::viewer {
namespace {

void examples_menu(Desk& desk) {
  static const std::vector<GalleryScript> landscapes = gallery();
  const ImVec2 row(lines(9), 0);
  ImGui::BeginGroup();
  ImGui::TextDisabled("Landscapes");
  for (const GalleryScript& landscape : landscapes) {
    std::string title = code_title(landscape.name);
    std::ranges::replace(title, '-', ' ');
    if (ImGui::Selectable((title + "##landscape").c_str(), false, 0, row)) {
      desk.formula = with_script({}, landscape.script).formula;
      desk.workbench.take_example(landscape.script);
    }
    tooltip(landscape.title);
  }
  ImGui::EndGroup();
  ImGui::SameLine();
  ImGui::BeginGroup();
  ImGui::TextDisabled("Formulas");
  for (const FormulaExample& example : formula_examples()) {
    if (ImGui::Selectable(std::string(example.name).c_str(), false, 0, row))
      desk.workbench.take_example(desk.formula = in_lines(example.text));
    tooltip(example.text);
  }
  ImGui::EndGroup();
}

void formula_buttons(Desk& desk) {
  Workbench& work = desk.workbench;
  if (accent_button(work.has_map() ? "Preview on the whole map" : "Evaluate")) work.evaluate(desk.formula);
  tooltip("Enter. Ctrl+Enter starts a new line, and a line such as `peak = 12.0;` becomes a slider");
  same_row_if_fits(lines(5.5F));
  if (ImGui::Button("Examples")) ImGui::OpenPopup("examples");
  if (ImGui::BeginPopup("examples")) {
    examples_menu(desk);
    ImGui::EndPopup();
  }
  same_row_if_fits(lines(4.5F));
  if (ImGui::Button("Recent")) ImGui::OpenPopup("recent");
  if (ImGui::BeginPopup("recent")) {
    const std::vector<std::string> formulas = desk.preferences.formulas;
    if (formulas.empty()) text("Formulas that you evaluate are kept here.");
    for (const std::string& formula : formulas) {
      const std::string line = fmt::format("{}", fmt::join(split_words(formula), " "));
      if (ImGui::Selectable(line.substr(0, 90).c_str())) work.evaluate(desk.formula = formula);
    }
    ImGui::EndPopup();
  }
  same_row_if_fits(lines(5.5F));
  if (ImGui::Button("Functions")) desk.toggle(Panel::reference);
}

bool game_fields(PlaneRecipe& recipe) {
  std::vector<std::string> titles{"Heights only"};
  for (const Game* game : games()) titles.emplace_back(game->title);
  ImGui::SetNextItemWidth(lines(11));
  const auto chosen = choose("##game", recipe.game != nullptr ? recipe.game->title : titles[0], titles);
  tooltip("Shows the land as that game's map will have it: its paint, its sea and its limits");
  if (chosen) {
    recipe.game = *chosen == 0 ? nullptr : games().at(*chosen - 1);
    recipe.tileset.clear();
    if (recipe.game == nullptr) recipe.steps.clear();
  }
  if (recipe.game == nullptr || tilesets_of(*recipe.game).empty()) return chosen.has_value();
  same_row_if_fits(lines(11));
  ImGui::SetNextItemWidth(lines(11));
  return choose_tileset(*recipe.game, recipe.tileset) || chosen;
}

void plane_fields(Desk& desk) {
  Workbench& work = desk.workbench;
  PlaneRecipe recipe = work.recipe();
  ImGui::Separator();
  bool changed = game_fields(recipe);
  if (recipe.game != nullptr) {
    same_row_if_fits(lines(8));
    if (ImGui::Button("Edit as a map")) work.start_map(recipe);
    tooltip("Makes a new map of this land, to go on with the tools");
  }
  constexpr ImGuiInputTextFlags on_enter = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll;
  const auto field = [&](const char* label, const char* id, ImGuiDataType type, void* value, const char* format) {
    ImGui::AlignTextToFramePadding();
    text(label);
    ImGui::SameLine(0, lines(0.3F));
    ImGui::SetNextItemWidth(lines(3.2F));
    changed |= ImGui::InputScalar(id, type, value, nullptr, nullptr, format, on_enter);
    same_row_if_fits(lines(7.5F));
  };
  if (recipe.heights_file.empty()) {
    field("Size", "##width", ImGuiDataType_S32, &recipe.cells.width, "%d");
    field("by", "##height", ImGuiDataType_S32, &recipe.cells.height, "%d");
    field("Seed", "##seed", ImGuiDataType_U64, &recipe.seed, nullptr);
  }
  if (bool flooded = recipe.sea_level.has_value(); ImGui::Checkbox("Sea", &flooded)) {
    recipe.sea_level = flooded ? std::optional(0.0) : std::nullopt;
    changed = true;
  }
  if (recipe.sea_level) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(lines(3.2F));
    changed |= ImGui::InputDouble("##sea", &*recipe.sea_level, 0, 0, "%g", on_enter);
  }
  if (!recipe.steps.empty()) {
    if (ImGui::SmallButton("Drop")) {
      recipe.steps.clear();
      changed = true;
    }
    tooltip("Keeps only the formula");
    ImGui::SameLine();
    faint_text(fmt::format("Then: {}", fmt::join(split_lines(trim(recipe.steps)), "; ")));
  }
  if (changed) work.change_plane(recipe);
}

void preview_buttons(Workbench& work) {
  ImGui::Separator();
  ImGui::AlignTextToFramePadding();
  ImGui::TextColored(color_of(Tone::warning), "This is a preview.");
  ImGui::SameLine();
  if (accent_button("Apply")) work.apply_preview();
  ImGui::SameLine();
  if (ImGui::Button("Discard")) work.undo();
}

// From 0 to a round number well past the value.
std::pair<double, double> range_around(double value) {
  const double order = value == 0 ? 1 : std::pow(10, std::floor(std::log10(std::abs(value))));
  const double reach = std::max(std::ceil(3 * std::abs(value) / order), 1.0) * order;
  return {value > 0 ? 0 : -reach, reach};
}

}  // namespace

void FormulaPanel::field(Desk& desk) {
  Workbench& work = desk.workbench;
  ImGui::PushFont(desk.window.code_font());
  // The Enter that asks for the field must be up again, or it would evaluate at once.
  if (desk.focus_formula && !ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Enter))) ImGui::SetKeyboardFocusHere();
  const auto rows = static_cast<float>(std::clamp<int64_t>(std::ranges::count(desk.formula, '\n') + 1, 2, 10));
  const float height = lines(rows + 0.15F) + 2 * ImGui::GetStyle().FramePadding.y;
  const bool entered = text_area("##formula", desk.formula, height, {&desk.preferences.formulas, &history_place_});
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
  if (desk.formula.empty())
    faint_text(work.has_map() ? "Such as z + noise(x/4.0, y/4.0), where z is the height that is there"
                              : "Such as 8*sin(4*xt)*cos(4*yt)");
}

void FormulaPanel::sliders(Desk& desk) {
  Workbench& work = desk.workbench;
  // With the formula brush in hand, a slider sets the brush and leaves the map alone.
  const bool shows_at_once = desk.toolbox.tool().id != ToolId::formula || work.has_preview();
  const std::vector<NamedNumber> numbers = named_numbers(desk.formula);
  for (size_t index = 0; index < numbers.size(); ++index) {
    const NamedNumber& number = numbers[index];
    auto& range = ranges_[number.name];
    if (range.first == range.second || number.value < range.first || number.value > range.second)
      range = range_around(number.value);
    double value = number.value;
    ImGui::PushID(static_cast<int>(index));
    if (slider(number.name, value, range.first, range.second, number.is_whole ? "%.0f" : "%.3g")) {
      desk.formula = with_number(desk.formula, number, value);
      has_slid_ = shows_at_once;
    }
    ImGui::PopID();
    if (ImGui::IsItemDeactivatedAfterEdit() && shows_at_once) {
      has_slid_ = false;
      work.evaluate(desk.formula);
    }
  }
  if (!work.jobs.busy() && std::exchange(has_slid_, false)) work.sketch(desk.formula);
}

void FormulaPanel::draw(Desk& desk, float left) {
  Workbench& work = desk.workbench;
  if (desk.is_open(Panel::console) || (work.has_map() && !desk.shows_formula && !work.has_preview())) return;
  const ImVec4 area = work_area();
  const float margin = lines(0.7F);
  const float room = area.z - left - 2 * margin - (desk.has_side_panel() ? side_panel_width() : 0);
  size_t longest = 0;
  for (const std::string_view line : split_lines(desk.formula)) longest = std::max(longest, line.size());
  // In strides, so that it seldom changes while one types.
  const float wanted = std::clamp(std::ceil((0.51F * static_cast<float>(longest) + 2.6F) / 2) * 2, 34.0F, 56.0F);
  const float width = std::clamp(room, lines(12), lines(wanted));
  ImGui::SetNextWindowPos({left + margin, area.y + margin});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, area.w - area.y - 2 * margin});
  ImGui::Begin("Formula", nullptr,
               fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoBringToFrontOnFocus);
  field(desk);
  sliders(desk);
  formula_buttons(desk);
  if (!work.has_map()) plane_fields(desk);
  if (work.has_preview() && !work.is_patching()) preview_buttons(work);
  faint_text(fmt::format("{} x {} cells, heights {:.4g} to {:.4g}{}", work.cells().width, work.cells().height,
                         work.height_range().x, work.height_range().y, work.is_sketch() ? "; sharpening..." : ""));
  ImGui::End();
}

}  // namespace orogen::viewer
