// The bar of menus at the top, and the status line.
#include "core/text.h"
#include "editor/plain_words.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"
#include "world/catalog.h"

namespace orogen::viewer {
namespace {

void panel_item(Desk& desk, const char* name, const char* key, Panel panel) {
  if (ImGui::MenuItem(name, key, desk.is_open(panel))) desk.toggle(panel);
}

void file_menu(Desk& desk) {
  Workbench& work = desk.workbench;
  if (ImGui::MenuItem("New...", desk.page ? "Alt+N" : "Ctrl+N")) desk.shows_start = true;
  if (ImGui::MenuItem("Open...", "Ctrl+O")) desk.choose_file(FileTask::open);
  if (platform::is_windows && ImGui::MenuItem("Open a folder...")) desk.choose_file(FileTask::open_folder);
  if (ImGui::BeginMenu("Open recent", !desk.preferences.recent_files.empty())) {
    const std::vector<std::string>& recent = desk.preferences.recent_files;
    for (const std::string& path : std::span(recent).first(std::min<size_t>(recent.size(), 12))) {
      ImGui::PushID(path.c_str());
      if (ImGui::MenuItem(desk.log.reworded(path).c_str())) desk.open(path);
      ImGui::PopID();
    }
    ImGui::EndMenu();
  }
  ImGui::Separator();
  if (ImGui::MenuItem("Save", "Ctrl+S")) desk.save_here();
  if (ImGui::MenuItem("Save as...", "Ctrl+Shift+S", false, work.has_map())) desk.choose_file(FileTask::save_as);
  if (ImGui::MenuItem("Export...", "Ctrl+E")) desk.choose_file(FileTask::export_to);
  ImGui::Separator();
  if (!desk.page) {
    if (ImGui::MenuItem("Quit")) desk.quit();
    return;
  }
  if (ImGui::MenuItem("Add game data...")) desk.page->ask_for_files(true);
  if (ImGui::MenuItem("Copy link")) desk.page->copy_link();
  tooltip("An address that makes this new world again, for whoever opens it");
}

void edit_menu(Desk& desk) {
  Toolbox& toolbox = desk.toolbox;
  if (ImGui::MenuItem("Undo", "Ctrl+Z", false, desk.workbench.can_undo())) desk.workbench.undo();
  if (ImGui::MenuItem("Redo", "Ctrl+Y", false, desk.workbench.can_redo())) desk.workbench.redo();
  ImGui::Separator();
  if (ImGui::MenuItem("Copy the region", "Ctrl+C", false, toolbox.region().has_value())) toolbox.copy();
  if (ImGui::MenuItem("Paste", "Ctrl+V", false, toolbox.has_clip() && toolbox.offers(ToolId::region))) toolbox.paste();
}

// Steps on the whole map.
void map_menu(Desk& desk) {
  const Ground& ground = *desk.toolbox.ground();
  const auto item = [&](std::string_view title, const std::string& step) {
    if (has_step(ground.open(), step.substr(0, step.find(' '))) && ImGui::MenuItem(std::string(title).c_str()))
      desk.workbench.run(std::string(title), step);
  };
  const auto group = [&](const char* title, std::string_view verb, const auto& items) {
    if (!has_step(ground.open(), verb) || !ImGui::BeginMenu(title)) return;
    items();
    ImGui::EndMenu();
  };
  if (ImGui::MenuItem("Heights from a formula...", "Enter")) desk.focus_formula = desk.shows_formula = true;
  item("Erode", "erode");
  item("Lay rivers", "rivers");
  group("Paint and plant", "biomes", [&] {
    for (const std::string climate : {"temperate", "alpine", "arid", "tropical"})
      item(code_title(climate), "biomes " + climate);
  });
  item("Turn slopes into cliffs", "terrace");
  group("Make a melee map", "melee", [&] {
    for (int players = 2; players <= 8; ++players)
      item(fmt::format("{} players", players), fmt::format("melee {}", players));
  });
  item("Move settlements to good ground", "reseat");
  group("Tileset", "tileset", [&] {
    for (const TilesetName& tileset : tilesets_of(*ground.open().game)) item(tileset.title, "tileset " + tileset.id);
  });
  ImGui::Separator();
  group("Make symmetric", "symmetrize", [&] {
    for (size_t mode = 1; mode < symmetry_names.size(); ++mode)
      item(symmetry_title(static_cast<Symmetry>(mode)), fmt::format("symmetrize {} fade=3", symmetry_names.at(mode)));
  });
  item("Mirror X", "mirror x");
  item("Mirror Y", "mirror y");
  item("Turn left", "turn 90");
  item("Turn right", "turn 270");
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
  ImGui::Separator();
  panel_item(desk, "History", "F4", Panel::history);
  panel_item(desk, "Check", "F5", Panel::check);
  ImGui::MenuItem("Minimap", "F6", &desk.shows_minimap);
  panel_item(desk, "Settings", "F2", Panel::settings);
  panel_item(desk, "Console", "`", Panel::console);
  ImGui::Separator();
  if (ImGui::MenuItem("Copy render command")) desk.copy(desk.render_command(), "The command for this view");
}

void symmetry_choice(Desk& desk) {
  std::vector<std::string> titles(symmetry_names.size());
  for (size_t mode = 0; mode < titles.size(); ++mode) titles[mode] = symmetry_title(static_cast<Symmetry>(mode));
  const Symmetry now = desk.toolbox.ground()->symmetry();
  ImGui::SetNextItemWidth(lines(10.5F));
  if (const auto mode = choose("##symmetry", symmetry_title(now), titles))
    desk.toolbox.set_symmetry(static_cast<Symmetry>(*mode));
  tooltip("Live symmetry: whatever you draw, place or move happens on every side");
}

void overlay_choice(Desk& desk) {
  static const std::array<std::string, 5> titles{"No overlay", "Pathing", "Slope", "Contours", "Water flow"};
  constexpr std::array<std::string_view, 5> names{"none", "pathing", "slope", "height", "flow"};
  const Variable* variable = find_variable("r_overlay");
  if (!desk.view.open().map) return;
  const size_t now = std::ranges::find(names, variable->value(desk.view.settings).text()) - names.begin();
  ImGui::SetNextItemWidth(lines(8));
  if (const auto chosen = choose("##overlay", titles.at(now % names.size()), titles))
    variable->set(desk.view.settings, names.at(*chosen), desk.report);
  tooltip("Colours the ground by where units can walk, by its slope, its height or where water runs");
}

void bar_buttons(Desk& desk) {
  const float side = std::floor(lines(1.85F));
  const auto button = [&](std::string_view icon, std::string_view help, bool is_lit, bool is_enabled) {
    ImGui::SetCursorPosY((work_area().y - side) / 2);
    const bool clicked = icon_button(icon, side, is_lit, is_enabled);
    tooltip(help);
    return clicked;
  };
  Workbench& work = desk.workbench;
  if (button("undo", "Undo (Ctrl+Z)", false, work.can_undo())) work.undo();
  if (button("redo", "Redo (Ctrl+Y)", false, work.can_redo())) work.redo();
  const float buttons_start = ImGui::GetWindowWidth() - 4 * (side + ImGui::GetStyle().ItemSpacing.x);
  ImGui::SetCursorPosY((work_area().y - ImGui::GetFrameHeight()) / 2);
  if (desk.toolbox.ground() != nullptr) symmetry_choice(desk);
  ImGui::SetCursorPosY((work_area().y - ImGui::GetFrameHeight()) / 2);
  overlay_choice(desk);
  if (ImGui::GetCursorPosX() > buttons_start) return;  // The View menu has them too.
  ImGui::SetCursorPosX(buttons_start);
  const bool has_map = desk.view.open().map != nullptr;
  if (button("minimap", "Minimap (F6)", desk.shows_minimap, has_map)) desk.shows_minimap = !desk.shows_minimap;
  if (button("history", "History (F4)", desk.is_open(Panel::history), work.has_map())) desk.toggle(Panel::history);
  if (button("check", "Check the map for faults (F5)", desk.is_open(Panel::check), has_map)) desk.toggle(Panel::check);
  if (button("settings", "Settings (F2)", desk.is_open(Panel::settings), true)) desk.toggle(Panel::settings);
}

}  // namespace

void draw_top_bar(Desk& desk) {
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {style.FramePadding.x, (work_area().y - lines(1)) / 2});
  const bool is_shown = ImGui::BeginMainMenuBar();
  ImGui::PopStyleVar();
  if (!is_shown) return;
  const auto menu = [&](const char* name, bool is_enabled, const auto& items) {
    if (!ImGui::BeginMenu(name, is_enabled && desk.has_scene && !desk.shows_start)) return;
    items();
    ImGui::EndMenu();
  };
  menu("File", true, [&] { file_menu(desk); });
  menu("Edit", true, [&] { edit_menu(desk); });
  menu("Map", desk.toolbox.ground() != nullptr, [&] { map_menu(desk); });
  menu("View", true, [&] { view_menu(desk); });
  menu("Help", true, [&] {
    panel_item(desk, "Keys", "F1", Panel::keys);
    panel_item(desk, "Functions of formulas", "F3", Panel::reference);
  });
  if (desk.has_scene && !desk.shows_start) bar_buttons(desk);
  ImGui::EndMainMenuBar();
}

