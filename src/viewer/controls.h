// The keyboard, the mouse and dropped files.
#pragma once

#include "viewer/desk.h"

namespace orogen::viewer {

struct KeyHelp {
  const char* keys;
  const char* effect;
};
std::span<const KeyHelp> key_help();

class Controls {
 public:
  explicit Controls(Desk& desk) : desk_(desk) {}

  void handle(const SDL_Event& event);
  // Acts on the keys that are held. Says whether anything will go on moving.
  bool step(float seconds);
  // In -1..1; empty while the cursor is over a panel or outside the window.
  [[nodiscard]] std::optional<Vec2> cursor() const;

 private:
  void press(const SDL_KeyboardEvent& key);
  void press_with_control(SDL_Keycode key, bool shift);
  void escape();
  void click(const SDL_MouseButtonEvent& button);
  [[nodiscard]] bool is_typing() const;
  [[nodiscard]] bool has_dialog() const;
  [[nodiscard]] float axis(SDL_Scancode more, SDL_Scancode less) const;

  Desk& desk_;
  std::set<SDL_Scancode> held_;
  std::set<SDL_Scancode> released_;  // They count for one more step, so that a tap within a slow frame is not lost.
  bool slow_ = false;
  bool turning_ = false;
};

}  // namespace orogen::viewer
