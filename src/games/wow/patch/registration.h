// Makes a map known to the client: its row in Map.dbc, and one for its zone in AreaTable.dbc.
#pragma once

#include "orogen/report.h"
#include "vfs/vfs.h"

namespace orogen::wow {

struct Registration {
  std::string folder;  // Under World\Maps.
  uint32_t map_id = 0;
  uint32_t area_id = 0;
  std::vector<NewMember> tables;  // Those of the data, with every old row as it was.
};

// Throws Error(bad_argument) for a name that a map in `data` has, unless it is to be replaced, which keeps its rows. A
// row whose table is not in `data` becomes a warning.
Registration register_map(const std::string& name, bool replace, const Vfs& data, Report& report);

}  // namespace orogen::wow
