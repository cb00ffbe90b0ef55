// The tools along the left edge, and the settings of the one in hand.
#include "viewer/panels.h"
#include "viewer/widgets.h"
#include "world/catalog.h"

namespace orogen::viewer {
namespace {

std::string help_for(const Tool& tool) {
  return tool.reversed.empty() ? fmt::format("{}.", tool.help) : fmt::format("{}. Ctrl {}.", tool.help, tool.reversed);
}

void water_settings(Brush& brush) {
  static const std::array<std::string, 4> kinds{"Water", "Ocean", "Lava", "Slime"};
  row_label("Liquid");
  if (const auto kind = choose("##kind", kinds.at(static_cast<size_t>(brush.liquid) - 1), kinds))
    brush.liquid = static_cast<LiquidKind>(*kind + 1);
  ImGui::Checkbox("Dig a bed", &brush.digs);
  tooltip("Without one, water only fills the hollows that are there");
}

void tint_settings(Brush& brush) {
  Vec3 color = Vec3(brush.tint[0], brush.tint[1], brush.tint[2]) / 255.0F;
  ImGui::SetNextItemWidth(-FLT_MIN);
  constexpr int flags = ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayRGB;
  if (ImGui::ColorPicker3("##tint", &color.x, flags))
    brush.tint = {to_byte(color.r), to_byte(color.g), to_byte(color.b)};
  faint_text("Middle grey changes nothing.");
}

bool keyed_button(const char* label, std::string_view keys, float share) {
  const float width =
      (ImGui::GetContentRegionMax().x - ImGui::GetStyle().WindowPadding.x + ImGui::GetStyle().ItemSpacing.x) * share;
  const bool clicked = ImGui::Button(label, {width - ImGui::GetStyle().ItemSpacing.x, 0});
  tooltip(keys);
  return clicked;
}

void selection_settings(Toolbox& toolbox) {
  const std::vector<Object>& selected = toolbox.selected();
  if (selected.empty()) return;
  const std::string name = object_title(*toolbox.ground()->open().game, selected[0].name);
  wrapped_text(selected.size() == 1 ? name : fmt::format("{} objects", selected.size()), color_of(Tone::typed));
  if (keyed_button("Turn left", "R, or Shift+wheel", 0.5F)) toolbox.turn(1, false);
  ImGui::SameLine();
  if (keyed_button("Turn right", "Shift+wheel", 0.5F)) toolbox.turn(-1, false);
  if (!toolbox.offers(ToolId::place)) return;
  if (keyed_button("Smaller", "[, or Ctrl+wheel", 0.5F)) toolbox.resize(-1);
  ImGui::SameLine();
  if (keyed_button("Larger", "], or Ctrl+wheel", 0.5F)) toolbox.resize(1);
  if (keyed_button("Remove", "Delete", 1)) toolbox.remove_selected();
}

void region_settings(Toolbox& toolbox) {
  if (const std::optional<Extent>& cells = toolbox.region())
    wrapped_text(fmt::format("{} x {} cells", cells->size().x, cells->size().y), color_of(Tone::typed));
  if (!toolbox.is_pasting()) {
    ImGui::BeginDisabled(!toolbox.region());
    if (keyed_button("Copy", "Ctrl+C", 0.5F)) toolbox.copy();
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(!toolbox.has_clip());
    if (keyed_button("Paste", "Ctrl+V", 0.5F)) toolbox.paste();
    ImGui::EndDisabled();
    return;
  }
  wrapped_text("Click to paste. Esc stops.", color_of(Tone::typed));
  if (keyed_button("Turn", "R; finely with Shift+wheel", 0.5F)) toolbox.turn(1, false);
  ImGui::SameLine();
  if (keyed_button("Mirror", "E", 0.5F)) toolbox.mirror();
  slider("Edge", toolbox.pose.fade, 0, 16, "%.0f cells");
  ImGui::Checkbox("Match the ground's height", &toolbox.pose.follows);
}

}  // namespace

float draw_tool_rail(Desk& desk) {
  const std::vector<ToolId>& offered = desk.toolbox.offered();
  if (offered.size() == 1) return 0;
  const ImVec4 area = work_area();
  const float side = std::floor(std::clamp((area.w - area.y) / 12, lines(1.6F), lines(2.25F)));
  const float gap = std::floor(lines(0.2F));
  const auto height_with = [&](int columns) {
    std::map<int, int> counts;
    for (const ToolId id : offered) ++counts[tool_of(id).group];
    float height = gap;
    for (const auto& [group, count] : counts) height += std::ceil(1.0F * count / columns) * (side + gap) + 3 * gap;
    return height;
  };
  int columns = 2;
  while (columns < 5 && height_with(columns) > area.w - area.y) ++columns;
  const float width = static_cast<float>(columns) * (side + gap) + 3 * gap;

  ImGui::SetNextWindowPos({0, area.y});
  ImGui::SetNextWindowSize({width, area.w - area.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {2 * gap, 2 * gap});
  ImGui::Begin("Tools", nullptr, fixed_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(2);
  ImVec2 at(2 * gap, 2 * gap);
  for (size_t index = 0; index < offered.size(); ++index) {
    const Tool& tool = tool_of(offered[index]);
    const bool starts_group = index > 0 && tool_of(offered[index - 1]).group != tool.group;
    if (index > 0) at.x += side + gap;
    if (starts_group || at.x + side > width) at = {2 * gap, at.y + side + gap * (starts_group ? 4 : 1)};
    ImGui::SetCursorPos(at);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (starts_group) {
      ImGui::GetWindowDrawList()->AddLine({corner.x, corner.y - 2 * gap}, {width - 2 * gap, corner.y - 2 * gap},
                                          ImGui::GetColorU32(ImGuiCol_Separator));
    }
    if (icon_button(tool.name, side, tool.id == desk.toolbox.tool().id)) desk.pick_tool(tool.id);
    tooltip(fmt::format("{}  ({})\n{}", tool.name, tool.key, help_for(tool)));
  }
  ImGui::End();
  return width;
}

void ToolCard::own_settings(Desk& desk) {
  Brush& brush = desk.toolbox.brush;
  switch (desk.toolbox.tool().id) {
    case ToolId::paint: palettes_.surfaces(desk); break;
    case ToolId::water: water_settings(brush); break;
    case ToolId::tint: tint_settings(brush); break;
    case ToolId::select: selection_settings(desk.toolbox); break;
    case ToolId::region: region_settings(desk.toolbox); break;
    case ToolId::road:
    case ToolId::ramp: slider("Width", brush.road_width, 1, 16, "%.0f cells"); break;
    case ToolId::area:
      row_label("Zone id");
      if (ImGui::InputInt("##area", &brush.area)) brush.area = std::clamp(brush.area, 0, 999'999);
      break;
    case ToolId::place:
      slider("Facing", brush.yaw, 0, 360, "%.0f°");
      palettes_.objects(desk);
      break;
    case ToolId::scatter:
      if (slider("Spacing", brush.spacing, 0, 16, brush.spacing == 0 ? "Usual" : "%.1f cells") && brush.spacing < 0.5)
        brush.spacing = 0;
      palettes_.objects(desk);
      break;
    default: break;
  }
}

float ToolCard::draw(Desk& desk, float left) {
  Toolbox& toolbox = desk.toolbox;
  const Tool& tool = toolbox.tool();
  if (tool.id == ToolId::go || toolbox.ground() == nullptr || desk.is_open(Panel::console)) return left;
  const ImVec4 area = work_area();
  const float margin = lines(0.7F);
  const float width = std::floor(lines(desk.folds_tool ? 10 : 15.5F));
  ImGui::SetNextWindowPos({left + margin, area.y + margin});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, area.w - area.y - 2 * margin});
  ImGui::Begin("Tool", nullptr,
               fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoBringToFrontOnFocus);
  heading(desk, tool.name);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - lines(1.4F));
  if (icon_button(desk.folds_tool ? "unfold" : "fold", lines(1.4F))) desk.folds_tool = !desk.folds_tool;
  tooltip("Folds these settings away, or shows them (Tab)");
  if (!desk.folds_tool) settings(desk);
  ImGui::End();
  return left + margin + width;
}

void ToolCard::settings(Desk& desk) {
  Toolbox& toolbox = desk.toolbox;
  const Tool& tool = toolbox.tool();
  Brush& brush = toolbox.brush;
  faint_text(brush.typed.empty() ? help_for(tool) : "Draws: " + brush.typed);
  if (tool.gesture == Gesture::stroke) {
    slider("Size", brush.radius, Brush::smallest, Brush::largest, "%.1f cells", ImGuiSliderFlags_Logarithmic);
    tooltip("The radius. [ and ], or Ctrl+wheel");
  }
  if (double percent = brush.strength * 100; has_strength(tool.id, toolbox.ground()->map())) {
    if (slider("Strength", percent, 5, 100, "%.0f%%")) brush.strength = percent / 100;
    tooltip("Shift+[ and Shift+], or Shift+wheel");
  }
  if (brush.typed.empty()) own_settings(desk);
}

}  // namespace orogen::viewer
