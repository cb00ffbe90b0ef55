// A Warcraft III map behind the game-neutral interface.
#pragma once

#include "games/map.h"
#include "games/wc3/document.h"

namespace orogen::wc3 {

MapRef make_map(const DocumentRef& document);

}  // namespace orogen::wc3
