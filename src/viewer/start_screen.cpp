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

bool has_players(const Game& game) { return has_step({.game = &game}, "melee"); }

std::string symmetry_for(int players) { return fmt::format("symmetry turn-{}", players); }

void recent_files(Desk& desk, float room_below) {
  if (ImGui::Button("Open a map...", {-FLT_MIN, lines(2.2F)})) desk.choose_file(FileTask::open);
  tooltip("Ctrl+O, or drop it on the window");
  ImGui::Spacing();
  if (desk.page) faint_text("Nothing leaves this browser: your maps are never uploaded.");
  faint_text(desk.preferences.recent_files.empty() ? "Maps that you open will be listed here." : "Recent");
  ImGui::BeginChild("recent", {0, -room_below});
  for (const std::string& file : std::vector(desk.preferences.recent_files)) {
    const Path shown = desk.log.reworded(file);
    if (file_row("file", shown.filename().string(), shown.parent_path().filename().string(), shown.string()))
      desk.open(file);
  }
  ImGui::EndChild();
}

}  // namespace

PlaneRecipe StartScreen::recipe() const {
  // Level ground lies a little over the sea, which Mount&Blade has at 0.
  PlaneRecipe recipe{
      .formula = game_->name == "mb" ? "1" : "0", .cells = {cells_, cells_}, .game = game_, .tileset = tileset_};
  if (!land_.empty() && land_ != "melee") return with_script(recipe, gallery_script(land_));
  // Ground that is painted gets no woods of its own.
  recipe.steps = land_.empty() ? "paint grass" : fmt::format("melee {}", players_);
  if (land_.empty() && has_players(*game_)) {
    const double mine = 26 - 450.0 / cells_;  // Percent of the map: 4.5 cells from the start, each way.
    recipe.steps +=
        fmt::format("\n{0}\nplace start at=26%,26%\nplace mine at={1:.2f}%,{1:.2f}%", symmetry_for(players_), mine);
  }
  return recipe;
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
  if (has_players(*game_))
    card("melee", "Melee layout", "A fair map, with high ground, ramps, mines, creeps and woods", "duel", nullptr);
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

void StartScreen::choose_players() {
  // Level ground starts with a symmetry, and only two numbers have one.
  const std::vector<int> counts = land_.empty() ? std::vector{2, 4} : std::vector{2, 3, 4, 5, 6, 8};
  if (std::ranges::count(counts, players_) == 0) players_ = 4;
  const auto title = [](int count) { return fmt::format("{} players", count); };
  std::vector<std::string> titles(counts.size());
  std::ranges::transform(counts, titles.begin(), title);
  same_row_if_fits(lines(7.5F));
  ImGui::SetNextItemWidth(lines(7.5F));
  if (const auto count = choose("##players", title(players_), titles)) players_ = counts[*count];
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
      if (land_ == "melee") land_.clear();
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
  const bool is_for_players = has_players(*game_) && (land_.empty() || land_ == "melee");
  if (is_for_players) choose_players();
  ImGui::Spacing();
  ImGui::BeginChild("landscapes", {0, -ImGui::GetFrameHeightWithSpacing()});
  landscapes(desk);
  ImGui::EndChild();

  const bool entered = ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) &&
                       !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (accent_button("Create the map", lines(10)) || entered) {
    const std::string first_step = is_for_players && land_.empty() ? symmetry_for(players_) : "";
    desk.guard([&desk, chosen = recipe(), first_step] {
      desk.shows_start = false;
      desk.workbench.start_map(chosen, first_step);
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
  recent_files(desk, found_games_.height());
  if (!desk.page) found_games_.draw(desk);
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
