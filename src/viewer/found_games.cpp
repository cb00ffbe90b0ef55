// The start screen's list of installed games, and of each one's maps.
#include "core/text.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"

namespace orogen::viewer {
namespace {

// Every module's map has the same name.
std::string title_of_found(const Path& map) {
  return (equals_ignoring_case(map.filename().string(), "map.txt") ? map.parent_path() : map).filename().string();
}

}  // namespace

float FoundGames::height() const {
  constexpr size_t most_rows = 4;
  if (installs_.empty()) return 0;
  const auto rows = static_cast<float>(std::min(installs_.size(), most_rows));
  return lines(1.9F) + rows * (lines(2.2F) + ImGui::GetStyle().ItemSpacing.y);
}

void FoundGames::choose(Desk& desk, const InstalledGame& install) {
  chosen_ = install;
  maps_.reset();
  search_.clear();
  desk.listings.add(Jobs::Kind::shows, "Listing", [this, install, &log = desk.log](Report& report) {
    std::vector<Path> maps;
    try {
      maps = maps_of(install, report);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::cancelled) throw;
      log.add(Tone::error, error.what());
    }
    return [this, maps = std::move(maps)] { maps_ = maps; };
  });
}

void FoundGames::open(Desk& desk, const Path& map) const {
  desk.guard([&desk, install = chosen_, map] {
    desk.shows_start = false;
    const auto open_map = [&desk, map] { desk.workbench.open(map); };
    install.is_data ? desk.workbench.mount(install.folder, open_map) : open_map();
  });
  ImGui::CloseCurrentPopup();
}

void FoundGames::list_maps(Desk& desk) {
  heading(desk, chosen_.title);
  faint_text(fitted(chosen_.folder.string(), ImGui::GetContentRegionAvail().x));
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  text_field("##search", "Search its maps", search_);
  ImGui::BeginChild("maps", {0, std::min(lines(14), ImGui::GetIO().DisplaySize.y * 0.4F)}, true);
  const Path* clicked = nullptr;
  if (!maps_ || maps_->empty()) {
    faint_text(maps_ ? "No maps were found in it." : "Listing...");
  } else {
    const std::string wanted = to_lower(search_);
    for (const Path& map : *maps_) {
      const std::string title = title_of_found(map);
      if (to_lower(title).find(wanted) == std::string::npos) continue;
      ImGui::PushID(&map);
      if (ImGui::Selectable("", false, ImGuiSelectableFlags_DontClosePopups)) clicked = &map;
      ImGui::PopID();
      if (map.has_parent_path()) tooltip(map.string());
      ImGui::SameLine(0, 0);
      text(title);
    }
  }
  ImGui::EndChild();
  if (clicked != nullptr) open(desk, *clicked);
  if (chosen_.is_data && ImGui::Button("Use its art for other maps")) {
    desk.workbench.mount(chosen_.folder);
    ImGui::CloseCurrentPopup();
  }
}

void FoundGames::draw(Desk& desk) {
  if (!std::exchange(has_looked_, true)) {
    // Not as a job that only shows, which a file dialog's listing would cancel.
    desk.listings.add(Jobs::Kind::edits, "Looking for games", [this](Report& report) {
      return [this, found = installed_games(platform::usual_places(), report)] { installs_ = found; };
    });
  }
  if (installs_.empty()) return;
  faint_text("Your games");
  ImGui::BeginChild("games");
  for (const InstalledGame& install : installs_) {
    const std::string folder = install.folder.string();
    if (file_row("folder", install.title, folder, folder)) {
      choose(desk, install);
      ImGui::OpenPopup("maps");
    }
  }
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowSize({std::min(lines(26), display.x), 0});
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::PushStyleColor(ImGuiCol_Border, accent_color);  // It lies on a panel of its own colour.
  const bool is_open = ImGui::BeginPopup("maps");
  ImGui::PopStyleColor();
  if (is_open) {
    list_maps(desk);
    ImGui::EndPopup();
  }
  ImGui::EndChild();
}

}  // namespace orogen::viewer
