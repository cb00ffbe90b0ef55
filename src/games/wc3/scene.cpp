#include "games/wc3/scene.h"

namespace orogen::wc3 {

SceneRef build_scene(const DocumentRef& document, const std::shared_ptr<const Ground>& /*ground*/, Report& /*report*/) {
  fail(ErrorCode::unsupported, "{}: Warcraft III maps cannot be drawn yet", document->path.string());
}

}  // namespace orogen::wc3
