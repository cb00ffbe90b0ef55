// The keyboard, the mouse and dropped files.
#pragma once

#include "viewer/desk.h"

namespace orogen::viewer {

struct KeyHelp {
  const char* keys;  // Null for a heading.
  const char* effect;
};
std::span<const KeyHelp> key_help();

// The letter or figure that a key stands for, in capitals; 0 for any other key. It is the one written on the key,
// unless that is not Latin: then it is the one that an American keyboard has in that place.
char letter_of(const SDL_Keysym& key);

class Controls {
 public:
  explicit Controls(Desk& desk) : desk_(desk) {}

  // A repeat of a held key that has nothing to do.
  static bool is_idle_repeat(const SDL_Event& event);
  // Dear ImGui sees keys and buttons only as they stand at each frame, so one that it must see ends the frame's events.
  [[nodiscard]] bool needs_a_frame(const SDL_Event& event) const;
  void handle(const SDL_Event& event);
  // Acts on the keys that are held. Says whether anything will go on moving.
  bool step(float seconds);

  // Empty while the cursor is over a panel or outside the window.
  [[nodiscard]] std::optional<Vec2> cursor() const;
  [[nodiscard]] const MouseState& mouse() const { return mouse_; }
  [[nodiscard]] bool is_steering() const { return turning_ || panning_ || !held_.empty(); }

 private:
  // keys.cpp
  void press(const SDL_KeyboardEvent& key);
  void press_with_control(char letter, bool shift);
  void press_plain(const SDL_KeyboardEvent& key, bool shift);
  void escape();

  void click(const SDL_MouseButtonEvent& button);
  void move(const SDL_MouseMotionEvent& motion);
  void roll(int notches);
  void swipe(const SDL_MultiGestureEvent& fingers);
  [[nodiscard]] Pointer pointer() const;
  [[nodiscard]] bool is_typing() const;
  [[nodiscard]] float axis(SDL_Scancode more, SDL_Scancode less) const;

  Desk& desk_;
  MouseState mouse_;
  Held modifiers_;
  std::set<SDL_Scancode> held_;
  std::set<SDL_Scancode> released_;  // They count for one more step, so that a tap within a slow frame is not lost.
  bool slow_ = false;
  bool turning_ = false;
  bool panning_ = false;
  bool skips_text_ = false;  // That the console's key types, in whatever alphabet.
};

// Those that move the camera or the sun while they are held. They go by their place, in every layout.
bool is_steering_key(SDL_Scancode place);

}  // namespace orogen::viewer
