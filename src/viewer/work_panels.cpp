// The panels that show the work: its history, its faults and its minimap.
#include "core/text.h"
#include "editor/plain_words.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"

namespace orogen::viewer {
namespace {

std::string first_lines(std::string_view steps) {
  constexpr size_t most = 6;
  const std::vector<std::string_view> all = split_lines(steps);
  std::string shown;
  for (size_t index = 0; index < std::min(all.size(), most); ++index)
    shown.append(all[index].substr(0, 200)).append("\n");
  return all.size() > most ? fmt::format("{}... {} steps in all", shown, all.size()) : shown;
}

ImVec4 severity_color(Severity severity) {
  return color_of(severity == Severity::error     ? Tone::error
                  : severity == Severity::warning ? Tone::warning
                                                  : Tone::typed);
}

void finding_row(Desk& desk, const Finding& finding) {
  const std::string words = printable(finding.message);
  const ImVec2 start = ImGui::GetCursorPos();
  const float height = ImGui::CalcTextSize(words.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y;
  ImGui::PushID(&finding);
  if (ImGui::Selectable("##finding", false, 0, {0, height}) && finding.position) {
    const auto [x, y, z] = *finding.position;
    const bool outdoors = desk.view.scene().daylight.has_value();
    const double width =
        outdoors ? 32 * desk.view.open().map->frame().cell_size : 8 * desk.view.scene().units_per_metre;
    desk.navigator.look_at(DVec3(x, y, z), static_cast<float>(width));
  }
  ImGui::PopID();
  tooltip(printable(finding.fix) + (finding.position ? "\nClick to fly there." : ""));
  ImGui::SetCursorPos(start);
  wrapped_text(words, color_of(Tone::plain));
}

// All of a small map; of a continent, the part around the camera.
Extent minimap_cells(const Map& map, DVec2 eye_cell) {
  constexpr double reach = 320;
  constexpr double stride = 128;
  const Extent all = Extent::of(map.cells());
  if (std::max(all.high.x, all.high.y) <= 1024) return all;
  const DVec2 middle = glm::clamp(glm::round(eye_cell / stride) * stride, all.low, all.high);
  return Extent::around(middle, reach).within(all);
}

}  // namespace

void draw_history(Desk& desk) {
  const History* history = desk.history();
  if (history == nullptr) return faint_text("A map has a history. The plane has only undo.");
  if (ImGui::Button("Save as a script...")) desk.choose_file(FileTask::save_script);
  tooltip("The steps up to here, which `orogen edit --script` runs on any map");
  ImGui::SameLine();
  if (ImGui::Button("Copy")) desk.copy(history->script(), "The script");
  ImGui::BeginChild("entries");
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(history->size()) + 1);
  while (visible.Step()) {
    for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
      const size_t position = history->size() - row;  // The newest first.
      const std::string title =
          position == 0 ? "As it was opened" : printable(entry_title(history->entry(position - 1)));
      ImGui::PushID(row);
      if (ImGui::Selectable("##entry", position == history->position())) desk.workbench.go_to(position);
      ImGui::PopID();
      if (position > 0 && ImGui::IsItemHovered()) tooltip(first_lines(history->entry(position - 1)));
      ImGui::SameLine(lines(0.3F));
      ImGui::TextDisabled("%zu", position);
      ImGui::SameLine(lines(2.8F));
      position > history->position() ? ImGui::TextDisabled("%s", title.c_str()) : text(title);
    }
  }
  ImGui::EndChild();
}

