// Questions that need an answer before work goes on.
#include "convert/convert.h"
#include "core/output.h"
#include "core/text.h"
#include "viewer/icons.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"
#include "world/catalog.h"
#include "world/games.h"

namespace orogen::viewer {
namespace {

// `contents` is drawn for as long as `wanted` holds. `height` is where in the window its middle lies, from 0 to 1.
void modal(const char* title, bool wanted, float height, const std::function<void()>& contents) {
  if (wanted && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({size.x / 2, size.y * height}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(lines(36), size.x - lines(1)), 0});
  if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) return;
  wanted ? contents() : ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

bool default_button(const char* label) {
  return accent_button(label) ||
         (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) && !ImGui::IsWindowAppearing());
}

void save_script(Desk& desk, const Path& path) {
  desk.workbench.jobs.add(Jobs::Kind::writes, "Writing the script", [&desk, path, history = *desk.history()](Report&) {
    refuse_to_overwrite(history.world().files(), path);
    write_file(path, history.script());
    return [&desk, path] { desk.log.add(Tone::notice, "Wrote " + path.string()); };
  });
}

void ask_about_unsaved_work(Desk& desk) {
  wrapped_text("The latest changes are not saved.", color_of(Tone::plain));
  if (default_button("Save")) desk.save_here(std::exchange(desk.guarded_action, nullptr));
  ImGui::SameLine();
  if (ImGui::Button("Discard them (D)") || ImGui::IsKeyPressed(SDL_SCANCODE_D, false)) {
    if (const auto action = std::exchange(desk.guarded_action, nullptr)) action();
  }
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) desk.guarded_action = nullptr;
}

void ask_about_changed_file(Desk& desk) {
  wrapped_text(fmt::format("Another program has changed {} since it was opened here. If you replace it, that version "
                           "is kept beside it as a backup.",
                           desk.workbench.file().string()),
               color_of(Tone::plain));
  if (default_button("Save as...")) {
    desk.workbench.confirm_overwrite(false);
    desk.choose_file(FileTask::save_as);
  }
  ImGui::SameLine();
  if (ImGui::Button("Replace it")) desk.workbench.confirm_overwrite(true);
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) desk.workbench.confirm_overwrite(false);
}

void offer_recovery(Desk& desk) {
  const JournalContents journal = desk.recoverable.front();
  const size_t count = journal.entries.size();
  const std::string map = journal.head.file.empty() ? "a new map" : desk.log.reworded(journal.head.file.string());
  const std::string changes = count == 0 ? "" : fmt::format("{} unsaved change{} to ", count, count == 1 ? "" : "s");
  const char* keeper = desk.page ? "This browser" : "Orogen was not closed in good order. It";
  wrapped_text(fmt::format("{} has kept {}{}.", keeper, changes, map), color_of(Tone::plain));
  if (default_button("Recover")) {
    desk.recoverable.clear();  // Any others are offered at the next start.
    desk.guard([&desk, journal] {
      desk.shows_start = false;
      desk.workbench.recover(journal);
    });
    return;
  }
  ImGui::SameLine();
  const bool discards = ImGui::Button("Discard");
  if (discards) desk.workbench.keeper().discard(journal);
  ImGui::SameLine();
  if (ImGui::Button("Not now") || discards) desk.recoverable.erase(desk.recoverable.begin());
}

}  // namespace

std::string_view format_title(const std::string& ending) {
  if (const Game* game = game_writing("a" + ending)) return game->title;
  return ending == ".glb" || ending == ".obj" ? "3D model" : "Heights";
}

