// Files built into the program, by name.
#pragma once

#include <string_view>

namespace orogen {

std::string_view embedded_shader(std::string_view name);
std::string_view embedded_font(std::string_view name);

inline std::string_view interface_font() { return embedded_font("DejaVuSans.ttf"); }

inline std::string_view code_font_file() { return embedded_font("DejaVuSansMono.ttf"); }

}  // namespace orogen