void CheckPanel::draw(Desk& desk) {
  const MapRef map = desk.workbench.shown().open.map;
  if (!map) return faint_text("Bare heights have no faults. Choose a game for the plane, or open a map.");
  if (std::exchange(work_, desk.workbench.works()) != desk.workbench.works()) findings_.reset();
  if (!desk.toolbox.is_dragging() && std::exchange(checked_, map) != map) {
    desk.checks.add(Jobs::Kind::shows, "Checking", [this, map, files = desk.workbench.shown().files](Report& report) {
      std::vector<Finding> found = map->check(report);
      std::ranges::stable_sort(found, {}, [](const Finding& one) { return std::tie(one.severity, one.code); });
      return [this, found = std::move(found)] { findings_ = found; };
    });
  }
  if (desk.checks.busy() || !findings_) {
    faint_text(desk.checks.busy() ? "Checking..." : "The map could not be checked.");
  } else {
    faint_text(findings_->empty() ? "No faults were found." : "Click a finding to fly there.");
  }
  if (!findings_) return;
  constexpr size_t most_shown = 200;
  for (auto first = findings_->begin(); first != findings_->end();) {
    const auto end = std::find_if(first, findings_->end(), [&](const Finding& one) { return one.code != first->code; });
    const std::span<const Finding> kind(std::exchange(first, end), end);
    const std::string title = fmt::format("{} ({})###{}", code_title(kind[0].code), kind.size(), kind[0].code);
    ImGui::PushStyleColor(ImGuiCol_Text, severity_color(kind[0].severity));
    const bool is_open = ImGui::CollapsingHeader(title.c_str(), kind.size() <= 4 ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    if (!is_open) continue;
    for (const Finding& finding : kind.first(std::min(kind.size(), most_shown))) finding_row(desk, finding);
    if (kind.size() > most_shown) faint_text("`orogen check` lists the rest.");
  }
}

void Minimap::draw(Desk& desk) {
  const Shown& shown = desk.workbench.shown();
  if (!desk.shows_minimap || !shown.open.map || desk.workbench.is_sketch()) return;
  const GridFrame frame = shown.frame();
  const Camera& camera = desk.view.camera;
  const DVec2 eye = frame.to_cell(Vec2(camera.eye));
  const Extent cells = minimap_cells(*shown.open.map, eye);
  if (!desk.toolbox.is_dragging() && (drawn_ != shown.open.map || cells_ != cells)) {
    drawn_ = shown.open.map;
    cells_ = cells;
    ++version_;
  }
  const auto paint = [shown, cells](Report& report) { return sketch_of(shown.open, cells, 256, report).picture; };
  ImTextureID picture = desk.thumbnails.get("minimap", paint, version_);

  const ImVec4 area = work_area();
  const float right = area.z - (desk.has_side_panel() ? side_panel_width() : 0);
  ImGui::SetNextWindowPos({right - lines(0.7F), area.w - lines(0.7F)}, ImGuiCond_Always, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {lines(0.25F), lines(0.25F)});
  ImGui::Begin("Minimap", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar();
  const double scale = std::min(lines(12), (area.w - area.y) / 2.5F) / std::max(cells.size().x, cells.size().y);
  const Vec2 size = cells.size() * scale;
  ImGui::InvisibleButton("map", {std::max(size.x, 1.0F), std::max(size.y, 1.0F)});
  const ImVec2 corner = ImGui::GetItemRectMin();
  const auto pixel_of = [&](DVec2 cell) {
    const Vec2 offset = DVec2(cell.x - cells.low.x, cells.high.y - cell.y) * scale;
    return ImVec2(corner.x + offset.x, corner.y + offset.y);
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (picture != nullptr) list.AddImage(picture, corner, ImGui::GetItemRectMax());
  for (const Place& place : desk.view.scene().places)
    list.AddCircleFilled(pixel_of(frame.to_cell(Vec2(place.position))), lines(0.12F), IM_COL32(255, 214, 120, 255));

  // What the picture shows, on the level of the ground in its middle.
  const Lens lens = desk.lens();
  const float level = desk.view.scene().bounds.centre().z;
  const auto landing = [&](Vec2 share) {
    const Ray ray = lens.ray(lens.size() * share);
    const float distance = std::abs(ray.origin.z - level) / std::max(-ray.direction.z, 0.12F);
    return Vec2(ray.origin + ray.direction * distance);
  };
  for (const Vec2 share : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)})
    list.PathLineTo(pixel_of(frame.to_cell(landing(share))));
  list.PathStroke(IM_COL32_WHITE, ImDrawFlags_Closed, lines(0.09F));
  if (ImGui::IsItemActive()) {
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const DVec2 cell(cells.low.x + (mouse.x - corner.x) / scale, cells.high.y - (mouse.y - corner.y) / scale);
    desk.view.camera.eye +=
        Vec3(Vec2(frame.to_world(glm::clamp(cell, cells.low, cells.high))) - landing(Vec2(0.5F)), 0);
  }
  ImGui::End();
}

}  // namespace orogen::viewer
