// Windows' own dialogs, and a windowed program's console. No other system has these functions, so call them under
// `if constexpr (is_windows)`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace orogen::platform {

struct FileKind {
  std::string title;
  std::vector<std::string> endings;  // Of names, such as .w3x. None stands for any file.
};

struct FileQuestion {
  enum class Wanted { file, folder, file_to_write };

  Wanted wanted = Wanted::file;
  std::string title;             // Empty for the usual one.
  std::filesystem::path folder;  // Empty for where the user last was.
  std::filesystem::path name;    // Its ending chooses among the kinds.
  std::vector<FileKind> kinds;   // A name that is typed without an ending gets the chosen kind's.
  std::string choice_title;      // Of a list beside the name, if there are choices.
  std::vector<std::string> choices;
  size_t choice = 0;
};

struct FileAnswer {
  std::filesystem::path path;
  size_t choice = 0;
};

// It waits for the user, and asks before a file is replaced. Empty if it is cancelled.
std::optional<FileAnswer> ask_for_file(const FileQuestion& question);

// Output then goes to the console that started the program, if one did.
void join_parent_console();
// In a box, if there is nowhere to print it and the user has started a window.
void show_if_unprintable(std::string_view error);
// Whether the console was opened for this program alone, as after a double click, and so closes with it.
bool has_own_console();
void leave_console();

}  // namespace orogen::platform
