// Which names may become files of an output folder. They come from maps and archives, and so from strangers.
#pragma once

#include <optional>
#include <string_view>

#include "platform/system.h"

namespace orogen {

enum class NameRules { posix, windows };
inline constexpr NameRules own_name_rules = platform::is_windows ? NameRules::windows : NameRules::posix;

// Why folder/name would not be a plain file of that name inside the folder, as the end of a sentence about the name.
std::optional<std::string_view> fault_of_name(std::string_view name, NameRules rules);

}  // namespace orogen
