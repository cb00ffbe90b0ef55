// Reading and finding files. Errors name the file and the cause.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "platform/system.h"

namespace orogen {

using Path = std::filesystem::path;

inline constexpr uint64_t max_member_size = uint64_t{1} << 30;  // Bytes of one archive member.

Bytes read_file(const Path& path);
// At most the first `size` bytes.
Bytes read_file_head(const Path& path, size_t size);
// As UTF-8; see decode_text.
std::string read_text_file(const Path& path);

// As lexically_normal(), which would lose one of the two backslashes that begin a network path.
Path normal_path(const Path& path);
// In lower case, with the dot.
std::string extension_of(const Path& path);
// The entry of `folder` with this name in any case.
std::optional<Path> find_ignoring_case(const Path& folder, std::string_view name);
// Throws Error(io) for a folder that may not be listed, which would else pass for an empty one.
void check_readable_folder(const Path& folder);
bool same_file(const Path& a, const Path& b);
Path executable_path();

}  // namespace orogen
