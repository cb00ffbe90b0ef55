// A Warcraft III map behind the game-neutral interface.
#pragma once

#include "games/wc3/edit/document.h"
#include "map/map.h"

namespace orogen::wc3 {

MapRef make_map(const DocumentRef& document);

}  // namespace orogen::wc3
