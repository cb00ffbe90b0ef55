// The keywords that Enemy Territory, Jedi Academy, DarkPlaces and Dæmon add to Quake 3's.
#pragma once

#include "games/q3/formats/script_reader.h"

namespace orogen::q3 {

// Whether a word, in any case, shows that its script is for one of those engines.
bool is_other_engines_word(std::string_view word, bool in_stage);

// These take a keyword in lower case, and are false if it is none of theirs.
bool read_other_general_word(ScriptReader& reader, const std::string& word, ShaderScript& script);
bool read_other_stage_word(ScriptReader& reader, const std::string& word, ScriptStage& stage);

// Leaves out the stages that are not drawn, and gives each glow a stage of its own.
void settle_other_stages(ShaderScript& script);

}  // namespace orogen::q3
