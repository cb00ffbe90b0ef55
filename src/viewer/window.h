// A window with an OpenGL context, and Dear ImGui set up on both. window.cpp has what all systems share; the rest is in
// desktop/ for SDL, and in web/ for a page's canvas, whose events are SDL's too.
#pragma once

#include <SDL.h>

#include <array>
#include <chrono>
#include <deque>
#include <memory>
#include <optional>

#include "core/files.h"
#include "core/math.h"

struct ImFont;

namespace orogen::viewer {

// As far as its events have been dealt with. On a slow frame the system's own state is ahead of that.
struct MouseState {
  std::optional<Vec2> place;
  std::array<bool, 3> buttons{};  // Left, right and middle.
};

// In `mgesture`, x and y are the points that two fingers slid, and dDist is a pinch in notches of a wheel.
inline constexpr uint32_t trackpad_event = SDL_USEREVENT;

class Window {
 public:
  // Throws Error(graphics).
  explicit Window(glm::ivec2 size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Appends what has happened. With nothing there, it may wait for as long as `patience`.
  void take_events(std::deque<SDL_Event>& events, std::chrono::milliseconds patience);
  void pass_to_interface(const SDL_Event& event);
  // Once for each such event.
  static Path take_dropped_path(const SDL_DropEvent& drop);

  // `scale` of 0 follows the display.
  void begin_interface(float scale, const MouseState& mouse);
  void end_interface();
  void swap();
  // How long after swap() returned the last frame was done, where that does not wait for it.
  [[nodiscard]] float seconds_behind() const;

  void set_title(const std::string& title);
  void set_clipboard(const std::string& text);
  // The cursor is hidden, and only its motion counts.
  void capture_mouse(bool captures);
  void toggle_full_screen();
  [[nodiscard]] bool is_full_screen() const;
  [[nodiscard]] glm::ivec2 pixels() const;
  // What the mouse counts in; a point may be several pixels.
  [[nodiscard]] Vec2 points() const;
  [[nodiscard]] ImFont* title_font() const { return title_font_; }
  [[nodiscard]] ImFont* code_font() const { return code_font_; }

 private:
  struct System;

  [[nodiscard]] float display_scale() const;
  // Tells Dear ImGui the size and the time.
  void begin_system_frame();
  void set_scale(float scale, float density);

  std::unique_ptr<System> system_;
  ImFont* code_font_ = nullptr;
  ImFont* title_font_ = nullptr;
  float scale_ = 0;
  float density_ = 0;  // Pixels a point.
};

}  // namespace orogen::viewer
