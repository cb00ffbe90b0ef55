// A page's messages as SDL's events.
#include "viewer/web/canvas.h"

#include <map>

#include "core/text.h"
#include "viewer/window.h"

namespace orogen::viewer {
namespace {

// From the name of a key's place, which is the same in every layout.
SDL_Scancode place_of(std::string_view code) {
  static const std::map<std::string_view, SDL_Scancode> named{
      {"Digit0", SDL_SCANCODE_0},
      {"Enter", SDL_SCANCODE_RETURN},
      {"NumpadEnter", SDL_SCANCODE_KP_ENTER},
      {"Escape", SDL_SCANCODE_ESCAPE},
      {"Backspace", SDL_SCANCODE_BACKSPACE},
      {"Tab", SDL_SCANCODE_TAB},
      {"Space", SDL_SCANCODE_SPACE},
      {"BracketLeft", SDL_SCANCODE_LEFTBRACKET},
      {"BracketRight", SDL_SCANCODE_RIGHTBRACKET},
      {"Backquote", SDL_SCANCODE_GRAVE},
      {"Insert", SDL_SCANCODE_INSERT},
      {"Delete", SDL_SCANCODE_DELETE},
      {"Home", SDL_SCANCODE_HOME},
      {"End", SDL_SCANCODE_END},
      {"PageUp", SDL_SCANCODE_PAGEUP},
      {"PageDown", SDL_SCANCODE_PAGEDOWN},
      {"ArrowLeft", SDL_SCANCODE_LEFT},
      {"ArrowRight", SDL_SCANCODE_RIGHT},
      {"ArrowUp", SDL_SCANCODE_UP},
      {"ArrowDown", SDL_SCANCODE_DOWN},
  };
  if (const auto found = named.find(code); found != named.end()) return found->second;
  const auto in_run = [&](std::string_view prefix, char first, char last, SDL_Scancode start) {
    const bool fits = code.size() == prefix.size() + 1 && code.starts_with(prefix);
    return fits && code.back() >= first && code.back() <= last ? start + (code.back() - first) : 0;
  };
  return static_cast<SDL_Scancode>(in_run("Key", 'A', 'Z', SDL_SCANCODE_A) + in_run("Digit", '1', '9', SDL_SCANCODE_1) +
                                   in_run("F", '1', '9', SDL_SCANCODE_F1));
}

// What the key stands for in the user's layout.
SDL_Keycode meaning_of(const std::string& key, SDL_Scancode place) {
  if (const std::u32string letters = code_points(to_lower(key)); letters.size() == 1)
    return static_cast<SDL_Keycode>(letters[0]);
  switch (place) {
    case SDL_SCANCODE_RETURN: return SDLK_RETURN;
    case SDL_SCANCODE_ESCAPE: return SDLK_ESCAPE;
    case SDL_SCANCODE_BACKSPACE: return SDLK_BACKSPACE;
    case SDL_SCANCODE_TAB: return SDLK_TAB;
    case SDL_SCANCODE_DELETE: return SDLK_DELETE;
    default: return SDL_SCANCODE_TO_KEYCODE(place);
  }
}

SDL_Event key_event(const Value& message) {
  SDL_Event event{.type = message["down"].boolean() ? SDL_KEYDOWN : SDL_KEYUP};
  event.key.repeat = message["repeat"].boolean() ? 1 : 0;
  SDL_Keysym& key = event.key.keysym;
  key.scancode = place_of(message["code"].text());
  key.sym = meaning_of(message["key"].text(), key.scancode);
  key.mod = (message["control"].boolean() ? KMOD_LCTRL : 0) | (message["shift"].boolean() ? KMOD_LSHIFT : 0) |
            (message["alt"].boolean() ? KMOD_LALT : 0);
  return event;
}

// An event for each character, since one holds only a few bytes.
void add_text_events(std::string_view text, std::deque<SDL_Event>& events) {
  const auto continues = [](char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; };
  while (!text.empty()) {
    size_t length = 1;
    while (length < std::min<size_t>(text.size(), 4) && continues(text[length])) ++length;
    SDL_Event& event = events.emplace_back(SDL_Event{.text = {.type = SDL_TEXTINPUT}});
    text.copy(event.text.text, length);
    text.remove_prefix(length);
  }
}

int whole(const Value& number) { return static_cast<int>(std::lround(number.number())); }

float real(const Value& number) { return static_cast<float>(number.number()); }

SDL_Event pointer_event(std::string_view type, const Value& message) {
  const int x = whole(message["x"]);
  const int y = whole(message["y"]);
  if (type == "move")
    return {.motion = {
                .type = SDL_MOUSEMOTION, .x = x, .y = y, .xrel = whole(message["dx"]), .yrel = whole(message["dy"])}};
  if (type == "wheel") return {.wheel = {.type = SDL_MOUSEWHEEL, .y = whole(message["notches"])}};
  if (type == "leave") return {.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_LEAVE}};
  if (type == "trackpad") {
    return {.mgesture = {.type = trackpad_event,
                         .dDist = real(message["pinch"]),
                         .x = real(message["dx"]),
                         .y = real(message["dy"])}};
  }
  const bool is_down = message["down"].boolean();
  return {.button = {.type = is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                     .button = static_cast<Uint8>(SDL_BUTTON_LEFT + message["button"].integer()),
                     .state = static_cast<Uint8>(is_down ? SDL_PRESSED : SDL_RELEASED),
                     .x = x,
                     .y = y}};
}

}  // namespace

void Canvas::receive(const Value& message) {
  const std::string& type = message["type"].text();
  if (type == "size") {
    pixels = glm::max(glm::ivec2(whole(message["width"]), whole(message["height"])), 1);
    points = Vec2(pixels) / real(message["density"]);
    is_full_screen = message["isFullScreen"].boolean();
    events.push_back({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_SIZE_CHANGED}});
  } else if (type == "key") {
    events.push_back(key_event(message));
  } else if (type == "text") {
    add_text_events(message["text"].text(), events);
  } else if (type == "paste") {
    clipboard = message["text"].text();
  } else {
    events.push_back(pointer_event(type, message));
  }
}

void Canvas::send(std::string_view type, Value message) {
  message.set("type", type);
  outbox.push(std::move(message));
}

Canvas& canvas() {
  static Canvas only;
  return only;
}

}  // namespace orogen::viewer
