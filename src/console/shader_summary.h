// What `shader info` prints for people; the rest of its result is for --json.
#pragma once

#include <string>

#include "orogen/value.h"

namespace orogen {

// From the result of ShaderLibrary::info.
std::string shader_summary(const Value& info);

}  // namespace orogen
