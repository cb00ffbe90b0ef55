// The table of commands as text for people and for shells.
#pragma once

#include "cli/command.h"

namespace orogen::cli {

std::string usage(const Command& command);
std::string help(const Command& command);
// The commands whose first word is `family`, or all.
std::string overview(std::string_view family);

// For bash, zsh or fish. Throws Error(bad_argument) for another shell.
std::string completion_script(std::string_view shell);
// In troff.
std::string manual_page();

}  // namespace orogen::cli
