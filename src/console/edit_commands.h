// The console commands that edit the map. Steps themselves come from the table of steps.
#pragma once

#include "console/console.h"

namespace orogen {

void run_step(Console& console, std::string_view line);
Value undo_step(Console& console, Words words);
Value redo_step(Console& console, Words words);
Value time_step(Console& console, Words words);
Value show_history(Console& console, Words words);
Value save_world(Console& console, Words words);

}  // namespace orogen
