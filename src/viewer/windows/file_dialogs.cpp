// Choosing a file in Windows' own dialog.
#include "convert/convert.h"
#include "platform/desktop.h"
#include "viewer/panels.h"
#include "world/catalog.h"
#include "world/games.h"

namespace orogen::viewer {
namespace {

using platform::FileKind;
using Wanted = platform::FileQuestion::Wanted;

std::vector<FileKind> kinds_to_open() {
  return {{"Maps and archives",
           {".w3x", ".w3m", ".w3n", ".w3e", ".wdt", ".adt", ".mpq", ".bsp", ".pk3", ".dpk", "map.txt", ".obj"}},
          {"Heights",
           {".png", ".tga", ".bmp", ".jpg", ".webp", ".tif", ".tiff", ".exr", ".hgt", ".asc", ".raw", ".r16", ".r32"}},
          {"All files"}};
}

FileKind kind_to_write(std::string_view title, const std::string& ending) {
  return {fmt::format("{} (*{})", title, ending), {ending}};
}

std::vector<FileKind> kinds_to_export() {
  std::vector<FileKind> kinds;
  for (const std::string& ending : output_extensions()) kinds.push_back(kind_to_write(format_title(ending), ending));
  return kinds;
}

struct TilesetChoice {
  const Game* game = nullptr;
  std::string id;
};

// The list cannot follow the chosen format, so it has every game's.
std::vector<TilesetChoice> offer_tilesets(platform::FileQuestion& question, const std::string& chosen) {
  std::vector<TilesetChoice> tilesets(1);
  question.choice_title = "Tileset:";
  question.choices = {"The game's usual one"};
  for (const Game* game : games()) {
    for (const TilesetName& tileset : tilesets_of(*game)) {
      if (tileset.id == chosen) question.choice = tilesets.size();
      tilesets.push_back({game, std::string(tileset.id)});
      question.choices.push_back(fmt::format("{}: {}", game->title, tileset.title));
    }
  }
  return tilesets;
}

}  // namespace

void Dialogs::ask_system(Desk& desk) {
  // A new map's own folders are not there yet.
  Path folder = Path(path_).parent_path();
  for (std::error_code unreadable; folder.has_relative_path() && !fs::is_directory(folder, unreadable);)
    folder = folder.parent_path();
  if (desk.workbench.file().empty()) folder.clear();
  platform::FileQuestion question{.wanted = Wanted::file_to_write, .folder = folder, .name = Path(path_).filename()};
  std::vector<TilesetChoice> tilesets;
  if (task_ == FileTask::open) {
    question.wanted = Wanted::file;
    question.kinds = kinds_to_open();
  } else if (task_ == FileTask::open_folder) {
    question = {.wanted = Wanted::folder, .title = "Open the folder of a map or a game", .folder = folder};
  } else if (task_ == FileTask::export_to) {
    question.title = "Export";
    question.kinds = kinds_to_export();
    tilesets = offer_tilesets(question, tileset_);
  } else if (ending_.empty()) {
    question = {.wanted = Wanted::folder, .title = "Save the map in a folder of its own", .folder = folder};
  } else {
    question.kinds = {kind_to_write(task_ == FileTask::save_script ? "Steps" : format_title(ending_), ending_)};
  }

  // On losing the focus SDL clears the input method, and with it the name that the dialog offers.
  SDL_StopTextInput();
  const std::optional<platform::FileAnswer> answer = platform::ask_for_file(question);
  SDL_StartTextInput();
  if (!answer) {
    desk.choose_file(FileTask::none);
    return;
  }
  if (!tilesets.empty()) {
    const TilesetChoice& chosen = tilesets.at(answer->choice);
    tileset_ = chosen.game == game_writing(answer->path) ? chosen.id : "";
  }
  use_chosen(desk, answer->path);
}

}  // namespace orogen::viewer
