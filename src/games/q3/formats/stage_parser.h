// The keywords inside a shader's stage.
#pragma once

#include "games/q3/formats/script_reader.h"

namespace orogen::q3 {

// From just past the stage's opening brace to its closing one.
ScriptStage parse_stage(ScriptReader& reader);

}  // namespace orogen::q3
