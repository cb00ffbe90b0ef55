// One table of commands and variables, for --exec and for the viewer's console.
#pragma once

#include "console/editing.h"
#include "orogen/shaders.h"

namespace orogen {

class Console;
using Words = std::span<const std::string>;

struct ConsoleCommand {
  std::string_view name;       // One word or two.
  std::string_view arguments;  // For help; those in brackets may be left out.
  std::string_view help;
  Value (*run)(Console&, Words);  // Null is nothing to print.
  bool prints_json = false;
  std::string (*to_text)(const Value& result) = nullptr;  // For a result of which people need only a part.
};
std::span<const ConsoleCommand> console_commands();

struct ConsoleResult {
  std::string command;
  Value value;
  std::string text;
};

class Console {
 public:
  Console(MapView& map_view, OpenOptions open_options) : view(map_view), options(std::move(open_options)) {}

  // Commands are parted by semicolons or line breaks, and words may be quoted. The first that fails throws.
  void execute(std::string_view text, const std::function<void(const ConsoleResult&)>& print);
  // One command, variable or step.
  ConsoleResult run(std::string_view text);
  // The names of commands and variables that begin so.
  [[nodiscard]] static std::vector<std::string> completions(std::string_view beginning);
  // Read from the game data when first wanted, or again with `reload`.
  const ShaderLibrary& shaders(bool reload = false);

  MapView& view;
  OpenOptions options;
  bool quitting = false;
  bool aiming = false;  // The viewer names the surface under the crosshair.

  DirectEditing direct_editing{view, options};

  // A window replaces these.
  Editing* editing = &direct_editing;
  std::function<Value(int frames)> time_frames;
  std::function<void(Words words)> pick_tool;
  std::function<void(const std::string& text)> copy_to_clipboard;

 private:
  std::optional<ShaderLibrary> shaders_;
};

// Throws Error(bad_argument).
float number_in(const std::string& word);
struct TypedCommand {
  std::string text;  // As it was typed, which is how a step is read.
  std::vector<std::string> words;
};
std::vector<TypedCommand> split_commands(std::string_view text);

}  // namespace orogen
