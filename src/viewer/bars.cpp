// The menu bar, the status line and what floats over the picture.
#include "render/labels.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"

namespace orogen::viewer {
namespace {

void file_menu(Desk& desk) {
  Workbench& work = desk.workbench;
  if (ImGui::MenuItem("New formula plane")) desk.guard([&work] { work.start_plane(); });
  if (ImGui::MenuItem("Open...", "Ctrl+O")) desk.file_task = FileTask::open;
  if (ImGui::BeginMenu("Open recent", !desk.preferences.recent_files.empty())) {
    const std::vector<std::string>& recent = desk.preferences.recent_files;
    for (const std::string& path : std::span(recent).first(std::min<size_t>(recent.size(), 12))) {
      if (ImGui::MenuItem(path.c_str())) desk.guard([&work, path] { work.open(path); });
    }
    ImGui::EndMenu();
  }
  ImGui::Separator();
  if (ImGui::MenuItem("Save", "Ctrl+S")) desk.save_here();
  if (ImGui::MenuItem("Save as...", "Ctrl+Shift+S", false, work.has_map())) desk.file_task = FileTask::save_as;
  if (ImGui::MenuItem("Export...", "Ctrl+E")) desk.file_task = FileTask::export_to;
  ImGui::Separator();
  if (ImGui::MenuItem("Quit", "Esc")) desk.guard([&desk] { desk.console.quitting = true; });
}

void view_menu(Desk& desk) {
  RenderSettings& render = desk.view.settings.render;
  if (ImGui::MenuItem("Reset the camera", "Ctrl+Shift+C")) desk.navigator.reset();
  if (ImGui::MenuItem("Walk", "F", desk.navigator.is_walking())) desk.navigator.toggle_walking();
  if (ImGui::MenuItem("Top view", "T", desk.navigator.is_top())) desk.navigator.toggle_top();
  if (ImGui::BeginMenu("Go to", !desk.view.scene().places.empty())) {
    for (const Place& place : desk.view.scene().places) {
      ImGui::PushID(&place);
      if (ImGui::MenuItem(place.name.c_str())) desk.navigator.visit(place);
      ImGui::PopID();
    }
    ImGui::EndMenu();
  }
  ImGui::Separator();
  ImGui::MenuItem("Grid", "G", &render.grid);
  ImGui::MenuItem("Lighting", "L", &render.lighting);
  ImGui::MenuItem("Wireframe", nullptr, &render.wireframe);
  if (ImGui::MenuItem("Full screen", "F11", desk.window.is_full_screen())) desk.window.toggle_full_screen();
}

void panel_item(Desk& desk, const char* name, const char* key, Panel panel) {
  if (ImGui::MenuItem(name, key, desk.is_open(panel))) desk.toggle(panel);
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
  if (view.settings.render.labels) {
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

void draw_menu_bar(Desk& desk) {
  if (!ImGui::BeginMainMenuBar()) return;
  const auto menu = [&](const char* name, const auto& items) {
    if (!ImGui::BeginMenu(name, desk.has_scene)) return;
    items();
    ImGui::EndMenu();
  };
  menu("File", [&] { file_menu(desk); });
  menu("Edit", [&] {
    if (ImGui::MenuItem("Undo", "Ctrl+Z", false, desk.workbench.can_undo())) desk.workbench.undo();
    if (ImGui::MenuItem("Redo", "Ctrl+Y", false, desk.workbench.can_redo())) desk.workbench.redo();
  });
  menu("View", [&] { view_menu(desk); });
  menu("Tools", [&] {
    panel_item(desk, "Console", "`", Panel::console);
    panel_item(desk, "Settings", "F2", Panel::settings);
  });
  menu("Help", [&] {
    panel_item(desk, "Keys", "F1", Panel::keys);
    panel_item(desk, "Function reference", "F3", Panel::reference);
  });
  const char* label = "Copy render command";
  const float start = ImGui::GetWindowWidth() - ImGui::CalcTextSize(label).x - lines(1.6F);
  if (desk.has_scene && start > ImGui::GetCursorPosX()) {
    ImGui::SetCursorPosX(start);
    if (ImGui::MenuItem(label)) desk.copy(desk.render_command(), "The command for this view");
  }
  ImGui::EndMainMenuBar();
}

void draw_status_line(Desk& desk) {
  const ImVec4 area = work_area();
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImDrawList* list = ImGui::GetBackgroundDrawList();
  list->AddRectFilled({0, area.w}, size, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
  if (!desk.has_scene) return;
  const Vec3 eye = desk.view.camera.eye;
  const int places = desk.view.scene().units_per_metre < 8 ? 2 : 0;
  const char* mode = desk.navigator.is_top()        ? "Top view"
                     : desk.navigator.is_swimming() ? "Swimming"
                     : desk.navigator.is_walking()  ? "Walking"
                                                    : "Flying";
  const std::string camera =
      fmt::format("{}{} at {:.{}f}, {:.{}f}, {:.{}f}    F1: keys", desk.view.is_loading() ? "Loading...    " : "", mode,
                  eye.x, places, eye.y, places, eye.z, places);
  std::string ground;
  if (const auto& at = desk.pointed) {
    ground = fmt::format("{:.{}f}, {:.{}f}    height {:.{}f}    {}", at->position.x, places, at->position.y, places,
                         at->position.z, places, printable(at->surface));
    if (at->liquid)
      ground += fmt::format("    under {} at {:.{}f}", to_string(at->liquid->kind), at->liquid->height, places);
  }
  const float top = area.w + ImGui::GetStyle().FramePadding.y;
  const float right = size.x - ImGui::CalcTextSize(camera.c_str()).x - lines(0.8F);
  list->AddText({lines(0.8F), top}, ImGui::GetColorU32(ImGuiCol_Text), ground.c_str());
  if (right > ImGui::CalcTextSize(ground.c_str()).x + lines(2))
    list->AddText({right, top}, ImGui::GetColorU32(ImGuiCol_TextDisabled), camera.c_str());
}

bool draw_overlays(Desk& desk) {
  if (desk.has_scene && !desk.warming_up) draw_over_scene(desk);
  const auto now = std::chrono::steady_clock::now();
  std::vector<const LogLine*> notices;
  int warnings = 0;
  for (auto line = desk.log.lines().rbegin(); line != desk.log.lines().rend() && notices.size() < 4; ++line) {
    const auto age = now - line->time;
    if (age > std::chrono::seconds(12) || desk.is_open(Panel::console)) break;
    if (line->tone < Tone::notice || (line->tone != Tone::error && age > std::chrono::seconds(6))) continue;
    if (line->tone != Tone::warning || ++warnings <= 2 || desk.view.settings.developer) notices.push_back(&*line);
  }
  Jobs& jobs = desk.workbench.jobs;
  const bool working = jobs.busy() && jobs.is_slow();
  if (notices.empty() && !working && !desk.warming_up) return false;

  const ImVec4 area = work_area();
  ImGui::SetNextWindowPos({lines(0.7F), area.w - lines(0.7F)}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({std::min(lines(38), area.z - lines(1.4F)), 0});
  ImGui::Begin("Notices", nullptr, fixed_window | (working ? 0 : ImGuiWindowFlags_NoInputs));
  for (auto line = notices.rbegin(); line != notices.rend(); ++line)
    wrapped_text((*line)->text.substr(0, 400), color_of((*line)->tone));
  if (warnings > 2) faint_text("The console (`) has all the warnings.");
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
