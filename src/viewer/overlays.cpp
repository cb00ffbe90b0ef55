// What floats over the picture.
#include <imgui.h>
#include <imgui_internal.h>

#include "render/labels.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"

namespace orogen::viewer {
namespace {

void draw_marks(std::span<const Mark> marks) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float scale = lines(1) / 16;
  std::vector<ImVec2> points;
  for (const Mark& mark : marks) {
    points.clear();
    for (const Vec2 point : mark.points) points.emplace_back(point.x, point.y);
    const auto count = static_cast<int>(points.size());
    const Rgba color = mark.color;
    if (mark.width == 0) {
      // Soft edges would show as seams between neighbours.
      const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
      list.AddConvexPolyFilled(points.data(), count, IM_COL32(color.r, color.g, color.b, color.a));
      list.Flags = flags;
      continue;
    }
    // With a dark edge, so that it shows on snow too. Piece by piece, since a joint at a cliff would be a long spike.
    for (const auto& [shade, width] : {std::pair(IM_COL32(0, 0, 0, color.a / 4), mark.width + 2),
                                       {IM_COL32(color.r, color.g, color.b, color.a), mark.width}}) {
      for (int i = 1; i < count; ++i) list.AddLine(points[i - 1], points[i], shade, width * scale);
    }
  }
}

void outlined_text(ImVec2 at, float size, const std::string& words) {
  ImDrawList* list = ImGui::GetBackgroundDrawList();
  for (const ImVec2 offset : {ImVec2(1, 1), ImVec2(-1, 1), ImVec2(1, -1), ImVec2(-1, -1)})
    list->AddText(nullptr, size, {at.x + offset.x, at.y + offset.y}, IM_COL32(15, 14, 12, 190), words.c_str());
  list->AddText(nullptr, size, at, IM_COL32(255, 250, 235, 255), words.c_str());
}

void draw_over_scene(Desk& desk) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const MapView& view = desk.view;
  draw_marks(desk.toolbox.marks(desk.lens()));
  if (view.settings.render.labels && !desk.shows_start) {
    for (const Label& label : lay_out_labels(view.scene().places, view.camera, {size.x, size.y}))
      outlined_text({label.corner.x, label.corner.y}, label.size, label.place->name);
  }
  if (desk.console.aiming) {
    ImGui::GetBackgroundDrawList()->AddCircle({size.x / 2, size.y / 2}, lines(0.25F), IM_COL32_WHITE, 0, 2);
    outlined_text({size.x / 2 + lines(0.8F), size.y / 2 - lines(0.5F)}, lines(1), desk.aimed);
  }
  std::string figures = view.settings.stats ? view.statistics().to_text() : "";
  if (view.settings.developer) figures += fmt::format("frame: {:.1f} ms\n", desk.frame_seconds * 1000);
  const ImVec2 extent = ImGui::CalcTextSize(figures.c_str());
  outlined_text({size.x - extent.x - lines(1), work_area().w - extent.y - lines(0.5F)}, lines(1), figures);
}

}  // namespace

bool draw_overlays(Desk& desk) {
  if (desk.has_scene && !desk.warming_up) draw_over_scene(desk);
  if (desk.is_open(Panel::console)) desk.log.mark_read();
  const editor::Notices notices = desk.log.notices(std::chrono::steady_clock::now(), desk.view.settings.developer);
  Jobs& jobs = desk.workbench.jobs;
  const bool working = jobs.busy() && jobs.is_slow() && !desk.toolbox.is_dragging();
  if (notices.lines.empty() && !working && !desk.warming_up) return false;

  const ImVec4 area = work_area();
  ImGui::SetNextWindowPos({area.z / 2, area.w - lines(0.7F)}, ImGuiCond_Always, {0.5F, 1});
  ImGui::SetNextWindowSize({std::min(lines(32), area.z - lines(1.4F)), 0});
  ImGui::Begin("Notices", nullptr, fixed_window | (working ? 0 : ImGuiWindowFlags_NoInputs));
  if (!desk.has_dialog()) ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  for (const LogLine* line : notices.lines) wrapped_text(line->text.substr(0, 400), color_of(line->tone));
  if (notices.omits_warnings) faint_text("The console (`) has all the warnings.");
  if (working) {
    ImGui::ProgressBar(jobs.progress(), {-lines(5), 0}, jobs.title().c_str());
    ImGui::SameLine();
    if (ImGui::Button("Cancel", {-1, 0})) jobs.cancel();
  } else if (desk.warming_up) {
    faint_text("Preparing textures and shaders...");
  }
  ImGui::End();
  return true;
}

}  // namespace orogen::viewer
