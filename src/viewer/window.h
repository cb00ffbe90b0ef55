// The SDL window with its OpenGL context, and Dear ImGui set up on both.
#pragma once

#include <SDL.h>

#include <array>
#include <memory>
#include <optional>

#include "core/math.h"

struct ImFont;

namespace orogen::viewer {

// As far as its events have been dealt with. On a slow frame the system's own state is ahead of that.
struct MouseState {
  std::optional<Vec2> place;
  std::array<bool, 3> buttons{};  // Left, right and middle.
};

class Window {
 public:
  // Throws Error(graphics).
  explicit Window(glm::ivec2 size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // `scale` of 0 follows the display.
  void begin_interface(float scale, const MouseState& mouse);
  void end_interface();
  void swap() { SDL_GL_SwapWindow(window_.get()); }

  void set_title(const std::string& title);
  void toggle_full_screen();
  [[nodiscard]] bool is_full_screen() const { return full_screen_; }
  [[nodiscard]] glm::ivec2 pixels() const;
  // What the mouse counts in; a point may be several pixels.
  [[nodiscard]] Vec2 points() const;
  [[nodiscard]] ImFont* title_font() const { return title_font_; }
  [[nodiscard]] ImFont* code_font() const { return code_font_; }

 private:
  [[nodiscard]] float display_scale() const;
  void set_scale(float scale);

  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
  SDL_GLContext context_ = nullptr;
  ImFont* code_font_ = nullptr;
  ImFont* title_font_ = nullptr;
  float scale_ = 0;
  bool full_screen_ = false;
};

}  // namespace orogen::viewer
