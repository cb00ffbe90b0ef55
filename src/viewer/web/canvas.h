// The page's canvas, as the window and the tab both see it. web/messages.d.ts describes what goes to and fro.
#pragma once

#include <SDL.h>

#include <deque>

#include "core/math.h"
#include "orogen/value.h"

namespace orogen::viewer {

struct Canvas {
  // Takes in a message about the keyboard, the mouse or the size.
  void receive(const Value& message);
  void send(std::string_view type, Value message = Value::object());

  glm::ivec2 pixels{1};
  Vec2 points{1};
  bool is_full_screen = false;
  bool captures_mouse = false;
  std::string clipboard;     // A page may read it only as something is pasted.
  float seconds_behind = 0;  // That the graphics card took for the last frame.
  bool has_drawn = false;
  std::string title;

  std::deque<SDL_Event> events;
  Value outbox = Value::array();
};

// A worker has one.
Canvas& canvas();

}  // namespace orogen::viewer