void draw_status_line(Desk& desk) {
  const ImVec4 area = work_area();
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImDrawList* list = ImGui::GetBackgroundDrawList();
  list->AddRectFilled({0, area.w}, size, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
  if (!desk.has_scene || desk.shows_start) return;
  const int places = desk.view.scene().units_per_metre < 8 ? 2 : 0;
  const char* mode = desk.navigator.is_top()        ? "Top view"
                     : desk.navigator.is_swimming() ? "Swimming"
                     : desk.navigator.is_walking()  ? "Walking"
                                                    : "Flying";
  const std::string camera = fmt::format("{}{}    W A S D move, the right button turns    F1: keys",
                                         desk.view.is_loading() ? "Loading...    " : "", mode);
  std::string ground;
  if (const auto& at = desk.pointed) {
    ground = fmt::format("{:.{}f}, {:.{}f}    height {:.{}f}    {}", at->position.x, places, at->position.y, places,
                         at->position.z, places, printable(at->surface));
    if (at->liquid)
      ground += fmt::format("    under {} at {:.{}f}", to_string(at->liquid->kind), at->liquid->height, places);
  }
  const float top = area.w + std::floor(lines(0.3F));
  const float right = size.x - ImGui::CalcTextSize(camera.c_str()).x - lines(0.8F);
  list->AddText({lines(0.8F), top}, ImGui::GetColorU32(ImGuiCol_Text), ground.c_str());
  if (right > ImGui::CalcTextSize(ground.c_str()).x + lines(2))
    list->AddText({right, top}, ImGui::GetColorU32(ImGuiCol_TextDisabled), camera.c_str());
}

}  // namespace orogen::viewer
