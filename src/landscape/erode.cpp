#include "landscape/erode.h"
#include "landscape/pyramid.h"
namespace orogen::landscape {
Raster erosion(const Raster&, const Raster&, uint64_t, Report&) { throw std::runtime_error("erode is not built yet"); }
}  // namespace orogen::landscape
