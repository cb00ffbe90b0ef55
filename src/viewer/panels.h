// Everything that is drawn over the picture.
#pragma once

#include "viewer/desk.h"

namespace orogen::viewer {

// bars.cpp
void draw_menu_bar(Desk& desk);
void draw_status_line(Desk& desk);
// Labels, the crosshair, statistics, progress and notices. Says whether any of them will change by itself.
bool draw_overlays(Desk& desk);

class FormulaPanel {
 public:
  void draw(Desk& desk);

 private:
  int history_place_ = 0;
};

class ConsolePanel {
 public:
  void draw(Desk& desk);

 private:
  std::string line_;
  int history_place_ = -1;
  size_t lines_seen_ = 0;
};

// side_panels.cpp: the newest of settings, keys and the function reference.
void draw_side_panel(Desk& desk);

class Dialogs {
 public:
  void draw(Desk& desk);

 private:
  void choose_file(Desk& desk);
  void start_choosing(const Desk& desk);
  void list_folder();
  void finish_choosing(Desk& desk);

  FileTask task_ = FileTask::none;
  std::string path_;
  Path listed_;
  std::vector<std::string> entries_;  // Folders end in a slash.
  std::string tileset_ = "L";
  std::string to_replace_;
  bool focus_ = false;
};

}  // namespace orogen::viewer
