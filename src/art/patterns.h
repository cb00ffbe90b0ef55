// The painters, one for each Pattern. Each fills a blank canvas and says how to light it.
#pragma once

#include "art/canvas.h"

namespace orogen::art {

// Bare earth in the given colour, for others to paint over.
void lay_soil(Canvas& canvas, const Vec3& soil);

Finish paint_grass(Canvas& canvas);
Finish paint_tufts(Canvas& canvas);
Finish paint_leaves(Canvas& canvas);
Finish paint_vines(Canvas& canvas);
Finish paint_crops(Canvas& canvas);

Finish paint_dirt(Canvas& canvas);
Finish paint_stony(Canvas& canvas);
Finish paint_cracked(Canvas& canvas);
Finish paint_mud(Canvas& canvas);
Finish paint_sand(Canvas& canvas);
Finish paint_gravel(Canvas& canvas);
Finish paint_snow(Canvas& canvas);
Finish paint_blight(Canvas& canvas);

Finish paint_rock(Canvas& canvas);
Finish paint_cliff(Canvas& canvas);
Finish paint_ice(Canvas& canvas);
Finish paint_lava(Canvas& canvas);

Finish paint_cobbles(Canvas& canvas);
Finish paint_flagstones(Canvas& canvas);
Finish paint_bricks(Canvas& canvas);
Finish paint_blocks(Canvas& canvas);
Finish paint_tiles(Canvas& canvas);
Finish paint_marble(Canvas& canvas);

}  // namespace orogen::art
