#include "platform/console.h"

#include <cstdlib>

namespace orogen::platform {

std::vector<std::string> program_arguments(int count, char** words) { return {words + 1, words + count}; }

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

bool print_to(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

}  // namespace orogen::platform
