// What there is to begin with: a new map, a file, or the formula plane.
#include "editor/plain_words.h"
#include "viewer/icons.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"
#include "world/catalog.h"
#include "world/games.h"

namespace orogen::viewer {
namespace {

const std::vector<GalleryScript>& built_in_landscapes() {
  static const std::vector<GalleryScript> all = gallery();
  return all;
}

// Those whose maps can be edited.
std::vector<const Game*> games_with_tools() {
  std::vector<const Game*> all = games();
  std::erase_if(all, [](const Game* game) { return game->new_frame == nullptr || game->name == "q3"; });
  return all;
}

std::vector<int> sizes_for(const Game& game) {
  const GameLimits limits = game.limits({});
  std::vector<int> sizes;
  for (const int cells : {64, 96, 128, 160, 192, 256, 384, 512}) {
    if (cells % limits.cell_multiple == 0 && cells <= limits.max_cells) sizes.push_back(cells);
  }
  return sizes;
}

void recent_files(Desk& desk) {
  if (ImGui::Button("Open a map...", {-FLT_MIN, lines(2.2F)})) desk.choose_file(FileTask::open);
  tooltip("Ctrl+O, or drop it on the window");
  ImGui::Spacing();
  faint_text(desk.preferences.recent_files.empty() ? "Maps that you open will be listed here." : "Recent");
  ImGui::BeginChild("recent");
  for (const std::string& file : std::vector(desk.preferences.recent_files)) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float room = ImGui::GetContentRegionAvail().x - lines(2);
    if (ImGui::Selectable(("##" + file).c_str(), false, 0, {0, lines(2.2F)})) desk.open(file);
    tooltip(file);
    draw_icon("file", {corner.x + lines(0.8F), corner.y + lines(1.1F)}, lines(1.3F),
              ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText({corner.x + lines(2), corner.y}, ImGui::GetColorU32(ImGuiCol_Text),
                 fitted(Path(file).filename().string(), room).c_str());
    list.AddText({corner.x + lines(2), corner.y + lines(1.1F)}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                 fitted(Path(file).parent_path().filename().string(), room).c_str());
  }
  ImGui::EndChild();
}

}  // namespace

PlaneRecipe StartScreen::recipe() const {
  // Level ground lies a little over the sea, which Mount&Blade has at 0.
  PlaneRecipe recipe{
      .formula = game_->name == "mb" ? "1" : "0", .cells = {cells_, cells_}, .game = game_, .tileset = tileset_};
  if (land_.empty() || land_.starts_with("melee")) {
    recipe.steps = land_.empty() ? "paint grass" : land_;  // Ground that is painted gets no woods of its own.
    return recipe;
  }
  return with_script(recipe, gallery_script(land_));
}

void StartScreen::landscapes(Desk& desk) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float room = ImGui::GetContentRegionAvail().x;
  const float columns = std::max(std::floor(room / lines(6.8F)), 2.0F);
  const float side = std::floor((room + gap) / columns - gap);
  const auto card = [&](const std::string& land, std::string_view title, std::string_view help, std::string_view icon,
                        ImTextureID picture) {
    if (!land.empty()) same_row_if_fits(side);
    ImGui::PushID(land.c_str());
    if (picture_button(picture, icon, side, land_ == land, title)) land_ = land;
    ImGui::PopID();
    tooltip(help);
  };
  card("", "Level ground", "Flat land to shape yourself", "flat", nullptr);
  if (has_step({.game = game_}, "melee")) {
    card("melee 2", "Melee for 2", "A fair map for two players, with high ground, ramps, mines and woods", "duel",
         nullptr);
    card("melee 4", "Melee for 4", "The same for four players", "four", nullptr);
  }
  for (const GalleryScript& landscape : built_in_landscapes()) {
    std::string title = code_title(landscape.name);
    std::ranges::replace(title, '-', ' ');
    const auto paint = [&landscape](Report& report) {
      return landscape_picture(with_script({.cells = {gallery_cells, gallery_cells}}, landscape.script), gallery_cells,
                               report);
    };
    card(landscape.name, title, landscape.title, "", desk.thumbnails.get("landscape " + landscape.name, paint));
  }
}

void StartScreen::new_map(Desk& desk) {
  heading(desk, "New map");
  const std::vector<const Game*> choices = games_with_tools();
  if (game_ == nullptr) game_ = choices[0];
  for (const Game* game : choices) {
    const std::string title(game->title);
    if (game != choices[0]) same_row_if_fits(ImGui::CalcTextSize(title.c_str()).x + lines(1));
    if (game == game_ ? accent_button(title.c_str()) : ImGui::Button(title.c_str())) {
      game_ = game;
      tileset_.clear();
      if (land_.starts_with("melee")) land_.clear();
    }
  }
  const std::vector<int> sizes = sizes_for(*game_);
  if (std::ranges::count(sizes, cells_) == 0) cells_ = gallery_cells;
  const auto size_title = [](int cells) { return fmt::format("{0} x {0} cells", cells); };
  std::vector<std::string> titles(sizes.size());
  std::ranges::transform(sizes, titles.begin(), size_title);
  ImGui::SetNextItemWidth(lines(10));
  if (const auto size = choose("##size", size_title(cells_), titles)) cells_ = sizes[*size];
  if (!tilesets_of(*game_).empty()) {
    same_row_if_fits(lines(12));
    ImGui::SetNextItemWidth(lines(12));
    choose_tileset(*game_, tileset_);
  }
  ImGui::Spacing();
  ImGui::BeginChild("landscapes", {0, -ImGui::GetFrameHeightWithSpacing()});
  landscapes(desk);
  ImGui::EndChild();

  const bool entered = ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) &&
                       !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (accent_button("Create the map", lines(10)) || entered) {
    desk.guard([&desk, chosen = recipe()] {
      desk.shows_start = false;
      desk.workbench.start_map(chosen);
    });
  }
  ImGui::SameLine();
  if (ImGui::Button("Start from a formula")) {
    desk.guard([&desk, game = game_, tileset = tileset_] {
      desk.shows_start = false;
      desk.workbench.start_plane(game, tileset);
    });
  }
  tooltip("Type the land as a formula, and see it as this game will have it");
}

void StartScreen::draw(Desk& desk) {
  if (!desk.shows_start) return;
  const ImVec4 area = work_area();
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, IM_COL32(8, 10, 14, 110));
  const ImVec2 size(std::min(lines(62), area.z - lines(1)), std::min(lines(30.5F), area.w - area.y - lines(1)));
  ImGui::SetNextWindowPos({area.z / 2, (area.y + area.w) / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize(size);
  const float padding = std::min(lines(1.4F), size.y / 28);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::Begin("Start", nullptr, fixed_window);
  ImGui::PopStyleVar();
  ImGui::BeginChild("files", {size.x * 0.23F, 0});
  ImGui::PushStyleColor(ImGuiCol_Text, accent_color);
  heading(desk, "Orogen");
  ImGui::PopStyleColor();
  recent_files(desk);
  ImGui::EndChild();
  ImGui::SameLine(0, padding);
  ImGui::BeginChild("new");
  ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - lines(1.4F));
  if (icon_button("close", lines(1.4F))) desk.shows_start = false;
  ImGui::SetCursorPos({0, 0});
  new_map(desk);
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace orogen::viewer