void Dialogs::start_choosing(const Desk& desk) {
  std::error_code unreadable;
  const Workbench& work = desk.workbench;
  const Path& file = work.file();
  const std::vector<std::string>& recent = desk.preferences.recent_files;
  const Path near = !file.empty() || recent.empty() || task_ != FileTask::open ? file : Path(recent[0]);
  const Path folder =
      near.has_parent_path() ? fs::absolute(near.parent_path(), unreadable) : fs::current_path(unreadable);
  const Game* game = work.shown().open.game;
  const std::string stem = file.empty() ? "land" : file.stem().string();
  Path name = game != nullptr ? usual_map_path(*game, stem) : Path(stem + ".w3x");
  if (task_ == FileTask::open) name.clear();
  if (task_ == FileTask::save_as && !file.empty()) name = file.filename();
  if (task_ == FileTask::export_to && work.has_map()) name = stem + ".glb";
  if (task_ == FileTask::save_script) name = stem + "-steps.txt";
  if (task_ == FileTask::save_as && desk.page) name = desk.name_to_save_as();
  path_ = (desk.page ? name : folder / name).string();
  ending_ = extension_of(name);
  tileset_ = work.current().recipe.tileset;
  listed_ = {Path(), ""};
  to_replace_.clear();
  focus_ = true;
}

// Says whether a file was chosen with a double click.
bool Dialogs::list_entries(Desk& desk) {
  // A new map's own folders are not there yet.
  // A bare name stays in the folder that is shown.
  Path folder = Path(path_).has_parent_path() ? Path(path_).parent_path() : listed_.first;
  for (std::error_code unreadable; folder.has_relative_path() && !fs::is_directory(folder, unreadable);)
    folder = folder.parent_path();
  const std::pair wanted(folder, task_ == FileTask::open ? "" : extension_of(path_));
  if (std::exchange(listed_, wanted) != wanted) {
    entries_.clear();
    desk.listings.add(Jobs::Kind::shows, "Listing", [this, wanted](Report& report) {
      std::vector<FolderEntry> found = list_folder(wanted.first, wanted.second, report);
      if (wanted.first.has_relative_path()) found.insert(found.begin(), {"..", true});
      return [this, found = std::move(found)] { entries_ = found; };
    });
  }
  bool chosen = false;
  ImGui::BeginChild("entries", {0, std::min(lines(16), ImGui::GetIO().DisplaySize.y * 0.4F)}, true);
  for (const FolderEntry& entry : entries_) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Selectable(("      " + entry.name).c_str(), Path(path_).filename() == entry.name,
                                           ImGuiSelectableFlags_AllowDoubleClick);
    if (ImGui::IsItemVisible()) {
      draw_icon(entry.is_folder ? "folder" : "file", {corner.x + lines(0.6F), corner.y + lines(0.5F)}, lines(1),
                entry.is_folder ? ImGui::GetColorU32(ImGuiCol_TextDisabled) : accent_color);
    }
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (!clicked || (twice && entry.is_folder)) continue;
    // What is to be written keeps its name in another folder.
    const Path rest = task_ == FileTask::open ? Path() : (folder / path_).lexically_relative(folder);
    path_ = (entry.is_folder ? folder / entry.name / rest : folder / entry.name).lexically_normal().string();
    chosen = twice;
  }
  ImGui::EndChild();
  return chosen;
}

void Dialogs::finish_choosing(Desk& desk) {
  // A whole path that was pasted after the folder starts again from the root.
  if (const size_t root = path_.rfind("//"); root != std::string::npos) path_.erase(0, root + 1);
  Path path = Path(path_).has_filename() ? Path(path_) : Path(path_).parent_path();
  std::error_code unreadable;
  if (desk.page) path = Page::download_path(path);
  if (!path.has_parent_path() && (task_ != FileTask::open || fs::exists(listed_.first / path, unreadable)))
    path = listed_.first / path;
  // A name with no ending gets the one that was offered.
  if (task_ != FileTask::open && !path.has_extension() && !fs::is_directory(path, unreadable)) path += ending_;
  if (task_ != FileTask::open && fs::exists(path, unreadable) && std::exchange(to_replace_, path_) != path_) {
    focus_ = true;
    return;
  }
  use_chosen(desk, path);
}

