// From a shader's definition to its meaning.
#pragma once

#include "games/q3/formats/script_index.h"

namespace orogen::q3 {

// Never throws: what is wrong goes into the script's problems.
ShaderScript parse_shader(const Definition& definition, const ScriptIndex& scripts, const Rules& rules);

}  // namespace orogen::q3
