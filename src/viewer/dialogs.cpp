// Questions that need an answer before work goes on.
#include "convert/convert.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"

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
  return ImGui::Button(label) ||
         (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) && !ImGui::IsWindowAppearing());
}

}  // namespace

void Dialogs::start_choosing(const Desk& desk) {
  std::error_code unreadable;
  const Path& file = desk.workbench.file();
  const Path folder = file.has_parent_path() ? std::filesystem::absolute(file.parent_path(), unreadable)
                                             : std::filesystem::current_path(unreadable);
  const std::string stem = file.empty() ? "land" : file.stem().string();
  const std::string name = task_ == FileTask::open      ? ""
                           : task_ == FileTask::save_as ? file.filename().string()
                                                        : stem + (file.empty() ? ".w3x" : ".glb");
  path_ = (folder / name).string();
  listed_.clear();
  to_replace_.clear();
  focus_ = true;
}

void Dialogs::list_folder() {
  const Path folder = Path(path_).parent_path();
  if (std::exchange(listed_, folder) == folder) return;
  entries_.clear();
  std::error_code unreadable;
  for (std::filesystem::directory_iterator entry(folder, unreadable), end; entry != end; entry.increment(unreadable)) {
    const std::string name = entry->path().filename().string();
    if (!name.starts_with('.')) entries_.push_back(name + (entry->is_directory(unreadable) ? "/" : ""));
  }
  std::ranges::sort(entries_, {},
                    [](const std::string& name) { return std::pair(!name.ends_with('/'), to_lower(name)); });
  entries_.insert(entries_.begin(), "../");
}

void Dialogs::finish_choosing(Desk& desk) {
  // A whole path that was pasted after the folder starts again from the root.
  if (const size_t root = path_.rfind("//"); root != std::string::npos) path_.erase(0, root + 1);
  const Path path = path_.ends_with('/') && path_.size() > 1 ? Path(path_).parent_path() : Path(path_);
  std::error_code unreadable;
  if (task_ != FileTask::open && std::filesystem::exists(path, unreadable) &&
      std::exchange(to_replace_, path_) != path_) {
    focus_ = true;
    return;
  }
  desk.file_task = FileTask::none;
  if (task_ == FileTask::open) desk.guard([&desk, path] { desk.workbench.open(path); });
  if (task_ == FileTask::save_as) desk.workbench.save(path);
  if (task_ == FileTask::export_to) desk.workbench.export_to(path, tileset_);
}

void Dialogs::choose_file(Desk& desk) {
  ImGui::SetNextItemWidth(-1);
  if (focus_) ImGui::SetKeyboardFocusHere();
  bool chosen = text_field("##path", "A path, or a map's name in the game data", path_);
  if (ImGui::IsItemActive()) focus_ = false;
  list_folder();
  ImGui::BeginChild("entries", {0, std::min(lines(14), ImGui::GetIO().DisplaySize.y * 0.3F)}, true);
  for (const std::string& entry : entries_) {
    if (!ImGui::Selectable(entry.c_str(), Path(path_).filename() == entry, ImGuiSelectableFlags_AllowDoubleClick))
      continue;
    path_ = (listed_ / entry).lexically_normal().string();
    chosen = !entry.ends_with('/') && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  }
  ImGui::EndChild();
  if (task_ == FileTask::export_to) {
    ImGui::SetNextItemWidth(lines(6));
    if (ImGui::BeginCombo("Format", extension_of(path_).c_str(), ImGuiComboFlags_HeightLarge)) {
      for (const std::string& ending : output_extensions()) {
        if (ImGui::Selectable(ending.c_str())) path_ = Path(path_).replace_extension(ending).string();
      }
      ImGui::EndCombo();
    }
    if (extension_of(path_).starts_with(".w3")) {
      ImGui::SameLine(0, lines(2));
      ImGui::SetNextItemWidth(lines(2));
      text_field("Tileset", "L", tileset_);
    }
  }
  const bool replaces = !path_.empty() && to_replace_ == path_;
  if (replaces) wrapped_text("That file exists. Replace it?", color_of(Tone::warning));
  chosen |= ImGui::Button(replaces ? "Replace" : task_ == FileTask::open ? "Open" : "Write");
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) desk.file_task = FileTask::none;
  if (chosen && !path_.empty()) finish_choosing(desk);
}

void Dialogs::draw(Desk& desk) {
  if (std::exchange(task_, desk.file_task) != desk.file_task) start_choosing(desk);
  const char* title = task_ == FileTask::open      ? "Open###file"
                      : task_ == FileTask::save_as ? "Save as###file"
                                                   : "Export###file";
  modal(title, task_ != FileTask::none, 0.45F, [&] { choose_file(desk); });

  modal("Unsaved work", desk.guarded_action != nullptr && task_ == FileTask::none, 0.45F, [&] {
    wrapped_text("The latest changes are not saved.", color_of(Tone::plain));
    if (default_button("Save...")) {
      desk.guarded_action = nullptr;
      desk.save_here();
    }
    ImGui::SameLine();
    if (ImGui::Button("Discard them (D)") || ImGui::IsKeyPressed(SDL_SCANCODE_D, false)) {
      if (const auto action = std::exchange(desk.guarded_action, nullptr)) action();
    }
    ImGui::SameLine();
    if (ImGui::Button("Cancel")) desk.guarded_action = nullptr;
  });

  // The result must stay in plain view.
  ImGui::PushStyleColor(ImGuiCol_ModalWindowDimBg, 0);
  modal("Patch the terrain", desk.workbench.is_patching() && !desk.guarded_action, 0.82F, [&] {
    wrapped_text(fmt::format("Save these heights into {}? The old file is kept beside it.",
                             desk.workbench.current().open().path.string()),
                 color_of(Tone::plain));
    if (default_button("Save")) desk.workbench.confirm_patch(true);
    ImGui::SameLine();
    if (ImGui::Button("Cancel")) desk.workbench.confirm_patch(false);
  });
  ImGui::PopStyleColor();
}

}  // namespace orogen::viewer
