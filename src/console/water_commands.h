// The console commands that stir the water, move actors and report on both.
#pragma once

#include "console/console.h"

namespace orogen {

Value start_ripple(Console& console, Words words);
Value start_splash(Console& console, Words words);
Value throw_stone(Console& console, Words words);
Value report_water(Console& console, Words words);
Value place_actor(Console& console, Words words);
Value send_actor(Console& console, Words words);
Value remove_actor(Console& console, Words words);

}  // namespace orogen
