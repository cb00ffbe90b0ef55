#include "core/file_names.h"

#include <algorithm>
#include <array>

#include "core/text.h"

namespace orogen {
namespace {

constexpr std::string_view leads_outside = "leads outside the folder";

// They are devices in any folder, and with any ending.
bool is_windows_device(std::string_view part) {
  constexpr std::array plain{"con", "prn", "aux", "nul", "conin$", "conout$"};
  constexpr std::array ports{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"};
  const std::string stem = to_lower(trim(part.substr(0, part.find('.'))));
  const bool is_port = stem.starts_with("com") || stem.starts_with("lpt");
  return is_port ? std::ranges::count(ports, stem.substr(3)) > 0 : std::ranges::count(plain, stem) > 0;
}

std::optional<std::string_view> fault_on_windows(std::string_view part) {
  const auto is_forbidden = [](unsigned char c) {
    return c < ' ' || std::string_view(R"(<>:"|?*)").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::ranges::any_of(part, is_forbidden)) return R"(has a character that Windows forbids: <>:"|?* or a control)";
  if (part.ends_with('.') || part.ends_with(' ')) return "ends in a dot or a space, which Windows would drop";
  if (is_windows_device(part)) return "is that of a device on Windows";
  return std::nullopt;
}

}  // namespace

std::optional<std::string_view> fault_of_name(std::string_view name, NameRules rules) {
  const bool is_windows = rules == NameRules::windows;
  std::string text(name);
  if (is_windows) std::ranges::replace(text, '\\', '/');
  const bool has_drive = is_windows && text.find(':') == 1;
  if (text.starts_with('/') || has_drive) return leads_outside;
  int depth = 0;
  for (const std::string_view part : split(text, '/')) {
    if (part.empty() || part == ".") continue;
    depth += part == ".." ? -1 : 1;
    if (depth < 0) return leads_outside;
    if (const auto fault = is_windows && part != ".." ? fault_on_windows(part) : std::nullopt) return fault;
  }
  return depth > 0 ? std::nullopt : std::optional<std::string_view>("is that of the folder itself");
}

}  // namespace orogen
