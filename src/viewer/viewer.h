// The window's loop. The scene is drawn only when it changes, and the interface only when something happens.
#pragma once

#include "editor/pace.h"
#include "viewer/controls.h"
#include "viewer/panels.h"

namespace orogen::viewer {

struct Launch {
  Path map;  // Empty for the formula plane.
  OpenOptions open;
  RenderOptions picture;
  std::vector<std::string> commands;
  Path preferences = usual_preferences_path();
  std::function<void(const LogLine&)> echo;  // Hears all that the console shows.
  std::vector<Script> scripts;               // Run on the map as it opens.
  uint64_t seed = 0;
  bool shows_start = false;
  bool opens_work = true;  // If not, the caller does so before the first step.
};

class Viewer {
 public:
  explicit Viewer(Launch launch);

  // Waits for something to happen, but no longer than `patience`, and then deals with it. False once it has quit.
  bool step(std::chrono::milliseconds patience = std::chrono::hours(1));
  // How long the next step may wait if nothing happens.
  [[nodiscard]] std::chrono::milliseconds idle_time(std::chrono::milliseconds patience);
  [[nodiscard]] size_t scenes_drawn() const { return scenes_drawn_; }
  // Whether nothing is loading, queued or still to be drawn.
  [[nodiscard]] bool is_settled() const;

  Desk desk;

 private:
  using Clock = std::chrono::steady_clock;

  bool take_events(std::chrono::milliseconds patience);
  [[nodiscard]] bool has_due_commands() const;
  [[nodiscard]] bool is_animated();
  void take_finished_work();
  void echo_log();
  void run_commands();
  bool draw_scene(float seconds);
  void draw_interface();
  void look_under_cursor(bool scene_moved);
  Value time_frames(int count);
  void keep_preferences();

  Controls controls_{desk};
  FormulaPanel formula_panel_;
  ConsolePanel console_panel_;
  ToolCard tool_card_;
  CheckPanel check_panel_;
  Minimap minimap_;
  StartScreen start_screen_;
  Dialogs dialogs_;
  std::function<void(const LogLine&)> echo_;
  std::deque<SDL_Event> events_;

  Pace pace_;
  bool is_hurried_ = false;                    // The picture on the screen has less than its full quality.
  std::optional<Clock::duration> last_frame_;  // Spent on a frame that the pace has not heard of.
  Clock::time_point last_motion_;
  Clock::time_point last_input_;
  Clock::time_point last_interface_;
  Settings kept_settings_;
  std::vector<std::string> kept_files_;
  std::vector<std::string> kept_formulas_;
  std::tuple<Camera, Settings, glm::ivec2> drawn_;
  std::optional<Vec2> cursor_;
  Clock::time_point last_step_ = Clock::now();
  size_t scenes_drawn_ = 0;
  size_t lines_echoed_ = 0;
  int interface_frames_ = 3;  // Still to draw; Dear ImGui takes a few to settle.
  bool moving_ = false;
  bool notices_ = false;
  bool opening_ = true;
};

}  // namespace orogen::viewer
