#include "landscape/mountains.h"
#include "landscape/pyramid.h"
namespace orogen::landscape {
Raster mountains(const Raster&, uint64_t, Report&) { throw std::runtime_error("mountains is not built yet"); }
}  // namespace orogen::landscape
