// Everything that is drawn over the picture.
#pragma once

#include "editor/folder_list.h"
#include "editor/installed_games.h"
#include "viewer/desk.h"

namespace orogen::viewer {

// bars.cpp
void draw_top_bar(Desk& desk);
void draw_status_line(Desk& desk);
// overlays.cpp: the tools' marks, labels, statistics, progress and notices. Says whether any will change by itself.
bool draw_overlays(Desk& desk);

// tool_card.cpp. Each of the two returns where the picture goes on, to its right.
float draw_tool_rail(Desk& desk);

// The surfaces and objects to choose from.
class Palettes {
 public:
  void surfaces(Desk& desk);
  void objects(Desk& desk);

 private:
  struct Swatch {
    std::string name;
    std::string title;
    Surface surface;
    Figure figure = Figure::other;
  };
  struct Stock {
    std::vector<Swatch> surfaces;
    std::vector<Swatch> objects;
    Vfs data;
  };
  static Stock stock_of(const OpenMap& open, Report& report);
  // Null while it is being listed.
  const Stock* stock(Desk& desk);
  void grid(std::span<const Swatch> swatches, std::string& chosen,
            const std::function<ImTextureID(const Swatch&)>& picture);

  std::shared_ptr<const Stock> stock_;
  std::pair<uint64_t, std::string> stock_for_;
  std::string search_;
};

// The settings of the tool in hand.
class ToolCard {
 public:
  float draw(Desk& desk, float left);

 private:
  void settings(Desk& desk);
  void own_settings(Desk& desk);

  Palettes palettes_;
};

class FormulaPanel {
 public:
  void draw(Desk& desk, float left);

 private:
  void field(Desk& desk);
  void sliders(Desk& desk);

  int history_place_ = 0;
  std::map<std::string, std::pair<double, double>> ranges_;
  bool has_slid_ = false;  // Since the last sketch.
};

class ConsolePanel {
 public:
  void draw(Desk& desk);

 private:
  std::string line_;
  int history_place_ = -1;
  size_t lines_seen_ = 0;
};

// work_panels.cpp
void draw_history(Desk& desk);

class CheckPanel {
 public:
  void draw(Desk& desk);

 private:
  MapRef checked_;
  uint64_t work_ = 0;
  std::optional<std::vector<Finding>> findings_;
};

class Minimap {
 public:
  void draw(Desk& desk);

 private:
  MapRef drawn_;
  Extent cells_;
  uint64_t version_ = 0;
};

// side_panels.cpp: whichever of the panels but the console is open.
void draw_side_panel(Desk& desk, CheckPanel& check);

// The games that are installed, on the start screen.
class FoundGames {
 public:
  void draw(Desk& desk);
  // What draw() needs.
  [[nodiscard]] float height() const;

 private:
  void choose(Desk& desk, const InstalledGame& install);
  void list_maps(Desk& desk);
  void open(Desk& desk, const Path& map) const;

  bool has_looked_ = false;
  std::vector<InstalledGame> installs_;
  InstalledGame chosen_;
  std::optional<std::vector<Path>> maps_;  // Of the chosen one, once they are listed.
  std::string search_;
};

class StartScreen {
 public:
  void draw(Desk& desk);

 private:
  void new_map(Desk& desk);
  void landscapes(Desk& desk);
  void choose_players();
  [[nodiscard]] PlaneRecipe recipe() const;

  FoundGames found_games_;
  const Game* game_ = nullptr;
  int cells_ = 96;
  int players_ = 2;
  std::string tileset_;
  std::string land_;  // A name in the gallery, "melee", or empty for level ground.
};

// What a file with this ending is, as "Warcraft III" or "Heights".
std::string_view format_title(const std::string& ending);

class Dialogs {
 public:
  void draw(Desk& desk);

 private:
  void choose_file(Desk& desk);
  void start_choosing(const Desk& desk);
  bool list_entries(Desk& desk);
  void finish_choosing(Desk& desk);
  // windows/file_dialogs.cpp. It returns when the user has answered.
  void ask_system(Desk& desk);
  void use_chosen(Desk& desk, const Path& path);

  FileTask task_ = FileTask::none;
  std::string path_;
  std::string ending_;
  std::pair<Path, std::string> listed_;  // The folder, and the ending of its files.
  std::vector<FolderEntry> entries_;
  std::string tileset_;
  std::string to_replace_;
  bool focus_ = false;
};

}  // namespace orogen::viewer
