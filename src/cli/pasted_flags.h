// Command lines that went through a web page or a word processor.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace orogen::cli {

// Mends flags whose hyphens became dashes, and commands and flags that a no-break space joins to the next word.
std::vector<std::string> with_plain_flags(std::span<const std::string> words);

}  // namespace orogen::cli