void Dialogs::use_chosen(Desk& desk, const Path& path) {
  std::function<void()> then = std::move(desk.after_file);
  desk.choose_file(FileTask::none);
  if (task_ == FileTask::open) desk.open(path);
  if (task_ == FileTask::open_folder) desk.drop(path);
  if (task_ == FileTask::save_script) save_script(desk, path);
  if (task_ == FileTask::save_as) {
    desk.workbench.save(path, std::move(then));
  } else if (task_ == FileTask::export_to) {
    const Game* game = game_writing(path);
    desk.workbench.export_to(path, game != nullptr && !tilesets_of(*game).empty() ? tileset_ : "", std::move(then));
  }
}

void Dialogs::choose_file(Desk& desk) {
  ImGui::SetNextItemWidth(-1);
  if (focus_) ImGui::SetKeyboardFocusHere();
  bool chosen = text_field("##path", desk.page ? "A name" : "A path, or a map's name in the game data", path_);
  if (ImGui::IsItemActive()) focus_ = false;
  if (!desk.page) chosen |= list_entries(desk);
  if (task_ == FileTask::export_to) {
    const auto title_of = [](const std::string& ending) {
      return fmt::format("{} ({})", format_title(ending), ending);
    };
    const std::vector<std::string> endings = output_extensions();
    std::vector<std::string> titles(endings.size());
    std::ranges::transform(endings, titles.begin(), title_of);
    ImGui::SetNextItemWidth(lines(15));
    if (const auto format = choose("##format", title_of(extension_of(path_)), titles))
      path_ = Path(path_).replace_extension(endings[*format]).string();
    if (const Game* game = game_writing(path_); game != nullptr && !tilesets_of(*game).empty()) {
      ImGui::SameLine();
      ImGui::SetNextItemWidth(lines(12));
      choose_tileset(*game, tileset_);
    }
  }
  const bool replaces = !path_.empty() && to_replace_ == path_;
  if (replaces) wrapped_text("That file exists. Replace it?", color_of(Tone::warning));
  const char* verb = task_ == FileTask::open ? "Open" : desk.page ? "Download" : "Save";
  chosen |= accent_button(replaces ? "Replace" : verb, lines(6));
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) desk.choose_file(FileTask::none);
  if (chosen && !path_.empty()) finish_choosing(desk);
}

void Dialogs::draw(Desk& desk) {
  if (std::exchange(task_, desk.file_task) != desk.file_task) start_choosing(desk);
  if constexpr (platform::is_windows) {
    if (task_ != FileTask::none) ask_system(desk);
    task_ = FileTask::none;
  }
  constexpr std::array titles{"###file", "Open###file", "Save as###file", "Export###file", "Save the history###file"};
  const bool chooses = task_ != FileTask::none;
  modal(titles.at(static_cast<size_t>(task_)), chooses, 0.48F, [&] { choose_file(desk); });
  // One question at a time.
  const bool guards = !chooses && desk.guarded_action != nullptr;
  const bool conflicts = !chooses && !guards && desk.workbench.asks_to_overwrite();
  modal("Unsaved work", guards, 0.45F, [&] { ask_about_unsaved_work(desk); });
  modal("Changed on disk", conflicts, 0.45F, [&] { ask_about_changed_file(desk); });
  modal("Recover your work", !chooses && !guards && !conflicts && !desk.recoverable.empty() && desk.has_scene, 0.45F,
        [&] { offer_recovery(desk); });

  // The result must stay in plain view.
  ImGui::PushStyleColor(ImGuiCol_ModalWindowDimBg, 0);
  modal("Patch the terrain", desk.workbench.is_patching() && !desk.guarded_action, 0.82F, [&] {
    const std::string file = desk.log.reworded(desk.workbench.current().open().path.string());
    wrapped_text(desk.page ? fmt::format("Download {} with these heights?", file)
                           : fmt::format("Save these heights into {}? The old file is kept beside it.", file),
                 color_of(Tone::plain));
    if (default_button("Save")) desk.workbench.confirm_patch(true, desk.page ? fs::current_path() : Path());
    ImGui::SameLine();
    if (ImGui::Button("Cancel")) desk.workbench.confirm_patch(false);
  });
  ImGui::PopStyleColor();
}

}  // namespace orogen::viewer
