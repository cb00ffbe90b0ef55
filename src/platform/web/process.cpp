// Each tab counts as a process. The page tells what it knows of them through the environment.
#include "platform/process.h"

#include "platform/console.h"
#include "platform/sharing.h"

namespace orogen::platform {

int64_t process_id() {
  static const int64_t tab = std::stoll(environment_variable("OROGEN_TAB").value_or("1"));
  return tab;
}

int usable_cores() { return std::stoi(environment_variable("OROGEN_CORES").value_or("1")); }

// The list has a space on both sides of each id.
bool process_is_gone(int64_t id) {
  const std::string open_tabs = environment_variable("OROGEN_OPEN_TABS").value_or("");
  return open_tabs.find(' ' + std::to_string(id) + ' ') == std::string::npos;
}

bool can_fill_in_another_process() { return false; }

bool fill_in_another_process(std::span<uint8_t> /*out*/, const std::function<bool(uint8_t*)>& /*fill*/) {
  return false;
}

void on_interruption(bool (* /*can_wait*/)()) {}

void end_if_interrupted() {}

}  // namespace orogen::platform
