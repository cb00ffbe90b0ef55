#include "cli/command.h"
#include "core/files.h"
#include "platform/console.h"
#include "platform/desktop.h"

namespace orogen::cli {
namespace {

// After a double click, or with a map dropped on its icon, a console would only flash up. The editor is what is wanted.
std::vector<std::string> as_meant(std::vector<std::string> words) {
  if constexpr (platform::is_windows) {
    const bool is_from_explorer = words.empty() || (words.size() == 1 && Path(words[0]).has_root_directory());
    if (is_from_explorer && platform::has_own_console()) {
      platform::leave_console();
      words.insert(words.begin(), "view");
    }
  }
  return words;
}

}  // namespace
}  // namespace orogen::cli

int main(int count, char** words) {
  return orogen::cli::run_program(orogen::cli::as_meant(orogen::platform::program_arguments(count, words)));
}
