// The text that a program is given and prints. It is UTF-8 on every system.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orogen::platform {

// The words after the program's name, from what main() was given.
std::vector<std::string> program_arguments(int count, char** words);
std::optional<std::string> environment_variable(const std::string& name);

// To stdout or stderr, byte for byte and at once. Says whether all of it was written.
bool print_to(std::FILE* stream, std::string_view text);

}  // namespace orogen::platform
