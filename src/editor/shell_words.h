// Words of a command line that the user will paste into a shell.
#pragma once

#include <string>

#include "platform/system.h"

namespace orogen::editor {

enum class Shell { posix, windows };
inline constexpr Shell own_shell = platform::is_windows ? Shell::windows : Shell::posix;

// Quoted so that it stays one word, and nothing in it is expanded. On Windows that holds for PowerShell, and for cmd
// too unless the text has one of $ ` % ! or a double quote.
std::string shell_word(std::string text, Shell shell = own_shell);

}  // namespace orogen::editor
